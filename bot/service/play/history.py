"""This module undoes, redoes and ends a game. Each is a new revision that points at a state already stored."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.kept import shelves
from bot.service.play import ahead, consent, owed, seating
from bot.service.play.calls import seat_for
from bot.service.play.commit import Act, commit, settle_row, write_entry
from bot.service.play.cover import cover_for_absent
from bot.service.play.deeds import quotation, sequel
from bot.service.play.flow import advance
from bot.service.play.match import (
    CARD_SEEN,
    Match,
    Outcome,
    Stale,
    Unreadable,
    events_between,
    find,
    find_open,
    load,
    must_be_live,
    reading_save,
    shelf_of,
)
from bot.store import deadlines, games, log, pack_values
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.log import Entry, Kind, Pending, ValueChange
from engine.core.errors import Illegal
from engine.core.phrases import Words, _, sentences
from engine.core.values import ANSWER_PREFIX

ENDED = _("{player} ended the game.")
GONE_ON = _("The game has gone on since that request, so nothing changed.")


async def reopenable(tx: Tx, actor: Actor, game_id: int | None) -> tuple[GameRow, Entry]:
    row = await find(tx, actor, game_id)
    actor.must_take_part(row)
    if row.revision == 0 or (await find(tx, actor)).id != row.id:
        must_be_live(row)
    with reading_save(row):
        return row, await log.entry(tx, row.id, row.revision)


async def undo(
    db: Database, actor: Actor, game_id: int | None = None, revision: int | None = None, *, whole_turn: bool = False
) -> Outcome:
    """Take back the last command or answer; with `whole_turn`, its earlier answers and its command too."""
    async with db.writing() as tx:
        row, head = await reopenable(tx, actor, game_id)
        top = await log.entry(tx, row.id, head.detail.top)
        if top.user_id != actor.user_id and row.status == "live" and not whole_turn:
            match = await load(tx, row)
            if revision in (None, row.revision) and (outcome := await _take_back_own_answer(tx, match, actor)):
                return outcome
        if revision not in (None, row.revision):
            raise Stale(await load(tx, row))
        undone = await _to_undo(tx, row, top, actor.now, whole_turn=whole_turn)
        move, led_to = quotation(undone[-1]), await sequel(tx, row, undone[0])
        wish = _("{player} would like to undo #{number}: “{move}”", number=undone[-1].revision, move=move)
        others, exposed = consent.owners(row, actor, undone), await consent.exposed_by(tx, row, actor, undone)
        request = f"undo.{row.revision}.{int(whole_turn)}"
        await consent.require(tx, row, actor, request, others, sentences(wish, led_to), exposed=exposed)

        for entry in undone:
            await _mark(tx, row, entry, undone=True)
            if not (whole_turn and entry.kind == "answer"):  # What is printed in the box outlives the turn.
                changes = [ValueChange(one.key, one.new, one.old) for one in entry.detail.values]
                await _change_values(tx, row, await pack_values.former_owner(tx, row.id, entry.revision), changes)
        notice = sentences(
            _("{player} undid #{number}: “{move}”", number=undone[-1].revision, move=move),
            led_to,
            CARD_SEEN if any(entry.detail.revealed for entry in undone) else "",
        )
        redo = [*head.detail.redo, *(entry.revision for entry in undone if entry.kind != "cover")]
        outcome = await return_to(tx, row, actor, undone[-1].detail.below, "undo", notice, redo, undone)
        return await cover_for_absent(tx, outcome, actor)


async def _to_undo(tx: Tx, row: GameRow, top: Entry, now: float, *, whole_turn: bool) -> list[Entry]:
    """Return the entries, latest first. Cover for a player who is still away would only be made again."""
    skipped = ["answer"] * whole_turn + ["cover"] * bool(ahead.covered(row, now))
    undone = [top]
    while undone[-1].kind in skipped and undone[-1].detail.below:
        undone.append(await log.entry(tx, row.id, undone[-1].detail.below))
    if not (undone := [entry for entry in undone if entry.detail.below]):
        raise Illegal(_("There is nothing to undo."))
    return undone


async def _take_back_own_answer(tx: Tx, match: Match, actor: Actor) -> Outcome | None:
    """Others have acted since this player's last answer. It can go without disturbing what they did."""
    player = match.row.player(actor.user_id)
    if player is None or not player.last_revision:
        return None
    last = await log.entry(tx, match.row.id, player.last_revision)
    if last.kind != "answer" or last.undone:
        return None
    earlier = {one.started: one for one in (await log.entry(tx, match.row.id, last.detail.below)).detail.pending}
    later = {one.started: one for one in last.detail.pending}
    for call in match.calls:
        pending = call.asking.pending if call.asking else None
        if pending is None or seat_for(match.row, actor, call) is None:
            continue
        if later.get(pending.started) == pending and earlier.get(pending.started, pending) != pending:
            await _change_values(tx, match.row, None, [ValueChange(one.key, one.new) for one in last.detail.values])
            others = [one for one in match.scene.pending if one is not pending]
            scene = await advance(tx, match.row, match.scene, others, earlier[pending.started])
            return await commit(
                tx, match, actor, Act("cancel", _("{player} took back an answer."), player.seat, call), scene
            )
    return None


