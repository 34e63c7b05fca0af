"""The log: an entry for every revision, and the steps that each finished. Undo deletes nothing here."""

import zlib
from typing import Any, Literal

import msgspec
from msgspec import Struct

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
    """A command that stopped at a question."""

    command: Command
    started: int
    """The revision that began it."""
    answers: Answers = {}
    automatic: bool = False
    """The game's own follow-up, which nobody can cancel."""
    report: bool = False
    """It says what is on the table, so it is judged on all that has been shown of unfinished commands."""


class ValueChange(Checked, Struct, frozen=True):
    """A change to the server's pack, kept so that undo can withdraw it. None is a missing value."""

    key: str
    old: Any = None
    new: Any = None


class Detail(Checked, Struct):
    text: Words
    """What was done, as a public sentence that leaves `{player}` open."""
    standing: Standing
    top: int
    """The entry that an undo takes back: this one, unless it is itself an undo or a redo."""
    below: int
    """The entry to which undoing this one returns; 0 if there is none."""
    opens: int
    """The first entry of the message that shows this one."""
    seat: str = ""
    pending: list[Pending] = []
    redo: list[int] = []
    raised: dict[str, int] = {}
    """For each open prompt or question, the revision since which it has stood unchanged."""
    values: list[ValueChange] = []
    revealed: bool = False
    replaces: list[int] = []
    """The entries that an overruling took back."""
    rounds: list[Standing] = []
    """How the game stood as each round that this entry closed came to its end."""
    ordered: list[str] = []
    """The seats whose secret orders or queued cards it showed."""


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
    """A command that ran to its end, as the log keeps it."""

    revision: int
    number: int
    before_id: int
    """The snapshot that the command was run on."""
    detail: StepDetail
    undone: bool = False


_DETAIL = msgspec.json.Decoder(Detail)
_STEP = msgspec.json.Decoder(StepDetail)


async def add(tx: Tx, game_id: int, new: list[Entry], finished: list[LoggedStep]) -> None:
    await tx.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (game_id, one.revision, one.kind, one.user_id, one.at, one.undone, one.snapshot_id, _pack(one))
            for one in new
        ),
    )
    if finished:
        await tx.executemany(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
            ((game_id, one.revision, one.number, one.before_id, _pack(one)) for one in finished),
        )


def _pack(holder: Entry | LoggedStep) -> bytes:
    return packing.pack(msgspec.json.encode(holder.detail))


async def entries(tx: Tx, game_id: int, first: int, last: int) -> list[Entry]:
    rows = await tx.execute_fetchall(
        """SELECT revision, kind, user_id, at, undone, snapshot_id, detail FROM entries
           WHERE game_id = ? AND revision BETWEEN ? AND ? ORDER BY revision""",
        (game_id, first, last),
    )
    return [
        Entry(revision, kind, user_id, at, bool(undone), snapshot_id, _DETAIL.decode(zlib.decompress(detail)))
        for revision, kind, user_id, at, undone, snapshot_id, detail in rows
    ]


async def entry(tx: Tx, game_id: int, revision: int) -> Entry:
    (found,) = await entries(tx, game_id, revision, revision)
    return found


async def steps(tx: Tx, game_id: int, first: int, last: int) -> list[LoggedStep]:
    rows = await tx.execute_fetchall(
        """SELECT revision, number, before_id, steps.detail, undone FROM steps JOIN entries USING (game_id, revision)
           WHERE game_id = ? AND revision BETWEEN ? AND ? ORDER BY revision, number""",
        (game_id, first, last),
    )
    return [
        LoggedStep(revision, number, before_id, _STEP.decode(zlib.decompress(detail)), bool(undone))
        for revision, number, before_id, detail, undone in rows
    ]


async def mark_undone(tx: Tx, game_id: int, revision: int, undone: bool) -> None:
    await tx.execute("UPDATE entries SET undone = ? WHERE game_id = ? AND revision = ?", (undone, game_id, revision))
