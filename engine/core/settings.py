"""This module defines what a variant may change in an automa's rules. A game declares its settings as the fields of one
class.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, Self, TypeVar, get_args, get_type_hints

from msgspec import Struct, structs

from engine.core.checked import Checked
from engine.core.errors import Malformed, Refused
from engine.core.options import SWITCHES
from engine.core.phrases import Phrase, Words, _, all_of, n_, sentences
from engine.core.words import figures, fold, match, nearest, quote, read_number, signed_parts, spelt, split

T = TypeVar("T")
Value = bool | int | float | str
"""This is a value as it is stored and typed. An order is its lines' names, with commas between them."""
Ranking = tuple[str, ...]
"""A Ranking names the lines of a priority list, from first to last."""
DECIMALS = 9
"""A factor is kept and shown to so many places, so that what is shown reads back as the same number."""


class About(Struct, frozen=True):
    """An About is the note on a setting: `fleet: Annotated[int, About("DECK-3", _("Ships to attack"), 1, 10)] = 3`."""

    rule: str
    text: Words
    low: float = 0
    high: float = 0


class Declared(Struct, frozen=True):
    """This is one setting. Its default's type says whether it is a switch, a count, a factor or an order."""

    name: str
    about: About
    default: bool | int | float | Ranking

    @property
    def usual(self) -> Value:
        return ", ".join(self.default) if isinstance(self.default, tuple) else self.default

    @property
    def range(self) -> Phrase:
        if isinstance(self.default, tuple):
            return _("an order of {lines}", lines=all_of(self.default))
        if isinstance(self.default, bool):
            return _("yes or no")
        if isinstance(self.default, int):
            return _("a whole number from {low} to {high}", low=int(self.about.low), high=int(self.about.high))
        return _("a number from {low} to {high}", low=self.about.low, high=self.about.high)

    def samples(self) -> list[Value]:
        """Return values that span the setting's range. For an order, put each line in first place."""
        low, high = self.about.low, self.about.high
        if isinstance(self.default, tuple):
            return [self.read(line) for line in self.default]
        if isinstance(self.default, bool):
            return [False, True]
        if isinstance(self.default, int):
            return list(range(int(low), int(high) + 1, int(high - low) // 20 + 1))
        return [*sorted({self.default, *(round(low + (high - low) * step / 6, 2) for step in range(7))})]

    def read(self, typed: object) -> Value:
        """Read a value as somebody typed or saved it."""
        try:
            return self._read(typed)
        except Refused as error:
            fault = _(
                "The setting {name} must be {range}, not {typed}.", name=self.name, range=self.range, typed=quote(typed)
            )
            raise Malformed(sentences(fault, error.words if isinstance(self.default, tuple) else "")) from None

    def _read(self, typed: object) -> Value:
        if isinstance(self.default, tuple):
            return ", ".join(_order(typed, self.default))
        if isinstance(self.default, bool):
            return SWITCHES[match(str(typed), SWITCHES, self.name)]
        typed = said(typed) if isinstance(typed, float) else typed
        if signed_parts(typed):  # `+1` may be meant as one more than now.
            raise Malformed(self.range)
        if isinstance(self.default, int):
            return read_number(typed, self.name, int(self.about.low), int(self.about.high))
        text = figures(str(typed)[:40]).strip().replace(",", ".")
        if not re.fullmatch(r"\d*\.?\d+", text, re.ASCII) or not self.about.low <= float(text) <= self.about.high:
            raise Malformed(self.range)
        return round(float(text), DECIMALS)


def _order(typed: object, usual: Ranking) -> list[str]:
    """The lines that were named come first, and the rest follow as usual."""
    first = [match(name, usual, _("priority of this setting")) for name in split(typed, ",;>\n")[: len(usual) + 1]]
    if not first or len(set(first)) < len(first):
        raise Malformed(_("Name one priority or more, each only once."))
    return first + [line for line in usual if line not in first]


def shown(value: Value) -> Words:
    """Return a value as players are shown it."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return said(value)


def said(value: Value) -> str:
    """Return a value as it is typed in English, which reads back as the same value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:.{DECIMALS}f}".rstrip("0").removesuffix(".")


class Settings(Struct, frozen=True):
    """A game's subclass has a field for each setting, with an About and the usual rule as its default."""

    @classmethod
    def declared(cls) -> dict[str, Declared]:
        return _declared(cls)

    @classmethod
    def find(cls, typed: str) -> Declared:
        known = cls.declared()
        if name := spelt(typed[:200], known):
            return known[name]
        unknown = _("{typed} is no setting.", typed=quote(typed))
        if not fold(typed) or (close := nearest(typed, known, cutoff=0)) is None:
            raise Malformed(unknown)
        raise Malformed(
            sentences(unknown, _("The nearest is {name}, which is {range}.", name=close, range=known[close].range))
        )

    @classmethod
    def changed(cls, changes: Mapping[str, Value]) -> Self:
        """Return the usual rules with these changes. The result is worked out once for each set of changes."""
        settings: Self = _changed(cls, tuple(changes.items()))
        return settings


@cache
def _declared(kind: type[Settings]) -> dict[str, Declared]:
    hints = get_type_hints(kind, include_extras=True)
    return {one.name: Declared(one.name, get_args(hints[one.name])[1], one.default) for one in structs.fields(kind)}


@lru_cache(maxsize=256)
def _changed(kind: type[Settings], changes: tuple[tuple[str, Value], ...]) -> Any:
    read = {(one := kind.find(name)).name: one.read(value) for name, value in changes}
    return kind(**{name: tuple(split(value)) if isinstance(value, str) else value for name, value in read.items()})


def in_order(order: Iterable[str], **lines: T) -> list[T]:
    """Return the lines of a priority list, as a setting orders them."""
    return [lines[name] for name in order]


class Variant(Checked, Struct, frozen=True):
    """A Variant is a named set of changes to a game's settings. It holds only the settings that differ from the usual
    rules.
    """

    name: str
    settings: dict[str, Value] = {}

    def with_setting(self, kind: type[Settings], name: str, typed: object) -> "Variant":
        one = kind.find(name)
        changes = self.settings | {one.name: one.read(typed)}
        known = kind.declared().values()
        return Variant(
            self.name, {it.name: changes[it.name] for it in known if changes.get(it.name, it.usual) != it.usual}
        )

    def summary(self) -> str:
        """Return `Bold (crowd 3; attack_fleet 2)`, which is the same in every language and names it in the records."""
        changes = "; ".join(f"{name} {said(value)}" for name, value in self.settings.items())
        return f"{self.name} ({changes or 'no change'})"

    def in_short(self) -> Phrase:
        """Return its name for players, with the number of rules that it changes."""
        return n_("{name} ({count} change)", "{name} ({count} changes)", len(self.settings), name=self.name)

    def differences(self, kind: type[Settings]) -> list[tuple[str, Phrase]]:
        """Return a rule's id and a sentence for each change."""
        change = _("The variant {variant} changes this rule. {setting}: {now} (usually {usual}).", variant=self.name)
        return [
            (one.about.rule, change.filled(setting=one.about.text, now=shown(now), usual=shown(one.usual)))
            for one in kind.declared().values()
            if (now := self.settings.get(one.name)) is not None
        ]
