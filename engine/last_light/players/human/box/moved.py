"""A human with a box and a map says where their ships went."""

from collections.abc import Collection

from engine.core.errors import Illegal
from engine.core.phrases import _
from engine.core.questions import MAX_FIELDS, Choice, Field, Option, Several
from engine.last_light.board import board
from engine.last_light.model import names
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human import actions, wording
from engine.last_light.players.human.box import light
from engine.last_light.rules import reach
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.turn import Turn

FURTHER = "further"


def _fleet(state: LastLight, seat: Seat) -> dict[str, wording.Movable]:
    return {
        f"to:{one.owner.id}:{one.ship.size}:{one.ship.sector}" + f"#{one.number}" * (one.number > 1): one
        for one in wording.movables(state, seat)
    }


def _too_many_for_a_form(fleet: dict[str, wording.Movable]) -> list[Option]:
    return [Option(id, one.label) for id, one in fleet.items()] if len(fleet) > MAX_FIELDS else []


def options(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    """Return each ship's every move if they fit. Otherwise return the ships, if they are too many for one form."""
    fleet = _fleet(turn.state, seat)
    moves = [
        Option(f"{id}>{name}", _("{ship} → {place}", ship=one.label, place=names.sector(name)))
        for id, one in fleet.items()
        for name in reach.reachable(turn, one.owner, one.ship)
    ]
    return moves if 0 < len(moves) <= MAX_OPTIONS else _too_many_for_a_form(fleet)


def from_list(turn: Turn, seat: Seat, ticked: list[str]) -> actions.CommandAction:
    fleet = _fleet(turn.state, seat)
    if set(ticked) <= fleet.keys():
        return _ask_where(turn, seat, ticked)
    moves = [
        actions.ShipMove(one.owner, one.ship, option.removeprefix(f"{id}>"))
        for id, one in fleet.items()
        for option in ticked
        if option.startswith(f"{id}>")
    ]
    if len({move.ship for move in moves}) < len(moves):
        raise Illegal(_("Tick one move for each ship."))
    return actions.CommandAction(moves, on_the_table=True)


def from_form(turn: Turn, seat: Seat) -> actions.CommandAction:
    moved = list(fleet := _fleet(turn.state, seat))
    if ships := _too_many_for_a_form(fleet):
        field = Several("moved", _("Ships that moved"), tuple(ships))
        moved = turn.ask(_("Which ships moved?"), field, seat=seat.id, topic=light.TOPIC)
    return _ask_where(turn, seat, moved)


def _sectors(state: LastLight, ship: Ship) -> list[Option]:
    """A ship may have jumped, so every sector is offered, the nearest first."""
    away = board.chart_of(state)[ship.sector]
    around = sorted((name for name in state.sectors if reach.can_stop(state, name)), key=away.__getitem__)
    return [Option(ship.sector, _("It stays")), *(wording.sector_option(state, name) for name in around[1:])]


def _ask_where(turn: Turn, seat: Seat, moved: Collection[str]) -> actions.CommandAction:
    state, most = turn.state, MAX_OPTIONS - 1
    moving = {id: one for id, one in _fleet(state, seat).items() if id in moved}
    fields: list[Field] = []
    for id, one in moving.items():
        sectors = _sectors(state, one.ship)
        near = sectors[:most] + [Option(FURTHER, _("Further away"))] * (len(sectors) > most)
        fields.append(Choice(id, one.label, tuple(near), one.ship.sector))
    given = light.form(turn, seat, _("Your moves"), _("Where is each ship now?"), fields)
    moves = []
    for id, one in moving.items():
        if (goal := given[id]) == FURTHER:
            text = _("{ship}: where is it now?", ship=one.label)
            goal = turn.choose(f"{id}:where", text, _sectors(state, one.ship)[most:], seat=seat.id, topic=light.TOPIC)
        moves.append(actions.ShipMove(one.owner, one.ship, goal))
    return actions.CommandAction(moves, on_the_table=True)
