"""A message before it is cut to Discord's limits."""

import re
from dataclasses import dataclass, field
from textwrap import wrap

import discord

Item = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]

NEUTRAL = 0x5865F2
MAX_EMBEDS = 10
MAX_DESCRIPTION = 4096
MAX_EMBED_TOTAL = 6000
MAX_PLAIN = 1500
"""Cards sent as text leave this much of a message's 2,000 characters, so that pings and a notice fit too."""
_MARKUP = re.compile(r"[\\*_~|`\[\]]|<(?=\S)|^[ \t]*[#>-]", re.MULTILINE)
_LINKING = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)")


def escape(text: object) -> str:
    """Plain text that stays text: no Markdown, links or mentions."""
    return _LINKING.sub(_zero_width_space, _MARKUP.sub(_backslash, str(text)))


def _zero_width_space(found: re.Match[str]) -> str:
    return f"{found[0]}\N{ZERO WIDTH SPACE}"


def _backslash(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def mention(user_id: int | None) -> str:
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

    def embed(self) -> discord.Embed:
        embed = discord.Embed(title=self.title or None, description="\n".join(self.lines) or None, colour=self.colour)
        if self.header:
            embed.set_author(name=self.header)
        if self.image:
            embed.set_image(url=f"attachment://{self.image}")
        return embed

    def split(self, limit: int) -> list["Card"]:
        """Cards of at most `limit` characters each, with no line lost."""
        title, header = clip(self.title, 256), clip(self.header, 256)
        if len(self) < min(limit, 900):
            return [Card(title, list(self.lines), self.colour, header, self.image)]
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
            if size + len(part) + 2 > page_limit or len(pages[-1]) == MAX_EMBEDS:
                pages.append([])
                size = 0
            pages[-1].append(part)
            size += len(part) + 2
        return pages

    def view(self) -> discord.ui.View:
        """Layout only. It is stopped so that discord.py does not keep it: presses are routed by their ids."""
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()
        return view


def custom_id(*parts: object) -> str:
    """The first part names the handler in bot.commands.presses; the rest are its arguments."""
    return ":".join(map(str, parts))


def button(label: str, *parts: object, primary: bool = False) -> Item:
    style = discord.ButtonStyle.primary if primary else discord.ButtonStyle.secondary
    return discord.ui.Button(label=clip(label, 80), custom_id=custom_id(*parts), style=style)
