-- A sheet's pictures and its spreadsheet. A game's copy of its sheet names them by their digests.
CREATE TABLE sheet_files (
    scope_id INTEGER NOT NULL,
    sheet    TEXT    NOT NULL,
    digest   TEXT    NOT NULL,
    retired  INTEGER NOT NULL,  -- The sheet has been replaced or removed, and a game under way may still show this.
    content  BLOB    NOT NULL,
    PRIMARY KEY (scope_id, digest, sheet)
) STRICT;

CREATE TRIGGER sheet_file_stored AFTER INSERT ON sheet_files BEGIN
    INSERT INTO charges VALUES (NEW.scope_id, 'sheets', length(NEW.content) + 100);
END;
CREATE TRIGGER sheet_file_deleted AFTER DELETE ON sheet_files BEGIN
    INSERT INTO charges VALUES (OLD.scope_id, 'sheets', -(length(OLD.content) + 100));
END;

-- Retired files go with the last open game of their sheet.
CREATE VIEW unused_sheet_files AS
SELECT rowid AS id, scope_id FROM sheet_files AS file WHERE retired AND NOT EXISTS (
    SELECT 1 FROM games
    WHERE games.scope_id = file.scope_id AND game = 'sheet' AND pack = file.sheet AND status IN ('lobby', 'live')
);
CREATE TRIGGER sheet_game_closed AFTER UPDATE OF status ON games
WHEN NEW.game = 'sheet' AND NEW.status IN ('finished', 'ended') BEGIN
    DELETE FROM sheet_files WHERE rowid IN (SELECT id FROM unused_sheet_files WHERE scope_id = NEW.scope_id);
END;
CREATE TRIGGER sheet_game_deleted AFTER DELETE ON games WHEN OLD.game = 'sheet' BEGIN
    DELETE FROM sheet_files WHERE rowid IN (SELECT id FROM unused_sheet_files WHERE scope_id = OLD.scope_id);
END;
