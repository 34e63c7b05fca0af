"""This module runs commands as far as they go: until each is done or stands at a question."""

import asyncio
from contextlib import nullcontext, suppress
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from bot.service.leash import leash
from bot.service.play.match import shelf_of
from bot.service.play.scene import Asking, Finished, MatchScene
from bot.store import pack_values
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import Pending, StepDetail
from bot.store.snapshots import Dump
from engine.core.asides import ASIDES, Standstill, asides_in, with_asides
from engine.core.errors import Refused
from engine.core.game import Ask, Done
from engine.core.orders import Lapse
from engine.core.packs import PRACTICE
from engine.core.phrases import _, sentences
from engine.core.values import ANSWER_PREFIX

MAX_STEPS = 100


def corrections_in(dropped: Pending) -> list[Pending]:
    """Return the corrections made during a command, which outlive it as commands of their own."""
    return [Pending(one.command, dropped.started, one.answers) for one in asides_in(dropped.answers)]


async def advance(
    tx: Tx, row: GameRow, before: MatchScene, pending: list[Pending], fresh: Pending | None = None
) -> MatchScene:
    """Run `fresh`, whose refusal is the caller's; then whatever waits; then the game's follow-ups."""
    scene = before.handed_on()
    waiting = list(pending)
    if fresh is not None and fresh.correction:
        waiting, fresh = await _hear(tx, row, scene, waiting, fresh)
    if fresh is not None:
        try:
            if not _finish(scene, *await _attempt(tx, row, scene, fresh)):
                # Nothing has changed, so the other commands stand where they stood.
                scene.asking[:0] = scene.raise_again(waiting)
                scene.asking.sort(key=attrgetter("pending.correction"))
                return scene
        except Lapse:
            if not fresh.answers:
                raise
            waiting.append(fresh)  # The answer is not at fault, so `_retry` drops the order.
    while len(scene.finished) < MAX_STEPS:
        waiting = _with_follow_up(scene, waiting, row.revision + 1)
        scene.asking = []
        for one in list(waiting):
            attempt = await _retry(tx, row, scene, one)
            if attempt is None or isinstance(attempt[1], Done):
                waiting.remove(one)
            if attempt is None and (corrections := corrections_in(one)):
                waiting += corrections
                break
            if attempt is not None and _finish(scene, *attempt):
                break
        else:
            return scene
    raise RuntimeError(f"{scene.game.id} ran {MAX_STEPS} follow-ups without needing anyone")


async def _hear(
    tx: Tx, row: GameRow, scene: MatchScene, waiting: list[Pending], correction: Pending
) -> tuple[list[Pending], Pending | None]:
    """Judge a correction on what has been shown. Return what then waits, and it too if it is a step of its own."""
    plain = replace(correction, correction=False)
    scene.asking = scene.raise_again(waiting)
    begun = [one for one in scene.asking if one.shows_moves or one.ask.answers]
    try:
        if not begun:
            return waiting, plain
        correction, result = await _attempt(tx, row, scene, correction)
        if isinstance(result, Ask):
            return [*waiting, correction], None
        for asking in reversed(begun):
            host, earlier = asking.pending, scene.asking[: scene.asking.index(asking)]
            before = scene.state_shown_by(earlier) if host.correction else scene.state
            with nullcontext() if scene.game.start.listed else leash():  # This runs the step a dozen times.
                step = Standstill(scene.game, before, host.command, host.answers)
                if not scene.game.standing(step.state).round or _calls_off(scene, host, correction):
                    continue
                aside = step.place(correction.command, result.answers)
            if aside:
                scene.private = [event for event in result.events if event.secret or event.kind == "refused"]
                woven = replace(host, answers=with_asides(host.answers, [*step.earlier, aside]))
                return [woven if one is host else one for one in waiting], None
        return waiting, plain
    finally:
        scene.asking = []


def _calls_off(scene: MatchScene, host: Pending, correction: Pending) -> bool:
    """Return whether a correction says that the game's own step was not due at all."""
    with suppress(Refused):
        result = scene.game.step(scene.state, correction.command, correction.answers)
        return host.automatic and isinstance(result, Done) and scene.game.follow_up(result.state) is None
    return False


def _with_follow_up(scene: MatchScene, waiting: list[Pending], revision: int) -> list[Pending]:
    if scene.standing.over:
        return []
    due = scene.game.follow_up(scene.state)
    kept = [one for one in waiting if not one.automatic or one.command == due]
    kept += [correction for one in waiting if one not in kept for correction in corrections_in(one)]
    if due is not None and not any(one.automatic for one in kept):
        kept.insert(0, Pending(due, revision, automatic=True))
    return sorted(kept, key=attrgetter("correction"))


async def _retry(tx: Tx, row: GameRow, scene: MatchScene, pending: Pending) -> tuple[Pending, Done[Any] | Ask] | None:
    """Run a waiting command on a state that may have changed under it."""
    try:
        attempt = await _attempt(tx, row, scene, pending)
        if pending.correction and isinstance(attempt[1], Done):
            return await _attempt(tx, row, scene, replace(pending, correction=False))
        return attempt
    except Lapse as lapse:
        seat = pending.command.seat
        round, _card = scene.game.orders.picked(scene.state, seat)
        if (book := row.books.get(seat)) and (order := book.order_for(round)):
            order.held, order.done = lapse.words, False
        return None
    except Refused as error:
        if not pending.automatic:
            scene.notes.append(_("An action that somebody had begun is no longer possible, so I dropped it."))
            return None
        kept = {key: reply for key, reply in pending.answers.items() if key == ASIDES}
        if kept == pending.answers:
            raise
        scene.notes.append(sentences(_("The answers given this turn no longer fit, so I ask again."), error.words))
        return await _attempt(tx, row, scene, replace(pending, answers=kept))


async def _attempt(tx: Tx, row: GameRow, scene: MatchScene, pending: Pending) -> tuple[Pending, Done[Any] | Ask]:
    # A press can lead to many steps. Another's press takes a few turns of the loop to be acknowledged meanwhile.
    for _turn in range(4 if scene.finished else 0):
        await asyncio.sleep(0)
    result = scene.step(pending, scene.asking)
    while isinstance(result, Ask) and result.question.topic == "value":
        # The server's pack values spare the table a question.
        entered = {} if row.pack == PRACTICE else await pack_values.load(tx, shelf_of(row))
        known = {ANSWER_PREFIX + key: one.value for key, one in entered.items()}
        asked = [one.id for one in result.question.fields if one.id in known and one.id not in pending.answers]
        if not asked:
            break
        helped = replace(pending, answers=pending.answers | {key: known[key] for key in asked})
        try:
            pending, result = helped, scene.step(helped, scene.asking)
        except Refused:
            break  # The server's value does not fit this game, so the table is asked after all.
    return pending, result


def _finish(scene: MatchScene, pending: Pending, result: Done[Any] | Ask) -> bool:
    if isinstance(result, Ask):
        scene.asking.append(Asking(pending, result))
        return False
    detail = StepDetail(pending.command, result.answers, result.events)
    scene.dump, scene.loaded = Dump.of(scene.game, result.state), result.state
    scene.finished.append(Finished(detail, scene.dump, scene.game.standing(result.state)))
    return True
