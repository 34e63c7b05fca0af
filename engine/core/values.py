"""This module defines the kinds of value that a game reads from its pack."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter

from engine.core.errors import Malformed
from engine.core.files import key_of, validate
from engine.core.phrases import Phrase, Words, _, sentences
from engine.core.questions import Choice, Field, Option, Text, as_options
from engine.core.words import fold, match, quote, suggest

T = TypeVar("T")

EACH_TIME = "ask each time"
ANSWER_PREFIX = "value:"
MAX_NAME = 40
MAX_AUTHOR = 80
_STRAY = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
"""This matches the invisible characters that come with pasted text."""
_JOINERS = re.compile("[\u200c\u200d]")
"""These characters are invisible too, but are part of the spelling in Persian and Indic scripts."""


@dataclass(frozen=True, eq=False)
class Spec(Generic[T]):
    """A Spec describes one value, or with `*` in its pattern a family of values: `ships.*.health`.

    `type` is a pydantic type that accepts typed text, the TOML form, and its own JSON dump.
    In `label` and `ask`, the names that fill the stars are called as `stars` says, or else `{0}` and `{1}`.
    """

    pattern: str
    type: Any
    label: Words
    ask: Words = ""
    """This is the question, in words that someone looking at the component can follow."""
    hint: Words = ""
    names: tuple[Collection[str] | None, ...] = ()
    """This says what may fill each star. None allows any name, and a mapping also says how each name is shown."""
    options: Mapping[str, Words] = field(default_factory=dict)
    """These are ready answers, as typed text to label."""
    closed: bool = False
    """The options are the only answers."""
    flexible: bool = False
    """A table may mark it `ask each time`."""
    optional: bool = False
    """A pack is complete without it."""
    outline: str = ""
    """These are lines for the table to fill in. They may be left as they are, or cleared."""
    understand: Callable[[Any], Any] | None = None
    """It turns what someone has just typed into what `type` accepts. Stored values and files do not pass through it."""
    words: Callable[[Any], Words] | None = None
    """It says a stored value to players, if `show` would not be plain."""
    words_in_pack: Callable[[Mapping[str, Any], tuple[str, ...]], Words] | None = None
    """It says the value at more length, given all the pack's values and its own names. `automa pack check` lists these.
    """
    amend: Callable[[Any, Any, bool], Any] | None = None
    """It lets an answer change what a server already keeps, given that, the answer, and whether it is the player's own.
    """
    stars: tuple[str, ...] = ()
    """It holds the placeholder for each star: `("size",)` for the label `Health of a {size} ship`."""

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    @cached_property
    def parts(self) -> list[str]:
        return self.pattern.split(".")

    @cached_property
    def _template(self) -> str:
        return self.pattern.replace("*", "{}")

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(re.escape(self.pattern).replace(r"\*", "(.+)"))

    def key(self, *names: object) -> str:
        return self._template.format(*names)

    def __call__(self, *names: object) -> "Slot":
        return Slot(self, tuple(map(str, names)))

    def read(self, raw: object) -> Any:
        """Return the stored form of a value."""
        if self.flexible and isinstance(raw, str) and fold(raw) == EACH_TIME:
            return EACH_TIME
        return self.adapter.dump_python(validate(self.adapter, raw), mode="json", exclude_none=True)

    def read_typed(self, raw: object) -> Any:
        """Return the stored form of what someone has just typed."""
        return self.read(self.understand(raw) if self.understand else raw)

    def say(self, value: Any) -> Words:
        """Return a stored value as players are shown it."""
        if value == EACH_TIME:
            return _("ask each time")
        if self.words:
            return self.words(value)
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return _("none") if value in ("", []) else show(value)

    def name(self, star: int, typed: str) -> str:
        """Return the clean form of the name that fills a star."""
        if (allowed := self.names[star] if star < len(self.names) else None) is not None:
            return match(typed, allowed, _("known name here"))
        return read_name(typed)

    def slots(self) -> list["Slot"]:
        """List every member, if the names are fixed."""
        if len(self.names) < self.parts.count("*") or None in self.names:
            return []
        return [Slot(self, names) for names in product(*(allowed or () for allowed in self.names))]


class Slot(NamedTuple):
    """A Slot is one value's place in a pack."""

    spec: Spec[Any]
    names: tuple[str, ...]

    @classmethod
    def at(cls, specs: Iterable[Spec[Any]], key: str) -> "Slot | None":
        """Return the slot of a key as a pack holds it. `slot_of` is for a key that was typed."""
        return next((cls(spec, found.groups()) for spec in specs if (found := spec.regex.fullmatch(key))), None)

    @property
    def key(self) -> str:
        return self.spec.key(*self.names)

    @property
    def label(self) -> Words:
        return self._filled(self.spec.label)

    @property
    def question(self) -> Words:
        return self._filled(self.spec.ask or self.spec.label)

    def said(self, values: Mapping[str, Any]) -> Words:
        """Return its value among these, as players are shown it."""
        spec = self.spec
        return spec.words_in_pack(values, self.names) if spec.words_in_pack else spec.say(values[self.key])

    def _filled(self, text: Words) -> Words:
        shown: dict[str, Words] = {}
        for star, name in enumerate(self.names):
            allowed = self.spec.names[star] if star < len(self.spec.names) else None
            placeholder = self.spec.stars[star] if self.spec.stars else str(star)
            shown[placeholder] = allowed.get(name, name) if isinstance(allowed, Mapping) else name
        return text.filled(**shown) if isinstance(text, Phrase) else text.format(*self.names, **shown)

    @property
    def path(self) -> list[str]:
        names = iter(self.names)
        return [next(names) if part == "*" else part for part in self.spec.parts]

    def field(self, prefix: str = ANSWER_PREFIX) -> Field:
        spec = self.spec
        options = as_options(spec.options)
        if spec.flexible and prefix == ANSWER_PREFIX:
            options += (Option(EACH_TIME, _("Ask each time")),)
        if spec.closed:
            return Choice(prefix + self.key, self.label, options)
        long = bool(spec.outline)
        return Text(
            prefix + self.key,
            self.label,
            spec.read_typed,
            spec.hint,
            spec.outline,
            options,
            not long,
            long,
            spec.words and spec.say,
        )


