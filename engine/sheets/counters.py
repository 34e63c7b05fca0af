"""Counters, which never leave their bounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.sheets.desk import Desk
from engine.sheets.sheet import spoken
from engine.sheets.step import Step
from engine.sheets.values import Fault, Plain, among, described, number, plain, show


def bounds(desk: Desk, name: str) -> tuple[int, int]:
    counter = desk.written.counters[name]
    low = desk.number(counter.min)
    return low, max(low, desk.number(counter.max))


def worked_out(desk: Desk, name: str, source: str) -> Any:
    """A counter's own words need no quotes."""
    return among(source, desk.written.counters[name].choices) or desk.value(source)


def put(desk: Desk, name: str, value: Any) -> Plain:
    counter = desk.written.counters[name]
    desk.spend(1 + len(counter.choices))
    fitted: Plain
    if counter.choices:
        if (word := among(value, counter.choices)) is None:
            raise Fault(f"{name} cannot be {described(value)}. Choose from: {', '.join(counter.choices)}.")
        fitted = plain(word)
    elif counter.is_switch:
        fitted = bool(value)
    else:
        low, high = bounds(desk, name)
        fitted = low + (number(value) - low) % (high - low + 1) if counter.wrap else min(max(number(value), low), high)
    desk.holder(name, shared=counter.shared).values[name] = fitted
    return fitted


@contextmanager
def noted(desk: Desk, name: str) -> Iterator[None]:
    """Why? has each change of a counter among its small steps. That alone opens no heading."""
    counter, before = desk.written.counters[name], desk.value_of(name)
    yield
    if not (counter.hidden or desk.heading) and (after := desk.value_of(name)) != before:
        whose = f" of {desk.me.name}" if desk.me and not counter.shared and len(desk.state.automas) > 1 else ""
        desk.why(f"{counter.name or spoken(name)}{whose}: from {show(before)} to {show(after)}.", minor=True)


def start(desk: Desk, *, shared: bool) -> None:
    for name, counter in desk.written.counters.items():
        if counter.shared == shared:
            desk.place = ("counters", name)
            put(desk, name, worked_out(desk, name, counter.start or next(iter(counter.choices), "0")))


def add(desk: Desk, name: str, amount: int) -> list[Step]:
    """Returns the steps that this sets off. A counter of words moves along them."""
    counter, before = desk.written.counters[name], desk.value_of(name)
    if counter.choices:
        at, last = [plain(word) for word in counter.choices].index(before) + amount, len(counter.choices) - 1
        put(desk, name, counter.choices[at % (last + 1) if counter.wrap else min(max(at, 0), last)])
        return counter.lap if counter.wrap and at > last else []
    put(desk, name, number(before) + amount)
    if not (counter.reach or counter.lap):
        return []
    low, high = bounds(desk, name)
    due: list[Step] = []
    for reached in range(before + 1, (before + amount if counter.wrap else min(before + amount, high)) + 1):
        space = low + (reached - low) % (high - low + 1)
        steps = [*(counter.lap if space == low else ()), *counter.reach.get(space, ())]
        due += steps
        desk.spend(1 + len(steps))
    return due


def keep(desk: Desk, name: str, value: Plain) -> None:
    """A roll or an answer goes into the counter of its name, if there is one."""
    if name in desk.written.counters:
        put(desk, name, value)
    else:
        desk.keep(name, value)
