"""This module writes one revision: its states, steps and entry, and whom the game then waits for."""

import asyncio
import logging
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.service import quota
from bot.service.actor import Actor
from bot.service.play import ahead, owed
from bot.service.play.calls import Call, open_calls, waited_for
from bot.service.play.match import Match, Outcome, events_between
from bot.service.play.scene import MatchScene
from bot.store import deadlines, games, log, results, snapshots
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import Detail, Entry, Kind, LoggedStep, ValueChange
from bot.store.snapshots import Snapshot
from engine.core.events import Event, visible
from engine.core.phrases import Words
from engine.core.prompts import Standing

logger = logging.getLogger(__name__)


class Act(Struct):
    """An Act is what someone did."""

    kind: Kind
    text: Words
    """This sentence goes into the log, and leaves `{player}` open."""
    seat: str = ""
    call: Call | None = None
    """This is the prompt or question that the act answered."""
    pressed_at: int | None = None
    """This is the revision shown by the public message that was pressed."""
    values: list[ValueChange] = []
    replaces: list[int] = []
    ordered: list[str] = []
    """These are the seats whose orders have been shown on the way to the scene."""
    redo: list[int] = []
    notice: Words = ""
    """The channel is told this, whatever else it would see."""


async def commit(tx: Tx, before: Match, actor: Actor, act: Act, scene: MatchScene) -> Outcome:
    """Store the scene that an act led to, and all that was decided ahead of it, as the next revision."""
    row, old = before.row, before.head.detail
    revision = row.revision + 1
    public_before = _public_face(before)
    scene, ordered = await ahead.play_on(tx, row, scene, actor.now)
    snapshot, steps = await _save_steps(tx, row, before.snapshot, scene)
    fresh = [event for step in steps for event in step.detail.events]
    _note_changed_moves(before.scene, scene, fresh)

    calls = open_calls(before.game, scene)
    pressed = act.call.key if act.call and not act.call.standing else None
    detail = Detail(
        act.text,
        scene.standing,
        top=revision,
        below=old.top,
        opens=revision,
        seat=act.seat,
        pending=scene.pending,
        raised={call.key: revision if call.key == pressed else old.raised.get(call.key, revision) for call in calls},
        values=act.values,
        replaces=act.replaces,
        revealed=_reveals(scene, fresh) > _reveals(before.scene, []),
        rounds=_closed_rounds(before, scene),
        ordered=[*act.ordered, *ordered],
        redo=act.redo,
    )
    entry = Entry(revision, act.kind, actor.user_id or None, actor.now, False, snapshot.id, detail)
    match = Match(row, entry, snapshot, scene)
    match.calls = [] if match.standing.over else calls
    pings = await settle_row(tx, match, actor)
    has_news = bool(pings or act.notice or scene.notes or scene.withdrawn or visible(fresh))
    public = has_news or act.kind == "start" or _public_face(match) != public_before
    in_place = not pings and _goes_on(act, match, fresh) and (act.pressed_at or -1) >= old.opens
    shown = fresh
    if in_place or not public:
        detail.opens = old.opens
        earlier = await events_between(tx, row, old.opens, revision - 1)
        shown = earlier + fresh
    outcome = Outcome(match, shown, fresh + scene.private, 0, act.seat, act.notice, pings, in_place, public)
    if public:
        await owed.incur(tx, outcome, actor.now)
    await write_entry(tx, row, match.head, steps)
    return outcome


async def write_entry(tx: Tx, row: GameRow, entry: Entry, steps: list[LoggedStep]) -> None:
    await log.add(tx, row.id, [entry], steps)
    if entry.kind != "end":
        await quota.must_fit(tx, row.scope_id, under_way=True)
    tx.after_commit.append(lambda: logger.info("game %d revision %d: %s", row.id, entry.revision, entry.kind))


async def settle_row(tx: Tx, match: Match, actor: Actor, *, ended: bool = False) -> list[int]:
    """Bring the game's row up to its head entry. Return those who are newly waited for, to be pinged."""
    row = match.row
    row.revision = match.head.revision
    if row.status == "finished":
        await results.withdraw(tx, row.id)
    row.status = "ended" if ended else "finished" if match.standing.over else "live"
    if row.status == "finished" and match.head.kind != "import" and any(seat.human for seat in match.standing.seats):
        await results.put(tx, row.id, match.standing, match.variant)
    _seat_newcomers(row, match.standing, shared=match.game.shared_seat)
    if player := row.player(actor.user_id):
        player.last_revision, player.absent = row.revision, False
    return await save_row(tx, match, actor)


