-- Times are seconds since 1970. Blobs are zlib-compressed JSON.

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never reused: old buttons carry it.
    game       TEXT    NOT NULL,
    pack       TEXT    NOT NULL,
    options    TEXT    NOT NULL,
    channel_id INTEGER NOT NULL,
    guild_id   INTEGER,
    scope_id   INTEGER NOT NULL,                   -- Whose packs it uses: the server, or in a DM the user.
    host_id    INTEGER,
    keeper_id  INTEGER,
    status     TEXT    NOT NULL CHECK (status IN ('lobby', 'live', 'finished', 'ended')),
    revision   INTEGER NOT NULL,
    created_at REAL    NOT NULL,
    updated_at REAL    NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_game_per_channel ON games (channel_id) WHERE status IN ('lobby', 'live');
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX games_by_scope ON games (scope_id);

-- Undo never touches this table.
CREATE TABLE players (
    game_id       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    seat          TEXT    NOT NULL,
    active        INTEGER NOT NULL,
    absent        INTEGER NOT NULL,  -- The host picked for them, and may play their seat until they act again.
    last_revision INTEGER NOT NULL,
    UNIQUE (game_id, user_id)
) STRICT;
CREATE INDEX players_by_user ON players (user_id);

-- Who the game waits for, and since when.
CREATE TABLE waits (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    since   REAL    NOT NULL,
    PRIMARY KEY (game_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE agreements (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    request  TEXT    NOT NULL,
    asker_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    as_host  INTEGER NOT NULL,
    PRIMARY KEY (game_id, request, asker_id, user_id)
) STRICT, WITHOUT ROWID;

-- A game's own copy of its pack, as of some revision.
CREATE TABLE pack_copies (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    pack    BLOB    NOT NULL
) STRICT;
CREATE INDEX pack_copies_by_game ON pack_copies (game_id);

CREATE TABLE snapshots (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    pack_id INTEGER NOT NULL,
    base_id INTEGER, -- the snapshot whose JSON is the zlib dictionary of this one
    state   BLOB    NOT NULL
) STRICT;
CREATE INDEX snapshots_by_game ON snapshots (game_id);

-- The log: one entry per revision. bot.store.log.Entry describes the columns.
CREATE TABLE entries (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    user_id     INTEGER,
    at          REAL    NOT NULL,
    undone      INTEGER NOT NULL,
    snapshot_id INTEGER NOT NULL,
    detail      BLOB    NOT NULL,
    UNIQUE (game_id, revision)
) STRICT;

-- The commands that an entry finished, each with the state that it began from.
CREATE TABLE steps (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision  INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    before_id INTEGER NOT NULL,
    detail    BLOB    NOT NULL,
    UNIQUE (game_id, revision, number)
) STRICT;

-- What a server, or a user in DMs, has entered or imported.
CREATE TABLE pack_values (
    scope_id INTEGER NOT NULL,
    game     TEXT    NOT NULL,
    pack     TEXT    NOT NULL,
    key      TEXT    NOT NULL,
    value    TEXT    NOT NULL,
    user_id  INTEGER,
    PRIMARY KEY (scope_id, game, pack, key)
) STRICT;

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
