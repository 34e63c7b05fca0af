"""An event is one thing that happened in a step, kept as data. `telling` and `decisions` put events into words."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.phrases import Words
from engine.core.sieve import Sieve

Kind = Literal["automa", "heading", "do", "note", "skip", "why", "refused", "tally"]
"""`automa` heads an automa's turn and `heading` anything else; `do` is for the table to carry out; `skip` is a card
passed over; `why` shows only in explanations; `refused` goes privately to whoever acted; `tally` is only counted."""
HEADS = ("automa", "heading")
LINES = ("do", "note")
TOLD = (*HEADS, *LINES)
"""These kinds are shown in a turn's message."""
TABLE = "table"
"""This is the turn of whatever no seat does, such as the end of a round."""


class Revealed(Checked, Struct, frozen=True):
    """This is a card that was turned up, for a front end to draw.

    The events must tell all that a player needs of it.
    """

    title: Words
    text: Words = ""
    numbers: tuple[int, ...] = ()
    """The game's own drawing may need these."""
    picture: str = ""
    """This is the digest of a picture that came with the game's pack. `text` then describes the picture."""


class Event(Checked, Struct, omit_defaults=True):
    kind: Kind
    text: Words
    """A phrase holds the event's values. Plain text comes from a plug-in, a sheet or an earlier release."""
    seat: str = ""
    rule: str = ""
    turn: str = ""
    """It happened in this seat's turn, or in the table's. Another seat may react there, and is then its `seat`."""
    because: Words = ""
    """Why? gives this reason after the event itself."""
    ruling: bool = False
    secret: bool = False
    """Only its seat may see it."""
    reveals: bool = False
    """It shows something that was hidden, which an undo cannot make unseen."""
    sieve: Sieve | None = None
    tag: str = ""
    """Statistics count it as `group:name`: `played:mine`, `skipped:trade`, `light:planets`, `battle:`."""
    amount: int = 1
    follows: bool = False
    """It goes on from what came before. A heading resumes a turn; a line came with no stop after the one before."""
    adds: bool = False
    """If the line before it differs only in its counts, the two are told as one, with the counts added."""
    card: Revealed | None = None
    minor: bool = False
    """It is a detail of a decision, which only the full explanation gives."""


class Block(Struct):
    """A block is a heading and the events under it: one turn, as it is shown."""

    head: Event | None
    events: list[Event] = []

    @property
    def turn(self) -> str:
        return (self.head or self.events[0]).turn

    @property
    def card(self) -> Revealed | None:
        """Return the last card given, since a later line may know more of it than the heading did."""
        return next((event.card for event in (*reversed(self.events), self.head) if event and event.card), None)


def visible(events: Iterable[Event], seat: str | None = None) -> list[Event]:
    """Return the events that everyone may see, with one seat's secrets if it is named."""
    return [
        replace(event, sieve=cut) if event.sieve and (cut := event.sieve.public()) is not event.sieve else event
        for event in events
        if event.kind not in ("refused", "tally") and (not event.secret or event.seat == seat)
    ]


def blocks(events: Iterable[Event]) -> list[Block]:
    """Put each event under the heading of its own turn, and keep the order in which things happened."""
    found: list[Block] = []
    resumed: Event | None = None
    for event in events:
        if event.kind in HEADS:
            resumed = event if event.follows else None
            found += [] if event.follows else [Block(event)]
            continue
        if resumed and resumed.turn == event.turn:
            _resume(found, resumed)
        elif not found or found[-1].turn != event.turn:
            found.append(Block(None))
        resumed = None
        found[-1].events.append(event)
    return found


def _resume(found: list[Block], head: Event) -> None:
    """Make a turn the last block again. If nothing was told in it yet, it moves here and leaves no empty heading."""
    place = next((place for place in reversed(range(len(found))) if found[place].turn == head.turn), None)
    earlier = None if place is None else found[place]
    if place is None or earlier is None or earlier.head is None or earlier.head.text != head.text:
        found.append(Block(head))
    elif earlier is found[-1] or not any(event.kind in LINES for event in earlier.events):
        found.append(found.pop(place))
    else:
        found.append(Block(head))
