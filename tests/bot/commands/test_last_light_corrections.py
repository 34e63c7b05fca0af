"""/lastlight."""

import pytest

from bot.games.last_light.commands import group
from engine.last_light.game import GAME
from engine.last_light.players.corrections import FIXES
from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import text_of

CORRECTIONS = [
    ("ships", {"sector": "Planet 7", "ships": "2 large", "seat": "Blue"}, "Blue's ships at Planet 7: 2 large"),
    ("damage", {"sector": "7", "size": "large", "damage": "1", "seat": "blue"}, "1 and 0 (was 0 and 0)"),
    ("move", {"origin": "red-home", "destination": "Outer 1"}, "from Red's home to Outer 1"),
    ("planet", {"planet": "7", "yields": "2 gray"}, "yields 2 grey"),
    ("extractor", {"planet": "Planet 7"}, "Red's (was none)"),
    ("colony", {"slots": "grey purple"}, "1 grey and 1 purple (was 1 grey)"),
    ("token", {"sector": "Outer 2", "state": "flipped or gone"}, "(was face down)"),
    ("resources", {"resources": "3 orange"}, "3 orange"),
    ("light", {"light": "+4", "seat": "white"}, "White's light: 5 (was 1)"),
    ("tech", {"tech": "leadership", "where": "built"}, "Red has built Leadership"),
    ("exhausted", {"card": "Leadership", "state": "exhausted"}, "exhausted (was ready)"),
    ("faction", {"faction": "iron tide"}, "Yellow's faction: Drift Nomads (was Iron Tide)"),
    ("achievement", {"colour": "rust", "seat": "blue"}, "Blue's achievement: rust, shown"),
    ("graveyard", {"owner": "blue", "units": "small"}, "in Red's graveyard: 1 small"),
    ("discard", {"cards": "mine"}, "Mine (was none)"),
    ("rotation", {"count": 2}, "2 (was 0)"),
    ("first", {"seat": "yellow"}, "Yellow (was Red)"),
]


def picking(match):
    return not match.scene.asking and match.scene.state.agenda[0].kind == "pick"


async def state_of(table):
    return (await table.match()).scene.state


@pytest.fixture
async def game(table):
    await table.slash("game new", game="last-light", pack="practice", seed=1)
    await table.choose("Faction", "Drift Nomads")
    await table.press("Jade")
    return table


async def names(table, command, option, typed="", **filled):
    return [choice["name"] for choice in await table.suggest(f"lastlight {command}", option, typed, **filled)]


def test_every_correction_has_a_command():
    assert {f"fix_{command.name}" for command in group.commands} == set(FIXES) - {"fix_map"}  # /pack map


async def test_each_fact_is_corrected_logged_and_undone(game):
    before = GAME.saves.dump(await state_of(game))
    for command, options, said in CORRECTIONS:
        corrected = await game.slash(f"lastlight {command}", **options)
        assert said in corrected.text
        assert not corrected.private
    assert "used /lastlight first" in (await game.slash("game log")).text
    for _ in CORRECTIONS:
        await game.slash("game undo")
    assert GAME.saves.dump(await state_of(game)) == before


async def test_a_mistake_is_corrected_five_rounds_later_and_play_goes_on(game):
    players = StandIns(game)
    await players.until(lambda match: match.standing.round >= 5 and picking(match))
    light = (await state_of(game)).seat("blue").light
    await game.slash("lastlight light", light="+9", seat="blue")
    await players.until(lambda match: match.standing.round >= 6)
    assert (await state_of(game)).seat("blue").light >= light + 9


@pytest.mark.parametrize(
    ("by", "options", "said"),
    [
        ("ada", {"sector": "7", "ships": "6 small"}, "Red owns 5 small ships"),
        ("ada", {"sector": "@everyone **Mars**", "ships": "small"}, "is no sector on this board"),
        ("ben", {"sector": "7", "ships": "small", "seat": "red"}, "Only this game's players"),
    ],
)
async def test_a_refused_correction_is_private_and_changes_nothing(game, by, options, said):
    stored = game.dump()
    refusal = await game.slash("lastlight ships", by=getattr(game, by), **options)
    assert refusal.private
    assert said in refusal.text
    assert game.dump() == stored


async def test_a_secret_is_corrected_in_private(game):
    corrected = await game.slash("lastlight tech", tech="Link Warp", where="in hand")
    assert corrected.private
    assert "Link Warp is in Red's hand" in corrected.text
    looked = [(await game.slash(f"game {command}", by=game.ben)).text for command in ("status", "log", "why")]
    assert "in Red's hand" not in "".join([*looked, text_of(*game.history(game.ben))])
    assert "In hand: Link Warp" in (await game.press("Board")).text


async def test_suggestions_follow_the_board_and_the_options_so_far(game):
    await game.slash("lastlight ships", sector="7", ships="2 small, large", seat="blue")
    assert await names(game, "move", "origin", seat="blue") == [
        "Planet 7: amber, unexplored, Blue's 1 large ship and 2 small ships",
        "Blue's home: Blue's 1 small ship",
    ]
    assert await names(game, "move", "ships", origin="Planet 7") == [
        "All of them",
        "1 large ship",
        "1 small ship",
        "2 small ships",
    ]
    assert all("jade" in name for name in await names(game, "extractor", "planet", "JADE"))
    assert await names(game, "extractor", "seat", "no") == ["Nobody"]
    assert await names(game, "exhausted", "card", seat="red") == ["Drift Nomads"]
    assert await names(game, "tech", "tech", "warp") == ["Link Warp"]


async def test_another_game_gets_no_suggestions_and_no_correction(drillers):
    assert await names(drillers, "light", "seat") == []
    assert "playing Drillers" in (await drillers.slash("lastlight light", light="3")).text


async def test_without_a_map_a_ship_goes_elsewhere_and_a_new_tech_is_asked_about(table):
    await table.slash("game new", game="last-light", seed=1, moves="eye")
    await StandIns(table, 1, ScriptedTable(1).answer).until(picking)
    assert (await names(table, "move", "destination"))[0].startswith("Elsewhere")
    await table.slash("lastlight move", origin="home", destination="an empty sector")
    assert (await state_of(table)).seat("red").ships[0].sector == "elsewhere"

    await table.slash("lastlight tech", tech="Überantrieb", where="small", seat="blue")
    await table.press("Ship mod")
    await table.submit(await table.press("Answer"), "speed 1")
    assert (await state_of(table)).seat("blue").techs == {"Überantrieb": "small"}
