"""The board: a picture, and the same facts as text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.service.match import Match
from bot.views.faces import face_of
from bot.views.message import Card, Message, escape
from bot.views.turns import game_line, header

T = TypeVar("T")
PICTURE = "board.png"

# One thread: several would take the interpreter from the event loop, and make presses late.
_EASEL = ThreadPoolExecutor(1, "easel")


async def off_loop(draw: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_EASEL, draw, *arguments)


async def add_picture(message: Message, match: Match, *, whole: bool = False) -> Message:
    """Put a picture on the message's last card: the whole board, or what the open choice needs of it."""
    face = face_of(match.game)
    draw = face.draw if whole else face.draw_choice or face.draw
    if (picture := await off_loop(draw, match.game.view(match.scene.shown_state))) is not None:
        message.cards[-1].image, message.files[PICTURE] = PICTURE, picture
        message.cards[-1].alt = f"The board in round {match.standing.round}. The Board button gives it in words."
    return message


async def board_message(match: Match) -> Message:
    card = Card("Board", header=header(match))
    for title, text in face_of(match.game).describe(match.game.view(match.scene.shown_state)):
        card.lines += [f"**{escape(title)}**", *(game_line(match, line) for line in text.splitlines())]
    if any(asking.shows_moves for asking in match.scene.asking):
        card.lines.append("-# This includes the turn in progress, as far as it has been shown.")
    return await add_picture(Message(cards=[card]), match, whole=True)
