"""This module moves a game, whole, to another channel or server."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

from msgspec.structs import replace

from bot.service import quota
from bot.service.actor import Actor
from bot.service.by_post.deadlines import DAY, MAX_DAYS
from bot.service.exports.export_file import Away, Export, read_export
from bot.service.heavy import off_the_loop
from bot.service.library import preparing
from bot.service.play import consent
from bot.service.play.calls import open_calls
from bot.service.play.history import return_to
from bot.service.play.match import Outcome, Unreadable, find, load, must_be_live, reading_save
from bot.service.play.scene import rerun
from bot.service.starting.lobby import must_be_free
from bot.store import deadlines, games, log, snapshots
from bot.store.database import Database, Tx
from bot.store.deadlines import Absence
from bot.store.games import GameRow, PlayerRow
from bot.store.log import PackedEntry
from bot.store.snapshots import Dump, SavedState
from engine.core.errors import Illegal, Malformed
from engine.core.languages import language_for
from engine.core.phrases import _, sentences
from engine.core.prompts import Standing
from engine.core.words import match as match_word
from engine.games import GAMES

BATCH = 100
_MISFIT = _("The export is damaged: a position in it does not fit the rules.")


async def _secret_keepers(tx: Tx, row: GameRow, actor: Actor) -> list[int]:
    """Return the players at other seats who have a secret now. Those who are absent cannot be asked."""
    own = player.seat if (player := row.player(actor.user_id)) else None
    others = [one for one in row.seated if one.seat != own and not one.absent]
    try:
        match = await load(tx, row)
    except Unreadable:
        return [one.user_id for one in others]
    secrets, state = match.game.secrets, match.scene.shown_state
    busy = {*row.books, *(pending.command.seat for pending in match.scene.pending)}
    return [one.user_id for one in others if one.seat in busy or secrets(state, one.seat)]


async def release_secrets(tx: Tx, row: GameRow, actor: Actor, *, spend: bool = True) -> bool:
    """Let a file with a game's secrets go to the actor, or refuse. Return whether the channel must be told.

    A game that was only stopped keeps its secrets, since an undo brings it back. An agreement lasts until the game
    moves on, so that nobody agrees to showing a pick that they have yet to make.
    """
    if row.status == "finished":
        return False
    if not row.player(actor.user_id) and (row.seated or not actor.hosts(row)):
        raise Illegal(_("An export holds this game's secrets, so only one of its players may take one."))
    others, exposed = [player.user_id for player in row.seated], await _secret_keepers(tx, row, actor)
    wish = _("{player} would like to take an export, which shows them every secret in this game.")
    await consent.require(tx, row, actor, f"export.{row.revision}", others, wish, spend=spend, exposed=exposed, why="")
    return True


async def check_agreed(db: Database, actor: Actor, game_id: int, revision: int) -> None:
    """Refuse as an export would now, if it was asked for at this revision."""
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        if row.revision != revision:
            raise Illegal(_("The game has gone on since that was asked, so it must be asked again."))
        await release_secrets(tx, row, actor, spend=False)


async def take(db: Database, actor: Actor) -> tuple[Export, bool]:
    """Return the channel's game, and whether the channel must be told. Other servers play on while it is read."""
    async with db.reading() as tx:
        row = await find(tx, actor)
        if row.revision == 0:
            must_be_live(row)
        await release_secrets(tx, row, actor, spend=False)
    with reading_save(row):
        export = await _read_history(db, row)
    async with db.writing() as tx:
        now = await find(tx, actor, row.id)
        if now.revision != row.revision:
            raise Illegal(_("The game moved on while I was reading it. Ask for the export again."))
        secret = await release_secrets(tx, now, actor)
    export.language = now.language
    if secret:
        export.books, export.deadline, export.away = now.books, now.deadline_hours, _away_by_seat(now, actor.now)
    return export, secret


def _away_by_seat(row: GameRow, now: float) -> dict[str, Away]:
    seats = {player.user_id: player.seat for player in row.seated}
    current = [(one.seat or seats.get(one.user_id), one) for one in row.absences if one.until > now]
    return {seat: Away(until=one.until, pause=bool(one.pause)) for seat, one in current if seat}


async def _read_history(db: Database, row: GameRow) -> Export:
    """Read a little in each transaction. The database's ids become places in the export's lists."""
    states: dict[int, SavedState] = {}
    more = True
    while more:
        async with db.reading() as tx:
            more = await snapshots.read_states(tx, row.id, states, BATCH)
    async with db.reading() as tx:
        packs = await snapshots.all_packs(tx, row.id)
    pack_places, places = _places(packs), _places(states)
    export = Export(GAMES[row.game], row.options)
    export.states = [replace(saved, pack=pack_places[saved.pack]) for saved in states.values()]
    export.packs = [await off_the_loop(snapshots.unpacked_copy, blob) for blob in packs.values()]
    for first in range(1, row.revision + 1, BATCH):
        last = min(first + BATCH - 1, row.revision)
        async with db.reading() as tx:
            entries = await log.packed_entries(tx, row.id, first, last)
            steps = await log.packed_steps(tx, row.id, first, last)
        export.entries += [replace(entry, snapshot_id=places[entry.snapshot_id]) for entry in entries]
        export.steps += [replace(step, before_id=places[step.before_id]) for step in steps]
    return export


