"""An order's details become a human's action, which runs whole or not at all. A refusal is for its own player."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from engine.core.errors import Illegal, Malformed
from engine.core.orders import Details
from engine.core.phrases import Words, _, all_of
from engine.core.state import Command
from engine.last_light.model.pieces import SIZES, STOCK, Size, worth
from engine.last_light.model.state import Seat, Task
from engine.last_light.players.by_post import ask_first, details
from engine.last_light.players.human import actions
from engine.last_light.players.human.delegation import as_automa
from engine.last_light.rules import player, techs
from engine.last_light.rules.actions import research
from engine.last_light.rules.movement import telling
from engine.last_light.rules.turn import Turn

Actions = Iterator[actions.Action]
"""Each is carried out before the next is worked out."""


class Given(Struct):
    details: Details
    seen: dict[str, int]

    def one(self, id: str, missing: Words) -> str:
        if not isinstance(chosen := self.details.get(id), str):
            raise Illegal(missing)
        return chosen

    def some(self, id: str, missing: Words = "") -> list[str]:
        chosen = self.details.get(id)
        chosen = chosen if isinstance(chosen, list) else []
        if missing and (not chosen or (details.NONE in chosen and len(chosen) > 1)):
            raise Illegal(missing)
        return chosen


def carry_out(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    try:
        given = msgspec.convert(command.args, Given)
    except msgspec.ValidationError:
        raise Malformed(_("I cannot read that order.")) from None
    if task.kind not in ACTIONS or task.count:
        raise Illegal(_("You have begun this action by hand."))
    goals = [goal for id, goal in given.details.items() if id.startswith(details.MOVE)]
    ask_first.check(turn, seat, given.some(details.ASK_IF), given.seen, goals)
    turn.presence = player.UNATTENDED
    for action in ACTIONS[task.kind](turn, seat, given):
        actions.perform(turn, seat, task, action)


def _discard(turn: Turn, seat: Seat, given: Given) -> int:
    if given.one(details.DISCARD, _("Your order does not say which tech to discard.")) == details.DEAREST:
        worths = [worth(techs.cost_of(turn, name)) for name in seat.drawn]
        return worths.index(max(worths))
    with as_automa(turn, seat):
        return research.choose_discard(turn, seat)


def _build(turn: Turn, seat: Seat, name: str, wanted: object) -> actions.Research:
    """A ship tech for which no size is named goes where the automa's rules would put it."""
    if wanted not in SIZES and name in seat.hand:
        wanted = techs.choose_place(turn, seat, name)
    size: Size | None = next((size for size in SIZES if size == wanted), None)
    return actions.Research(builds=[actions.NewTech(name, size)], finishes=False)


def _research(turn: Turn, seat: Seat, given: Given) -> Actions:
    if turn.state.has_table:
        raise Illegal(_("Only the table knows your techs."))
    wanted = given.some(details.TECHS, _("Your order does not say which techs to build."))
    while seat.drawn:
        yield actions.Research(discards=[_discard(turn, seat, given)], finishes=False)
    for name in (one.removeprefix(details.TECH) for one in wanted if one.startswith(details.TECH)):
        yield _build(turn, seat, name, given.details.get(details.FITTING))
    while details.RULES in wanted:
        with as_automa(turn, seat):
            best = techs.choose_best(turn, seat)
        if best is None:
            break
        yield _build(turn, seat, best, None)
    yield actions.Research()


def _construct(turn: Turn, seat: Seat, given: Given) -> Actions:
    batches = given.some(details.SHIPS, _("Your order does not say which ships to build."))
    counts = [(size, count) for size in SIZES for count in range(1, STOCK[size] + 1) if f"{count} {size}" in batches]
    missing = _("Your order does not say where the extractor goes.")
    sites = [given.one(id, missing) for id in details.site_ids(turn, seat)]
    ships = [actions.NewShip(size) for size, count in counts for _ship in range(count)]
    yield actions.Construct(ships, [site for site in sites if site != details.NONE])


def _trade(turn: Turn, seat: Seat, given: Given) -> Actions:
    gift = given.one(details.GIFT, _("Your order does not say who gets the gift."))
    missing = _("Your order does not name every trade.")
    yield actions.Trade([given.one(id, missing) for id in details.trade_ids(turn, seat)], gift)


def _move(turn: Turn, seat: Seat, given: Given) -> Actions:
    fleet = details.fleet(turn.state, seat)
    goals = {id: str(goal) for id, goal in given.details.items() if id.startswith(details.MOVE)}
    goals = {id: goal for id, goal in goals.items() if goal != details.STAY}
    if not turn.state.has_map or not goals.keys() <= fleet.keys():
        raise Illegal(_("Your order moves a ship that is no longer where it was."))
    unnamed = [telling.named(*owned) for id, owned in fleet.items() if id not in given.details]
    if unnamed and given.details.get(details.REST) != details.STAY:
        raise Illegal(_("Your order has no move for {ships}.", ships=all_of(unnamed)))
    yield actions.Command([actions.ShipMove(*fleet[id], goal) for id, goal in goals.items()])


ACTIONS: dict[str, Callable[[Turn, Seat, Given], Actions]] = {
    "research": _research,
    "construct": _construct,
    "trade": _trade,
    "move": _move,
}