async def redo(db: Database, actor: Actor, game_id: int | None = None, asked_at: int | None = None) -> Outcome:
    """Put back what was last undone. It needs whoever did it, and all who had a say in it."""
    async with db.writing() as tx:
        row, head = await reopenable(tx, actor, game_id)
        if asked_at not in (None, row.revision):
            raise Illegal(GONE_ON)
        if not head.detail.redo:
            raise Illegal(_("There is nothing to redo."))
        *rest, revision = head.detail.redo
        entry = await log.entry(tx, row.id, revision)
        wish = _("{player} would like to redo #{number}: “{move}”", number=revision, move=quotation(entry))
        replaced = [await log.entry(tx, row.id, one) for one in entry.detail.replaces if entry.kind == "overrule"]
        others = consent.owners(row, actor, [entry, *replaced])
        others += [player.user_id for player in row.seated if entry.kind == "end"]
        exposed = await consent.exposed_by(tx, row, actor, replaced[1:])
        await consent.require(tx, row, actor, f"redo.{row.revision}", others, wish, exposed=exposed)
        if head.kind == "cover":
            await _mark(tx, row, head, undone=True)
        await _mark(tx, row, entry, undone=False)
        await _change_values(tx, row, entry.user_id, entry.detail.values)
        notice = _("{player} redid #{number}: “{move}”", number=revision, move=quotation(entry))
        outcome = await return_to(tx, row, actor, revision, "redo", notice, rest, [entry])
        outcome.first = min(outcome.first or revision, revision)
        outcome.shown = await events_between(tx, row, outcome.first, row.revision)
        return await cover_for_absent(tx, outcome, actor)


async def end(db: Database, actor: Actor, game_id: int | None = None, asked_at: int | None = None) -> Outcome | None:
    """Stop a game early. Return None where there is no state to show: a lobby, or a save that cannot be read."""
    async with db.writing() as tx:
        row = await find_open(tx, actor, game_id)
        actor.must_take_part(row)
        if asked_at not in (None, row.revision):
            raise Illegal(GONE_ON, advice=_("/game end asks again."))
        players = [player.user_id for player in row.seated]
        await consent.require(
            tx, row, actor, f"end.{row.revision}", players, _("{player} would like to end this game.")
        )
        try:
            match = await load(tx, row) if row.revision else None
        except Unreadable:
            match = None
        if match is None:
            row.status, row.updated_at = "ended", actor.now
            await games.update(tx, row)
            await games.set_waiting(tx, row, [], [])
            return None
        revision = row.revision + 1
        detail = replace(match.head.detail, text=ENDED, top=revision, below=match.head.detail.top)
        detail.opens, detail.redo, detail.values, detail.revealed = revision, [], [], False
        match.head = Entry(revision, "end", actor.user_id, actor.now, False, match.snapshot.id, detail)
        await settle_row(tx, match, actor, ended=True)
        outcome = Outcome(match, notice=sentences(ENDED, _("/game undo brings it back.")))
        await owed.incur(tx, outcome, actor.now)
        await write_entry(tx, row, match.head, [])
        return outcome


async def return_to(
    tx: Tx,
    row: GameRow,
    actor: Actor,
    target: int,
    kind: Kind,
    notice: Words,
    redo: list[int],
    crossed: Sequence[Entry] = (),
) -> Outcome:
    """Add a revision in which the game stands as it did at `target`, on the other side of the entries `crossed`."""
    match, was = await load(tx, row, target), await log.entry(tx, row.id, row.revision)
    if moved := await seating.follow(tx, row, list(crossed), was, match.standing, match.head.detail.pending):
        notice = sentences(notice, moved)
    if kind != "import":
        ahead.take_back(row, _("A move was undone or redone after you gave this order."))
        await deadlines.start_afresh(tx, row.id, actor.now)
    ended = match.head.kind == "end"
    revision = row.revision + 1
    detail = replace(match.head.detail, text=notice, top=target, opens=revision, redo=redo, values=[])
    match.head = Entry(revision, kind, actor.user_id, actor.now, False, match.snapshot.id, detail)
    pings = await settle_row(tx, match, actor, ended=ended)
    detail.raised = {call.key: revision for call in match.calls}
    outcome = await owed.incur(tx, Outcome(match, notice=notice, pings=pings), actor.now)
    await write_entry(tx, row, match.head, [])
    return outcome


async def _mark(tx: Tx, row: GameRow, entry: Entry, *, undone: bool) -> None:
    """An overruling and the entries that it replaced never stand together."""
    await log.mark_undone(tx, row.id, entry.revision, undone)
    for revision in entry.detail.replaces if entry.kind == "overrule" else ():
        await log.mark_undone(tx, row.id, revision, not undone)


async def _change_values(tx: Tx, row: GameRow, owner: int | None, changes: list[ValueChange]) -> None:
    """Undo or redo an entry's changes to the server's pack, except where someone has changed the value since."""
    if changes:
        now = {key: one.value for key, one in (await pack_values.load(tx, shelf_of(row))).items()}
        values = {change.key: change.new for change in changes if now.get(change.key) == change.old}
        await shelves.remember(tx, shelf_of(row), values, owner)


def without_value(pending: list[Pending], key: str) -> list[Pending]:
    """Return the unfinished commands, less their answer for a pack value that has been corrected."""
    return [
        replace(one, answers={name: reply for name, reply in one.answers.items() if name != ANSWER_PREFIX + key})
        for one in pending
    ]
