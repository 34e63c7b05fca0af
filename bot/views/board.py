"""The board: a picture, and the same facts as text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.service.play.match import Match
from bot.views.faces import face_of
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message
from bot.views.turns import game_line, header

T = TypeVar("T")
PICTURE = "board.png"

# One thread: several would take the interpreter from the event loop, and make presses late.
_EASEL = ThreadPoolExecutor(1, "easel")


async def off_loop(draw: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_EASEL, draw, *arguments)


def _place_for_picture(message: Message, match: Match) -> Card:
    """By the choice. For a pick it goes above the automas' turns, which it would push off a phone's screen."""
    first, picking = message.cards[0], any(call.standing for call in match.calls)
    has_turns = any(card.revealed for card in message.cards) and len(message.pages(plain=False)) == 1
    return first if picking and has_turns and not first.revealed else message.cards[-1]


async def add_picture(message: Message, match: Match, *, whole: bool = False) -> Message:
    """Put a picture on the message: the whole board, or what the open choice needs of it."""
    face = face_of(match.game)
    draw = face.draw if whole else face.draw_choice or face.draw
    if (picture := await off_loop(draw, match.game.view(match.scene.shown_state))) is not None:
        card = _place_for_picture(message, match)
        card.image, message.files[PICTURE] = PICTURE, picture
        card.alt = f"The board in round {match.standing.round}. The Board button gives it in words."
    return message


async def board_message(match: Match) -> Message:
    card = Card("Board", header=header(match))
    for title, text in face_of(match.game).describe(match.game.view(match.scene.shown_state)):
        card.lines += [Markdown(f"**{escape(title)}**"), *(game_line(match, line) for line in text.splitlines())]
    if any(asking.shows_moves for asking in match.scene.asking):
        card.lines.append(Markdown("-# This includes the turn in progress, as far as it has been shown."))
    return await add_picture(Message(cards=[card]), match, whole=True)
