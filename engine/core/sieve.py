"""This module runs priority lists. The explanation of a choice is the record of the sieve that made it."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import gt, lt
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.phrases import Words

T = TypeVar("T")


class Criterion(Struct, Generic[T], frozen=True):
    """A Criterion is one line of a priority list. `keep` sees all the options left, so it may ask one question about
    them.
    """

    label: Words
    keep: Callable[[list[T]], list[T]]
    rule: str = ""
    """This is the rule id, where it is not the list's own."""
    ruling: bool = False
    secret: bool = False
    """What it removes would give away a secret."""


def where(
    label: Words, test: Callable[[T], object], *, rule: str = "", ruling: bool = False, secret: bool = False
) -> Criterion[T]:
    """Keep the options that pass a test."""
    return Criterion(label, lambda options: [option for option in options if test(option)], rule, ruling, secret)


def with_best(is_better: Callable[[Any, Any], bool], key: Callable[[T], Any], options: list[T]) -> list[T]:
    """Return the options with the best key."""
    kept, best = options[:1], key(options[0])
    for option in options[1:]:
        if (value := key(option)) == best:
            kept.append(option)
        elif is_better(value, best):
            kept, best = [option], value
    return kept


def least(label: Words, key: Callable[[T], Any], *, rule: str = "", ruling: bool = False) -> Criterion[T]:
    """Keep the options with the lowest key. The label is shown as it stands: `least light`."""
    return Criterion(label, partial(with_best, lt, key), rule, ruling)


def most(label: Words, key: Callable[[T], Any], *, rule: str = "", ruling: bool = False) -> Criterion[T]:
    """Keep the options with the highest key."""
    return Criterion(label, partial(with_best, gt, key), rule, ruling)


class TriedCriterion(Checked, Struct, omit_defaults=True):
    """A TriedCriterion is a criterion that was tried, and the options it removed."""

    rule: str
    label: Words
    removed: list[str]
    ruling: bool = False
    secret: bool = False


class Sieve(Checked, Struct, omit_defaults=True):
    """A Sieve is the record of one choice. It names the options by their ids."""

    id: str
    rule: str
    subject: str
    """It tells apart the choices that one rule makes in a step. It is shown only if there is no `topic`."""
    options: list[str]
    lines: list[TriedCriterion] = []
    tied: list[str] = []
    chosen: str = ""
    settled: Literal["", "draw", "table", "overruled", "secret"] = ""
    outcome: bool = False
    """This is no priority list, but what came of the lists whose subjects begin with its own, kept for the table to
    overrule.
    """
    lead: Words = ""
    """It says what was chosen: `_("The gift goes to {choice}.")`. Plain text is put before the choice."""
    topic: Words = ""
    """It says what the choice is about: `_("Who gets the gift")`."""
    labels: dict[str, Words] = {}
    """These are the options' words. An option with none is shown by its id."""

    def label(self, option: str) -> Words:
        return self.labels.get(option, option)

    @property
    def deciding_rule(self) -> str:
        """Return the last rule that removed an option."""
        return next((line.rule for line in reversed(self.lines) if line.removed), self.rule)

    def public(self) -> "Sieve":
        """Return the record cut off at the first secret line, since what follows would betray what that
        line removed.
        """
        for cut, line in enumerate(self.lines):
            if line.secret:
                return replace(self, lines=self.lines[:cut], tied=[], settled="secret")
        return self


def sieve(
    options: Iterable[T],
    criteria: Iterable[Criterion[T]],
    record: Sieve | None = None,
    name: Callable[[T], str] = str,
) -> tuple[list[T], str]:
    """Return the options that survive, and the rule id of the last line that removed any (empty for the list's own).

    A line that no option meets is passed over. Lines are not even tried once one option is left, so that nothing
    is asked that cannot change the outcome.
    """
    left = list(options)
    decider = ""
    for criterion in criteria:
        if len(left) <= 1:
            break
        kept = criterion.keep(left) or left
        if len(kept) < len(left):
            decider = criterion.rule
        if record is not None:
            names = {name(option) for option in kept}
            removed = [text for text in dict.fromkeys(map(name, left)) if text not in names]
            rule = criterion.rule or record.rule
            record.lines.append(TriedCriterion(rule, criterion.label, removed, criterion.ruling, criterion.secret))
        left = kept
    return left, decider
