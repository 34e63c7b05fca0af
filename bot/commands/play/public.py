"""This module makes the message that the whole channel sees of a turn, in the game's language."""

from bot.service.heavy import off_the_loop
from bot.service.play import looks
from bot.service.play.match import Match, Outcome
from bot.store.database import Database
from bot.views.board import add_picture
from bot.views.chart import score_chart
from bot.views.easel import illustrate
from bot.views.faces import face_of
from bot.views.message import Message
from bot.views.own_pictures import add_pictures
from bot.views.reveals import add_cards
from bot.views.start import after_the_game
from bot.views.turns import turn_message
from engine.core.languages import speaking
from engine.core.phrases import _
from engine.core.prompts import Prompt

MANY_EVENTS = 1000
"""Queued orders can play many rounds at once. Wording so much would hold the event loop too long."""


def _needs_board(match: Match) -> bool:
    return any(isinstance(call.what, Prompt) and call.what.board for call in match.calls)


async def illustrated_turn(db: Database, outcome: Outcome, actor_id: int | None, *, board: bool = True) -> Message:
    """Return the turn in the language in force, with the board if a choice needs it, and a chart at the end."""
    match, is_long = outcome.match, len(outcome.shown) > MANY_EVENTS
    message = await off_the_loop(turn_message, outcome, actor_id) if is_long else turn_message(outcome, actor_id)
    await add_pictures(message, db, match.row.scope_id)
    await add_cards(message, match)
    if match.row.status == "finished":
        alt, rounds = _("A chart of each seat's score, round by round."), await looks.rounds(db, match.row)
        await illustrate(message, message.cards[-1], "score.png", alt, score_chart, rounds)
    elif board and _needs_board(match):
        await add_picture(message, match)
    if add := face_of(match.game).add_to_turn:
        await add(db, match, message)
    if not match.row.open:
        message.rows.insert(0, after_the_game(match.row.id))
    return message


async def public_part(db: Database, outcome: Outcome, actor_id: int | None) -> Message:
    with speaking(language := outcome.match.row.language):
        message = await illustrated_turn(db, outcome, actor_id)
    message.language = language
    return message
