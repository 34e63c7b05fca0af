"""A message before it is cut to Discord's limits."""

import re
from dataclasses import dataclass, field
from textwrap import wrap
from typing import Any

import discord

Item = dict[str, Any]
"""A button or a select, as Discord's API takes it."""

ACTION_ROW, BUTTON, SELECT = 1, 2, 3
PRIMARY, SECONDARY, DANGER = 1, 2, 4
NEUTRAL = 0x5865F2
MAX_EMBEDS = 10
MAX_DESCRIPTION = 4096
MAX_EMBED_TOTAL = 6000
MAX_PLAIN = 1500
"""Cards sent as text leave this much of a message's 2,000 characters, so that pings and a notice fit too."""
_SAFE = re.compile(r"\w(?<!_)[^\\*_~|`\[\]<@/\n]*")
"""Most lines, which neither of the slower patterns below would change."""
_MARKUP = re.compile(r"[\\*_~|`\[\]]|<(?=\S)|^[ \t]*[#>-]", re.MULTILINE)
_SUBTEXT = re.compile(r"^-# (.+)", re.MULTILINE)
"""Small print, which not every client draws in an embed. There it is put in italics."""
_LINKING = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)")


def escape(text: object) -> str:
    """Plain text that stays text: no Markdown, links or mentions."""
    if _SAFE.fullmatch(text := str(text)):
        return text
    return _LINKING.sub(_zero_width_space, _MARKUP.sub(_backslash, text))


def _zero_width_space(found: re.Match[str]) -> str:
    return f"{found[0]}\N{ZERO WIDTH SPACE}"


def _backslash(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def mention(user_id: int | None) -> str:
    """In a card, it is replaced by the person's name when it is sent."""
    return f"<@{user_id}>" if user_id else "Someone"


@dataclass
class Card:
    """An embed, or several if it is long. `title` and `lines` are Markdown; `header` is plain."""

    title: str = ""
    lines: list[str] = field(default_factory=list)
    colour: int = NEUTRAL
    header: str = ""
    image: str = ""
    """The name of one of the message's files."""

    def __len__(self) -> int:
        return len(self.text())

    def text(self) -> str:
        head = [f"-# {escape(self.header)}"] * bool(self.header) + [f"**{self.title}**"] * bool(self.title)
        return "\n".join(head + self.lines)

    def to_dict(self) -> dict[str, Any]:
        """As Discord's API takes an embed. This method is all that discord.py needs of one to send it."""
        parts = {
            "title": self.title,
            "description": _SUBTEXT.sub(r"*\1*", "\n".join(self.lines)),
            "color": self.colour,
            "author": self.header and {"name": self.header},
            "image": self.image and {"url": f"attachment://{self.image}"},
        }
        return {name: part for name, part in parts.items() if part}

    def split(self, limit: int) -> list["Card"]:
        """Cards of at most `limit` characters each, with no line lost."""
        title, header = clip(self.title, 256), clip(self.header, 256)
        if len(self) < min(limit, 900):
            return [Card(title, self.lines, self.colour, header, self.image)]
        parts = [Card(title, [], self.colour, header, self.image)]
        for whole in self.lines:
            for line in wrap(whole, 900) if len(whole) > 900 else [whole]:
                if len(parts[-1]) + len(line) + 1 > limit:
                    parts.append(Card(colour=self.colour))
                parts[-1].lines.append(line)
        return parts


@dataclass
class Message:
    content: str = ""
    cards: list[Card] = field(default_factory=list)
    rows: list[list[Item]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    pings: list[int] = field(default_factory=list)
    """The only mentions that notify. They must be in the content."""

    def pages(self, *, plain: bool) -> list[list[Card]]:
        """The cards, grouped into messages. Adding cards never changes a page that is full."""
        card_limit, page_limit = (MAX_PLAIN, MAX_PLAIN) if plain else (MAX_DESCRIPTION, MAX_EMBED_TOTAL)
        pages: list[list[Card]] = [[]]
        size = 0
        for part in (part for card in self.cards for part in card.split(card_limit - 2)):
            length = len(part) + 2
            if size + length > page_limit or len(pages[-1]) == MAX_EMBEDS:
                pages.append([])
                size = 0
            pages[-1].append(part)
            size += length
        return pages


class Layout(discord.ui.View):
    """Rows to send. Presses are routed by their ids, so it is stopped, and discord.py does not keep it."""

    def __init__(self, rows: list[list[Item]]) -> None:
        super().__init__(timeout=None)
        self.rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": ACTION_ROW, "components": row} for row in self.rows if row]


def custom_id(*parts: object) -> str:
    """The first part names the handler in bot.commands.presses; the rest are its arguments."""
    return ":".join(map(str, parts))


def button(label: str, *parts: object, primary: bool = False, danger: bool = False) -> Item:
    style = DANGER if danger else PRIMARY if primary else SECONDARY
    return {"type": BUTTON, "style": style, "label": clip(label, 80), "custom_id": custom_id(*parts)}


def select(label: str, options: list[discord.SelectOption], *parts: object, least: int = 1, most: int = 1) -> Item:
    return {
        "type": SELECT,
        "custom_id": custom_id(*parts),
        "placeholder": clip(label, 150),
        "options": [option.to_dict() for option in options],
        "min_values": least,
        "max_values": min(most, len(options)),
    }
