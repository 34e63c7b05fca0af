"""An order's details become a human's action, which runs whole or not at all. A refusal is for its own player."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from engine.core.errors import Malformed
from engine.core.orders import Details, Lapse
from engine.core.phrases import _, all_of
from engine.core.state import Command
from engine.last_light.model.pieces import SIZES, Size, worth
from engine.last_light.model.state import Seat, Task
from engine.last_light.players.by_post import ask_first, details
from engine.last_light.players.human import actions, wording
from engine.last_light.players.human.delegation import as_automa
from engine.last_light.rules import player, techs
from engine.last_light.rules.actions.playing import card_of
from engine.last_light.rules.turn import Turn

Actions = Iterator[actions.HumanAction]
"""Each is carried out before the next is worked out."""


class Ordered(Struct):
    """These are the arguments of an order's command."""

    details: Details
    seen: dict[str, int]

    def some(self, id: str) -> list[str]:
        chosen = self.details.get(id, [])
        return chosen if isinstance(chosen, list) else [chosen]

    def one(self, id: str) -> str:
        return "".join(self.some(id))

    def goals(self) -> dict[str, str]:
        """Return where each ship that moves is to go."""
        return {id: self.one(id) for id in self.details if id.startswith(details.MOVE) and self.one(id) != details.STAY}


def carry_out(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    try:
        given = msgspec.convert(command.args, Ordered)
    except msgspec.ValidationError:
        raise Malformed(_("I cannot read that order.")) from None
    if task.kind not in ACTIONS or task.count:
        raise Lapse(_("You have begun this action by hand."))
    if not (offered := details.fields(turn, seat, card_of(task))):
        raise Lapse(_("This action is carried out on the table, so it takes no order."))
    if not given.goals().keys() <= details.fleet(turn.state, seat).keys():
        raise Lapse(_("Your order moves a ship that is no longer where it was."))
    if lacking := details.lacking(offered, given.details):
        lists = all_of(_("“{words}”", words=field.label) for field in lacking)
        raise Lapse(_("Your order is not complete. It needs {lists}.", lists=lists))
    ask_first.check(turn, seat, given.some(details.ASK_IF), given.seen, given.goals().values())
    turn.presence = player.UNATTENDED
    try:
        for action in ACTIONS[task.kind](turn, seat, given):
            actions.perform(turn, seat, task, action)
    except actions.Forbidden as refusal:
        raise Lapse(refusal) from None


def _discard(turn: Turn, seat: Seat, given: Ordered) -> int:
    if given.one(details.DISCARD) == details.DEAREST:
        worths = [worth(techs.cost_of(turn, name)) for name in seat.drawn]
        return worths.index(max(worths))
    with as_automa(turn, seat):
        return techs.choose_discard(turn, seat, seat.drawn)


def _build(turn: Turn, seat: Seat, name: str, wanted: object) -> actions.ResearchAction:
    """A ship tech for which no size is named goes where the automa's rules would put it."""
    if wanted not in SIZES and name in seat.hand:
        wanted = techs.choose_place(turn, seat, name)
    size: Size | None = next((size for size in SIZES if size == wanted), None)
    return actions.ResearchAction(tech=name, size=size, finishes=False)


def _research(turn: Turn, seat: Seat, given: Ordered) -> Actions:
    wanted = given.some(details.TECHS)
    while seat.drawn:
        yield actions.ResearchAction(discard=_discard(turn, seat, given), finishes=False)
    for name in (one.removeprefix(details.TECH) for one in wanted if one.startswith(details.TECH)):
        yield _build(turn, seat, name, given.details.get(details.FITTING))
    while details.RULES in wanted:
        with as_automa(turn, seat):
            best = techs.choose_best(turn, seat)
        if best is None:
            break
        yield _build(turn, seat, best, None)
    yield actions.ResearchAction()


def _construct(turn: Turn, seat: Seat, given: Ordered) -> Actions:
    sites = [site for site in map(given.one, details.site_ids(turn, seat)) if site != details.NONE]
    yield actions.ConstructAction(wording.new_ships(given.some(details.SHIPS)), sites)


def _trade(turn: Turn, seat: Seat, given: Ordered) -> Actions:
    yield actions.TradeAction([given.one(id) for id in details.trade_ids(turn, seat)], given.one(details.GIFT))


def _move(turn: Turn, seat: Seat, given: Ordered) -> Actions:
    fleet = details.fleet(turn.state, seat)
    moves = [actions.ShipMove(fleet[id].owner, fleet[id].ship, goal) for id, goal in given.goals().items()]
    yield actions.CommandAction(moves)


ACTIONS: dict[str, Callable[[Turn, Seat, Ordered], Actions]] = {
    "research": _research,
    "construct": _construct,
    "trade": _trade,
    "move": _move,
}
