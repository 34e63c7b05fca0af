"""A human with a box and a map says where their ships went."""

from collections import Counter
from collections.abc import Collection

from engine.core.errors import Illegal
from engine.core.phrases import Words, _
from engine.core.questions import MAX_FIELDS, Choice, Field, Option, Several
from engine.last_light.board import board
from engine.last_light.model import names
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human import actions, wording
from engine.last_light.players.human.box import light
from engine.last_light.rules import reach
from engine.last_light.rules.turn import Turn

ELSEWHERE = "further"


def ships_by_id(state: LastLight, seat: Seat) -> dict[str, tuple[Seat, Ship]]:
    found, seen = {}, Counter[str]()
    for owner, ship in actions.commanded(state, seat):
        seen[stem := f"to:{owner.id}:{ship.size}:{ship.sector}"] += 1
        found[stem if seen[stem] == 1 else f"{stem}#{seen[stem]}"] = owner, ship
    return found


def _label(id: str, owner: Seat, ship: Ship) -> Words:
    words = _("{seat}: {size} ship", seat=owner.label, size=names.size(ship.size))
    if ship.damage:
        words = _("{ship} with {damage} damage", ship=words, damage=ship.damage)
    if "#" in id:
        words = _("{ship} (no. {number})", ship=words, number=id.rpartition("#")[2])
    return _("{ship} at {place}", ship=words, place=names.sector(ship.sector))


def _ship_options(state: LastLight, seat: Seat) -> list[Option]:
    return [Option(id, _label(id, *owned)) for id, owned in ships_by_id(state, seat).items()]


def options(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    """Return each ship's every move if they fit. Otherwise return the ships, if they are too many for one form."""
    moves = [
        Option(f"{id}>{name}", _("{ship} → {place}", ship=_label(id, owner, ship), place=names.sector(name)))
        for id, (owner, ship) in ships_by_id(turn.state, seat).items()
        for name in reach.reachable(turn, owner, ship)
    ]
    if 0 < len(moves) <= wording.MAX_OPTIONS:
        return moves
    return ships if len(ships := _ship_options(turn.state, seat)) > MAX_FIELDS else []


def from_list(turn: Turn, seat: Seat, ticked: list[str]) -> actions.Command:
    ships = ships_by_id(turn.state, seat)
    if set(ticked) <= ships.keys():
        return _ask_where(turn, seat, ticked)
    moves = [
        actions.ShipMove(*owned, one.removeprefix(f"{id}>"))
        for id, owned in ships.items()
        for one in ticked
        if one.startswith(f"{id}>")
    ]
    if len({move.ship for move in moves}) < len(moves):
        raise Illegal(_("Tick one move for each ship."))
    return actions.Command(moves, on_the_table=True)


def from_form(turn: Turn, seat: Seat) -> actions.Command:
    ships = _ship_options(turn.state, seat)
    moved = [option.id for option in ships]
    if len(ships) > MAX_FIELDS:
        field = Several("moved", _("Ships that moved"), tuple(ships))
        moved = turn.ask(_("Which ships moved?"), field, seat=seat.id, topic=light.TOPIC)
    return _ask_where(turn, seat, moved)


def _sectors(state: LastLight, ship: Ship) -> list[Option]:
    """A ship may have jumped, so every sector is offered, the nearest first."""
    away = board.chart_of(state)[ship.sector]
    around = sorted((name for name in state.sectors if reach.can_stop(state, name)), key=away.__getitem__)
    return [Option(ship.sector, _("It stays")), *(wording.sector_option(state, name) for name in around[1:])]


def _ask_where(turn: Turn, seat: Seat, moved: Collection[str]) -> actions.Command:
    state, most = turn.state, wording.MAX_OPTIONS - 1
    moving = {id: owned for id, owned in ships_by_id(state, seat).items() if id in moved}
    fields: list[Field] = []
    for id, (owner, ship) in moving.items():
        sectors = _sectors(state, ship)
        near = sectors[:most] + [Option(ELSEWHERE, _("Further away"))] * (len(sectors) > most)
        fields.append(Choice(id, _label(id, owner, ship), tuple(near), ship.sector))
    given = light.form(turn, seat, _("Your moves"), _("Where is each ship now?"), fields)
    moves = []
    for id, (owner, ship) in moving.items():
        if (goal := given[id]) == ELSEWHERE:
            text = _("{ship}: where is it now?", ship=_label(id, owner, ship))
            goal = turn.choose(f"{id}:where", text, _sectors(state, ship)[most:], seat=seat.id, topic=light.TOPIC)
        moves.append(actions.ShipMove(owner, ship, goal))
    return actions.Command(moves, on_the_table=True)
