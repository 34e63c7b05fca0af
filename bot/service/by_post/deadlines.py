"""This module handles deadlines and time away. Nobody is timed out before a warning has reached their channel."""

import logging
from collections.abc import AsyncIterator, Container
from contextlib import suppress

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.library import preparing
from bot.service.play import ahead, consent, owed
from bot.service.play.calls import Call, waited_for
from bot.service.play.commit import Act, commit, save_row, wake
from bot.service.play.match import Match, Outcome, find, find_open, load, must_be_live
from bot.service.play.scene import MatchScene
from bot.store import agreements, deadlines, games, settings
from bot.store.database import Database, Tx
from bot.store.deadlines import Absence
from bot.store.games import GameRow
from engine.core.errors import Illegal, Refused
from engine.core.phrases import Words, _, all_of, n_

logger = logging.getLogger(__name__)

DAY = 24 * 3600
MAX_DAYS = 60
MAX_HOURS = 336
MISSES = 3
"""Everybody must miss this many deadlines in a row for the game to rest."""
HEARTBEAT = 900
"""The bot notes that it is running at this interval in seconds, while any game has a deadline or a grace."""
_ALIVE, _PAUSE = "alive", "pause"
_ASK_FOR_A_PAUSE = _("To ask the others for a pause, send /game away and set its option “cover” to “pause”.")


class LastCall(Struct, frozen=True):
    row: GameRow
    due: dict[int, float]


class Overdue(Struct, frozen=True):
    """Time is up, and no rule can decide in these people's place."""

    outcome: Outcome
    late: list[int]


class AtRest(Struct, frozen=True):
    """Everybody has stopped playing, so the deadline has stopped too."""

    outcome: Outcome


Expiry = Outcome | Overdue | AtRest


async def end_rest(db: Database, actor: Actor, game_id: int) -> Outcome:
    """Start the deadline again without making a move."""
    async with db.writing() as tx:
        row = await find_open(tx, actor, game_id)
        actor.must_take_part(row)
        if row.rest != "abandoned":
            raise Illegal(_("This game is not at rest."), advice=_("/game status shows what it waits for."))
        await wake(tx, row, actor.now)
        outcome = Outcome(await load(tx, await find(tx, actor, game_id)), notice=_("{player} woke the game."))
        outcome.pings = [user for user in row.waiting if user != actor.user_id]
        return await owed.incur(tx, outcome, actor.now, logged=False)


async def configure(db: Database, actor: Actor, hours: int | None) -> GameRow:
    """Set the time allowed for each decision, or with 0 lift it. With None it only looks."""
    async with db.writing() as tx:
        row = await find_open(tx, actor)
        if hours is not None:
            actor.must_host(row, _("Only the host may set a deadline."))
            await deadlines.set_hours(tx, row.id, hours)
            await deadlines.start_afresh(tx, row.id, actor.now)
        return await find(tx, actor)


async def go_away(
    db: Database, actor: Actor, days: int, *, pause: bool, game_id: int | None = None, agreeing: bool = False
) -> tuple[GameRow, Outcome | None]:
    """Declare time away, or with 0 days end it. Return the game, and what the automa's rules did at once.

    A request for a pause stands as its asker's own agreement. With `agreeing`, someone has pressed Agree on one.
    """
    try:
        return await _go_away(db, actor, days, pause, game_id, agreeing)
    except consent.NeedsAgreement as asked:
        if not agreeing:
            async with db.writing() as tx:
                await agreements.clear_kind(tx, asked.row.id, _PAUSE, actor.user_id)
                await agreements.add(tx, asked.row.id, asked.request, actor.user_id, actor.user_id, False)
        raise


async def _go_away(
    db: Database, actor: Actor, days: int, pause: bool, game_id: int | None, agreeing: bool
) -> tuple[GameRow, Outcome | None]:
    async with db.writing() as tx:
        row = await find(tx, actor, game_id)
        must_be_live(row)
        if days and not row.player(actor.user_id) and actor.user_id != row.keeper_id:
            raise Illegal(_("Only this game's players and its table keeper can be away from it."))
        if days > MAX_DAYS:
            raise Illegal(_("Time away is at most {most} days.", most=MAX_DAYS))
        match, current = await load(tx, row), [one for one in row.absences if one.until > actor.now]
        own = [one for one in current if one.user_id == actor.user_id]
        if not days and not own:
            raise Illegal(_("You are not away from this game."))
        request = f"{_PAUSE}.{days}"
        if not agreeing:
            await agreements.clear_kind(tx, row.id, _PAUSE, actor.user_id)
        elif actor.user_id not in await agreements.given(tx, row.id, request, actor.user_id):
            raise Illegal(_("That request has lapsed, so nothing changed."), advice=_("/game away asks again."))
        if days and pause:
            wish = n_(
                "{player} would like to pause this game for {count} day.",
                "{player} would like to pause this game for {count} days.",
                days,
            )
            await consent.require(tx, row, actor, request, [player.user_id for player in row.seated], wish)
            await agreements.clear_kind(tx, row.id, _PAUSE, actor.user_id)
        elif days:
            _must_be_coverable(match, actor, current)
        await deadlines.end_absence(tx, row.id, actor.user_id)
        if days:
            await deadlines.set_absence(tx, row.id, Absence(actor.user_id, actor.now + days * DAY, pause))
        if (days and pause) or any(one.pause for one in own):
            await deadlines.start_afresh(tx, row.id, actor.now)
        match.row = await find(tx, actor, row.id)
        return match.row, await _go_on(tx, match, actor, is_away=bool(days))


