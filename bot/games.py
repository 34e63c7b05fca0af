"""What the bot adds to each registered game: its board as text and picture, and its own slash commands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.commands import drillers
from bot.views.drillers import picture as drillers_picture
from bot.views.drillers import text as drillers_text
from engine.core.game import AnyGame
from engine.drillers.game import DRILLERS


@dataclass(frozen=True)
class Face:
    game: AnyGame
    describe: Callable[[Any], list[tuple[str, str]]]
    """The public view as (title, plain text) sections."""
    draw: Callable[[Any], bytes | None]
    """The public view as a PNG. It runs in a thread."""
    commands: Callable[[], app_commands.Group]
    difficulties: tuple[str, ...] = ()
    """What /game new suggests."""


_DRILLERS = Face(
    DRILLERS,
    drillers_text.describe,
    drillers_picture.draw,
    lambda: drillers.group,
    ("1 star", "2 stars", "3 stars", "4 stars"),
)

FACES: dict[str, Face] = {face.game.id: face for face in (_DRILLERS,)}
