ALTER TABLE waits ADD COLUMN reminders INTEGER NOT NULL DEFAULT 0;
ALTER TABLE waits ADD COLUMN reminded_at REAL;

CREATE INDEX entries_by_user ON entries (user_id);

-- A game with no row here has the default interval and cap.
CREATE TABLE reminder_settings (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    hours   INTEGER NOT NULL,
    cap     INTEGER NOT NULL
) STRICT;

CREATE TABLE mutes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) STRICT, WITHOUT ROWID;

-- One row for each game that was played to its final score here.
CREATE TABLE results (
    game_id    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    difficulty TEXT    NOT NULL,
    winners    TEXT    NOT NULL,  -- A JSON list of seats.
    human_won  INTEGER NOT NULL
) STRICT;

-- The servers that the bot has been in, so that it notices one that it left while it was offline.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY
) STRICT;

-- Servers and channels that seem to be gone. Their data is deleted if they are still gone when it is due.
CREATE TABLE removals (
    place_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL CHECK (kind IN ('server', 'channel')),
    due      REAL    NOT NULL,
    PRIMARY KEY (place_id, kind)
) STRICT, WITHOUT ROWID;
