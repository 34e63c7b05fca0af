"""A message is built from words and controls, and is cut to Discord's limits only as it is sent."""

import re
from asyncio import Future
from textwrap import wrap
from typing import Any

import discord
from discord import ButtonStyle
from msgspec import Struct
from msgspec.structs import replace

from bot.views.markdown import Markdown, bold, escape, joined, small
from engine.core.events import Revealed
from engine.core.phrases import Words, _

Item = discord.ui.Button[Any] | discord.ui.Select[Any]

NEUTRAL = 0x5865F2
MAX_EMBEDS = 10
MAX_DESCRIPTION = 4096
MAX_EMBED_TOTAL = 6000
MAX_ALT = 1024
MAX_PLAIN = 1300
"""Cards sent as text leave room in a message's 2,000 characters for pings, a notice and a missing permission."""
BESIDE_A_THUMBNAIL = 240
"""A thumbnail leaves a phone some twenty characters a line, so a longer text than this goes below it."""
_SUBTEXT = re.compile(r"^-# (.+)", re.MULTILINE)
"""This matches small print, which not every client draws in an embed. There it is put in italics."""


def clip(words: Words, limit: int) -> str:
    """Return the words in at most so many characters. Markdown stays Markdown."""
    text = str(words)
    clipped = text if len(text) <= limit else text[: limit - 1] + "…"
    return Markdown(clipped) if isinstance(words, Markdown) else clipped


def wrapped(line: Markdown) -> list[Markdown]:
    """Return a line in parts that fit any card."""
    return [Markdown(part) for part in wrap(line, 900)] if len(line) > 900 else [line]


class Card(Struct):
    """A card is an embed, or several if it is long. Its title and lines are escaped, unless they are `Markdown`."""

    title: Words = ""
    lines: list[Words] = []
    colour: int = NEUTRAL
    header: Words = ""
    image: str = ""
    """This is the name of one of the message's files."""
    alt: Words = ""
    """This says what the image shows, in plain words, for someone who cannot see it."""
    small: bool = False
    """The image is a thumbnail."""
    revealed: tuple[str, Revealed] | None = None
    """This is the seat whose turn it is, and its card. That picture only adds to the text, so it may be left out."""
    late: Future[bytes | None] | None = None
    """The image is still to be drawn, and is not among the files."""

    def __len__(self) -> int:
        return len(self.text())

    def text(self) -> Markdown:
        head = [small(self.header)] * bool(self.header) + [bold(self.title)] * bool(self.title)
        return Markdown("\n".join([*head, *map(escape, self.lines)]))

    def alt_text(self) -> str:
        return clip(self.alt or _("Picture: {name}", name=self.title or next(iter(self.lines), self.image)), MAX_ALT)

    def embed(self) -> discord.Embed:
        picture = {"url": f"attachment://{self.image}", "description": self.alt_text()} if self.image else None
        parts = {
            "title": str(escape(self.title)),
            "description": _SUBTEXT.sub(r"*\1*", "\n".join(map(escape, self.lines))),
            "author": self.header and {"name": str(self.header)},
            "thumbnail" if self.small else "image": picture,
        }
        return discord.Embed.from_dict({"color": self.colour} | {name: part for name, part in parts.items() if part})

    def split(self, limit: int) -> list["Card"]:
        """Return cards of at most `limit` characters each, with no line lost."""
        parts = [replace(self, title=clip(escape(self.title), 256), lines=[], header=clip(self.header, 256))]
        size, lines = len(parts[0]), [escape(line) for line in self.lines]
        is_squeezed = self.small and bool(self.image) and len(joined(lines)) > BESIDE_A_THUMBNAIL
        for whole in lines:
            for line in wrapped(whole):
                if size + len(line) + 1 > (BESIDE_A_THUMBNAIL // 2 if is_squeezed and len(parts) == 1 else limit):
                    parts.append(Card(colour=self.colour))
                    size = 0
                size += len(line) + bool(size or parts[-1].lines)
                parts[-1].lines.append(line)
        return parts


class Message(Struct):
    content: Words = ""
    cards: list[Card] = []
    rows: list[list[Item]] = []
    files: dict[str, bytes] = {}
    pings: list[int] = []
    """These are the only mentions that notify. They must be in the content."""
    language: str = ""
    """A public message is worded in this, or else in the language of its channel's game."""

    def pages(self, *, plain: bool) -> list[list[Card]]:
        """Return the cards, grouped into messages. Adding cards never changes a page that is full.

        Each page keeps room for the last card. That is the question, and its answer edits only the page that it is
        on, so the turn that may yet grow must be there too.
        """
        page_limit = MAX_PLAIN if plain else MAX_EMBED_TOTAL
        kept = page_limit // 3
        pages: list[list[Card]] = [[]]
        size = 0
        parts = [part for card in self.cards for part in card.split(min(MAX_DESCRIPTION, page_limit - kept) - 2)]
        for part in parts:
            length, earlier = len(part) + 2, part is not parts[-1]
            if pages[-1] and (size + length > page_limit - kept * earlier or len(pages[-1]) + earlier >= MAX_EMBEDS):
                pages.append([])
                size = 0
            pages[-1].append(part)
            size += length
        return pages


def layout(rows: list[list[Item]]) -> discord.ui.View:
    """Return rows to send. Presses are routed by their ids, so the view is stopped, and discord.py does not keep it."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def custom_id(*parts: object) -> str:
    """The first part names a handler that has a `route`, and the rest are its arguments."""
    return ":".join(map(str, parts))


def button(label: Words, *parts: object, primary: bool = False, danger: bool = False) -> Item:
    style = ButtonStyle.danger if danger else ButtonStyle.primary if primary else ButtonStyle.secondary
    return discord.ui.Button(style=style, label=clip(label, 80), custom_id=custom_id(*parts))


def select(label: Words, options: list[discord.SelectOption], *parts: object, least: int = 1, most: int = 1) -> Item:
    most = min(most, len(options))
    return discord.ui.Select(
        custom_id=custom_id(*parts), placeholder=clip(label, 150), options=options, min_values=least, max_values=most
    )
