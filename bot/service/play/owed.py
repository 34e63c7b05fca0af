"""A committed turn is owed to its channel until it has been delivered.

The transaction that makes a turn also stores the debt. Whoever posts the turn settles it. After a failure or a crash,
the game's next turn carries it, or the next reply in the channel does, or the bot posts it by itself.
"""

from bot.service.play.match import CATCH_UP, Debt, Outcome, events_between, load, reading_save
from bot.store import games, log, owed_turns
from bot.store.database import Database, Tx
from bot.store.owed_turns import OwedTurn, Remarks
from engine.core.errors import Refused

ANNOUNCED = ("undo", "redo", "overrule", "end", "import")
"""The channel is told of these entries in words, since their events do not show them."""


async def incur(tx: Tx, outcome: Outcome, now: float, *, logged: bool = True) -> Outcome:
    """Make an outcome owed, and have it carry whatever its channel has missed.

    If it is `logged`, it is the row's own revision, whose entry is written afterwards.
    """
    row, scene = outcome.match.row, outcome.match.scene
    first = row.revision + (not logged)
    missed = await owed_turns.hold(tx, row.id, now) if row.owes else []
    own = await owed_turns.add(tx, row.id, first, Remarks(scene.notes, scene.withdrawn), now)
    await owed_turns.set_pings(tx, row.id, outcome.pings, owed=True)
    if missed:
        await _carry(tx, outcome, missed, first - 1)
        outcome.match.head.detail.opens = outcome.first
    outcome.debt = Debt(row.id, [own, *(one.id for one in missed)])
    return outcome


async def _carry(tx: Tx, outcome: Outcome, missed: list[OwedTurn], last: int) -> None:
    """Put what was missed, up to the revision `last`, before the outcome's own turn, in a new message."""
    row, scene = outcome.match.row, outcome.match.scene
    first = max(missed[0].first, last - CATCH_UP + 1)
    with reading_save(row):
        entries = await log.entries(tx, row.id, first, last)
    outcome.missed = [entry for entry in entries if entry.kind in ANNOUNCED]
    outcome.shown = await events_between(tx, row, first, last) + outcome.fresh
    outcome.first, outcome.in_place = min(first, row.revision), False
    outcome.pings = list(dict.fromkeys([*outcome.pings, *await owed_turns.pings(tx, row.id)]))
    scene.notes = list(dict.fromkeys([*(note for one in missed for note in one.remarks.notes), *scene.notes]))
    scene.withdrawn = [*(line for one in missed for line in one.remarks.withdrawn), *scene.withdrawn]


async def games_due(db: Database, now: float) -> list[int]:
    async with db.reading() as tx:
        return await owed_turns.games_due(tx, now)


async def collect(db: Database, game_id: int, now: float) -> Outcome | None:
    """Return all that a game owes as one turn, unless somebody else is posting it."""
    async with db.writing() as tx:
        row, missed = await games.by_id(tx, game_id), await owed_turns.hold(tx, game_id, now)
        if row is None or not missed:
            return None
        debt = Debt(game_id, [one.id for one in missed])
        try:
            outcome = Outcome(await load(tx, row), debt=debt)
            await _carry(tx, outcome, missed, row.revision)
        except Refused:  # Its save cannot be read now, which the next command there explains.
            await owed_turns.release(tx, game_id, debt.turns, now)
            return None
        return outcome


async def settle(db: Database, outcome: Outcome) -> None:
    if debt := outcome.debt:
        async with db.writing(brief=True, urgent=True) as tx:
            await owed_turns.remove(tx, debt.game_id, debt.turns)
            await owed_turns.set_pings(tx, debt.game_id, outcome.pings, owed=False)


async def postpone(db: Database, outcome: Outcome, now: float) -> None:
    if debt := outcome.debt:
        async with db.writing() as tx:
            await owed_turns.release(tx, debt.game_id, debt.turns, now)
