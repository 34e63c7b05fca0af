"""What the bot adds to each registered game: its board as text and picture, and its own slash commands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from engine.core.game import AnyGame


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


FACES: dict[str, Face] = {face.game.id: face for face in ()}
