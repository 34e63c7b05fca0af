"""The forms in which a human at a box game reports an action, and what each report changes."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from engine.core.errors import Illegal
from engine.core.questions import MAX_FIELDS, Answers, Choice, Field, Number, Option, Several, Text, as_options
from engine.core.words import fold, plural, read_bag, split
from engine.last_light.board import board
from engine.last_light.model.pieces import SIZES, Size, place
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import building, choices, fitting
from engine.last_light.rules.actions import attack
from engine.last_light.rules.combat import damage
from engine.last_light.rules.turn import MAX_LIGHT, Turn

REPORT = "report"
NO_SITE = "-"


def report(turn: Turn, seat: Seat, task: Task) -> None:
    if task.kind in _REPORTS:
        _REPORTS[task.kind](turn, seat, task)
    else:
        (report_techs if task.kind == "research" else report_light)(turn, seat)


def _form(turn: Turn, seat: Seat, text: str, fields: list[Field], room: int = MAX_FIELDS) -> Answers:
    """The fields and, if there is room, the seat's light, which any card may have changed."""
    if len(fields) >= room and turn.state.brisk:
        return turn.form(text, fields, seat=seat.id, topic="report")
    light = Number("light", "Your light now", 0, MAX_LIGHT, default=min(seat.light, MAX_LIGHT))
    given = turn.form(text, [*fields, light], seat=seat.id, topic="report")
    turn.report_light(seat, given["light"])
    return given


def report_light(turn: Turn, seat: Seat) -> None:
    _form(turn, seat, "How much light do you have now?", [])


def report_techs(turn: Turn, seat: Seat) -> None:
    fitting.report(turn, seat, _form(turn, seat, "Your Research", [fitting.REPORT])[fitting.REPORT.id])


def ships_built(turn: Turn, seat: Seat, typed: Any) -> list[Size]:
    words = [word for word in " ".join(split(typed)).split() if fold(word) not in ("ship", "ships")]
    sizes = read_bag(words, SIZES, "ship size")
    for size in SIZES:
        if sizes.count(size) > (left := building.available(turn.state, seat, size)):
            raise Illegal(f"You have {plural(left, f'{size} ship')} off the board, not {sizes.count(size)}.")
    return sizes


def build(turn: Turn, seat: Seat, ships: list[Size], site: str) -> None:
    for size in ships:
        building.build_ship(turn, seat, size, choices.holder(turn, seat, size))
    if site != NO_SITE:
        building.place_extractor(turn, seat, site)


def _construct(turn: Turn, seat: Seat, task: Task) -> None:
    ships = Text("ships", "Ships built", partial(ships_built, turn, seat), "such as: 2 small, 1 large", required=False)
    sites = as_options({NO_SITE: "No extractor"} | {site: site for site in building.sites(turn, seat)})
    given = _form(turn, seat, "Your Construct", [ships, Choice("site", "Extractor", sites, NO_SITE)])
    build(turn, seat, given["ships"], given["site"])


def ship_ids(turn: Turn, ships: list[tuple[Seat, Ship]]) -> list[str]:
    return [turn.unique(f"to:{owner.id}:{ship.size}:{ship.sector}") for owner, ship in ships]


def move(turn: Turn, owner: Seat, ship: Ship, goal: str) -> None:
    if goal != ship.sector:
        origin = f" ship moves from {place(ship.sector)}"
        turn.note(f"{owner.name}'s {ship.size}{origin} to {place(goal)}.")
        turn.move_ship(owner, ship, goal)


def ship_options(turn: Turn, seat: Seat) -> tuple[Option, ...]:
    """The ships that it commands, with the ids of their fields in the form."""
    ships = commanded(turn.state, seat)
    labels = [f"{owner.name} {ship.size} from {place(ship.sector)}" for owner, ship in ships]
    return tuple(map(Option, ship_ids(Turn(turn.state), ships), labels))


def _destination(turn: Turn, option: Option, ship: Ship) -> Field:
    """A ship may have jumped, so more is offered than it can reach, the nearest first."""
    around = board.reachable(turn.state, ship.sector, len(turn.state.sectors))
    around.sort(key=board.chart_of(turn.state)[ship.sector].__getitem__)
    options = {ship.sector: f"Stays in {place(ship.sector)}"} | {name: place(name) for name in around[:24]}
    return Choice(option.id, option.label, as_options(options), ship.sector)


def report_moves(turn: Turn, seat: Seat, moved: Collection[str]) -> None:
    listed = zip(ship_options(turn, seat), commanded(turn.state, seat), strict=True)
    moving = [(option, owner, ship) for option, (owner, ship) in listed if option.id in moved]
    fields = [_destination(turn, option, ship) for option, _, ship in moving]
    given = _form(turn, seat, "Your moves", fields)
    for option, owner, ship in moving:
        move(turn, owner, ship, given[option.id])


def _move(turn: Turn, seat: Seat, task: Task) -> None:
    options = ship_options(turn, seat)
    moved = [option.id for option in options]
    if len(options) > MAX_FIELDS - (not turn.state.brisk):
        moved = turn.ask("Which ships moved?", Several("moved", "Ships", options), seat=seat.id, topic="report")
    report_moves(turn, seat, moved)


class Outcome(NamedTuple):
    """A ship's new damage or its end. With no target, the end of the sector's extractor."""

    label: str
    sector: str
    target: damage.Target | None = None
    hits: int = 1


def outcomes(turn: Turn, seat: Seat, sector: str) -> dict[str, Outcome]:
    found = {}
    for target in damage.targets(turn, seat, sector):
        hurt = target.ship.damage
        ship = f"{target.owner.name} {target.ship.size}" + f" with {hurt} damage" * bool(hurt)
        for hits in range(target.left, 0, -1):
            id = turn.unique(f"{sector}:{ship}:{hits}")
            which = " #".join([ship, *id.split("#")[1:] * turn.state.brisk])
            result = "destroyed" if hits == target.left else plural(hits, "hit")
            found[id] = Outcome(f"{which}: {result}", sector, target, hits)
    if owner := damage.rival_extractor(turn, seat, sector):
        found[sector] = Outcome(f"{owner.name}'s extractor: destroyed", sector)
    return found


def strike(turn: Turn, seat: Seat, chosen: list[Outcome]) -> None:
    struck = [outcome.target.ship for outcome in chosen if outcome.target]
    if len(set(struck)) < len(struck):
        raise Illegal("Choose one outcome for each ship: either its hits, or that it is destroyed.")
    for outcome in chosen:
        if outcome.target:
            damage.hit_ship(turn, seat, outcome.target, outcome.hits)
        else:
            damage.hit_extractor(turn, seat, outcome.sector)


def _attack(turn: Turn, seat: Seat, task: Task) -> None:
    lists = {sector: outcomes(turn, seat, sector) for sector in attack.sectors_of(task)}
    fields: list[Field] = [
        Several(f"damage:{sector}", place(sector), as_options({id: one.label for id, one in found.items()}))
        for sector, found in lists.items()
    ]
    given = _form(turn, seat, "Your attack", fields)
    strike(turn, seat, [found[id] for sector, found in lists.items() for id in given[f"damage:{sector}"]])


_REPORTS = {"construct": _construct, "move": _move, "attack": _attack}
