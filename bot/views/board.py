"""This module shows the board: a picture and the scores, with the same facts in words one press away."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.service.heavy import off_the_loop
from bot.service.play.match import Match
from bot.views.easel import illustrate
from bot.views.faces import Section, face_of, no_picture
from bot.views.markdown import bold, small
from bot.views.message import Card, Message, button, wrapped
from bot.views.turns import game_line, header
from engine.core.phrases import Words, _, on_lines

PICTURE, WHOLE_PICTURE = "turn.png", "board.png"
DETAILS, MAP = "details", "map"


def _place_for_picture(message: Message, match: Match) -> Card:
    """Place the picture by the choice. For a pick it goes above the automas' turns, which it would push off a phone's
    screen.
    """
    first, picking = message.cards[0], any(call.standing for call in match.calls)
    has_turns = any(card.revealed for card in message.cards) and len(message.pages(plain=False)) == 1
    return first if picking and has_turns and not first.revealed else message.cards[-1]


def _alt(match: Match) -> Words:
    return _("The board in round {round}. Under Board, the buttons give it in words.", round=match.standing.round)


def _drawing(match: Match, draw: Callable[[Any], bytes | None]) -> Callable[[], bytes | None]:
    """The view is made in the thread too: with many cards in play, that takes too long for the event loop."""
    game, state = match.game, match.scene.shown_state
    return lambda: draw(game.view(state))


async def add_picture(message: Message, match: Match, card: Card | None = None) -> None:
    """Put on a turn's message what that turn needs of the board."""
    face, card = face_of(match.game), _place_for_picture(message, match) if card is None else card
    await illustrate(message, card, PICTURE, _alt(match), _drawing(match, face.draw_choice or face.draw))


def _card(match: Match, title: Words, sections: Sequence[Section]) -> Card:
    card = Card(title, header=header(match))
    for heading, text in sections:
        lines = (part for line in str(text).splitlines() for part in wrapped(game_line(match, line)))
        card.lines += [bold(heading), *lines]
    if any(asking.shows_moves for asking in match.scene.asking):
        card.lines.append(small(_("This includes the turn in progress, as far as it has been shown.")))
    return card


async def _described(match: Match, title: Words, describe: Callable[[Any], Sequence[Section]]) -> Message:
    game, state = match.game, match.scene.shown_state
    return Message(cards=[await off_the_loop(lambda: _card(match, title, describe(game.view(state))))])


def _scores(match: Match) -> Section | None:
    standing = match.game.standing(match.scene.shown_state)
    usual, winner = _("{seat}: {score}"), _("{seat}: {score}, and wins")
    lines = (
        (winner if one.id in standing.winners else usual).filled(seat=one.name, score=one.score)
        for one in standing.seats
        if one.score is not None
    )
    scores = on_lines(*lines)
    return (_("Score, in {unit}", unit=standing.unit), scores) if scores else None


async def board_message(match: Match, *, with_turn: bool = False) -> Message:
    """A game without a picture opens with its details. With a turn, the picture may follow the text."""
    face = face_of(match.game)
    card = _card(match, _("Board"), list(filter(None, [_scores(match)])))
    buttons = [button(_("Details"), "board_words", match.row.id, DETAILS)]
    buttons += [button(_("The map in words"), "board_words", match.row.id, MAP)] * bool(face.describe_map)
    message = Message(cards=[card], rows=[buttons])
    if face.draw is not no_picture:
        await illustrate(message, card, WHOLE_PICTURE, _alt(match), _drawing(match, face.draw), patient=not with_turn)
    return message if card.image else await _described(match, _("Board"), face.describe)


async def board_in_words(match: Match, part: str) -> Message:
    face = face_of(match.game)
    if part == MAP and face.describe_map:
        return await _described(match, _("The map in words"), face.describe_map)
    return await _described(match, _("Details"), face.describe)
