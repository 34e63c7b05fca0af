"""Asides are corrections made while a step stands at a question.

The table has been shown that step so far, and may have carried it out. So a correction is judged on the state at the
question, and from then on runs inside the step. It is kept among the step's answers, where undo, overrule, export and
replay find it.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Illegal, Malformed, Refused
from engine.core.events import HEADS, TOLD, Event
from engine.core.phrases import Words, _
from engine.core.questions import Answers, Unanswered
from engine.core.saves import Saves
from engine.core.state import Command, State
from engine.core.turn import Turn

ASIDES = "asides"
"""This is the asides' key among a step's answers."""
MAX_ASIDES = 30
LOOK_BACK = 6
"""A correction is tried after each of so many of the step's last lines."""
_DROPPED = [Event("note", _("A change that was entered during this turn no longer fits, and was dropped."))]


class Playable(Protocol):
    """This is as much of a `Game` as it takes to run a step."""

    turn_type: type[Any]

    @property
    def saves(self) -> Saves[Any]: ...

    def run(self, turn: Any, command: Command) -> None: ...

    def follow_up(self, state: Any) -> Command | None: ...


class Aside(Struct, frozen=True):
    command: Command
    answers: Answers
    shown: int
    """This is how many of its own lines the step had told. The correction is told after them."""
    runs_after: int
    """The correction runs after this line, which may be an earlier line."""
    runs_at: str = ""
    """If set, it waits for the question with this id."""


def asides_in(answers: Answers, depth: int = 0) -> list[Aside]:
    """A correction that asked a question may have asides of its own, and those may not."""
    try:
        found = msgspec.convert(answers.get(ASIDES, []), list[Aside])
    except msgspec.ValidationError as error:
        raise Malformed(f"The corrections made during this step cannot be read: {error}") from None
    if found and (depth > 1 or len(found) + sum(len(asides_in(one.answers, depth + 1)) for one in found) > MAX_ASIDES):
        raise Illegal(_("This turn can take no more changes. Answer its question first."))
    return found


def with_asides(answers: Answers, asides: list[Aside]) -> Answers:
    asides_in(woven := answers | {ASIDES: msgspec.to_builtins(asides)})
    return woven


class Weaver:
    """A Weaver follows a step, and runs each aside at its place."""

    def __init__(self, game: Playable, turn: Turn[Any]) -> None:
        self.game, self.turn = game, turn
        self.asides = asides_in(turn.answers)
        self.lines = 0
        self.said: dict[int, list[Event]] = {}
        """It holds what each aside that has run said, by the aside's place in the list."""

    def run(self, command: Command) -> None:
        self.turn.listener = self
        try:
            self.reach()
            self.game.run(self.turn, command)
        except Unanswered:
            self._close()
            raise
        except (LookupError, ValueError, StopIteration) as error:  # The rules held on to something that has gone.
            raise Illegal(
                _("That does not fit a change entered during this turn. Undo the change, and enter it after the turn.")
            ) from error
        self._close()

    def _due(self, asked: Collection[str]) -> Iterator[int]:
        self.lines = sum(event.kind in TOLD for event in self.turn.events)
        for number, one in enumerate(self.asides):
            here = one.runs_after == self.lines and (not one.runs_at or one.runs_at in asked)
            if number not in self.said and (here or one.runs_after < self.lines):
                yield number

    def is_due(self, asked: Collection[str] = ()) -> bool:
        return bool(list(self._due(asked)))

    def reach(self, asked: Collection[str] = ()) -> None:
        for number in self._due(asked):
            self._apply(number)

    def _apply(self, number: int) -> None:
        if number in self.said:
            return
        one, state = self.asides[number], self.turn.state
        try:
            _correct(self.game, self.game.saves.copy(state), one)  # A refusal would leave the real state half-changed.
        except (Refused, Unanswered):
            self.said[number] = _DROPPED
        else:
            events = _correct(self.game, state, one)
            self.turn.corrections += 1
            self.said[number] = [event for event in events if event.kind not in (*HEADS, "refused")]

    def _close(self) -> None:
        """Tell each correction where it was made, under the step's own heading."""
        turn = self.turn
        turn.listener, turn.used[ASIDES] = None, msgspec.to_builtins(self.asides)
        places = [0] + [place for place, event in enumerate(turn.events, 1) if event.kind in TOLD]
        for number in range(len(self.asides)):
            self._apply(number)
        for number, one in reversed(list(enumerate(self.asides))):
            place = places[max(0, min(one.shown, len(places) - 1))]
            within = turn.events[place - 1].turn if place else ""
            turn.events[place:place] = [replace(event, turn=within, follows=False) for event in self.said[number]]


