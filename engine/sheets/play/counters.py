"""This module handles counters, which never leave their bounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine import api
from engine.api import _
from engine.sheets.model.step import SheetStep
from engine.sheets.play.desk import Desk, Spot
from engine.sheets.values import Fault, Plain, among, described, id_of, number, plain


def bounds(desk: Desk, spot: Spot) -> tuple[int, int]:
    counter = desk.written.counters[spot.name]
    low = number(desk.about(spot.copy, counter.min))
    return low, max(low, number(desk.about(spot.copy, counter.max)))


def put(desk: Desk, spot: Spot, value: Any) -> None:
    counter = desk.written.counters[spot.name]
    desk.spend(1 + len(counter.choices))
    fitted: Plain
    if counter.choices:
        if (word := among(value, counter.choices)) is None:
            raise Fault(f"{spot.name} cannot be {described(value)}. Choose from: {', '.join(counter.choices)}.")
        fitted = plain(word)
    elif counter.is_switch:
        fitted = bool(value)
    else:
        low, high = bounds(desk, spot)
        fitted = low + (number(value) - low) % (high - low + 1) if counter.wrap else min(max(number(value), low), high)
    if not counter.per_card:
        desk.holder(spot.name, shared=counter.shared).values[spot.name] = fitted
    elif spot.copy:
        desk.state.marks.setdefault(spot.copy, {})[spot.name] = fitted
    else:
        raise Fault(f"{spot.name} is kept on a card, and this step has no card. Draw or find one first.")


def title(desk: Desk, spot: Spot) -> api.Words:
    """Return what a counter is called, with its card, or with its automa if there are several."""
    name = desk.sheet.title("counters", spot.name)
    if spot.copy:
        return _("{counter} on {card}", counter=name, card=desk.sheet.card_name(id_of(spot.copy)))
    return desk.own(name, shared=desk.written.counters[spot.name].shared)


@contextmanager
def noted(desk: Desk, spot: Spot) -> Iterator[None]:
    """Why? has each change of a counter among its small steps. That alone opens no heading."""
    before, shown = desk.counter(spot), desk.sheet.shown
    yield
    is_unseen = spot.copy and desk.sheet.card(spot.copy) in map(desk.named, desk.sheet.secrets & desk.givers.keys())
    if not (desk.written.counters[spot.name].hidden or is_unseen) and (after := desk.counter(spot)) != before:
        said = _("{counter}: from {old} to {new}.", counter=title(desk, spot), old=shown(before), new=shown(after))
        desk.voice.unsaid.append(said)
        if not desk.voice.heading:
            desk.voice.why(said, minor=True)


def start(desk: Desk, *, shared: bool) -> None:
    for name, counter in desk.written.counters.items():
        if counter.shared == shared and not counter.per_card:
            desk.place = ("counters", name)
            put(desk, Spot(name), desk.for_counter(name, counter.first))


def add(desk: Desk, spot: Spot, amount: int) -> list[SheetStep]:
    """Return the steps that this sets off. A counter of words moves along them."""
    counter, before = desk.written.counters[spot.name], desk.counter(spot)
    if counter.choices:
        at, last = [plain(word) for word in counter.choices].index(before) + amount, len(counter.choices) - 1
        put(desk, spot, counter.choices[at % (last + 1) if counter.wrap else min(max(at, 0), last)])
        return counter.lap if counter.wrap and at > last else []
    put(desk, spot, (before := number(before)) + amount)
    if not (counter.reach or counter.lap):
        return []
    low, high = bounds(desk, spot)
    if not counter.wrap:
        desk.spend(len(counter.reach) // 8)
        passed = sorted(at for at in counter.reach if before < at <= min(before + amount, high))
        return [step for at in passed for step in counter.reach[at]]
    due: list[SheetStep] = []
    for reached in range(before + 1, before + amount + 1):
        space = low + (reached - low) % (high - low + 1)
        steps = [*(counter.lap if space == low else ()), *counter.reach.get(space, ())]
        due += steps
        desk.spend(1 + len(steps))
    return due


def keep(desk: Desk, name: str, value: Plain) -> None:
    """A roll or an answer goes into the counter of its name, if there is one."""
    if name in desk.written.counters:
        put(desk, desk.spot(name), value)
    else:
        desk.keep(name, value)
