import re
from pathlib import Path

import pytest

from engine.games import GAMES, find_game, installed_games

ROOT = Path(__file__).parents[2]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(*entries):
        (info := tmp_path / "plugins-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: plugins\nVersion: 1\n")
        (info / "entry_points.txt").write_text("\n".join(["[automa_table.games]", *entries]))
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.syspath_prepend(ROOT / "examples" / "gem_rush")

    return install


def test_an_installed_game_is_listed_after_ours(install):
    install("gem-rush = gem_rush:GAME")
    assert [game.id for game in installed_games().listed()] == [*(game.id for game in GAMES.listed()), "gem-rush"]


@pytest.mark.parametrize("target", ["no_such_module:GAME", "gem_rush:MISSING", "gem_rush:WORTH", "gem_rush:GAME"])
def test_a_plug_in_that_fails_is_named_and_the_rest_run(install, caplog, target):
    install(f"broken = {target}", "gem-rush = gem_rush:GAME")
    assert [game.id for game in installed_games().listed()] == [*(game.id for game in GAMES.listed()), "gem-rush"]
    assert f"the game broken ({target}) could not be loaded" in caplog.text


@pytest.mark.parametrize("typed", ["last-light", "Last Light", "lastlight", "LAST"])
def test_a_game_is_found_however_it_is_typed(typed):
    assert find_game(typed).id == "last-light"


def test_no_shared_module_names_a_game():
    names = re.compile(r"drillers|last.?light", re.IGNORECASE)
    sources = [path.relative_to(ROOT) for top in ("bot", "engine") for path in (ROOT / top).rglob("*.py")]
    shared = [path for path in sources if not names.search(str(path))]
    assert [str(path) for path in shared if names.search((ROOT / path).read_text(encoding="utf-8"))] == []
