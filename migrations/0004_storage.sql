-- What each server, or each user in DMs, has stored, for its quota. Triggers keep it true.
CREATE TABLE storage (
    scope_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,  -- A plural noun, which /storage shows.
    bytes    INTEGER NOT NULL,
    PRIMARY KEY (scope_id, kind)
) STRICT, WITHOUT ROWID;

-- To have a table count, give it triggers that insert its rows' sizes here: positive on insert, negative on delete.
-- A size is a row's text and blobs, and a round figure for its numbers and indexes.
CREATE VIEW charges AS SELECT scope_id, kind, bytes FROM storage;
CREATE TRIGGER charge INSTEAD OF INSERT ON charges BEGIN
    INSERT INTO storage VALUES (NEW.scope_id, NEW.kind, NEW.bytes)
        ON CONFLICT (scope_id, kind) DO UPDATE SET bytes = bytes + excluded.bytes;
    DELETE FROM storage WHERE scope_id = NEW.scope_id AND kind = NEW.kind AND bytes <= 0;
END;

-- A game's rows are deleted only with the game, so they are credited then, all at once.
CREATE VIEW game_sizes AS SELECT id, scope_id, 500
    + (SELECT coalesce(sum(length(pack) + 50), 0) FROM pack_copies WHERE game_id = games.id)
    + (SELECT coalesce(sum(length(state) + 50), 0) FROM snapshots WHERE game_id = games.id)
    + (SELECT coalesce(sum(length(detail) + 80), 0) FROM entries WHERE game_id = games.id)
    + (SELECT coalesce(sum(length(detail) + 50), 0) FROM steps WHERE game_id = games.id) AS bytes
FROM games;
CREATE TRIGGER game_stored AFTER INSERT ON games BEGIN
    INSERT INTO charges VALUES (NEW.scope_id, 'games', 500);
END;
CREATE TRIGGER pack_copy_stored AFTER INSERT ON pack_copies BEGIN
    UPDATE storage SET bytes = bytes + length(NEW.pack) + 50
    WHERE scope_id = (SELECT scope_id FROM games WHERE id = NEW.game_id) AND kind = 'games';
END;
CREATE TRIGGER snapshot_stored AFTER INSERT ON snapshots BEGIN
    UPDATE storage SET bytes = bytes + length(NEW.state) + 50
    WHERE scope_id = (SELECT scope_id FROM games WHERE id = NEW.game_id) AND kind = 'games';
END;
CREATE TRIGGER entry_stored AFTER INSERT ON entries BEGIN
    UPDATE storage SET bytes = bytes + length(NEW.detail) + 80
    WHERE scope_id = (SELECT scope_id FROM games WHERE id = NEW.game_id) AND kind = 'games';
END;
CREATE TRIGGER step_stored AFTER INSERT ON steps BEGIN
    UPDATE storage SET bytes = bytes + length(NEW.detail) + 50
    WHERE scope_id = (SELECT scope_id FROM games WHERE id = NEW.game_id) AND kind = 'games';
END;
CREATE TRIGGER game_deleted BEFORE DELETE ON games BEGIN
    INSERT INTO charges SELECT scope_id, 'games', -bytes FROM game_sizes WHERE id = OLD.id;
END;

CREATE TRIGGER value_stored AFTER INSERT ON pack_values BEGIN
    INSERT INTO charges VALUES (NEW.scope_id, 'packs', length(NEW.value) + 2 * length(NEW.key) + 80);
END;
CREATE TRIGGER value_deleted AFTER DELETE ON pack_values BEGIN
    INSERT INTO charges VALUES (OLD.scope_id, 'packs', -(length(OLD.value) + 2 * length(OLD.key) + 80));
END;

CREATE VIEW report_sizes AS SELECT id, scope_id,
    length(text) + length(events) + length(position) + 500 AS bytes, coalesce(length(photo), 0) AS photo_bytes
FROM reports JOIN report_evidence ON report_id = id;
CREATE TRIGGER report_stored AFTER INSERT ON report_evidence BEGIN
    INSERT INTO charges SELECT scope_id, 'reports', bytes FROM report_sizes WHERE id = NEW.report_id;
    INSERT INTO charges SELECT scope_id, 'photos', photo_bytes FROM report_sizes WHERE id = NEW.report_id;
END;
CREATE TRIGGER photo_deleted BEFORE UPDATE OF photo ON report_evidence WHEN NEW.photo IS NULL BEGIN
    INSERT INTO charges SELECT scope_id, 'photos', -photo_bytes FROM report_sizes WHERE id = OLD.report_id;
END;
CREATE TRIGGER report_deleted BEFORE DELETE ON reports BEGIN
    INSERT INTO charges SELECT scope_id, 'reports', -bytes FROM report_sizes WHERE id = OLD.id;
    INSERT INTO charges SELECT scope_id, 'photos', -photo_bytes FROM report_sizes WHERE id = OLD.id;
END;

INSERT INTO charges SELECT scope_id, 'games', bytes FROM game_sizes;
INSERT INTO charges SELECT scope_id, 'packs', length(value) + 2 * length(key) + 80 FROM pack_values;
INSERT INTO charges SELECT scope_id, 'reports', bytes FROM report_sizes;
INSERT INTO charges SELECT scope_id, 'photos', photo_bytes FROM report_sizes;
