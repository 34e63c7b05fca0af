"""A practice game has no table, so nothing in it gives orders to one."""

import re
from types import SimpleNamespace

import pytest

from bot.games.last_light.cards import ICONS
from bot.service.play.commit import _note_changed_moves
from engine.core.events import Event
from engine.core.story import UNTOLD, Story
from engine.last_light.board.wording import planets_listed
from tests.support.stand_ins import StandIns

ORDER = re.compile(r"` (Move|Build|Gain|Place|Put|Take|Trade|Give|Destroy|Exhaust|Turn) (?!is )")


async def test_why_tells_a_practice_turn_of_drillers_as_its_story(drillers):
    await drillers.press("Next")
    await drillers.press("Why?")
    steps = (await drillers.press("Every step")).text
    assert "The bot digs a corridor on floor 2" in steps
    assert "progress track" not in steps


@pytest.mark.parametrize(
    ("has_played", "told"),
    [
        (lambda seat: "mine" in seat.discard, r"gains .* from its extractors"),
        (lambda seat: seat.ships != seat.ships_at(seat.home), r"moves a small ship from .* to .* \(.+\)\."),
    ],
    ids=["mine", "command"],
)
async def test_why_keeps_the_books_and_the_purpose_that_the_story_leaves_out(table, has_played, told):
    await table.slash("game new", game="last-light", pack="practice", seed=3, quick=True)
    await StandIns(table).until(lambda match: any(has_played(one) for one in match.scene.state.seats if not one.human))
    await table.press("Why?")
    steps = (await table.press("Every step")).text
    assert re.search(f"(Blue|White|Yellow) {told}", steps)
    assert ORDER.findall(steps) == []


def test_a_line_that_no_longer_holds_is_quoted_as_it_was_shown():
    shown = [Event("do", "Move it.", story=Story("It moves.")), Event("do", "Pay.", story=UNTOLD), Event("do", "Roll.")]
    before = SimpleNamespace(asking=[SimpleNamespace(ask=SimpleNamespace(events=shown))])
    _note_changed_moves(before, after := SimpleNamespace(asking=[], withdrawn=[]), [])
    assert after.withdrawn == ["It moves.", "Roll."]


@pytest.mark.parametrize("line", ["1 large and 2 small ships", "small or medium ships", "1 medium to A; 1 small to B"])
def test_every_size_in_a_list_has_its_icon(line):
    assert ICONS.put_in(line).count("\N{NO-BREAK SPACE}") == 2


def test_a_list_of_planets_says_the_noun_once():
    planets = ["Planet 3", "Planet 11"]
    lists = [planets_listed(planets[:1]), planets_listed(planets), planets_listed(planets, "or")]
    assert lists == ["Planet 3", "Planets 3 and 11", "Planet 3 or 11"]
