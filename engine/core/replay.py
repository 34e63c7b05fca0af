"""Running a recorded step on today's rules, and finding where it first goes another way."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from engine.core.errors import Refused
from engine.core.events import Event
from engine.core.game import AnyGame, Ask
from engine.core.questions import Answers
from engine.core.state import Command, State

WHOLE_TABLES = {"ships", "damage", "graveyard", "techs"}
"""The position format's own whole tables, for a caller of `changed` that names none. A game names its own."""

_CHOSE = "Chose "
QUESTIONS_GONE = "The questions that were answered then are no longer asked, so the turn cannot be replayed."
_UNFINISHED = "It stops at a question."


@dataclass(frozen=True)
class Played:
    """What a step did, in lines that a file can hold and a later release can compare."""

    moves: list[str]
    changes: list[str]
    """What differs in the position afterwards."""

    @property
    def choices(self) -> list[str]:
        return [line for line in self.moves if line.startswith(_CHOSE)]


@dataclass(frozen=True)
class Verdict:
    kind: Literal["same", "reworded", "differs"]
    """`reworded`: the same choices and the same position afterwards, told in other words."""
    events: list[Event]
    """Today's."""
    then: str = ""
    now: str = ""
    under: str = ""
    """The turn in which they part."""


def changed(
    before: Mapping[str, Any], after: Mapping[str, Any], whole: Collection[str] = WHOLE_TABLES
) -> dict[str, Any]:
    """The part of a position's tables that is new."""
    found = {}
    for key, value in after.items():
        old = before.get(key)
        if value == old or value is None:
            continue
        if not isinstance(value, dict) or not isinstance(old, dict) or key in whole:
            found[key] = value
        elif inner := changed(old, value, whole):
            found[key] = inner
    return found


def changes(game: AnyGame, before: State, after: State) -> dict[str, Any]:
    return changed(game.write_position(before), game.write_position(after), game.whole_tables)


def _lines(tables: Mapping[str, Any], path: str = "") -> Iterator[str]:
    for key, value in sorted(tables.items()):
        if isinstance(value, dict) and value:
            yield from _lines(value, f"{path}{key}.")
        else:
            yield f"{path}{key} = {value!r}"


def _move(event: Event) -> str:
    if event.sieve:
        real_choice = len(event.sieve.options) > 1 and event.sieve.chosen and not event.sieve.outcome
        return f"{_CHOSE}{event.sieve.chosen} ({event.sieve.rule})" if real_choice else ""
    if event.kind == "skip":
        return f"Passed over {event.text}"
    return (
        str(event.text)
        if event.kind in ("automa", "heading", "do") and not (event.kind != "do" and event.follows)
        else ""
    )


def played(game: AnyGame, before: State, events: list[Event], after: State | None) -> Played:
    """`after` is None for a step that stands at a question."""
    moves = list(filter(None, map(_move, events)))
    if after is None:
        return Played([*moves, _UNFINISHED], [])
    return Played(moves, list(_lines(changes(game, before, after))))


def _facts(game: AnyGame, step: Played) -> list[str]:
    return [line for line in step.changes if re.split(r"[ .]", line)[0] not in game.worded_parts]


def replay(game: AnyGame, before: State, command: Command, answers: Answers, then: Played) -> Verdict:
    """Run a step again, and compare it with what it did then."""
    try:
        result = game.step(before, command, answers)
    except Refused as error:
        return Verdict("differs", [], next(iter(then.moves), "It was accepted."), f"It is refused: {error}")
    now = played(game, before, result.events, None if isinstance(result, Ask) else result.state)
    if now == then:
        return Verdict("same", result.events)
    same_end = (now.moves[-1:] == [_UNFINISHED]) == (then.moves[-1:] == [_UNFINISHED])
    reworded = same_end and now.choices == then.choices and _facts(game, now) == _facts(game, then)
    pairs = zip_longest(then.moves + then.changes, now.moves + now.changes, fillvalue="Nothing more.")
    place, (old, new) = next((place, pair) for place, pair in enumerate(pairs) if pair[0] != pair[1])
    if isinstance(result, Ask) and new == _UNFINISHED:
        new = f"It asks what was not asked then: {result.question.text}"
    if isinstance(result, Ask) and not reworded and answers.keys() - result.answers.keys():
        new = QUESTIONS_GONE
    heads = {str(event.text) for event in result.events if event.kind in ("automa", "heading")}
    under = next((line for line in reversed(now.moves[:place]) if line in heads), "")
    return Verdict("reworded" if reworded else "differs", result.events, old, new, under)