def _places(ids: Iterable[int]) -> dict[int, int]:
    return {id: place for place, id in enumerate(ids)}


def _audited(export: Export) -> list[Standing]:
    """Return the standing of each state. Undo reaches the earlier ones, so all must pass the audit."""
    game, standings = export.game, []
    for place, states in groupby(export.states, key=lambda saved: saved.pack):
        pack = dataclasses.replace(export.packs[place])  # What is derived from this copy is not kept.
        for saved in states:
            state = game.saves.load(saved.json(), pack)
            if found := game.saves.audit(state):
                raise Malformed(sentences(_MISFIT, *found[:3]))
            standings.append(game.standing(state))
    return standings


def vet(export: Export) -> Export:
    """Refuse an export whose states are well formed but cannot be played. Scores are worked out afresh."""
    game = export.game
    try:
        standings = _audited(export)
        head = export.entries[export.entries[-1].unpacked().detail.top - 1].unpacked()
        state = export.state(head.snapshot_id)
        game.view(state)
        dump = Dump.of(game, state)
        playable = standings[head.snapshot_id].over or open_calls(game, rerun(game, dump, head.detail.pending))
    except Malformed:
        raise
    except Exception as error:  # The rules trust their state, so an edited one can make them fail in any way.
        raise Malformed(_MISFIT) from error
    if not playable:
        raise Malformed(_("The export is damaged: nobody can move in its position."))
    for place, entry in enumerate(map(PackedEntry.unpacked, export.entries)):
        entry.detail.standing = standings[entry.snapshot_id]
        export.entries[place] = PackedEntry.of(entry)
    return export


def read_and_vet(content: bytes) -> Export:
    return vet(read_export(content))


async def bring(db: Database, actor: Actor, export: Export, seat: str | None) -> Outcome:
    """Make a vetted export this channel's game. The actor hosts it, and nobody else is seated."""
    head = export.entries[-1].unpacked()
    humans = [one.id for one in head.detail.standing.seats if one.human]
    seats = (
        [match_word(seat, humans, _("seat of a player in that game"))] if seat else humans if len(humans) == 1 else []
    )
    async with db.writing() as tx:
        await must_be_free(tx, actor.channel_id)
        await games.drop_half_imported(tx, actor.scope_id)  # A crash may have left one.
        place = games.NO_CHANNEL, actor.guild_id, actor.scope_id
        pack, now = export.packs[0].name, actor.now
        row = GameRow(0, export.game.id, pack, export.options, *place, None, None, "finished", head.revision, now, now)
        row.books, row.language = export.books, language_for(export.language or actor.language)
        await games.insert(tx, row)
    try:
        await _store_history(db, row, export)
        await preparing.get_ready_for(db, row.id)
        async with db.writing() as tx:
            await must_be_free(tx, actor.channel_id)
            await games.put_in_channel(tx, row, actor.channel_id)
            row.host_id, row.players = actor.user_id, [PlayerRow(actor.user_id, one) for one in seats]
            await _set_the_clock(tx, row, export, actor.now)
            notice = _("{player} imported this game.")
            outcome = await return_to(tx, row, actor, head.detail.top, "import", notice, head.detail.redo)
    except Exception:
        async with db.writing() as tx:
            await games.drop_half_imported(tx, actor.scope_id)
        raise
    if row.status == "live" and len(humans) > len(seats):
        outcome.notice = sentences(outcome.notice, _("Each player can now take their seat with /game join."))
    return outcome


async def _set_the_clock(tx: Tx, row: GameRow, export: Export, now: float) -> None:
    """The deadline waits for the players to come, and each one's time away lasts until they do."""
    await deadlines.set_hours(tx, row.id, export.deadline, "imported")
    row.deadline_hours, row.rest = export.deadline, "imported" if export.deadline else ""
    for seat, away in export.away.items():
        if away.until > now:
            row.absences.append(Absence(0, min(away.until, now + MAX_DAYS * DAY), int(away.pause), seat))
            await deadlines.set_absence(tx, row.id, row.absences[-1])


async def _store_history(db: Database, row: GameRow, export: Export) -> None:
    """Store a little in each transaction, so that other servers get their turns."""
    pack_ids: list[int] = []
    for pack in export.packs:
        blob = await off_the_loop(snapshots.packed_copy, pack)
        async with db.writing() as tx:
            pack_ids.append(await snapshots.add_copy(tx, row.id, blob))
            await quota.must_fit(tx, row.scope_id)
    ids: list[int] = []
    bases: dict[bytes, int] = {}
    for states in _batches(export.states):
        async with db.writing() as tx:
            ids += await snapshots.add_states(tx, row.id, pack_ids, states, bases)
            await quota.must_fit(tx, row.scope_id)
    for entries, steps in zip_longest(_batches(export.entries), _batches(export.steps), fillvalue=()):
        async with db.writing() as tx:
            await log.add_packed(
                tx,
                row.id,
                [replace(entry, snapshot_id=ids[entry.snapshot_id]) for entry in entries],
                [replace(step, before_id=ids[step.before_id]) for step in steps],
            )
            await quota.must_fit(tx, row.scope_id)


def _batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (rows[first : first + BATCH] for first in range(0, len(rows), BATCH))
