"""This module stores reports, their evidence, and where each server triages them."""

import zlib
from itertools import product
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import asdict, astuple

from bot.store.database import Tx
from engine.core.events import Event
from engine.core.phrases import Words

Kind = Literal["bad move", "unclear rule", "too weak or strong", "bot fault"]
Status = Literal["open", "fixed", "as designed", "duplicate"]

_EVENTS = Decoder(list[Event])
_IN_JSON: dict[str, Decoder[Any]] = {"title": Decoder(Words), "rules": Decoder(list[str]), "note": Decoder(Words)}


class Report(Struct):
    """A report holds no secret of its game. Those are in its evidence."""

    id: int
    scope_id: int
    channel_id: int
    user_id: int
    at: float
    game_id: int | None
    """This is None once the game has been deleted."""
    game: str
    pack: str
    revision: int
    release: str
    kind: Kind
    title: Words
    """This is the heading of the turn."""
    text: str
    rules: list[str]
    status: Status = "open"
    note: Words = ""
    """This was said in resolving it."""
    edition: str = ""
    """It is about this version of its pack's own rules."""
    audience_id: int = 0
    """Those who can see this channel may read it."""


class Photo(Struct, frozen=True):
    ending: str
    """This is the ending of its file's name."""
    content: bytes
    as_uploaded: bool = False


class Filter(Struct):
    """A field that is None lets every report through."""

    scope_id: int | None = None
    game: str | None = None
    rule: str | None = None
    status: Status | None = None
    user_id: int | None = None
    pack: str | None = None
    id: int | None = None
    reader_id: int | None = None
    """Only this person's own reports pass, and those from the channels in `seen`."""
    seen: list[int] = []


_SAME = ("id", "scope_id", "game", "status", "user_id", "pack")
_SEEN = "(SELECT value FROM json_each(:seen))"


def _where(wanted: Filter) -> tuple[str, dict[str, Any]]:
    """Return a filter as SQL and its parameters."""
    tests = {name: f"reports.{name} = :{name}" for name in _SAME} | {
        "rule": ":rule IN (SELECT value FROM json_each(rules))",
        "reader_id": f"(user_id = :reader_id OR channel_id IN {_SEEN} OR audience_id IN {_SEEN})",
    }
    values = asdict(wanted) | {"seen": _json(wanted.seen)}
    return " AND ".join(test for name, test in tests.items() if values[name] is not None) or "1", values


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


async def add(tx: Tx, report: Report, events: list[Event], position: bytes, photo: Photo | None) -> None:
    """Store a new report, and give it its id."""
    columns = asdict(report) | {"id": None} | {name: _json(getattr(report, name)) for name in _IN_JSON}
    cursor = await tx.execute(f"INSERT INTO reports VALUES ({', '.join(f':{name}' for name in columns)})", columns)
    report.id = cursor.lastrowid or 0
    packed = zlib.compress(msgspec.json.encode(events)), zlib.compress(position)
    shown = astuple(photo) if photo else (None, None, False)
    await tx.execute("INSERT INTO report_evidence VALUES (?, ?, ?, ?, ?, ?)", (report.id, *packed, *shown))


async def matching(tx: Tx, wanted: Filter, limit: int = -1, offset: int = 0) -> list[Report]:
    """Return the reports that pass a filter, with the latest first."""
    where, values = _where(wanted)
    select = f"SELECT * FROM reports WHERE {where} ORDER BY id DESC LIMIT :limit OFFSET :offset"
    found = [Report(*row) for row in await tx.execute_fetchall(select, values | {"limit": limit, "offset": offset})]
    for report, (name, decoder) in product(found, _IN_JSON.items()):
        setattr(report, name, decoder.decode(getattr(report, name)))
    return found


async def by_id(tx: Tx, report_id: int) -> Report | None:
    return next(iter(await matching(tx, Filter(id=report_id))), None)


async def _count_by(tx: Tx, wanted: Filter, key: str, order: str, source: str = "reports") -> dict[str, int]:
    where, values = _where(wanted)
    select = f"SELECT {key}, count(*) FROM {source} WHERE {where} GROUP BY 1 ORDER BY {order}"
    return {row[0]: row[1] for row in await tx.execute_fetchall(select, values)}


async def count(tx: Tx, wanted: Filter) -> int:
    return sum((await _count_by(tx, wanted, "game", "1")).values())


async def count_by_rule(tx: Tx, wanted: Filter) -> dict[str, int]:
    """A report counts once for each of its rules. The most reported rule is first."""
    return await _count_by(tx, wanted, "rule.value", "2 DESC, 1", "reports, json_each(rules) AS rule")


async def count_by_edition(tx: Tx, wanted: Filter) -> dict[str, int]:
    """The edition that was reported last is first."""
    return await _count_by(tx, wanted, "edition", "max(id) DESC")


async def packs(tx: Tx, wanted: Filter) -> list[str]:
    return list(await _count_by(tx, wanted, "pack", "1"))


async def rename_pack(tx: Tx, wanted: Filter, name: str) -> None:
    where, values = _where(wanted)
    await tx.execute(f"UPDATE reports SET pack = :name WHERE {where}", values | {"name": name})


async def times_filed(tx: Tx, user_id: int, since: float) -> list[float]:
    """Return when someone filed each of their recent reports, in any server. The latest is first."""
    rows = await tx.execute_fetchall(
        "SELECT at FROM reports WHERE user_id = ? AND at > ? ORDER BY at DESC", (user_id, since)
    )
    return [at for (at,) in rows]


async def set_status(tx: Tx, report: Report) -> None:
    await tx.execute(
        "UPDATE reports SET status = ?, note = ? WHERE id = ?", (report.status, _json(report.note), report.id)
    )


async def events(tx: Tx, report_id: int) -> list[Event]:
    ((packed,),) = await tx.execute_fetchall("SELECT events FROM report_evidence WHERE report_id = ?", (report_id,))
    return _EVENTS.decode(zlib.decompress(packed))


async def position(tx: Tx, report_id: int) -> bytes:
    ((packed,),) = await tx.execute_fetchall("SELECT position FROM report_evidence WHERE report_id = ?", (report_id,))
    return zlib.decompress(packed)


async def photo(tx: Tx, report_id: int) -> Photo | None:
    rows = await tx.execute_fetchall(
        "SELECT photo_type, photo, as_uploaded FROM report_evidence WHERE report_id = ? AND photo NOT NULL",
        (report_id,),
    )
    return next((Photo(*row) for row in rows), None)


async def open_photo_bytes(tx: Tx, scope_id: int) -> int:
    ((size,),) = await tx.execute_fetchall(
        """SELECT total(length(photo)) FROM reports JOIN report_evidence ON report_id = id
           WHERE scope_id = ? AND status = 'open'""",
        (scope_id,),
    )
    return int(size)


async def triage_channel(tx: Tx, scope_id: int) -> int | None:
    rows = await tx.execute_fetchall("SELECT channel_id FROM triage_channels WHERE scope_id = ?", (scope_id,))
    return next((channel_id for (channel_id,) in rows), None)


async def set_triage_channel(tx: Tx, scope_id: int, channel_id: int | None) -> None:
    await tx.execute("DELETE FROM triage_channels WHERE scope_id = ?", (scope_id,))
    if channel_id is not None:
        await tx.execute("INSERT INTO triage_channels VALUES (?, ?)", (scope_id, channel_id))
