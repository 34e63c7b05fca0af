"""Hits damage ships and extractors, and send what they destroy to a graveyard."""

from msgspec import Struct

from engine.core.phrases import Phrase, Words, _, n_
from engine.last_light.cards.kinds import events
from engine.last_light.model import names, values
from engine.last_light.model.pieces import UNITS, Unit
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import ship_words
from engine.last_light.rules.happening import Salvo
from engine.last_light.rules.turn import Turn

_DESTROYS = {unit: events.Destroys(unit=unit) for unit in UNITS}
_LOSES = {unit: events.Loses(unit=unit) for unit in UNITS}


class Target(Struct, frozen=True):
    owner: Seat
    ship: Ship
    left: int
    """So many hits would destroy it."""


def left(turn: Turn, owner: Seat, ship: Ship) -> int:
    """Return the hits that would destroy a ship. One whose health has fallen below its damage still takes one."""
    return max(1, turn.health(owner, ship.size, ship.sector) - ship.damage)


def targets(turn: Turn, seat: Seat, sector: str) -> list[Target]:
    return [
        Target(owner, ship, left(turn, owner, ship))
        for owner in turn.state.enemies(seat)
        for ship in owner.ships
        if ship.sector == sector
    ]


def rival_extractor(turn: Turn, seat: Seat, sector: str) -> Seat | None:
    owner = turn.state.controller(sector)
    return None if owner is seat else owner


def extractor_left(turn: Turn, sector: str) -> int:
    """Return the hits that would destroy the extractor here. Its damage lasts for one battle (CARD-5)."""
    owner = turn.state.controller(sector)
    return turn.extractor_health(owner, sector) - turn.uses["extractor", sector] if owner else 0


def may_bombard(turn: Turn, salvo: Salvo, *, guarded: bool) -> bool:
    """Return whether a salvo may hit an extractor in its sector."""
    size, sector = salvo.size, salvo.sector
    if not (size and rival_extractor(turn, salvo.seat, sector) and turn.bombards(salvo.owner, size, sector)):
        return False
    return not guarded or turn.value(values.BOMBARD_WHEN) == "always"


def has_target(turn: Turn, salvo: Salvo) -> bool:
    return bool(turn.state.enemies_at(salvo.seat, salvo.sector)) or may_bombard(turn, salvo, guarded=False)


def hit_ship(turn: Turn, seat: Seat, target: Target, hits: int, rule: str = "", salvo: Salvo | None = None) -> None:
    owner, ship = target.owner, target.ship
    if hits < target.left:
        ship.damage += hits
        if turn.explain:
            turn.tell(seat, ship_words.damaged(owner, ship, hits, target.left - hits), rule or "BASE-TARGETS")
        return
    owner.ships.remove(ship)
    _bury(turn, seat, owner, ship.size, ship.sector, _destroyed(seat, target) if turn.explain else "", rule, salvo)


def _destroyed(seat: Seat, target: Target) -> Phrase:
    text = n_(
        "{seat} destroys {owner}'s {size} ship, which goes to {seat}'s graveyard.",
        "{seat} destroys {count} of {owner}'s {size} ships, which go to {seat}'s graveyard.",
        1,
    )
    if target.ship.damage:
        text = n_(
            "{seat} destroys {owner}'s damaged {size} ship, which goes to {seat}'s graveyard.",
            "{seat} destroys {count} of {owner}'s damaged {size} ships, which go to {seat}'s graveyard.",
            1,
        )
    return text.filled(size=names.size(target.ship.size), seat=seat.label, owner=target.owner.label)


def hit_extractor(
    turn: Turn, seat: Seat, sector: str, rule: str = "", hits: int | None = None, salvo: Salvo | None = None
) -> None:
    """Give the extractor here so many hits, or with no number destroy it."""
    if (owner := rival_extractor(turn, seat, sector)) is None:
        return
    if hits is not None and hits < extractor_left(turn, sector):
        turn.uses["extractor", sector] += hits
        text = n_(
            "{owner}'s extractor takes {hits} damage. It has {count} health left in this battle.",
            "{owner}'s extractor takes {hits} damage. It has {count} health left in this battle.",
            extractor_left(turn, sector),
        )
        turn.tell(seat, text.filled(owner=owner.label, hits=hits), "CARD-5", on_board=False)
        return
    owner.planets.remove(sector)
    text = _("{seat} destroys {owner}'s extractor on {place}, which goes to {seat}'s graveyard.")
    text = text.filled(place=names.sector(sector), seat=seat.label, owner=owner.label)
    _bury(turn, seat, owner, "extractor", sector, text, rule, salvo)


def _bury(
    turn: Turn, seat: Seat, owner: Seat, unit: Unit, sector: str, text: Words, rule: str, salvo: Salvo | None
) -> None:
    seat.graveyard.setdefault(owner.id, []).append(unit)
    turn.tell(seat, text, rule or "BASE-TARGETS", tag=f"destroyed:{unit}", adds=True)
    if salvo is None or salvo.owner is seat:
        rivals = [] if owner is turn.state.lumos else [owner]
        turn.happened(seat, _DESTROYS[unit], sector=sector, size=salvo.size if salvo else None, rivals=rivals)
    turn.happened(owner, _LOSES[unit], sector=sector, size=None if unit == "extractor" else unit, rivals=[seat])
