"""A human with a box says what their Construct built."""

from typing import Any

from engine.core.errors import Illegal
from engine.core.phrases import Words, _
from engine.core.questions import Choice, Option, Text
from engine.core.words import read_bag
from engine.last_light.model import names
from engine.last_light.model.pieces import SIZES, Size
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import wording
from engine.last_light.players.human.actions import Construct, NewShip
from engine.last_light.players.human.box import light
from engine.last_light.rules import building
from engine.last_light.rules.turn import Turn

NO_SITE = "-"


def _batches(state: LastLight, seat: Seat) -> dict[str, tuple[Words, list[NewShip]]]:
    """Return, by option, a label and so many ships of one size from the supply or from one rival's graveyard."""
    found: dict[str, tuple[Words, list[NewShip]]] = {}
    for size in SIZES:
        for count in range(1, state.supply(seat, size) + 1):
            found[f"{count} {size}"] = names.ships(count, size), [NewShip(size)] * count
        for rival in state.holders(seat, size):
            for count in range(1, rival.graveyard[seat.id].count(size) + 1):
                label = _("{ships} from {seat}'s graveyard", ships=names.ships(count, size), seat=rival.label)
                found[f"{count} {size} from {rival.id}"] = label, [NewShip(size, rival.id)] * count
    return found


def options(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    ships = [Option(id, label) for id, (label, _ships) in _batches(turn.state, seat).items()]
    return ships + [wording.site_option(turn.state, site) for site in building.sites(turn, seat)]


def from_list(turn: Turn, seat: Seat, ticked: list[str]) -> Construct:
    """One of the player's own cards may let them place a second extractor."""
    batches = _batches(turn.state, seat)
    kinds = [one.partition(" ")[2] for one in ticked if one in batches]
    if len(set(kinds)) < len(kinds):
        raise Illegal(_("Tick one number for each kind of ship."))
    ships = [ship for one in ticked if one in batches for ship in batches[one][1]]
    return Construct(ships, [one for one in ticked if one not in batches])


def _read_ships(typed: Any) -> list[Size]:
    return read_bag(typed, SIZES, _("ship size"), noun="ship")


def from_form(turn: Turn, seat: Seat) -> Construct:
    ships = Text("ships", _("Ships built"), _read_ships, _("such as: 2 small, 1 large"), required=False)
    sites = [wording.site_option(turn.state, site) for site in building.sites(turn, seat)]
    sites = [Option(NO_SITE, _("No extractor")), *sites[1 - wording.MAX_OPTIONS :]]
    site = Choice("site", _("Your extractor"), tuple(sites), NO_SITE)
    given = light.form(turn, seat, _("Your Construct"), _("What did you build?"), [ships, site])
    return Construct([NewShip(size) for size in given["ships"]], [given["site"]] * (given["site"] != NO_SITE))
