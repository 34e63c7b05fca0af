"""This module tracks how much one press has done. It is counted and not timed, so a sheet stops at the same place on
every machine.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from engine.sheets import limits
from engine.sheets.values import Fault

_ALLOWED = {
    "steps": limits.STEPS_A_PRESS,
    "lines": limits.LINES_A_PRESS,
    "notes": limits.NOTES_A_PRESS,
    "reasons": limits.REASONS_A_PRESS,
    "choices": limits.CHOICES_A_PRESS,
    "characters": limits.LETTERS_A_PRESS,
    "questions": limits.QUESTIONS_A_PRESS,
}


class Allowance:
    def __init__(self, work: int = limits.WORK_A_PRESS) -> None:
        self.work_left = work
        self._used: Counter[str] = Counter()
        self._depth = 0

    def count(self, what: str, amount: int = 1) -> None:
        self._used[what] += amount
        if what == "steps":
            self.spend(limits.WORK_A_STEP * amount)
        if self._used[what] > _ALLOWED[what]:
            raise Fault(f"One press has come to more than {_ALLOWED[what]:,} {what}. Does it go round in a loop?")

    def has_room(self, what: str) -> bool:
        """Count one of those things that are left out past their limit, and never stop a turn."""
        self._used[what] += 1
        return self._used[what] <= _ALLOWED[what]

    def spend(self, work: int) -> None:
        self.work_left -= work
        self._used["work"] += work
        if self.work_left < 0:
            raise Fault("One press has had too many formulas and cards to work through. Does it go round in a loop?")

    def ask(self) -> None:
        self.count("questions")
        if self._used["work"] > limits.WORK_BEFORE_A_QUESTION:
            raise Fault("One press has had too many formulas and cards to work through before a question.")

    @contextmanager
    def deeper(self, by: int = 1) -> Iterator[None]:
        self._depth += by
        try:
            if self._depth > limits.DEPTH:
                raise Fault(f"Steps, formulas or texts are more than {limits.DEPTH} deep. Does one use itself?")
            yield
        finally:
            self._depth -= by
