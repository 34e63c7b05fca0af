-- Who had entered a pack value that a log entry replaced, so that undoing the entry makes it theirs again.
CREATE TABLE former_owners (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (game_id, revision)
) STRICT, WITHOUT ROWID;
