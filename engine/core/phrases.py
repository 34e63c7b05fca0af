"""A phrase is something to say, kept as data until it is shown: an English template and its named values.

`str(phrase)` words it in the language in force. A plain `str` is somebody's own text, and is never translated.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
from babel.lists import format_list
from babel.numbers import format_decimal
from msgspec import Struct
from msgspec.structs import replace
from pydantic_core import core_schema

from engine.core.languages import conventions, in_force, languages, translations

PLACEHOLDER = re.compile(r"\{(\w+)\}")
MAX_LENGTH = 20_000
MAX_DEPTH = 20
"""Phrases also come from imported files, where a few nested templates could otherwise expand without end."""
MAX_GROWTH = 8
"""A phrase from a file may be worded at this many times its own size. A repeated placeholder makes it grow."""


class Phrase(Struct, frozen=True, omit_defaults=True):
    """Make one with `_`, `n_` or `p_`, whose literal templates are collected for translators."""

    template: str = ""
    values: "dict[str, Value]" = {}
    plural: str = ""
    """The value `count` chooses between this and the template."""
    context: str = ""
    parts: "tuple[Words, ...]" = ()
    joint: Literal["and", "or", " ", "\n", ", ", "; "] = " "
    """A phrase with no template is its parts, joined in this way."""
    versions: dict[str, str] = {}
    """Somebody's own text may come with their own translations, by language."""

    def __str__(self) -> str:
        return _worded(self, in_force(), 0)

    def __bool__(self) -> bool:
        return bool(self.template or self.parts)

    def __hash__(self) -> int:
        return hash((self.template, frozenset(self.values.items()), self.parts))

    def worded(self, treat: Callable[[str], str]) -> str:
        """Word the phrase as `str` does, passing each plain text among its values and parts through `treat`."""
        return _worded(self, in_force(), 0, treat)

    def filled(self, **values: "Value") -> "Phrase":
        """Return the phrase with values for placeholders that were left open."""
        return replace(self, values=self.values | values)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda given: _within_bounds(msgspec.convert(given, Phrase)),
            serialization=core_schema.plain_serializer_function_ser_schema(msgspec.to_builtins),
        )


Words = str | Phrase
Value = str | int | float | Phrase


def _(template: str, /, **values: Value) -> Phrase:
    """Return a whole sentence, a label or a name: `_("{seat} passes.", seat=name)`."""
    return Phrase(template, values)


def n_(one: str, many: str, count: int, /, **values: Value) -> Phrase:
    """Return a phrase whose form depends on `{count}`."""
    values["count"] = count
    return Phrase(one, values, many)


def p_(context: str, template: str, /, **values: Value) -> Phrase:
    """Return a phrase with a note for translators, which keeps it apart from others that read the same in English."""
    return Phrase(template, values, context=context)


def all_of(items: Iterable[Words]) -> Phrase:
    """Return the list `a, b and c`."""
    return Phrase(parts=tuple(items), joint="and")


def one_of(items: Iterable[Words]) -> Phrase:
    """Return the list `a, b or c`."""
    return Phrase(parts=tuple(items), joint="or")


def in_turn(items: Iterable[Words]) -> Phrase:
    """Return the list `a, b, c`."""
    return Phrase(parts=tuple(items), joint=", ")


def sentences(*parts: Words) -> Phrase:
    """Return whole sentences as one paragraph. Empty ones are left out."""
    return Phrase(parts=tuple(filter(None, parts)))


def on_lines(*parts: Words) -> Phrase:
    """Return texts with a line for each. Empty ones are left out."""
    return Phrase(parts=tuple(filter(None, parts)), joint="\n")


def in_languages(text: str, versions: dict[str, str]) -> Words:
    """Return somebody's own text with their translations of it."""
    others = {language: version for language, version in versions.items() if version != text}
    return Phrase(parts=(text,), versions=others) if others else text


def wordings(words: Words) -> list[str]:
    """Return the words in every language, to recognise them in what somebody has typed."""
    return [_worded(words, language, 0) for language in languages()]


def _within_bounds(phrase: Phrase) -> Phrase:
    """Refuse a phrase from a file that would cost far more to word than it did to read."""
    stored, worded = _sizes(phrase, 0)
    if worded > MAX_GROWTH * stored:
        raise ValueError("its placeholders are repeated too often")
    return phrase


def _sizes(value: Value, depth: int) -> tuple[int, int]:
    """Return about how many characters a value takes as it is stored, and how many once it is worded."""
    if not isinstance(value, Phrase):
        return (len(str(value)) + 1,) * 2
    template = value.template + value.plural
    if depth > MAX_DEPTH or len(template) > MAX_LENGTH:
        raise ValueError("it is too long, or nested too deeply")
    named = {name: _sizes(one, depth + 1) for name, one in value.values.items()}
    parts = [_sizes(part, depth + 1) for part in value.parts]
    names = map(PLACEHOLDER.findall, (value.template, value.plural))
    forms = ([named[name] for name in used if name in named] for used in names)
    own = len(template) + max(map(len, value.versions.values()), default=0) + 1
    return (
        own + sum(size[0] for size in (*named.values(), *parts)),
        own + max(sum(size[1] for size in (*form, *parts)) for form in forms),
    )


def _worded(value: Value, language: str, depth: int, treat: Callable[[str], str] = str) -> str:
    if not isinstance(value, Phrase):
        if isinstance(value, str):
            return treat(value)
        return format_decimal(value, locale=conventions(language)) if isinstance(value, float) else str(value)
    if depth > MAX_DEPTH:
        return "…"
    if value.versions and (version := value.versions.get(language)):
        return version
    if not value.template:
        parts = [_worded(part, language, depth + 1, treat) for part in value.parts]
        if value.joint in ("and", "or"):
            return format_list(parts, "or" if value.joint == "or" else "standard", conventions(language))
        return value.joint.join(parts)
    values, said = value.values, {}
    count = values["count"] if value.plural and isinstance(values.get("count"), int) else 1
    text, gaps, opener = _form(language, value.context, value.template, value.plural, count)
    for name, after in gaps:
        if name not in said:
            said[name] = _worded(values[name], language, depth + 1, treat) if name in values else f"{{{name}}}"
        text += said[name] + after
        if len(text) > MAX_LENGTH:
            return text[:MAX_LENGTH] + "…"
    return text[:1].upper() + text[1:] if opener and isinstance(values.get(opener), Phrase) else text


class _Form(NamedTuple):
    """This is a translated template, cut at its placeholders."""

    start: str
    gaps: tuple[tuple[str, str], ...]
    """Each is a placeholder's name, and the text that follows it."""
    opener: str
    """If the template is a sentence that begins with a placeholder, this is its name."""


@lru_cache(maxsize=8192)
def _form(language: str, context: str, template: str, plural: str, count: int) -> _Form:
    catalogue = translations(language)
    if plural:
        translated = catalogue.ngettext(template, plural, count)
    else:
        translated = catalogue.pgettext(context, template) if context else catalogue.gettext(template)
    start, *rest = PLACEHOLDER.split(translated)
    opens = rest and not start and translated.endswith((".", "?", "!"))
    return _Form(start, tuple(zip(rest[::2], rest[1::2], strict=True)), rest[0] if opens else "")
