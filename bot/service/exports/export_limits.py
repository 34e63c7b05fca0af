"""This module limits what an export may hold. Writing and reading keep the same count, so a file that is written can be
read.
"""

from collections import Counter

from msgspec import Struct

from bot.service.play.match import CATCH_UP
from bot.store.log import Entry, LoggedStep
from engine.core.errors import Malformed
from engine.core.phrases import _

KB, MB = 1000, 1_000_000
MAX_BYTES = 8 * MB
SECONDS = 120
"""Reading or writing an export may take so much processor time."""
MAX_UNPACKED = 400 * MB
"""A game packs to about a 45th, so MAX_BYTES is reached first."""
MAX_LINE = 2 * MB
MAX_DIFFERENT_VALUES = 5000
"""This allows for a full pack, and a new value in every copy of it."""
MAX_WAITING = 40
"""One entry may hold this many unfinished commands."""
MAX_TAKEN_BACK = 1000
"""One overruling, or the undo of a whole turn, may take back this many entries."""
MAX_EVENTS = 20_000
MAX_TURNS = 10 * MB
"""These bound the events, and the bytes of steps, in CATCH_UP revisions, which is the most that one request reads."""


class LineLimits(Struct, frozen=True):
    lines: int
    each: int
    in_all: int


ALLOWED = {
    "pack": LineLimits(2_000, MAX_LINE, 48 * MB),
    "state": LineLimits(50_000, 200 * KB, MAX_UNPACKED),
    "step": LineLimits(50_000, MB, 120 * MB),
    "entry": LineLimits(30_000, 100 * KB, 32 * MB),
    "blank": LineLimits(25_000, MAX_LINE, MB),
}


class OverLimit(Malformed):
    def __init__(self, limit: str) -> None:
        super().__init__(_("The export unpacks to more than I can read. The limit is: {limit}.", limit=limit))


def _size(count: int) -> str:
    return f"{count // MB} MB" if count >= MB else f"{count // KB} kB"


class Meter:
    """A meter counts an export's lines as they pass, and raises OverLimit at the first that is too much."""

    def __init__(self) -> None:
        self._lines, self._bytes = Counter[str](), Counter[str]()
        self._events, self._turns = Counter[int](), Counter[int]()
        self._answers = Counter[int]()
        """This counts the answers in a row that end at each revision."""

    def line(self, kind: str, size: int) -> None:
        allowed = ALLOWED[kind]
        self._lines[kind] += 1
        self._bytes[kind] += size
        if size > allowed.each:
            raise OverLimit(f"{_size(allowed.each)} for one {kind} line")
        if self._lines[kind] > allowed.lines or self._bytes[kind] > allowed.in_all:
            raise OverLimit(f"{allowed.lines:,} {kind} lines, of {_size(allowed.in_all)} in all")
        if self._bytes.total() > MAX_UNPACKED:
            raise OverLimit(_size(MAX_UNPACKED))

    def step(self, step: LoggedStep, size: int) -> None:
        self._events[step.revision] += len(step.detail.events)
        self._turns[step.revision] += size
        stretch = range(step.revision - CATCH_UP, step.revision + 1)
        for counts, most in ((self._events, MAX_EVENTS), (self._turns, MAX_TURNS)):
            if sum(counts.get(revision, 0) for revision in stretch) > most:
                raise OverLimit(f"{MAX_EVENTS:,} events, or {_size(MAX_TURNS)} of steps, in {CATCH_UP} revisions")

    def entry(self, entry: Entry) -> None:
        if len(entry.detail.pending) > MAX_WAITING:
            raise OverLimit(f"{MAX_WAITING} unfinished actions at once")
        if entry.kind == "answer":
            self._answers[entry.revision] = self._answers[entry.detail.below] + 1
        if max(self._answers[entry.revision], len(entry.detail.replaces)) > MAX_TAKEN_BACK:
            raise OverLimit(f"{MAX_TAKEN_BACK:,} answers in a row, or entries taken back at once")