def _correct(game: Playable, state: State, aside: Aside) -> list[Event]:
    """Carry out a correction in place."""
    turn = game.turn_type(state, aside.answers)
    game.run(turn, aside.command)
    events: list[Event] = turn.events
    return events


class _Sight(NamedTuple):
    """This is what a step has come to by its question. States are dumped, since their pieces may differ by identity."""

    lines: list[Words]
    at_last_line: bytes | None
    at_question: bytes | None


class _Probe(Weaver):
    """A probe runs a step as far as one of its questions, even if that has an answer by now."""

    def __init__(self, game: Playable, turn: Turn[Any], shown: int, question: str) -> None:
        super().__init__(game, turn)
        self.shown, self.question = shown, question
        self.at_last_line: bytes | None = None
        self.at_question: bytes | None = None

    def reach(self, asked: Collection[str] = ()) -> None:
        super().reach(asked)
        if self.lines == self.shown and self.at_last_line is None:
            self.at_last_line = self.game.saves.dump(self.turn.state)
        if self.lines >= self.shown and self.question in asked:
            self.at_question = self.game.saves.dump(self.turn.state)
            raise _Halt

    def _close(self) -> None:
        """The step's own lines are compared, so the corrections' are not put among them."""


class _Halt(Exception):  # noqa: N818
    pass


class Standstill:
    """A Standstill is a step that stands at a question."""

    def __init__(self, game: Playable, before: State, command: Command, answers: Answers) -> None:
        self.game, self.before, self.command, self.answers = game, before, command, answers
        turn = game.turn_type(game.saves.copy(before), answers)
        weaver, self.question = Weaver(game, turn), ""
        try:
            weaver.run(command)
        except Unanswered as stop:
            self.question = stop.question.id
        self.state, self.shown, self.earlier = turn.state, weaver.lines, weaver.asides

    def place(self, command: Command, answers: Answers) -> Aside | None:
        """Return a correction as an aside, or None if it comes to the same when made before the step.

        It runs as early as it can while every line shown stands and the board at the question is the one that it
        describes. The rules then see it as soon as possible, and the question's own options follow it.
        """
        last = Aside(command, answers, self.shown, self.shown, self.question)
        shown, wanted = self._look([]), self._look([last])
        if shown is None or wanted is None:
            return None
        after_last_line = self._look([replace(last, runs_at="")])
        for line in [0, *range(max(1, self.shown - LOOK_BACK + 1), self.shown + 1)]:
            aside = replace(last, runs_after=line, runs_at="")
            if (seen := self._look([aside])) is None or seen.lines != shown.lines:
                continue
            if seen.at_question is not None:
                same = seen.at_question == wanted.at_question
            else:  # The correction has settled the question.
                same = after_last_line is None or seen.at_last_line == after_last_line.at_last_line
            if same:
                return aside if line or not self._leaves_step_due(aside) else None
        return last

    def _leaves_step_due(self, aside: Aside) -> bool:
        _correct(self.game, state := self.game.saves.copy(self.before), aside)
        return bool(self.game.follow_up(state) == self.game.follow_up(self.before))

    def _look(self, new: list[Aside]) -> _Sight | None:
        """Return None if the step or the new correction is refused."""
        turn = self.game.turn_type(self.game.saves.copy(self.before), with_asides(self.answers, self.earlier + new))
        probe = _Probe(self.game, turn, self.shown, self.question)
        try:
            with suppress(_Halt, Unanswered):
                probe.run(self.command)
        except Refused:
            return None
        if new and probe.said.get(len(self.earlier)) in (None, _DROPPED):
            return None
        earlier = [event for number in range(len(self.earlier)) for event in probe.said.get(number, [])]
        lines = [event.text for event in turn.events if event.kind in TOLD][: self.shown]
        return _Sight(lines + [event.text for event in earlier], probe.at_last_line, probe.at_question)
