"""A human with a box says what their Construct built."""

from typing import Any

from engine.core.phrases import _
from engine.core.questions import Choice, Option, Text
from engine.core.words import read_bag
from engine.last_light.model.pieces import SIZES, Size
from engine.last_light.model.state import Seat, Task
from engine.last_light.players.human import wording
from engine.last_light.players.human.actions import ConstructAction, NewShip
from engine.last_light.players.human.box import light
from engine.last_light.rules import building
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.turn import Turn

NO_SITE = "-"


def _sites(turn: Turn, seat: Seat) -> list[Option]:
    return [wording.site_option(turn.state, site) for site in building.sites(turn, seat)]


def options(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    state, batches = turn.state, []
    for size in SIZES:
        batches += [wording.batch_option(count + 1, size) for count in range(state.supply(seat, size))]
        for rival in state.holders(seat, size):
            buried = rival.graveyard[seat.id].count(size)
            batches += [wording.batch_option(count + 1, size, rival) for count in range(buried)]
    return batches + _sites(turn, seat)


def from_list(ticked: list[str]) -> ConstructAction:
    """One of the player's own cards may let them place a second extractor."""
    return ConstructAction(wording.new_ships(ticked), [one for one in ticked if not wording.is_batch(one)])


def _read_ships(typed: Any) -> list[Size]:
    return read_bag(typed, SIZES, _("ship size"), noun="ship")


def from_form(turn: Turn, seat: Seat) -> ConstructAction:
    ships = Text("ships", _("Ships built"), _read_ships, _("such as: 2 small, 1 large"), required=False)
    sites = [Option(NO_SITE, _("No extractor")), *_sites(turn, seat)[1 - MAX_OPTIONS :]]
    site = Choice("site", _("Your extractor"), tuple(sites), NO_SITE)
    given = light.form(turn, seat, _("Your Construct"), _("What did you build?"), [ships, site])
    return ConstructAction([NewShip(size) for size in given["ships"]], [given["site"]] * (given["site"] != NO_SITE))