async def _go_on(tx: Tx, match: Match, actor: Actor, *, is_away: bool) -> Outcome | None:
    """Make the moves that no longer wait for somebody who has gone, or wait again for somebody who is back."""
    row = match.row
    scene, shown = await ahead.play_on(tx, row, match.scene, actor.now)
    act = Act("command", _("{player} went away."), ordered=shown)
    outcome = None if scene is match.scene else await commit(tx, match, actor, act, scene)
    match = outcome.match if outcome else match
    if is_away and ahead.leave_to_the_host(row, match.scene, actor.now):
        outcome = outcome or Outcome(match)
        outcome.pings, outcome.public = outcome.pings + await save_row(tx, match, actor), True
        return outcome if outcome.debt else await owed.incur(tx, outcome, actor.now, logged=False)
    if not is_away and (player := row.player(actor.user_id)) and player.absent:
        player.absent = False
        await save_row(tx, match, actor)
    return outcome


def _must_be_coverable(match: Match, actor: Actor, absences: list[Absence]) -> None:
    away = {actor.user_id, *(one.user_id for one in absences if not one.pause)}
    if not match.game.orders.stands_in or not match.row.player(actor.user_id):
        raise Illegal(_("The automa's rules cannot do your part in this game."), advice=_ASK_FOR_A_PAUSE)
    if all(player.user_id in away for player in match.row.seated):
        raise Illegal(_("Nobody would be left to play."), advice=_ASK_FOR_A_PAUSE)


async def note_alive(db: Database, now: float, *, interrupted: bool) -> float | None:
    """Give back any time in which the bot could not be reached. Return when to look again, if deadlines are in use."""
    async with db.reading() as tx:
        in_use, alive = await deadlines.in_use(tx), await settings.get(tx, _ALIVE)
    if in_use or alive:
        async with db.writing() as tx:
            lost = now - float(alive or now)
            if (long := lost > 1.5 * HEARTBEAT) or interrupted:
                await deadlines.give_back(tx, max(lost, 0), now, warn_again=long)
            await settings.put(tx, _ALIVE, str(now) * in_use)
    return now + HEARTBEAT if in_use else None


async def last_calls(db: Database, now: float) -> list[LastCall]:
    async with db.reading() as tx:
        found = await deadlines.to_warn(tx, now)
        return [LastCall(row, due) for game_id, due in found.items() if (row := await games.by_id(tx, game_id))]


async def note_called(db: Database, call: LastCall, now: float, *, delivered: bool) -> None:
    async with db.writing() as tx:
        for user_id, due in call.due.items():
            if delivered:
                await deadlines.note_warned(tx, call.row.id, user_id, due)
            else:
                await deadlines.start_afresh(tx, call.row.id, now, user_id)


async def enforce(db: Database, now: float) -> AsyncIterator[Expiry]:
    """Who is late is read again in the transaction that moves for them, so a press that came first stands alone."""
    async with db.reading() as tx:
        game_ids = dict.fromkeys([*await deadlines.with_grace_over(tx, now), *await deadlines.overdue(tx, now)])
    for game_id in game_ids:
        try:
            await preparing.get_ready_for(db, game_id)
            async with db.writing() as tx:
                results = await _end_grace(tx, game_id, now) + await _time_out(tx, game_id, now)
        except Exception as error:  # Its save cannot be read, its storage is full or its rules fail. Others go on.
            if not isinstance(error, Refused):
                logger.exception("game %d: its deadline failed", game_id)
            async with db.writing() as tx:
                await deadlines.start_afresh(tx, game_id, now)
            continue
        for result in results:
            yield result


def _answers_for(row: GameRow, seat: str) -> list[int]:
    return row.users_at(seat) or [row.host_id or 0]


