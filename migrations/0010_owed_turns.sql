-- A turn that has been committed, and has not yet reached its channel.
CREATE TABLE owed_turns (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    first      INTEGER NOT NULL,  -- The first revision that the channel has not seen.
    remarks    TEXT    NOT NULL,  -- JSON: bot.store.owed_turns.Remarks.
    held_until REAL    NOT NULL,  -- Somebody is posting it, and has until then.
    retry_at   REAL    NOT NULL,
    failures   INTEGER NOT NULL
) STRICT;
CREATE INDEX owed_turns_by_game ON owed_turns (game_id);

ALTER TABLE waits ADD COLUMN owed_ping INTEGER NOT NULL DEFAULT 0;
-- A reminder that Discord did not take is tried again from then.
ALTER TABLE waits ADD COLUMN retry_at REAL NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
