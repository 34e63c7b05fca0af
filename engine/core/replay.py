"""This module runs a recorded step on today's rules, and finds where it first goes another way."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from engine.core.errors import Refused
from engine.core.events import Event
from engine.core.game import AnyGame, Ask
from engine.core.questions import Answers
from engine.core.sieve import Sieve
from engine.core.state import Command, State

_CHOSE = "Chose "
QUESTIONS_GONE = "The questions that were answered then are no longer asked, so the turn cannot be replayed."
_UNFINISHED = "It stops at a question."


@dataclass(frozen=True)
class Played:
    """This is what a step did, in lines that a file can hold and a later release can compare."""

    moves: list[str]
    changes: list[str]
    """This lists what differs in the position afterwards."""

    @property
    def choices(self) -> list[str]:
        return [line for line in self.moves if line.startswith(_CHOSE)]


@dataclass(frozen=True)
class Verdict:
    kind: Literal["same", "reworded", "differs"]
    """`reworded` means the same choices and the same position afterwards, told in other words."""
    events: list[Event]
    """These are today's events."""
    then: str = ""
    now: str = ""
    under: str = ""
    """This is the turn in which the two runs part."""


def changed(before: Mapping[str, Any], after: Mapping[str, Any], whole: Collection[str]) -> dict[str, Any]:
    """Return the part of a position's document that is new."""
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
    return changed(game.write_position(before), game.write_position(after), game.saves.whole_tables)


def _lines(document: Mapping[str, Any], path: str = "") -> Iterator[str]:
    for key, value in sorted(document.items()):
        if isinstance(value, dict) and value:
            yield from _lines(value, f"{path}{key}.")
        else:
            yield f"{path}{key} = {value!r}"


def _is_a_choice(sieve: Sieve) -> bool:
    return len(sieve.options) > 1 and bool(sieve.chosen) and not sieve.outcome


def _chose(sieve: Sieve, option: object) -> str:
    return f"{_CHOSE}{option} ({sieve.rule})"


def _other_choice(then: Played, events: list[Event]) -> tuple[str, str] | None:
    """Return the first recorded choice that is still on offer but no longer made, with what is chosen in its place.

    An option that has only been renamed is on offer by neither name. If that choice changed, so did the position.
    """
    recorded = then.choices
    for sieve in (event.sieve for event in events if event.sieve and _is_a_choice(event.sieve)):
        old = next((line for line in recorded if line.endswith(f" ({sieve.rule})")), None)
        if old is None:
            continue
        recorded.remove(old)
        named = [one for one in sieve.options if old in (_chose(sieve, one), _chose(sieve, sieve.label(one)))]
        if named and sieve.chosen not in named:
            return old, _chose(sieve, sieve.chosen)
    return None


def _first_difference(then: list[str], now: list[str]) -> tuple[str, str] | None:
    return next((pair for pair in zip_longest(then, now, fillvalue="Nothing more.") if pair[0] != pair[1]), None)


def _move(event: Event) -> str:
    if event.sieve:
        return _chose(event.sieve, event.sieve.chosen) if _is_a_choice(event.sieve) else ""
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
    return [line for line in step.changes if re.split(r"[ .]", line)[0] not in game.saves.worded_parts]


def replay(game: AnyGame, before: State, command: Command, answers: Answers, then: Played) -> Verdict:
    """Run a step again, and compare it with what it did then."""
    try:
        result = game.step(before, command, answers)
    except Refused as error:
        return Verdict("differs", [], next(iter(then.moves), "It was accepted."), f"It is refused: {error}")
    now = played(game, before, result.events, None if isinstance(result, Ask) else result.state)
    if now == then:
        return Verdict("same", result.events)
    heads = {str(event.text) for event in result.events if event.kind in ("automa", "heading")}
    differs = _other_choice(then, result.events)
    if isinstance(result, Ask) and then.moves[-1:] != [_UNFINISHED]:
        asks = f"It asks what was not asked then: {result.question.text}"
        differs = differs or ("It was finished.", QUESTIONS_GONE if answers.keys() - result.answers.keys() else asks)
    elif not isinstance(result, Ask) and then.moves[-1:] == [_UNFINISHED]:
        differs = differs or (_UNFINISHED, "It is finished.")
    if not differs and (facts := _first_difference(_facts(game, then), _facts(game, now))):
        gone = [line for line in then.choices if line not in now.choices]
        come = [line for line in (*now.choices, *now.moves) if line not in then.moves and line not in heads]
        differs = (gone[0], come[0]) if gone and come else facts
    old, new = differs or _first_difference(then.moves, now.moves) or ("", "")
    earlier = now.moves[: now.moves.index(new)] if new in now.moves else now.moves
    under = next((line for line in reversed(earlier) if line in heads), "")
    return Verdict("differs" if differs else "reworded", result.events, old, new, under)
