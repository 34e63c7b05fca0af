"""This module holds the commands that only look. None of them writes."""

import asyncio

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play.match import CATCH_UP, Match, Outcome, events_between, find, load, must_be_live, reading_save
from bot.store import games, log, results
from bot.store.database import Database, Tx
from bot.store.games import GameRow, Glance, PlayerRow
from bot.store.log import Entry, LoggedStep
from bot.store.results import Tally
from engine.core.decisions import reasons
from engine.core.errors import Illegal
from engine.core.events import Event, visible
from engine.core.phrases import _
from engine.core.prompts import Standing

PAGE = 15


async def current(db: Database, actor: Actor, game_id: int | None = None) -> Match:
    async with db.reading(brief=True) as tx:
        return await load(tx, await find(tx, actor, game_id))


async def status(db: Database, actor: Actor) -> Outcome | GameRow:
    """Return the current turn, and for a player all that happened since they last acted. A lobby gives its row."""
    async with db.reading() as tx:
        row = await find(tx, actor)
        if row.status == "lobby":
            return row
        match = await load(tx, row)
        if (player := next((one for one in row.players if one.user_id == actor.user_id), None)) is None:
            opens = max(match.head.detail.opens, row.revision - CATCH_UP + 1)
            return Outcome(match, await events_between(tx, row, opens, row.revision), first=opens)
        with reading_save(row):
            entries = await log.entries(tx, row.id, row.revision - CATCH_UP + 1, row.revision)
        since = _last_acted(player, entries)
        if (first := min(match.head.detail.opens, since)) < entries[0].revision:
            first = entries[0].revision
            match.scene.notes += [_("More happened before this: see /game log.")] * (first > 1)
        outcome = Outcome(match, await events_between(tx, row, first, row.revision), first=first)
        _note_what_was_done_for(player, [one for one in entries if one.revision >= since], outcome)
        return outcome


def _last_acted(player: PlayerRow, entries: list[Entry]) -> int:
    """Return the revision of a player's last move. An imported log names nobody, so there it is their seat's."""
    imported = max((one.revision for one in entries if one.kind == "import"), default=0)
    if player.last_revision > imported or not imported:
        return player.last_revision
    own = (one.revision for one in entries if one.revision < imported and one.detail.seat == player.seat)
    return max(own, default=imported)


def _note_what_was_done_for(player: PlayerRow, entries: list[Entry], outcome: Outcome) -> None:
    """Add the deadlines that passed, and what an automa or another person did with the player's seat."""
    match, automas = outcome.match, []
    for entry in (one for one in entries if not one.undone and one.detail.top == one.revision):
        stood_in = entry.detail.seat == player.seat and entry.user_id not in (player.user_id, None)
        if any(seat.id == player.seat and not seat.human for seat in entry.detail.standing.seats):
            automas.append(entry.revision)
        elif entry.kind in ("deadline", "cover") or (stood_in and not match.game.shared_seat):
            outcome.missed.append(entry)
    if automas:
        played = _(
            "An automa played {seat} from #{first} to #{last} of the log. Its turns are above.",
            seat=match.seat_name(player.seat),
            first=automas[0],
            last=automas[-1],
        )
        match.scene.notes.append(played)


async def glance(db: Database, channel_id: int, now: float) -> Glance | None:
    async with db.reading(brief=True) as tx:
        return await games.glance(tx, channel_id, now)


def _must_have_turn(row: GameRow, turn: int | None) -> None:
    if row.revision == 0:
        must_be_live(row)
    if turn is not None and not 1 <= turn <= row.revision:
        raise Illegal(_("This game's log runs from #1 to #{last}.", last=row.revision))


async def explained(
    db: Database, actor: Actor, game_id: int | None = None, first: int | None = None, last: int | None = None
) -> tuple[list[Event], tuple[int, int]]:
    """Return the public events of some revisions, undone or not, and the first and last of those revisions.

    With none named, they are those of the automas' latest decision.
    """
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        _must_have_turn(row, last)
        if last is not None:
            return await _events(tx, row, max(first or last, last - CATCH_UP), last), (first or last, last)
        unfinished = await _events(tx, row, row.revision + 1, row.revision)
        if any(event.kind == "automa" for event in unfinished):
            return unfinished, (row.revision, row.revision)
        step = await last_automa_step(tx, row)
        return (visible(step.detail.events), (step.revision, step.revision)) if step else ([], (0, 0))


async def _events(tx: Tx, row: GameRow, first: int, last: int) -> list[Event]:
    with reading_save(row):
        events = [event for step in await log.steps(tx, row.id, first, last) for event in step.detail.events]
    unfinished = [event for asking in (await load(tx, row, last)).scene.asking for event in asking.ask.events]
    return visible(events + unfinished if reasons(unfinished) else events)


async def last_automa_step(tx: Tx, row: GameRow) -> LoggedStep | None:
    """Return the latest step that still stands in which an automa played."""
    for last in range(row.revision, 0, -PAGE):
        await asyncio.sleep(0)  # In a long game of humans alone, this reads the whole log.
        with reading_save(row):
            steps = await log.steps(tx, row.id, last - PAGE + 1, last)
        for step in reversed(steps):
            if not step.undone and any(event.kind == "automa" for event in step.detail.events):
                return step
    return None


class LogPage(Struct, frozen=True):
    number: int
    count: int
    entries: list[tuple[Entry, list[Event]]]


async def log_page(db: Database, actor: Actor, number: int) -> LogPage:
    """Page 1 is the latest."""
    async with db.reading() as tx:
        row = await find(tx, actor)
        _must_have_turn(row, None)
        count = -(-row.revision // PAGE)
        number = max(1, min(number, count))
        last = row.revision - (number - 1) * PAGE
        with reading_save(row):
            entries = await log.entries(tx, row.id, last - PAGE + 1, last)
            steps = await log.steps(tx, row.id, last - PAGE + 1, last)
    events = {entry.revision: list[Event]() for entry in entries}
    for step in steps:
        events[step.revision] += visible(step.detail.events)
    return LogPage(number, count, [(entry, events[entry.revision]) for entry in entries])


async def rounds(db: Database, row: GameRow) -> list[Standing]:
    """Return how the game stood at the end of each round, leaving out what was undone."""
    by_round: dict[int, Standing] = {}
    page: dict[int, Entry] = {}  # A whole log in memory would make the collector hold the event loop.
    revision = row.revision
    while revision:
        if revision not in page:
            async with db.reading() as tx:
                with reading_save(row):
                    page = {one.revision: one for one in await log.entries(tx, row.id, revision - CATCH_UP, revision)}
        detail = page[revision].detail
        if revision == row.revision != detail.top:  # The latest entry is an undo or a redo.
            revision = detail.top
            continue
        for standing in (detail.standing, *reversed(detail.rounds)):
            by_round.setdefault(standing.round, standing)
        revision = detail.below
    return [by_round[number] for number in sorted(by_round)]


async def games_of(db: Database, actor: Actor) -> list[GameRow]:
    async with db.reading() as tx:
        return await games.open_for(tx, actor.scope_id, actor.user_id)


async def records(db: Database, actor: Actor, user_id: int) -> tuple[list[Tally], list[Tally]]:
    """Return a person's record in this server, and the server's record."""
    async with db.reading() as tx:
        return await results.of_user(tx, actor.scope_id, user_id), await results.of_scope(tx, actor.scope_id)
