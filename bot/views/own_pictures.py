"""This module shows the pictures that came with a sheet, each at full width under the lines that it belongs to."""

from itertools import pairwise

from bot.service.library import sheets
from bot.store.database import Database
from bot.views.message import MAX_EMBEDS, Card, Message
from engine.core.events import Block, Revealed
from engine.core.phrases import _
from engine.core.telling import instructions

_SUFFIXES = {b"\x89P": "png", b"\xff\xd8": "jpg", b"RI": "webp", b"GI": "gif"}


def at_pictures(card: Card, block: Block) -> list[Card]:
    """Cut a turn's card after each picture. A step's picture follows its line, and a card's all that the card does."""
    places: dict[Revealed, int] = {}
    for place, event in enumerate(block.events):
        if event.card and event.card.picture and len(places) < MAX_EMBEDS:
            places.setdefault(event.card, place)
    if not places:
        return [card]
    parts, told, seat = [], 0, block.head.seat if block.head else ""
    for picture, (place, following) in zip(places, pairwise([*places.values(), len(block.events)]), strict=True):
        end = len(instructions(Block(None, block.events[: following if picture.title else place + 1])))
        parts.append(Card(lines=card.lines[told:end], colour=card.colour, revealed=(seat, picture)))
        told = end
    parts[0].title = card.title
    return parts + [Card(lines=card.lines[told:], colour=card.colour)] * (told < len(card.lines))


async def add_pictures(message: Message, db: Database, scope_id: int) -> None:
    """A long catching-up has its latest pictures only. A game from another server may lack them all."""
    wanted = [(card, card.revealed[1]) for card in message.cards if card.revealed and card.revealed[1].picture]
    found = await sheets.files(db, scope_id, (one.picture for _card, one in wanted[-MAX_EMBEDS:]))
    for card, one in wanted[-MAX_EMBEDS:]:
        if (content := found.get(one.picture, b""))[:2] in _SUFFIXES:
            card.image, card.small = f"picture-{one.picture[:8]}.{_SUFFIXES[content[:2]]}", False
            both = _("{name}: {value}", name=one.title, value=one.text)
            card.alt = both if one.title and one.text else one.title or one.text
            message.files[card.image] = content
    message.cards = [card for card in message.cards if card.image or card.lines or card.title or not card.revealed]