def _clock(row: GameRow, now: float) -> Actor:
    return Actor(0, row.channel_id, row.guild_id, now)


async def _commit_for(
    tx: Tx, match: Match, served: Container[int], text: Words, scene: MatchScene, now: float
) -> Outcome:
    """Whatever those who were served are asked next is a new wait, with its ping and its whole time."""
    await games.set_waiting(tx, match.row, [user for user in match.row.waiting if user not in served], [])
    scene.notes.append(text)
    return await commit(tx, match, _clock(match.row, now), Act("deadline", text), scene)


async def _end_grace(tx: Tx, game_id: int, now: float) -> list[Expiry]:
    if not (users := await deadlines.end_grace(tx, game_id, now)) or not (row := await games.by_id(tx, game_id)):
        return []
    match = await load(tx, row)
    for step in ahead.optional_steps(row, match.scene):
        if set(served := waited_for(row, [step.call])) & set(users):
            scene = await ahead.make(tx, row, match.scene, step.call, step.move)
            text = _(
                "{seat} left an optional step open, so their standing answer settled it.",
                seat=match.seat_name(step.seat),
            )
            return [await _commit_for(tx, match, served, text, scene, now)]
    return []


async def _goes_to_rest(tx: Tx, match: Match, late_seats: set[str], now: float) -> bool:
    """Count these seats' misses. A player whose orders keep them from being asked has missed nothing."""
    row = match.row
    row.missed |= {seat: row.missed.get(seat, 0) + 1 for seat in late_seats}
    expected = {seat.id for seat in match.standing.seats if seat.human} - ahead.covered(row, now)
    if expected and all(row.missed.get(seat, 0) >= MISSES for seat in expected):
        row.rest = "abandoned"
        await deadlines.stop_clocks(tx, row.id, row.waiting, now)
    await deadlines.set_missed(tx, row.id, row.missed, row.rest)
    return bool(row.rest)


async def _time_out(tx: Tx, game_id: int, now: float) -> list[Expiry]:
    if not (late := (await deadlines.overdue(tx, now)).get(game_id)) or not (row := await games.by_id(tx, game_id)):
        return []
    match = await load(tx, row)
    scene, decided = match.scene, list[str]()
    missed = [(call, seat) for call, seat in ahead.awaited(scene) if set(_answers_for(row, seat)) <= set(late)]
    if await _goes_to_rest(tx, match, {seat for _call, seat in missed}, now):
        outcome = Outcome(match, pings=[player.user_id for player in row.seated] or row.waiting)
        return [AtRest(await owed.incur(tx, outcome, now, logged=False))]
    for call, seat in missed:
        if (still := _as_it_stands(scene, call, seat)) and (
            move := match.game.orders.by_rules(scene.state, seat, still.what)
        ):
            with suppress(Refused):
                scene = await ahead.make(tx, row, scene, still, move)
                decided.append(seat)
    served = {user for seat in decided for user in _answers_for(row, seat)}
    undecided = [call for call in match.calls if not call.seats or set(call.waiting) - set(decided)]
    served |= set(row.waiting) - set(waited_for(row, undecided))  # Such as a host who stood in for one of them.
    results: list[Expiry] = []
    if decided:
        text = _(
            "Time ran out for {seats}, so the automa's rules made that one decision.",
            seats=all_of(map(match.seat_name, decided)),
        )
        results.append(outcome := await _commit_for(tx, match, served, text, scene, now))
        match = outcome.match
    if stuck := [user for user in late if user not in served and user in row.waiting]:
        results.append(await _turn_to_the_keeper(tx, match, _clock(row, now), stuck))
    return results


def _as_it_stands(scene: MatchScene, call: Call, seat: str) -> Call | None:
    """A decision for another seat may have changed or closed it."""
    return next((now for now, who in ahead.awaited(scene) if (now.what.id, who) == (call.what.id, seat)), None)


async def _turn_to_the_keeper(tx: Tx, match: Match, clock: Actor, late: list[int]) -> Overdue:
    """The host may then report for a late player's seat, unless its prompt is a secret."""
    row, awaited = match.row, {seat for call in match.calls if not call.what.secret for seat in call.waiting}
    for player in row.seated:
        player.absent |= player.user_id in late and player.seat in awaited and not match.game.shared_seat
    await deadlines.stop_clocks(tx, row.id, late, clock.now)
    pings = [row.keeper_id or row.host_id, *await save_row(tx, match, clock)]
    outcome = Outcome(match, pings=[user for user in dict.fromkeys(pings) if user])
    return Overdue(await owed.incur(tx, outcome, clock.now, logged=False), late)
