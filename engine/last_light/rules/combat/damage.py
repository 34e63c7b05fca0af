"""What hits do: damage, wrecks and graveyards."""

from msgspec import Struct

from engine.core.words import plural
from engine.last_light.model import values
from engine.last_light.model.pieces import Size, Unit, place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import story
from engine.last_light.rules.turn import Turn


class Target(Struct, frozen=True):
    owner: Seat
    ship: Ship
    left: int
    """The hits that would destroy it."""


def targets(turn: Turn, seat: Seat, sector: str) -> list[Target]:
    return [
        Target(owner, ship, max(1, turn.health(owner, ship.size) - ship.damage))
        for owner in turn.state.enemies(seat)
        for ship in owner.ships_at(sector)
    ]


def rival_extractor(turn: Turn, seat: Seat, sector: str) -> Seat | None:
    owner = turn.state.controller(sector)
    return None if owner is seat else owner


def may_bombard(turn: Turn, seat: Seat, owner: Seat, size: Size, sector: str, *, guarded: bool) -> bool:
    """Whether `owner`'s ships, firing for `seat`, may hit an extractor here."""
    if rival_extractor(turn, seat, sector) is None or not turn.bombards(owner, size):
        return False
    return not guarded or turn.value(values.BOMBARD_WHEN) == "always"


def hit_ship(turn: Turn, seat: Seat, target: Target, hits: int, rule: str = "") -> bool:
    """Whether the ship is destroyed."""
    owner, ship = target.owner, target.ship
    named = f"{owner.name}'s {'damaged ' * bool(ship.damage)}{ship.size} ship"
    if turn.state.detail == "full" or seat.human:  # Otherwise the roll above has named the sector.
        named += f" in {place(ship.sector)}"
    if hits < target.left:
        ship.damage += hits
        text = f"{turn.says(seat, 'put')} {plural(hits, 'damage marker')} on {named}."
        turn.tell(seat, text, rule, story=story.survives(turn, seat, owner, ship))
        return False
    owner.ships.remove(ship)
    _bury(turn, seat, owner, ship.size, ship.sector, named, rule)
    return True


def hit_extractor(turn: Turn, seat: Seat, sector: str, rule: str = "") -> None:
    if owner := rival_extractor(turn, seat, sector):
        owner.planets.remove(sector)
        _bury(turn, seat, owner, "extractor", sector, f"{owner.name}'s extractor on {sector}", rule)


def _bury(turn: Turn, seat: Seat, owner: Seat, unit: Unit, sector: str, named: str, rule: str) -> None:
    where = f" It goes to {seat.name}'s graveyard." * (turn.state.detail == "full" or not seat.graveyard)
    seat.graveyard.setdefault(owner.id, []).append(unit)
    told = story.destroyed(turn, seat, owner, unit, sector)
    turn.tell(seat, f"{turn.says(seat, 'destroy')} {named}.{where}", rule, tag=f"destroyed:{unit}", story=told)
