"""What the bot adds to each registered game: its board as text and picture, and its own slash commands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.commands import drillers, last_light
from bot.views.drillers import picture as drillers_picture
from bot.views.drillers import text as drillers_text
from bot.views.last_light import picture as last_light_picture
from bot.views.last_light import text as last_light_text
from engine.core.game import AnyGame
from engine.drillers.game import DRILLERS
from engine.last_light.game import GAME as LAST_LIGHT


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
_LAST_LIGHT = Face(
    LAST_LIGHT, last_light_text.describe, last_light_picture.draw, lambda: last_light.group, ("easy", "normal", "hard")
)

FACES: dict[str, Face] = {face.game.id: face for face in (_LAST_LIGHT, _DRILLERS)}
