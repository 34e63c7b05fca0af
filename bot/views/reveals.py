"""Putting each revealed card's picture on its turn."""

import asyncio
import logging
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from bot.service.play.match import Match
from bot.views.card_art import Art, Played, plain_card
from bot.views.faces import face_of
from bot.views.message import MAX_EMBEDS, Card, Message
from engine.core.game import AnyGame

logger = logging.getLogger(__name__)

KEPT = 1024
"""Pictures, of a few kB each."""
# A thread of its own, so that a card never waits behind a queue of boards.
_PRESS = ThreadPoolExecutor(1, "cards")


def _draw(game: AnyGame, played: Played) -> Art:
    try:
        return face_of(game).draw_card(played) or plain_card(played)
    except Exception:
        logger.exception("%s could not draw a card, so it gets the plain drawing", game.id)
        return plain_card(played)


@lru_cache(KEPT)
def _drawing(game: AnyGame, played: Played) -> Future[Art]:
    return _PRESS.submit(_draw, game, played)


async def _illustrate(message: Message, card: Card, game: AnyGame, played: Played, name: str) -> None:
    drawing = _drawing(game, played)
    art = drawing.result() if drawing.done() else await asyncio.shield(asyncio.wrap_future(drawing))
    card.image, card.alt, card.small, message.files[name] = name, played.alt, not art.wide, art.png


async def add_cards(message: Message, match: Match) -> None:
    """A long catching-up has pictures for its latest turns only."""
    turns = [(card, card.revealed) for card in message.cards if card.revealed]
    for number, (card, (seat, revealed)) in enumerate(turns[-MAX_EMBEDS:], 1):
        played = Played(revealed, match.seat_name(seat), card.colour)
        await _illustrate(message, card, match.game, played, f"card-{number}.png")
