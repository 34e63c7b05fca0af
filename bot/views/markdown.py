"""This module is the one place in which words become Discord's Markdown.

All that a message holds is escaped as it is sent, unless it is `Markdown`. So a field that somebody forgot shows as
plain text, and never as a link, a heading or a mention.
"""

import re
import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.phrases import Phrase, Value, Words, _

_MARKUP = re.compile(r"[\\*_~|`\[\]]|<(?=\S)|^[ \t]*[#>-]", re.MULTILINE)
_LINKING = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)")
_GAP = f"\0{secrets.randbits(64)}:"
_GAPS = re.compile(rf"{_GAP}(\d+)\0")
"""A gap holds the place of a value while the phrase around it is worded. Nobody can guess it, and so type one."""


class Markdown(str):
    """Markdown is text that is sent as it is.

    It may be a value of a phrase. An f-string makes plain text of it again.
    """

    __slots__ = ()

    def __add__(self, more: Words) -> "Markdown":
        return Markdown(f"{self}{escape(more)}")


def _plain(text: str) -> str:
    return _LINKING.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MARKUP.sub(lambda one: f"{one[0][:-1]}\\{one[0][-1]}", text))


def escape(words: object) -> Markdown:
    """Return the words in the language in force, with no Markdown, link or mention but that of `Markdown` values."""
    if not isinstance(words, Phrase):
        return words if isinstance(words, Markdown) else Markdown(_plain(str(words)))
    kept: list[str] = []

    def set_aside(value: str) -> str:
        if not isinstance(value, Markdown):
            return value
        kept.append(value)
        return f"{_GAP}{len(kept) - 1}\0"

    text = _plain(words.worded(set_aside))
    return Markdown(_GAPS.sub(lambda gap: kept[int(gap[1])], text) if kept else text)


def marked(phrase: Phrase) -> Markdown:
    """Return one of the bot's own phrases whose template holds Markdown. Its values are escaped."""
    values: dict[str, Value] = {
        name: one if isinstance(one, int | float) else escape(one) for name, one in phrase.values.items()
    }
    return Markdown(replace(phrase, values=values))


def joined(parts: Iterable[Words], between: str = " ") -> Markdown:
    """Return the parts that are not empty, each escaped, with a separator between them."""
    return Markdown(between.join(escape(part) for part in parts if part))


def bold(words: Words) -> Markdown:
    return Markdown(f"**{escape(words)}**")


def small(words: Words) -> Markdown:
    """Return a whole line in small print."""
    return Markdown(f"-# {escape(words)}")


def quoted(words: Words) -> Markdown:
    """Return a whole line as a quotation."""
    return Markdown(f"> {escape(words)}")


def code(text: object) -> Markdown:
    """Return an id or a number in fixed width."""
    return Markdown(f"`{' '.join(str(text).replace('`', ' ').split())}`")


def mention(user_id: int | None) -> Markdown:
    """In a card, it is replaced by the person's name when it is sent."""
    return Markdown(f"<@{user_id}>") if user_id else escape(_("Someone"))


def mentions(user_ids: Iterable[int | None]) -> Markdown:
    return joined(map(mention, user_ids))


def channel(channel_id: int) -> Markdown:
    return Markdown(f"<#{channel_id}>")


def moment(time: float, style: str = "f") -> Markdown:
    """Return a time that each reader sees in their own zone: a date with `f`, and "in 2 hours" with `R`."""
    return Markdown(f"<t:{int(time)}:{style}>")
