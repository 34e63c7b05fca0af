"""A scene is a game's state, with the commands that wait for an answer on it."""

from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from bot.store.log import Pending, StepDetail
from bot.store.snapshots import Dump
from engine.core.errors import Refused
from engine.core.events import Event, visible
from engine.core.game import AnyGame, Ask, Done
from engine.core.phrases import Words
from engine.core.prompts import Standing
from engine.core.state import State


class Asking(NamedTuple):
    pending: Pending
    ask: Ask

    @property
    def shows_moves(self) -> bool:
        """The channel has been told of something that it did."""
        return any(event.kind in ("automa", "do", "note") for event in visible(self.ask.events))


class Finished(NamedTuple):
    """This is a step, with the state that it left and that state's standing."""

    detail: StepDetail
    after: Dump
    standing: Standing


class MatchScene(Struct):
    """The dump is the truth. Its loaded state can be taken away to be changed, and is loaded again if needed."""

    game: AnyGame
    dump: Dump
    loaded: State | None = None
    asking: list[Asking] = []
    finished: list[Finished] = []
    """These are the steps that led here."""
    notes: list[Words] = []
    withdrawn: list[Words] = []
    """These lines of an unfinished turn were shown, and no longer hold."""
    private: list[Event] = []
    """This is what a correction that finished no step of its own has to tell its maker alone."""
    stalled: bool = False
    """It was stored under other rules, and today's can go on without an answer."""

    @property
    def state(self) -> State:
        if self.loaded is None:
            self.loaded = self.dump.loaded(self.game)
        return self.loaded

    @property
    def shown_state(self) -> State:
        """Return the state as the table has been told it, for looking at."""
        return self.state_shown_by(self.asking)

    def state_shown_by(self, asking: list[Asking]) -> State:
        """Return the state with these commands carried out as far as their questions. Set-up has no board to show."""
        state = self.state
        for one in asking:
            if one.shows_moves:
                with suppress(Refused):
                    self.game.step_in_place(
                        ahead := self.game.saves.copy(state), one.pending.command, one.pending.answers
                    )
                    state = ahead if self.game.standing(ahead).round else state
        return state

    def step(self, pending: Pending, others: list[Asking]) -> Done[Any] | Ask:
        """The scene gets its state back only from a step that finishes, so most steps need no copy."""
        if pending.correction:
            return self.game.step(self.state_shown_by(others), pending.command, pending.answers)
        return self.game.step_in_place(self.take_state(), pending.command, pending.answers)

    def take_state(self) -> State:
        state, self.loaded = self.state, None
        return state

    def handed_on(self) -> "MatchScene":
        """Return a scene at the same state, with nothing waiting, which takes over the loaded copy."""
        loaded, self.loaded = self.loaded, None
        return MatchScene(self.game, self.dump, loaded)

    @property
    def pending(self) -> list[Pending]:
        return [asking.pending for asking in self.asking]

    @property
    def standing(self) -> Standing:
        return self.finished[-1].standing if self.finished else self.game.standing(self.state)

    def raise_again(self, pending: list[Pending]) -> list[Asking]:
        """Return the questions at which these commands stand. A command that no longer asks is left out."""
        asking: list[Asking] = []
        for one in sorted(pending, key=attrgetter("correction")):
            with suppress(Refused):
                if isinstance(result := self.step(one, self.asking + asking), Ask):
                    asking.append(Asking(one, result))
        return asking


def rerun(game: AnyGame, dump: Dump, pending: list[Pending]) -> MatchScene:
    """Return a stored scene, with its questions raised again."""
    scene = MatchScene(game, dump)
    due = game.follow_up(scene.state) is not None
    scene.asking = scene.raise_again(pending)
    scene.stalled = len(scene.asking) < len(pending) or due != any(one.automatic for one in pending)
    return scene
