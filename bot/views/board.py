"""The board: a picture, and the same facts as text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.service.match import Match
from bot.views.message import Card, Message, escape
from bot.views.turns import header

T = TypeVar("T")

# One thread: several would take the interpreter from the event loop, and make presses late.
_EASEL = ThreadPoolExecutor(1, "easel")


async def off_loop(draw: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_EASEL, draw, *arguments)


async def board_message(match: Match) -> Message:
    from bot.games import FACES  # Each face's commands import the module that imports this one.

    face, view = FACES[match.row.game], match.game.view(match.scene.state)
    card = Card("Board", header=header(match))
    for title, text in face.describe(view):
        card.lines += [f"**{escape(title)}**", *map(escape, text.splitlines())]
    if any(asking.ask.events for asking in match.scene.asking):
        card.lines.append("-# This is the board before the turn in progress.")
    if (picture := await off_loop(face.draw, view)) is None:
        return Message(cards=[card])
    card.image = "board.png"
    return Message(cards=[card], files={card.image: picture})
