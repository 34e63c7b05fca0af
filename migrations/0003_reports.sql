-- A report holds its own copy of all that it is about, so it outlives its game.
CREATE TABLE reports (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never reused: people quote it, and old buttons carry it.
    scope_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    at         REAL    NOT NULL,
    game_id    INTEGER REFERENCES games ON DELETE SET NULL,
    game       TEXT    NOT NULL,
    pack       TEXT    NOT NULL,
    revision   INTEGER NOT NULL,
    release    TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    title      TEXT    NOT NULL,
    text       TEXT    NOT NULL,
    rules      TEXT    NOT NULL,  -- A JSON list of the deciding rules' ids.
    status     TEXT    NOT NULL CHECK (status IN ('open', 'fixed', 'as designed', 'duplicate')),
    note       TEXT    NOT NULL
) STRICT;
CREATE INDEX reports_by_scope ON reports (scope_id);
CREATE INDEX reports_by_user ON reports (user_id, at);
CREATE INDEX reports_by_game ON reports (game_id);

-- Apart from the reports, so that a list of them reads no photo.
CREATE TABLE report_evidence (
    report_id  INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    events     BLOB NOT NULL,  -- The turn with its sieves, secrets included.
    position   BLOB NOT NULL,  -- The position file, zlib-compressed.
    photo_type TEXT,
    photo      BLOB            -- As it was uploaded.
) STRICT;

CREATE TABLE triage_channels (
    scope_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
) STRICT;
