"""Running commands as far as they go: until each is done or stands at a question."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bot.service.scene import Asking, Finished, Scene
from bot.store.log import Pending, StepDetail
from bot.store.snapshots import Dump
from engine.core.errors import Refused
from engine.core.game import AnyGame, Ask, Done
from engine.core.values import ANSWER_PREFIX

Recall = Callable[[], Awaitable[dict[str, Any]]]
"""The server's pack values, which spare the table a question."""

MAX_STEPS = 100


@dataclass
class Flow:
    game: AnyGame
    recall: Recall
    revision: int
    """The revision being made."""

    async def advance(self, before: Scene, pending: list[Pending], fresh: Pending | None = None) -> Scene:
        """Run `fresh`, whose refusal is the caller's; then whatever waits; then the game's follow-ups."""
        scene = before.handed_on()
        waiting = list(pending)
        if fresh is not None and not self._finish(scene, *await self._attempt(scene, fresh)):
            # Nothing has changed, so the other commands stand where they stood.
            scene.asking[:0] = scene.raise_again(waiting)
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
        if scene.standing.over:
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
        """The scene gets its state back only from a step that finishes, so no step needs a copy."""
        return self.game.step_in_place(scene.take_state(), pending.command, pending.answers)

    def _finish(self, scene: Scene, pending: Pending, result: Done[Any] | Ask) -> bool:
        if isinstance(result, Ask):
            scene.asking.append(Asking(pending, result))
            return False
        detail = StepDetail(pending.command, result.answers, result.events)
        scene.dump, scene.loaded = Dump.of(self.game, result.state), result.state
        scene.finished.append(Finished(detail, scene.dump, self.game.standing(result.state)))
        return True
