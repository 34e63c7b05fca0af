"""Priority lists. The explanation of a choice is the record of the sieve that made it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.words import listed

T = TypeVar("T")


class Criterion(Struct, Generic[T], frozen=True):
    """One line of a priority list. `keep` sees all the options left, so it may ask one question about them."""

    label: str
    keep: Callable[[list[T]], list[T]]
    rule: str = ""
    """The rule id, where it is not the list's own."""
    ruling: bool = False
    secret: bool = False
    """What it removes would give away a secret."""


def where(
    label: str, test: Callable[[T], object], *, rule: str = "", ruling: bool = False, secret: bool = False
) -> Criterion[T]:
    """Keeps the options that pass a test."""
    return Criterion(label, lambda options: list(filter(test, options)), rule, ruling, secret)


def _best(pick: Callable[[list[Any]], Any], key: Callable[[T], Any], options: list[T]) -> list[T]:
    keys = list(map(key, options))
    best = pick(keys)
    return [option for option, value in zip(options, keys, strict=True) if value == best]


def least(label: str, key: Callable[[T], Any], *, rule: str = "", ruling: bool = False) -> Criterion[T]:
    """Keeps the options with the lowest key. The label is shown as it stands: `least light`."""
    return Criterion(label, partial(_best, min, key), rule, ruling)


def most(label: str, key: Callable[[T], Any], *, rule: str = "", ruling: bool = False) -> Criterion[T]:
    """Keeps the options with the highest key."""
    return Criterion(label, partial(_best, max, key), rule, ruling)


def mid_sentence(label: str) -> str:
    return label[:1].lower() + label[1:]


class Line(Checked, Struct):
    """A criterion that was tried, and the options it removed."""

    rule: str
    label: str
    removed: list[str]
    ruling: bool = False
    secret: bool = False

    def sentence(self, left: Sequence[str] = ()) -> str:
        """It names the options that it `left`, if those are no more than the others."""
        effect = f"rules out {listed(self.removed)}" if self.removed else "does not narrow the choice"
        if 0 < len(left) <= len(self.removed):
            effect = f"narrows the choice to {listed(left, 'or')}"
        return f"{self.label}{' (our ruling)' if self.ruling else ''}: {effect}."


class Sieve(Checked, Struct):
    """The record of one choice."""

    id: str
    rule: str
    subject: str
    options: list[str]
    lines: list[Line] = []
    tied: list[str] = []
    chosen: str = ""
    settled: Literal["", "draw", "table", "overruled", "secret"] = ""
    outcome: bool = False
    """No priority list, but what came of those whose subjects begin with its own, kept for the table to overrule."""
    lead: str = ""
    """The words that make a sentence with what it chose: `It gives the gift to`."""

    @property
    def deciding_rule(self) -> str:
        """The last rule that removed an option."""
        return next((line.rule for line in reversed(self.lines) if line.removed), self.rule)

    def public(self) -> "Sieve":
        """The record cut off at the first secret line, since what follows would betray what that line removed."""
        for cut, line in enumerate(self.lines):
            if line.secret:
                return replace(self, lines=self.lines[:cut], tied=[], settled="secret")
        return self

    def in_short(self) -> str:
        """What it chose, and the lines that mattered, in one sentence. Empty if there is nothing to tell yet."""
        if self.outcome or not self.chosen:
            return " ".join(text for _, text in self.sentences()[-1:]) if self.settled or self.tied else ""
        lead = self.lead or (f"{self.subject}: it picks" if self.subject else "It picks")
        if self.settled == "overruled":
            return f"{lead} {self.chosen}, because the table overruled the rules."
        labels = (mid_sentence(line.label) for line in self.lines if line.removed)
        grounds = [label for label in dict.fromkeys(labels) if label not in lead]
        tie = f"between {listed(self.tied)}"
        ends = {"draw": f"a draw {tie}", "table": f"the table's choice {tie}", "secret": "a reason that is secret"}
        grounds += [ends[self.settled]] if self.settled else []
        if len(self.options) == 1:
            return f"{lead} {self.chosen}, the only option."
        return f"{lead} {self.chosen}: {', then '.join(grounds)}." if grounds else f"{lead} {self.chosen}."

    def sentences(self) -> list[tuple[str, str]]:
        """(rule id, sentence) for the options, each line tried, and the result."""
        subject = f"{self.subject}: " if self.subject else ""
        if self.outcome:
            return [(self.rule, f"{subject}the table overruled the rules, and chose {self.chosen}.")] * bool(
                self.settled
            )
        if len(self.options) == 1:
            return [(self.rule, f"{subject}{self.options[0]}, the only option.")]
        said = [(self.rule, f"{subject}the options are {listed(self.options)}.")]
        left = self.options
        for line in self.lines:
            left = [option for option in left if option not in line.removed]
            said.append((line.rule, line.sentence(left)))
        tie = f"A tie between {listed(self.tied)}"
        result = {
            "": f"That leaves {self.chosen}." if self.chosen else f"{tie}." if self.tied else "",
            "draw": f"{tie}, settled by a draw: {self.chosen}.",
            "table": f"{tie}, settled by the table: {self.chosen}.",
            "overruled": f"The table overruled this and chose {self.chosen}.",
            "secret": f"The next line depends on a secret, so the rest is hidden. It chose {self.chosen}.",
        }[self.settled]
        return [*said, (self.rule, result)] if result else said


def sieve(
    options: Iterable[T],
    criteria: Iterable[Criterion[T]],
    record: Sieve | None = None,
    name: Callable[[T], str] = str,
) -> tuple[list[T], str]:
    """The options that survive, and the rule id of the last line that removed any (empty for the list's own).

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
            record.lines.append(Line(rule, criterion.label, removed, criterion.ruling, criterion.secret))
        left = kept
    return left, decider
