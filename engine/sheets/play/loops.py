"""A loop's count or cards are worked out as it starts. Its own steps do not change them, but a correction does."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from engine.sheets.model.step import SheetStep
from engine.sheets.play import piles
from engine.sheets.play.desk import Desk

T = TypeVar("T")


class _Watch(Generic[T]):
    """A watch stands before the turn's listener, and notes how each correction changes one value."""

    def __init__(self, desk: Desk, work_out: Callable[[], T]) -> None:
        self.desk, self.work_out, self.automa, self.listener = desk, work_out, desk.acting, desk.turn.listener
        self.changes: list[tuple[T, T]] = []

    def _value(self) -> T:
        with self.desk.as_automa(self.automa):
            return self.work_out()

    def is_due(self, asked: Collection[str] = ()) -> bool:
        return self.listener is not None and self.listener.is_due(asked)

    def reach(self, asked: Collection[str] = ()) -> None:
        before = [self._value()] if self.is_due(asked) else []
        if self.listener:
            self.listener.reach(asked)
        self.changes += [(one, self._value()) for one in before]


@contextmanager
def _watching(desk: Desk, work_out: Callable[[], T]) -> Iterator[list[tuple[T, T]]]:
    """Yield a list that gets the value before and after each correction."""
    watch = desk.turn.listener = _Watch(desk, work_out)
    try:
        yield watch.changes
    finally:
        desk.turn.listener = watch.listener


def repeat(desk: Desk, count: str, act: Callable[[], None]) -> None:
    left = desk.number(count)
    while left > 0:
        desk.allowance.count("steps")
        with _watching(desk, lambda: desk.number(count)) as changes:
            act()
        left += sum(after - before for before, after in changes) - 1


def each_card(desk: Desk, pile: str, step: SheetStep, act: Callable[[], None]) -> None:
    left, done = piles.fitting(desk, pile, step), []
    while left:
        desk.allowance.count("steps")
        done.append(left.pop(0))
        desk.name_card(step.as_ or "card", done[-1])
        with _watching(desk, lambda: piles.fitting(desk, pile, step)) as changes:
            act()
        for before, after in changes:
            left = [copy for copy in left if copy in after or copy not in before]
            left += [copy for copy in after if copy not in (*before, *left, *done)]
