-- Those who can see this channel may read the report. For a public thread it is the thread's parent.
ALTER TABLE reports ADD COLUMN audience_id INTEGER NOT NULL DEFAULT 0;
-- From here on, a report's title and note are JSON: plain text, or a phrase.
UPDATE reports SET audience_id = channel_id, title = json_quote(title), note = json_quote(note);

-- The photo still has the metadata that it came with, which is taken out whenever it is shown.
ALTER TABLE report_evidence ADD COLUMN as_uploaded INTEGER NOT NULL DEFAULT 1;
