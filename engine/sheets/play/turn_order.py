"""This module changes the turn order."""

from engine import api
from engine.sheets.model.sheet import AUTOMA, PLAYER
from engine.sheets.model.step import Ranking, SheetStep
from engine.sheets.play.desk import Desk
from engine.sheets.values import Fault, key


def seat_named(desk: Desk, written: str) -> str:
    """Return the seat that a text names, or nothing for an empty text or an automa that is not in this game."""
    state, name = desk.state, key(desk.fill(written))
    desk.spend(10)
    seats = {key(one): "" for one in ["", *desk.sheet.automas]} | {key(one.name): one.id for one in state.automas}
    seats |= {AUTOMA: (desk.me or state.automas[0]).id, PLAYER: PLAYER, "you": PLAYER}
    if name not in seats:
        raise Fault(f"{api.quote(name)} is neither the player nor an automa. {api.suggest(name, filter(None, seats))}")
    return seats[name]


def start_with(desk: Desk, written: str) -> None:
    """The others follow in the same order round the table."""
    order = desk.state.order
    if key(written) == "random":
        seat = desk.state.random.choice("order", order)
    else:
        seat = order[1] if key(written) == "next" else seat_named(desk, written) or order[0]
    order[:] = order[order.index(seat) :] + order[: order.index(seat)]


def _sort(desk: Desk, by: Ranking) -> None:
    ranks = {PLAYER: desk.number(by.player)} if by.player else {}
    for automa in desk.state.automas:
        with desk.as_automa(automa):
            ranks[automa.id] = desk.number(by.automa)
    ranked = iter(sorted((seat for seat in desk.state.order if seat in ranks), key=ranks.__getitem__))
    desk.state.order = [next(ranked) if seat in ranks else seat for seat in desk.state.order]


def change(desk: Desk, step: SheetStep) -> None:
    state = desk.state
    if step.order:
        match key(step.order[0]):
            case "random":
                ahead = state.random.shuffled("order", state.order)
            case "passing":
                ahead = state.passed or state.passed_before
            case "reverse":
                ahead = state.order[::-1]
            case _:
                ahead = [seat_named(desk, name) for name in step.order]
        state.order = list(dict.fromkeys(filter(None, [*ahead, *state.order])))
    if step.order_by:
        _sort(desk, step.order_by)
    if step.starts:
        start_with(desk, step.starts)
    if step.place:
        seat = desk.automa("`place` moves one automa").id
        state.order.remove(seat)
        state.order.insert(max(0, desk.number(step.place) - 1), seat)