def read_name(typed: object, longest: int = MAX_NAME) -> str:
    """Return a name that someone made up, on one line and otherwise as it was written."""
    name = " ".join(_STRAY.sub("", str(typed)[:400]).split())
    if not fold(name) or len(name) > longest or not _JOINERS.sub("", name).isprintable():
        raise Malformed(
            _(
                "A name has 1 to {longest} characters, with a letter or a digit: not {typed}.",
                longest=longest,
                typed=quote(typed),
            )
        )
    return name


def read_author(typed: object) -> str:
    return read_name(typed, MAX_AUTHOR) if typed else ""


def slot_of(specs: Iterable[Spec[Any]], key: str) -> Slot:
    """Return the slot that a key names, however it was typed."""
    specs = list(specs)
    typed = key.split(".")
    for spec in specs:
        parts = typed
        if (extra := len(typed) - len(spec.parts)) > 0 and "*" in spec.parts and not any(spec.names[:1]):
            star = spec.parts.index("*")  # A free name may hold dots.
            parts = [*typed[:star], ".".join(typed[star : star + extra + 1]), *typed[star + extra + 1 :]]
        pairs = list(zip(spec.parts, parts, strict=False))
        if len(parts) == len(spec.parts) and all(want in ("*", key_of(got)) for want, got in pairs):
            names = [got for want, got in pairs if want == "*"]
            return Slot(spec, tuple(spec.name(star, name) for star, name in enumerate(names)))
    known = [name for spec in specs for name in [slot.key for slot in spec.slots()] or [spec.pattern]]
    raise Malformed(sentences(_("{typed} is no value of this game.", typed=quote(key)), suggest(key, known)))


def show(value: Any) -> str:
    """Return a stored value as someone would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        nested = any(isinstance(item, list) for item in value)
        return ("; " if nested else ", ").join(map(show, value)) or "none"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value) or "none"
