"""The board: a picture and the scores, with the same facts in words one press away."""

from collections.abc import Sequence

from bot.service.heavy import off_the_loop
from bot.service.play.match import Match
from bot.views.easel import illustrate
from bot.views.faces import Section, face_of, no_picture
from bot.views.markdown import bold, small
from bot.views.message import Card, Message, button
from bot.views.turns import game_line, header
from engine.core.phrases import Words, _, on_lines

PICTURE, WHOLE_PICTURE = "turn.png", "board.png"
DETAILS, MAP = "details", "map"


def _place_for_picture(message: Message, match: Match) -> Card:
    """By the choice. For a pick it goes above the automas' turns, which it would push off a phone's screen."""
    first, picking = message.cards[0], any(call.standing for call in match.calls)
    has_turns = any(card.revealed for card in message.cards) and len(message.pages(plain=False)) == 1
    return first if picking and has_turns and not first.revealed else message.cards[-1]


def _alt(match: Match) -> Words:
    return _("The board in round {round}. Under Board, the buttons give it in words.", round=match.standing.round)


async def add_picture(message: Message, match: Match, card: Card | None = None) -> None:
    """Put on a turn's message what that turn needs of the board."""
    face, card = face_of(match.game), _place_for_picture(message, match) if card is None else card
    view = match.game.view(match.scene.shown_state)
    await illustrate(message, card, PICTURE, _alt(match), face.draw_choice or face.draw, view)


def _card(match: Match, title: Words, sections: Sequence[Section]) -> Card:
    card = Card(title, header=header(match))
    for heading, text in sections:
        card.lines += [bold(heading), *(game_line(match, line) for line in str(text).splitlines())]
    if any(asking.shows_moves for asking in match.scene.asking):
        card.lines.append(small(_("This includes the turn in progress, as far as it has been shown.")))
    return card


def _described(match: Match, title: Words, view: object) -> Card:
    """With many cards in play, this takes too long for the event loop."""
    return _card(match, title, face_of(match.game).describe(view))


def _scores(match: Match) -> Section | None:
    standing = match.game.standing(match.scene.shown_state)
    lines = (_("{seat}: {score}", seat=one.name, score=one.score) for one in standing.seats if one.score is not None)
    scores = on_lines(*lines)
    return (_("Score, in {unit}", unit=standing.unit), scores) if scores else None


async def board_message(match: Match, *, with_turn: bool = False) -> Message:
    """A game without a picture opens with its details. With a turn, the picture may follow the text."""
    face, view = face_of(match.game), match.game.view(match.scene.shown_state)
    card = _card(match, _("Board"), list(filter(None, [_scores(match)])))
    buttons = [button(_("Details"), "board_words", match.row.id, DETAILS)]
    buttons += [button(_("The map in words"), "board_words", match.row.id, MAP)] * bool(face.describe_map)
    message = Message(cards=[card], rows=[buttons])
    if face.draw is not no_picture:
        await illustrate(message, card, WHOLE_PICTURE, _alt(match), face.draw, view, patient=not with_turn)
    return message if card.image else Message(cards=[await off_the_loop(_described, match, _("Board"), view)])


async def board_in_words(match: Match, part: str) -> Message:
    face, view = face_of(match.game), match.game.view(match.scene.shown_state)
    if part == MAP and face.describe_map:
        return Message(cards=[_card(match, _("The map in words"), face.describe_map(view))])
    return Message(cards=[await off_the_loop(_described, match, _("Details"), view)])
