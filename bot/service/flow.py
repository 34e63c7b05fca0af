"""Running commands as far as they go: until each is done or stands at a question."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.store.log import Pending, StepDetail
from bot.store.snapshots import Dump
from engine.core.errors import Refused
from engine.core.game import AnyGame, Ask, Done
from engine.core.prompts import Standing
from engine.core.state import State
from engine.core.values import ANSWER_PREFIX

Recall = Callable[[], Awaitable[dict[str, Any]]]
"""The server's pack values, which spare the table a question."""

MAX_STEPS = 100


class Asking(NamedTuple):
    pending: Pending
    ask: Ask


class Finished(NamedTuple):
    """A step, with the state that it left and that state's standing."""

    detail: StepDetail
    after: Dump
    standing: Standing

    @classmethod
    def of(cls, game: AnyGame, detail: StepDetail, state: State) -> "Finished":
        return cls(detail, Dump.of(game, state), game.standing(state))


@dataclass
class Scene:
    """A state, with the commands that wait for an answer on it."""

    state: State
    asking: list[Asking] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    """The steps that led here."""
    notes: list[str] = field(default_factory=list)
    stalled: bool = False
    """It was stored under other rules, and today's can go on without an answer."""

    @property
    def pending(self) -> list[Pending]:
        return [asking.pending for asking in self.asking]


def rerun(game: AnyGame, state: State, pending: list[Pending]) -> Scene:
    """A stored scene, with its questions raised again."""
    scene = Scene(state)
    for one in pending:
        with suppress(Refused):
            if isinstance(result := game.step(state, one.command, one.answers), Ask):
                scene.asking.append(Asking(one, result))
    due = game.follow_up(state) is not None
    scene.stalled = len(scene.asking) < len(pending) or due != any(one.automatic for one in pending)
    return scene


@dataclass
class Flow:
    game: AnyGame
    recall: Recall
    revision: int
    """The revision being made."""
    dump: Dump | None = None
    """The dump of the state that `advance` is given. With it, that state is used up rather than copied."""

    async def advance(self, state: State, pending: list[Pending], fresh: Pending | None = None) -> Scene:
        """Run `fresh`, whose refusal is the caller's; then whatever waits; then the game's follow-ups."""
        scene = Scene(state)
        waiting = list(pending)
        if fresh is not None and not self._finish(scene, *await self._attempt(scene, fresh)):
            # Nothing has changed, so the other commands stand where they stood.
            others = rerun(self.game, scene.state, waiting)
            scene.asking = others.asking + scene.asking
            return scene
        while len(scene.finished) < MAX_STEPS:
            waiting = self._with_follow_up(scene, waiting)
            scene.asking = []
            for one in list(waiting):
                attempt = await self._retry(scene, one)
                if attempt is None or isinstance(attempt[1], Done):
                    waiting.remove(one)
                if attempt is not None and self._finish(scene, *attempt):
                    break
            else:
                return scene
        raise RuntimeError(f"{self.game.id} ran {MAX_STEPS} follow-ups without needing anyone")

    def _with_follow_up(self, scene: Scene, waiting: list[Pending]) -> list[Pending]:
        if (scene.finished[-1].standing if scene.finished else self.game.standing(scene.state)).over:
            return []
        due = self.game.follow_up(scene.state)
        kept = [one for one in waiting if not one.automatic or one.command == due]
        if due is not None and not any(one.automatic for one in kept):
            kept.insert(0, Pending(due, self.revision, automatic=True))
        return kept

    async def _retry(self, scene: Scene, pending: Pending) -> tuple[Pending, Done[Any] | Ask] | None:
        """Run a waiting command on a state that may have changed under it."""
        try:
            return await self._attempt(scene, pending)
        except Refused as error:
            if not pending.automatic:
                scene.notes.append("An unfinished action no longer fits, and was dropped.")
                return None
            if not pending.answers:
                raise
            scene.notes.append(f"The answers given this turn no longer fit, and are asked again. {error}")
            return await self._attempt(scene, replace(pending, answers={}))

    async def _attempt(self, scene: Scene, pending: Pending) -> tuple[Pending, Done[Any] | Ask]:
        result = self._step(scene, pending)
        while isinstance(result, Ask) and result.question.topic == "value":
            known = {ANSWER_PREFIX + key: value for key, value in (await self.recall()).items()}
            asked = [one.id for one in result.question.fields if one.id in known and one.id not in pending.answers]
            if not asked:
                break
            helped = replace(pending, answers=pending.answers | {key: known[key] for key in asked})
            try:
                pending, result = helped, self._step(scene, helped)
            except Refused:
                break  # The server's value does not fit this game, so the table is asked after all.
        return pending, result

    def _step(self, scene: Scene, pending: Pending) -> Done[Any] | Ask:
        """A step that does not finish is taken back from the latest dump, so one that does needs no copy."""
        if (dump := scene.finished[-1].after if scene.finished else self.dump) is None:
            return self.game.step(scene.state, pending.command, pending.answers)
        result = None
        try:
            result = self.game.step_in_place(scene.state, pending.command, pending.answers)
        finally:
            if not isinstance(result, Done):
                scene.state = self.game.load(*dump)
        return result

    def _finish(self, scene: Scene, pending: Pending, result: Done[Any] | Ask) -> bool:
        if isinstance(result, Ask):
            scene.asking.append(Asking(pending, result))
            return False
        scene.state = result.state
        detail = StepDetail(pending.command, result.answers, result.events)
        scene.finished.append(Finished.of(self.game, detail, result.state))
        return True
