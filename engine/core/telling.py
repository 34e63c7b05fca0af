"""This is the one renderer of turns: it words a block of events as the lines of a message."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.core.decisions import reasons, repeated, settlement
from engine.core.events import LINES, Block, Event, blocks
from engine.core.phrases import Phrase, Value, _, all_of


class _Line(Struct):
    event: Event
    times: int = 1

    def take(self, later: Event) -> bool:
        """Tell the next event in this line too, if it says the same but for its counts."""
        first = self.event
        if not later.follows or (later.kind, later.seat) != (first.kind, first.seat):
            return False
        if first.adds and later.adds and isinstance(both := _added(first.text, later.text), Phrase):
            self.event = replace(first, text=both)
            return True
        self.times += later.text == first.text
        return later.text == first.text

    def __str__(self) -> str:
        return str(repeated(self.event.text, self.times))


def _added(one: Value, other: Value) -> Value | None:
    """Return two values as one with their counts added, or None if they differ in anything else."""
    if not isinstance(one, Phrase) or not isinstance(other, Phrase):
        return one if one == other else None
    if (one.template, one.values.keys(), len(one.parts)) != (other.template, other.values.keys(), len(other.parts)):
        return None
    values: dict[str, Value] = {}
    for name, value in one.values.items():
        more = other.values[name]
        if name == "count" and isinstance(value, int) and isinstance(more, int):
            values[name] = value + more
        elif (both := _added(value, more)) is not None:
            values[name] = both
        else:
            return None
    parts = tuple(map(_added, one.parts, other.parts))
    return None if None in parts else replace(one, values=values, parts=parts)


def _told(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if event.sieve and event.sieve.settled in ("draw", "overruled"):
            yield Event("note", settlement(event.sieve))
        elif event.kind in LINES:
            yield event


def instructions(block: Block, *, numbered: bool = True) -> list[str]:
    """Tell a turn as a friend would, in the language in force. What the table must do is numbered, if there is one."""
    lines: list[_Line] = []
    for event in _told(block.events):
        if not (lines and lines[-1].take(event)):
            lines.append(_Line(event))
    said, number = [], 0
    for line in lines:
        is_step = numbered and line.event.kind == "do"
        number += is_step
        said.append(f"{number}. {line}" if is_step else str(line))
    if skipped := [event.text for event in block.events if event.kind == "skip"]:
        said.append(str(_("Drew and put back: {cards}.", cards=all_of(skipped))))
    return said


def transcript(events: Iterable[Event], *, why: bool = False) -> list[str]:
    """Return the record of some events as lines of plain text."""
    lines: list[str] = []
    for block in blocks(event for event in events if event.kind != "tally"):
        if block.head:
            lines.append(str(block.head.text))
        lines += [f"  {line}" for line in instructions(block)]
        if why:
            said = reasons([block.head, *block.events] if block.head else block.events)
            lines += [f"    {rule}  {text}" for rule, text in said]
    return lines
