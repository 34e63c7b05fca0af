"""A message before it is cut to Discord's limits."""

import re
from textwrap import wrap
from typing import Any

import discord
from discord import ButtonStyle
from msgspec import Struct
from msgspec.structs import replace

from engine.core.events import Revealed
from engine.core.phrases import Words

Item = discord.ui.Button[Any] | discord.ui.Select[Any]

NEUTRAL = 0x5865F2
MAX_EMBEDS = 10
MAX_DESCRIPTION = 4096
MAX_EMBED_TOTAL = 6000
MAX_ALT = 1024
MAX_PLAIN = 1500
"""Cards sent as text leave this much of a message's 2,000 characters, so that pings and a notice fit too."""
_MARKUP = re.compile(r"[\\*_~|`\[\]]|<(?=\S)|^[ \t]*[#>-]", re.MULTILINE)
_SUBTEXT = re.compile(r"^-# (.+)", re.MULTILINE)
"""Small print, which not every client draws in an embed. There it is put in italics."""
_LINKING = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)")


def escape(text: object) -> str:
    """Plain text that stays text: no Markdown, links or mentions."""
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", str(text))
    return _LINKING.sub("\\g<0>\N{ZERO WIDTH SPACE}", escaped)


def clip(words: Words, limit: int) -> str:
    text = str(words)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def mention(user_id: int | None) -> str:
    """In a card, it is replaced by the person's name when it is sent."""
    return f"<@{user_id}>" if user_id else "Someone"


class Card(Struct):
    """An embed, or several if it is long. `title` and `lines` are Markdown; `header` is plain."""

    title: str = ""
    lines: list[str] = []
    colour: int = NEUTRAL
    header: str = ""
    image: str = ""
    """The name of one of the message's files."""
    alt: str = ""
    """What the image shows, in plain words, for someone who cannot see it."""
    small: bool = False
    """The image is a thumbnail."""
    revealed: tuple[str, Revealed] | None = None
    """The seat whose turn this is, and its card. That picture only adds to the text, so it may be left out."""

    def __len__(self) -> int:
        return len(self.text())

    def text(self) -> str:
        head = [f"-# {escape(self.header)}"] * bool(self.header) + [f"**{self.title}**"] * bool(self.title)
        return "\n".join(head + self.lines)

    def alt_text(self) -> str:
        return clip(self.alt or f"Picture: {self.title or next(iter(self.lines), self.image)}", MAX_ALT)

    def embed(self) -> discord.Embed:
        description = _SUBTEXT.sub(r"*\1*", "\n".join(self.lines))
        picture = {"url": f"attachment://{self.image}", "description": self.alt_text()} if self.image else None
        parts = {
            "title": self.title,
            "description": description,
            "author": self.header and {"name": self.header},
            "thumbnail" if self.small else "image": picture,
        }
        return discord.Embed.from_dict({"color": self.colour} | {name: part for name, part in parts.items() if part})

    def split(self, limit: int) -> list["Card"]:
        """Cards of at most `limit` characters each, with no line lost."""
        title, header = clip(self.title, 256), clip(self.header, 256)
        parts = [replace(self, title=title, lines=[], header=header)]
        size = len(parts[0])
        for whole in self.lines:
            for line in wrap(whole, 900) if len(whole) > 900 else [whole]:
                if size + len(line) + 1 > limit:
                    parts.append(Card(colour=self.colour))
                    size = 0
                size += len(line) + bool(size or parts[-1].lines)
                parts[-1].lines.append(line)
        return parts


class Message(Struct):
    content: str = ""
    cards: list[Card] = []
    rows: list[list[Item]] = []
    files: dict[str, bytes] = {}
    pings: list[int] = []
    """The only mentions that notify. They must be in the content."""

    def pages(self, *, plain: bool) -> list[list[Card]]:
        """The cards, grouped into messages. Adding cards never changes a page that is full.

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
    """Rows to send. Presses are routed by their ids, so the view is stopped, and discord.py does not keep it."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def custom_id(*parts: object) -> str:
    """The first part names the handler in bot.commands.play.presses; the rest are its arguments."""
    return ":".join(map(str, parts))


def button(label: Words, *parts: object, primary: bool = False, danger: bool = False) -> Item:
    style = ButtonStyle.danger if danger else ButtonStyle.primary if primary else ButtonStyle.secondary
    return discord.ui.Button(style=style, label=clip(label, 80), custom_id=custom_id(*parts))


def select(label: Words, options: list[discord.SelectOption], *parts: object, least: int = 1, most: int = 1) -> Item:
    most = min(most, len(options))
    return discord.ui.Select(
        custom_id=custom_id(*parts), placeholder=clip(label, 150), options=options, min_values=least, max_values=most
    )
