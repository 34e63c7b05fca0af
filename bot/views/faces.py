"""This module defines what a game may add in Discord: its board as text and picture, and its own slash commands."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

import msgspec
from discord import app_commands

from bot.service.play.match import Match
from bot.store.database import Database
from bot.views.card_art import Art, PlayedCard
from bot.views.icons import Icons
from bot.views.message import Message
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.phrases import Words
from engine.core.values import show

logger = logging.getLogger(__name__)

Section = tuple[Words, Words]
"""A Section is a title, and plain text on one or more lines."""


def plain_text(view: Any) -> list[Section]:
    """Describe any view as it stands, with a section for each of its parts."""
    parts = msgspec.to_builtins(view, enc_hook=str)
    named = parts if isinstance(parts, dict) else {"board": parts}
    return [(str(name).replace("_", " ").capitalize(), _lines(part)) for name, part in named.items()]


def _lines(part: Any) -> str:
    if isinstance(part, dict):
        return "\n".join(f"{name}: {_lines(value)}" for name, value in part.items()) or "none"
    return show(list(part) if isinstance(part, tuple) else "" if part is None else part)


def no_picture(_view: Any) -> None:
    return None


@dataclass(frozen=True)
class Face:
    game: AnyGame
    describe: Callable[[Any], Sequence[Section]] = plain_text
    """It puts the public view into words."""
    draw: Callable[[Any], bytes | None] = no_picture
    """It draws the public view as a PNG. It runs in a thread."""
    commands: Callable[[], app_commands.Group | None] = lambda: None
    difficulties: tuple[str, ...] = ()
    """/game new suggests these difficulties, if not the game's own."""
    draw_map: Callable[[Pack, int | None, int], bytes] | None = None
    """It draws a pack's map for so many seats, after so many rotations."""
    pack_commands: Sequence[app_commands.Command[Any, ..., Any]] = ()
    """These are the game's own subcommands of /pack."""
    add_to_turn: Callable[[Database, Match, Message], Awaitable[None]] | None = None
    """It changes a turn's public message before it is sent."""
    box_advice: Words = ""
    """A lobby says this if its game is played with a box."""
    draw_card: Callable[[PlayedCard], Art | None] = lambda _: None
    """It draws a revealed card, if not in the plain drawing. It runs in a thread, and its result is kept."""
    icons: Icons = field(default_factory=lambda: Icons({}))
    style_line: Callable[[str], str] = str
    """It brings back some of the Markdown of a turn's line, after all of it has been escaped."""
    draw_choice: Callable[[Any], bytes | None] | None = None
    """It draws the picture beside a prompt, if that is not the whole board."""
    describe_map: Callable[[Any], Sequence[Section]] | None = None
    """It puts the places of the picture into words, if they are too many for `describe`."""


FACES: dict[str, Face] = {}
"""It holds the faces that have been loaded, by game id."""


def face_of(game: AnyGame) -> Face:
    """Return the face that a game names. With none, or a face that fails to load, the game is played in plain text."""
    if game.id not in FACES:
        try:
            FACES[game.id] = resolve_name(game.face) if game.face else Face(game)
        except Exception:
            logger.exception("the face of %s (%s) could not be loaded, so it is shown as text", game.id, game.face)
            FACES[game.id] = Face(game)
    return FACES[game.id]
