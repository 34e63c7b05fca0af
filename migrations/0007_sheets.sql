-- A game holds its own copy of its sheet, as its pack, so nothing refers to these rows.
CREATE TABLE sheets (
    scope_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    summary  TEXT    NOT NULL,
    user_id  INTEGER,  -- Who added it. NULL once they have deleted their data.
    source   TEXT    NOT NULL,
    PRIMARY KEY (scope_id, name)
) STRICT;
CREATE INDEX sheets_by_user ON sheets (user_id);

CREATE TRIGGER sheet_stored AFTER INSERT ON sheets BEGIN
    INSERT INTO charges VALUES (NEW.scope_id, 'sheets', length(CAST(NEW.source || NEW.summary AS BLOB)) + 100);
END;
CREATE TRIGGER sheet_deleted AFTER DELETE ON sheets BEGIN
    INSERT INTO charges VALUES (OLD.scope_id, 'sheets', -(length(CAST(OLD.source || OLD.summary AS BLOB)) + 100));
END;

-- For a game whose pack brings its own rules, as a sheet does: which version of them.
ALTER TABLE reports ADD COLUMN edition TEXT NOT NULL DEFAULT '';
