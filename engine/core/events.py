"""What a step says happened. All text is plain: a front end escapes it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.sieve import Sieve
from engine.core.story import Sentence, Story

Kind = Literal["automa", "heading", "do", "note", "skip", "why", "refused", "tally"]
"""`automa` heads an automa's turn and `heading` anything else; `do` is a numbered instruction; `skip` is a card
passed over; `why` shows only in explanations; `refused` goes privately to whoever acted; `tally` is only counted."""
HEADS = ("automa", "heading")
TOLD = (*HEADS, "do", "note")
"""The kinds that are a line of a turn's message."""


class Revealed(Checked, Struct, frozen=True):
    """A card that was turned up, for a front end to draw. The events must tell all that a player needs of it."""

    title: str
    text: str = ""
    numbers: tuple[int, ...] = ()
    """Whatever else the game's own drawing needs."""


class Event(Checked, Struct):
    kind: Kind
    text: str
    seat: str = ""
    rule: str = ""
    ruling: bool = False
    secret: bool = False
    """Only its seat may see it."""
    reveals: bool = False
    """It shows something that was hidden, which an undo cannot make unseen."""
    sieve: Sieve | None = None
    tag: str = ""
    """For statistics, as `group:name`: `played:mine`, `skipped:trade`, `light:planets`, `battle:`."""
    amount: int = 1
    apart: bool = False
    """The line before it may have been shown already, so the two are never told as one."""
    card: Revealed | None = None
    story: Story | None = None
    """How a game with no table tells it. The text stays the record, for explanations and reports."""
    minor: bool = False
    """A detail of a decision, which only the full explanation gives."""


class Block(Struct):
    """A heading and the events under it: one turn, as it is shown."""

    head: Event | None
    events: list[Event] = []

    @property
    def card(self) -> Revealed | None:
        """The last one given, since a later line may know more of it than the heading did."""
        return next((event.card for event in (*reversed(self.events), self.head) if event and event.card), None)


def visible(events: Iterable[Event], seat: str | None = None) -> list[Event]:
    """The events that everyone may see, with one seat's secrets if it is named."""
    return [
        replace(event, sieve=cut) if event.sieve and (cut := event.sieve.public()) is not event.sieve else event
        for event in events
        if event.kind not in ("refused", "tally") and (not event.secret or event.seat == seat)
    ]


def blocks(events: Iterable[Event]) -> list[Block]:
    found: list[Block] = []
    for event in events:
        if event.kind in HEADS:
            found.append(Block(event))
            continue
        if not found:
            found.append(Block(None))
        found[-1].events.append(event)
    return found


def reasons(events: Iterable[Event]) -> list[tuple[str, str]]:
    """(rule id, sentence) for every rule that acted or was tried."""
    said: list[tuple[str, str]] = []
    for event in events:
        if event.sieve:
            said += event.sieve.sentences()
        elif event.rule:
            text = f"Drew and put back {event.text}." if event.kind == "skip" else event.text
            said.append((event.rule, f"{text} (our ruling)" if event.ruling else text))
    return said


def without_orders(events: Iterable[Event]) -> list[Event]:
    """For explaining a game with no table: each order gives way to its story."""

    def retold(event: Event) -> Event:
        if event.story and event.story.whole:
            return replace(event, text=event.story.whole)
        if event.story and event.story.opening and event.kind == "do":
            return replace(event, text=str(Sentence([event.story])))
        return event

    return [retold(event) for event in events]


def _told(event: Event) -> tuple[Kind, str] | None:
    if event.sieve and event.sieve.settled in ("draw", "overruled"):
        return "note", event.sieve.sentences()[-1][1]
    return (event.kind, event.text) if event.kind in ("do", "note") else None


def _runs(events: Iterable[Event]) -> list[list[tuple[Kind, str]]]:
    """What is told, with each line and its immediate repeats together."""
    runs: list[list[tuple[Kind, str]]] = []
    for event in events:
        if (told := _told(event)) is None:
            continue
        if runs and runs[-1][0] == told and not event.apart:
            runs[-1].append(told)
        else:
            runs.append([told])
    return runs


def _narrated(events: Iterable[Event]) -> list[Event]:
    """The stories as notes. Each joins an earlier sentence if it can, unless that may have been shown."""
    lines: list[Event | Sentence] = []
    unshown: list[Sentence] = []
    for event in events:
        if event.apart:
            unshown = []
        if event.story is None:
            lines.append(event)
        elif event.story.opening and not any(sentence.take(event.story) for sentence in unshown):
            unshown.append(Sentence([event.story]))
            lines.append(unshown[-1])
    return [Event("note", str(one), apart=True) if isinstance(one, Sentence) else one for one in lines]


def keep_apart(events: list[Event], pauses: Iterable[int]) -> None:
    """The events before each pause may have been shown, so a repeat that follows it gets a line of its own."""
    for pause in set(pauses):
        first = next((event for event in events[pause:] if _told(event)), None)
        if first and _told(first) == next(filter(None, map(_told, reversed(events[:pause]))), None):
            first.apart = True
        if first := next((event for event in events[pause:] if event.story), None):
            first.apart |= any(event.story for event in events[:pause])


def instructions(block: Block, *, story: bool = True) -> list[str]:
    """A turn as a friend would tell it: numbered instructions or their story, notes, and the cards passed over."""
    lines: list[str] = []
    number = 0
    for run in _runs(_narrated(block.events) if story else block.events):
        (kind, text), count = run[0], len(run)
        number += kind == "do"
        times = "" if count == 1 else " (Twice.)" if count == 2 else f" ({count} times.)"
        lines.append(f"{number}. {text}{times}" if kind == "do" else text + times)
    if skipped := [event.text for event in block.events if event.kind == "skip"]:
        lines.append(f"Drew and put back: {'; '.join(skipped)}.")
    return lines


def transcript(events: Iterable[Event], *, why: bool = False) -> list[str]:
    """The record of some events, as lines of plain text."""
    lines: list[str] = []
    for block in blocks(event for event in events if event.kind != "tally"):
        if block.head:
            lines.append(block.head.text)
        lines += [f"  {line}" for line in instructions(block, story=False)]
        if why:
            said = reasons([block.head, *block.events] if block.head else block.events)
            lines += [f"    {rule}  {text}" for rule, text in said]
    return lines
