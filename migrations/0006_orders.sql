-- What each seat has decided ahead: bot.store.orders.Book, as JSON. Undo never restores it.
CREATE TABLE orders (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    TEXT    NOT NULL,
    user_id INTEGER,
    book    TEXT    NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER book_stored AFTER INSERT ON orders BEGIN
    INSERT INTO charges SELECT scope_id, 'games', length(NEW.book) + 50 FROM games WHERE id = NEW.game_id;
END;
CREATE TRIGGER book_deleted AFTER DELETE ON orders BEGIN
    INSERT INTO charges SELECT scope_id, 'games', -(length(OLD.book) + 50) FROM games WHERE id = OLD.game_id;
END;
-- A cascade would come too late to find the game's server.
CREATE TRIGGER books_go_first BEFORE DELETE ON games BEGIN
    DELETE FROM orders WHERE game_id = OLD.id;
END;

-- A game with no row here has no deadline.
CREATE TABLE deadlines (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    hours   INTEGER NOT NULL,
    rest    TEXT    NOT NULL,  -- bot.store.deadlines.Rest
    missed  TEXT    NOT NULL   -- JSON: by seat, the deadlines that have passed since anybody acted.
) STRICT;

ALTER TABLE waits ADD COLUMN due REAL;
ALTER TABLE waits ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;
-- When an optional step is settled without its player.
ALTER TABLE waits ADD COLUMN lapses REAL;

CREATE TABLE absences (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    seat    TEXT    NOT NULL,  -- Only after an import, with the user 0: the seat whose player has yet to come.
    until   REAL    NOT NULL,
    pause   INTEGER NOT NULL,  -- The game waits. Otherwise the automa's rules decide for them.
    PRIMARY KEY (game_id, user_id, seat)
) STRICT, WITHOUT ROWID;
