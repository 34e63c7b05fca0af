"""This module puts each revealed card's picture on its turn."""

import logging

from cachetools import LRUCache

from bot.service.heavy import off_the_loop
from bot.service.play.match import Match
from bot.views.card_art import Art, PlayedCard, plain_card
from bot.views.faces import face_of
from bot.views.message import MAX_EMBEDS, Message
from engine.core.game import AnyGame
from engine.core.languages import in_force

logger = logging.getLogger(__name__)

KEPT_BYTES = 4_000_000
_KEPT: LRUCache[tuple[str, str, PlayedCard], Art] = LRUCache(KEPT_BYTES, lambda art: len(art.png) + 2000)
"""Only the event loop uses it, so it needs no lock, and a card that is kept needs no thread."""


def _draw(game: AnyGame, played: PlayedCard) -> Art:
    try:
        return face_of(game).draw_card(played) or plain_card(played)
    except Exception:
        logger.exception("%s could not draw a card, so it gets the plain drawing", game.id)
        return plain_card(played)


async def _art(game: AnyGame, played: PlayedCard) -> Art:
    key = game.id, in_force(), played
    if (art := _KEPT.get(key)) is None:
        art = _KEPT[key] = await off_the_loop(_draw, game, played)  # On the easel it would wait for other games.
    return art


async def add_cards(message: Message, match: Match) -> None:
    """A long catching-up has pictures for its latest turns only."""
    turns = [(card, card.revealed) for card in message.cards if card.revealed and not card.image]
    turns = [(card, revealed) for card, revealed in turns if revealed[1].title]  # A step's picture has no drawing.
    for number, (card, (seat, revealed)) in enumerate(turns[-MAX_EMBEDS:], 1):
        played, name = PlayedCard(revealed, match.seat_name(seat), card.colour), f"card-{number}.png"
        art = await _art(match.game, played)
        card.image, card.alt, card.small, message.files[name] = name, played.alt, not art.wide, art.png
