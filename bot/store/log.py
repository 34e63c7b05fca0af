"""The log holds an entry for every revision, and the steps that each finished. Undo deletes nothing here."""

import zlib
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from bot.store import packing
from bot.store.database import Tx
from engine.core.checked import Checked
from engine.core.events import Event
from engine.core.phrases import Words
from engine.core.prompts import Standing
from engine.core.questions import Answers
from engine.core.state import Command

Kind = Literal["start", "command", "answer", "cancel", "overrule", "end", "undo", "redo", "import", "deadline", "cover"]
"""A `cover` is what was decided for players who are away, after an undo or a change of seats left it open."""


class Pending(Checked, Struct, frozen=True):
    """This is a command that stopped at a question."""

    command: Command
    started: int
    """This is the revision that began the command."""
    answers: Answers = {}
    automatic: bool = False
    """The command is the game's own follow-up, which nobody can cancel."""
    correction: bool = msgspec.field(default=False, name="report")
    """It says what is on the table, so it is judged on all that has been shown of unfinished commands."""


class ValueChange(Checked, Struct, frozen=True):
    """This is a change to the server's pack, kept so that undo can withdraw it. None is a missing value."""

    key: str
    old: Any = None
    new: Any = None


class Detail(Checked, Struct):
    text: Words
    """This says what was done, as a public sentence that leaves `{player}` open."""
    standing: Standing
    top: int
    """An undo takes back the entry named here: this entry, unless it is itself an undo or a redo."""
    below: int
    """Undoing this entry returns to the entry named here. It is 0 if there is none."""
    opens: int
    """This is the first entry of the message that shows this entry."""
    seat: str = ""
    pending: list[Pending] = []
    redo: list[int] = []
    raised: dict[str, int] = {}
    """For each open prompt or question, this holds the revision since which it has stood unchanged."""
    values: list[ValueChange] = []
    revealed: bool = False
    replaces: list[int] = []
    """These are the entries that an overruling took back."""
    rounds: list[Standing] = []
    """This says how the game stood as each round that this entry closed came to its end."""
    ordered: list[str] = []
    """These are the seats whose secret orders or queued cards the entry showed."""


class Entry(Checked, Struct):
    revision: int
    kind: Kind
    user_id: int | None
    at: float
    undone: bool
    snapshot_id: int
    detail: Detail


class StepDetail(Checked, Struct):
    command: Command
    answers: Answers
    events: list[Event]


class LoggedStep(Checked, Struct):
    """A LoggedStep is a command that ran to its end, as the log keeps it."""

    revision: int
    number: int
    before_id: int
    """This is the snapshot that the command was run on."""
    detail: StepDetail
    undone: bool = False


_DETAIL = msgspec.json.Decoder(Detail)
_STEP = msgspec.json.Decoder(StepDetail)


class PackedEntry(Struct):
    """This is an entry as it is stored. A whole game's log is moved in this form, which takes no time to unpack."""

    revision: int
    kind: Kind
    user_id: int | None
    at: float
    undone: bool
    snapshot_id: int
    detail: bytes

    @classmethod
    def of(cls, one: Entry) -> "PackedEntry":
        return cls(one.revision, one.kind, one.user_id, one.at, one.undone, one.snapshot_id, _pack(one.detail))

    def unpacked(self) -> Entry:
        detail = _DETAIL.decode(zlib.decompress(self.detail))
        return Entry(self.revision, self.kind, self.user_id, self.at, bool(self.undone), self.snapshot_id, detail)


class PackedStep(Struct):
    """This is a step as it is stored."""

    revision: int
    number: int
    before_id: int
    detail: bytes
    undone: bool

    @classmethod
    def of(cls, one: LoggedStep) -> "PackedStep":
        return cls(one.revision, one.number, one.before_id, _pack(one.detail), one.undone)

    def unpacked(self) -> LoggedStep:
        detail = _STEP.decode(zlib.decompress(self.detail))
        return LoggedStep(self.revision, self.number, self.before_id, detail, bool(self.undone))


def _pack(detail: Detail | StepDetail) -> bytes:
    return packing.pack(msgspec.json.encode(detail))


async def add(tx: Tx, game_id: int, new: list[Entry], finished: list[LoggedStep]) -> None:
    await add_packed(tx, game_id, list(map(PackedEntry.of, new)), list(map(PackedStep.of, finished)))


async def add_packed(tx: Tx, game_id: int, new: list[PackedEntry], finished: list[PackedStep]) -> None:
    await tx.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [(game_id, *astuple(one)) for one in new]
    )
    if finished:
        await tx.executemany(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
            [(game_id, one.revision, one.number, one.before_id, one.detail) for one in finished],
        )


async def packed_entries(tx: Tx, game_id: int, first: int, last: int) -> list[PackedEntry]:
    rows = await tx.execute_fetchall(
        """SELECT revision, kind, user_id, at, undone, snapshot_id, detail FROM entries
           WHERE game_id = ? AND revision BETWEEN ? AND ? ORDER BY revision""",
        (game_id, first, last),
    )
    return [PackedEntry(*row) for row in rows]


async def entries(tx: Tx, game_id: int, first: int, last: int) -> list[Entry]:
    return [one.unpacked() for one in await packed_entries(tx, game_id, first, last)]


async def entry(tx: Tx, game_id: int, revision: int) -> Entry:
    (found,) = await entries(tx, game_id, revision, revision)
    return found


async def packed_steps(tx: Tx, game_id: int, first: int, last: int) -> list[PackedStep]:
    rows = await tx.execute_fetchall(
        """SELECT revision, number, before_id, steps.detail, undone FROM steps JOIN entries USING (game_id, revision)
           WHERE game_id = ? AND revision BETWEEN ? AND ? ORDER BY revision, number""",
        (game_id, first, last),
    )
    return [PackedStep(*row) for row in rows]


async def steps(tx: Tx, game_id: int, first: int, last: int) -> list[LoggedStep]:
    return [one.unpacked() for one in await packed_steps(tx, game_id, first, last)]


async def mark_undone(tx: Tx, game_id: int, revision: int, undone: bool) -> None:
    await tx.execute("UPDATE entries SET undone = ? WHERE game_id = ? AND revision = ?", (undone, game_id, revision))
