"""The board: a picture and the scores, with the same facts in words one press away."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from bot.service.play.match import Match
from bot.views.faces import Section, face_of
from bot.views.markdown import bold, small
from bot.views.message import Card, Message, button
from bot.views.turns import game_line, header
from engine.core.phrases import Words, _, on_lines

T = TypeVar("T")
PICTURE, WHOLE_PICTURE = "turn.png", "board.png"
DETAILS, MAP = "details", "map"

# One thread: several would take the interpreter from the event loop, and make presses late.
_EASEL = ThreadPoolExecutor(1, "easel")


async def off_loop(draw: Callable[..., T], *arguments: Any) -> T:
    """Draw in a thread, in the language in force."""
    return await asyncio.get_running_loop().run_in_executor(_EASEL, copy_context().run, draw, *arguments)


def _place_for_picture(message: Message, match: Match) -> Card:
    """By the choice. For a pick it goes above the automas' turns, which it would push off a phone's screen."""
    first, picking = message.cards[0], any(call.standing for call in match.calls)
    has_turns = any(card.revealed for card in message.cards) and len(message.pages(plain=False)) == 1
    return first if picking and has_turns and not first.revealed else message.cards[-1]


def _alt(match: Match) -> Words:
    return _("The board in round {round}. Under Board, the buttons give it in words.", round=match.standing.round)


async def add_picture(message: Message, match: Match, card: Card | None = None) -> None:
    """Put on a turn's message what that turn needs of the board."""
    face = face_of(match.game)
    if (picture := await off_loop(face.draw_choice or face.draw, match.game.view(match.scene.shown_state))) is not None:
        card = _place_for_picture(message, match) if card is None else card
        card.image, card.alt, message.files[PICTURE] = PICTURE, _alt(match), picture


def _card(match: Match, title: Words, sections: Sequence[Section]) -> Card:
    card = Card(title, header=header(match))
    for heading, text in sections:
        card.lines += [bold(heading), *(game_line(match, line) for line in str(text).splitlines())]
    if any(asking.shows_moves for asking in match.scene.asking):
        card.lines.append(small(_("This includes the turn in progress, as far as it has been shown.")))
    return card


def _scores(match: Match) -> Section | None:
    standing = match.game.standing(match.scene.shown_state)
    lines = (_("{seat}: {score}", seat=one.name, score=one.score) for one in standing.seats if one.score is not None)
    scores = on_lines(*lines)
    return (_("Score, in {unit}", unit=standing.unit), scores) if scores else None


async def board_message(match: Match) -> Message:
    """A game without a picture opens with its details."""
    face, view = face_of(match.game), match.game.view(match.scene.shown_state)
    if (picture := await off_loop(face.draw, view)) is None:
        return Message(cards=[_card(match, _("Board"), face.describe(view))])
    card = _card(match, _("Board"), list(filter(None, [_scores(match)])))
    card.image, card.alt = WHOLE_PICTURE, _alt(match)
    buttons = [button(_("Details"), "board_words", match.row.id, DETAILS)]
    buttons += [button(_("The map in words"), "board_words", match.row.id, MAP)] * bool(face.describe_map)
    return Message(cards=[card], rows=[buttons], files={WHOLE_PICTURE: picture})


def board_in_words(match: Match, part: str) -> Message:
    face, view = face_of(match.game), match.game.view(match.scene.shown_state)
    if part == MAP and face.describe_map:
        return Message(cards=[_card(match, _("The map in words"), face.describe_map(view))])
    return Message(cards=[_card(match, _("Details"), face.describe(view))])
