-- The variants that a server, or a user in DMs, has made or imported. A game keeps its own copy in its state.
CREATE TABLE variants (
    scope_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    game     TEXT    NOT NULL,
    settings TEXT    NOT NULL,  -- A JSON object of those that differ from the usual rules.
    user_id  INTEGER,
    PRIMARY KEY (scope_id, name)
) STRICT;

CREATE TRIGGER variant_stored AFTER INSERT ON variants BEGIN
    INSERT INTO charges VALUES (NEW.scope_id, 'variants', length(NEW.settings) + 2 * length(NEW.name) + 80);
END;
CREATE TRIGGER variant_deleted AFTER DELETE ON variants BEGIN
    INSERT INTO charges VALUES (OLD.scope_id, 'variants', -(length(OLD.settings) + 2 * length(OLD.name) + 80));
END;

-- The variant that a finished game was played with, by its name and its changes. Empty for the usual rules.
ALTER TABLE results ADD COLUMN variant TEXT NOT NULL DEFAULT '';