async def save_row(tx: Tx, match: Match, actor: Actor) -> list[int]:
    """Store the row and its players, and whom the game waits for. Return those to ping."""
    row = match.row
    row.updated_at = actor.now
    await games.update(tx, row)
    await ahead.tidy(tx, row, match.scene)
    await _end_absences(tx, match, actor.now)
    if (row.missed or row.rest) and (_is_seated(match) if row.rest == "imported" else actor.user_id):
        await wake(tx, row, actor.now)
    users = waited_for(row, match.calls)
    pings = [user for user in users if user not in row.waiting and user != actor.user_id]
    player = row.player(actor.user_id)
    await games.set_waiting(tx, row, users, restart=row.users_at(player.seat) if player else [actor.user_id])
    for step in ahead.optional_steps(row, match.scene):
        for user_id in waited_for(row, [step.call]):
            await deadlines.start_grace(tx, row.id, user_id, actor.now)
    return pings


async def wake(tx: Tx, row: GameRow, now: float) -> None:
    """Somebody is there. If the deadline was at rest, everyone has their whole time."""
    await deadlines.set_missed(tx, row.id, {})
    if row.rest:
        await deadlines.start_afresh(tx, row.id, now)
    row.missed, row.rest = {}, ""


def _empty_seats(match: Match) -> set[str]:
    return {seat.id for seat in match.standing.seats if seat.human and not match.row.users_at(seat.id)}


def _is_seated(match: Match) -> bool:
    """Nobody is still expected, but those who are away."""
    return bool(match.row.seated) and _empty_seats(match) <= {one.seat for one in match.row.absences}


async def _end_absences(tx: Tx, match: Match, now: float) -> None:
    """End the absences of people who have left the game, and of imported seats that are no longer empty."""
    row = match.row
    for absence in list(row.absences):
        if absence.seat in _empty_seats(match) or row.player(absence.user_id) or absence.user_id == row.keeper_id:
            continue
        row.absences.remove(absence)
        await deadlines.end_absence(tx, row.id, absence.user_id, absence.seat)
        if absence.pause and absence.until > now:
            await deadlines.start_afresh(tx, row.id, now)


async def _save_steps(tx: Tx, row: GameRow, snapshot: Snapshot, scene: MatchScene) -> tuple[Snapshot, list[LoggedStep]]:
    steps = []
    for number, step in enumerate(scene.finished):
        await asyncio.sleep(0)
        steps.append(LoggedStep(row.revision + 1, number, snapshot.id, step.detail))
        snapshot = await snapshots.save(tx, row.id, step.after, snapshot)
    return snapshot, steps


def _closed_rounds(before: Match, scene: MatchScene) -> list[Standing]:
    """The step that opens a round has done the last one's scoring, so its result is that round's."""
    standings = [before.standing, *(step.standing for step in scene.finished)]
    return [replace(new, round=old.round) for old, new in pairwise(standings) if new.round > old.round]


def _seat_newcomers(row: GameRow, standing: Standing, *, shared: bool) -> None:
    """Set-up may decide the seats, so players who joined before it are seated once a human seat is free."""
    known = [seat.id for seat in standing.seats]
    for player in row.seated:
        if player.seat not in known or not any(seat.human and seat.id == player.seat for seat in standing.seats):
            free = (seat.id for seat in standing.seats if seat.human and (shared or not row.users_at(seat.id)))
            player.seat = next(free, player.seat)


def _goes_on(act: Act, match: Match, fresh: list[Event]) -> bool:
    """Return whether the act belongs to the turn on the pressed message, and does not begin another."""
    if act.call is None:
        return False
    if act.call.asking is not None:
        return True
    prompt_id = act.call.what.id
    return not any(event.kind == "automa" for event in fresh) and any(call.what.id == prompt_id for call in match.calls)


def _public_face(match: Match) -> object:
    calls = [(call.waiting, None if call.what.secret and not match.is_solo else call.key) for call in match.calls]
    return calls, [visible(asking.ask.events) for asking in match.scene.asking]


def _reveals(scene: MatchScene, fresh: list[Event]) -> int:
    return sum(event.reveals for event in [*fresh, *(one for asking in scene.asking for one in asking.ask.events)])


def _note_changed_moves(before: MatchScene, after: MatchScene, fresh: list[Event]) -> None:
    """Say which lines of an unfinished turn were shown, and no longer hold."""
    now = [event.text for event in [*fresh, *(one for asking in after.asking for one in asking.ask.events)]]
    for asking in before.asking:
        for event in visible(asking.ask.events):
            if event.text in now:
                now.remove(event.text)
            elif event.kind in ("do", "note"):
                after.withdrawn.append(event.text)
