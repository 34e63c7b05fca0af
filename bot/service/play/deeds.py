"""A deed is a sentence on what somebody did. It leaves `{player}` open, since the log keeps no names."""

from msgspec.structs import replace

from bot.service.play.match import reading_save
from bot.store import log
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import Entry
from engine.core.events import HEADS, visible
from engine.core.phrases import Phrase, Words, _, all_of

MAX_TURNS = 8


def done_by(deed: Words, player: Words) -> Phrase:
    """Return the deed with its player named. Releases before 2.0.0 stored plain words that follow a name."""
    if isinstance(deed, str):
        return Phrase(parts=(player, deed))
    parts = tuple(done_by(part, player) if isinstance(part, Phrase) else part for part in deed.parts)
    return replace(deed, values={"player": player} | deed.values, parts=parts)


def deed_of(entry: Entry, player: Words) -> Words:
    """Return an entry's line of the log. Nobody makes the move at a deadline."""
    return entry.detail.text if entry.kind == "deadline" else done_by(entry.detail.text, player)


def quotation(entry: Entry) -> Words:
    """Return an entry's line for another entry to quote. It names the seat, and not the person."""
    names = (seat.name for seat in entry.detail.standing.seats if seat.id == entry.detail.seat)
    return deed_of(entry, next(names, _("Somebody")))


async def sequel(tx: Tx, row: GameRow, entry: Entry) -> Words:
    """Return a sentence that names the turns which an entry led to, each of them once."""
    with reading_save(row):
        steps = await log.steps(tx, row.id, entry.revision, entry.revision)
    events = visible(event for step in steps for event in step.detail.events)
    turns = list(dict.fromkeys(event.text for event in events if event.kind in HEADS))[:MAX_TURNS]
    return _("It led to: {turns}.", turns=all_of(turns)) if turns else ""
