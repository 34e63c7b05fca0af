"""Reports, their evidence, and where each server triages them."""

import json
import zlib
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict
from pydantic import TypeAdapter

from bot.store.database import Tx
from engine.core.events import Event

Kind = Literal["bad move", "unclear rule", "too weak or strong", "bot fault"]
Status = Literal["open", "fixed", "as designed", "duplicate"]

_EVENTS = TypeAdapter(list[Event])


class Report(Struct):
    """Everything here is public."""

    id: int
    scope_id: int
    channel_id: int
    user_id: int
    at: float
    game_id: int | None
    """None once the game has been deleted."""
    game: str
    pack: str
    revision: int
    release: str
    kind: Kind
    title: str
    """The heading of the turn."""
    text: str
    rules: list[str]
    status: Status = "open"
    note: str = ""
    """What was said in resolving it."""
    edition: str = ""
    """Which version of its pack's own rules it is about."""


class Photo(NamedTuple):
    type: str
    """A file name's ending."""
    content: bytes


class Filter(NamedTuple):
    """None lets everything through."""

    scope_id: int | None = None
    game: str | None = None
    rule: str | None = None
    status: Status | None = None
    user_id: int | None = None
    pack: str | None = None


_FILTERED = """(?1 IS NULL OR scope_id = ?1) AND (?2 IS NULL OR game = ?2)
               AND (?3 IS NULL OR ?3 IN (SELECT value FROM json_each(rules)))
               AND (?4 IS NULL OR status = ?4) AND (?5 IS NULL OR user_id = ?5)
               AND (?6 IS NULL OR pack = ?6)"""


async def add(tx: Tx, report: Report, events: list[Event], position: bytes, photo: Photo | None) -> None:
    """Store a new report, and give it its id."""
    columns = asdict(report) | {"id": None, "rules": json.dumps(report.rules)}
    cursor = await tx.execute(f"INSERT INTO reports VALUES ({', '.join(f':{name}' for name in columns)})", columns)
    report.id = cursor.lastrowid or 0
    packed = zlib.compress(_EVENTS.dump_json(events, exclude_defaults=True)), zlib.compress(position)
    await tx.execute("INSERT INTO report_evidence VALUES (?, ?, ?, ?, ?)", (report.id, *packed, *(photo or [None] * 2)))


async def _select(tx: Tx, where: str, *parameters: object) -> list[Report]:
    found = [Report(*row) for row in await tx.execute_fetchall(f"SELECT * FROM reports WHERE {where}", parameters)]
    for report in found:
        report.rules = json.loads(str(report.rules))
    return found


async def by_id(tx: Tx, report_id: int) -> Report | None:
    return next(iter(await _select(tx, "id = ?", report_id)), None)


async def matching(tx: Tx, wanted: Filter, limit: int = -1, offset: int = 0) -> list[Report]:
    """The latest first."""
    return await _select(tx, f"{_FILTERED} ORDER BY id DESC LIMIT ?7 OFFSET ?8", *wanted, limit, offset)


async def count(tx: Tx, wanted: Filter) -> int:
    ((found,),) = await tx.execute_fetchall(f"SELECT count(*) FROM reports WHERE {_FILTERED}", wanted)
    return int(found)


async def count_by_rule(tx: Tx, wanted: Filter) -> dict[str, int]:
    """The most reported first. A report counts once for each of its rules."""
    rows = await tx.execute_fetchall(
        f"""SELECT rule.value, count(*) FROM reports, json_each(rules) AS rule WHERE {_FILTERED}
            GROUP BY 1 ORDER BY 2 DESC, 1""",
        wanted,
    )
    return {row[0]: row[1] for row in rows}


async def count_by_edition(tx: Tx, wanted: Filter) -> dict[str, int]:
    """The latest first."""
    rows = await tx.execute_fetchall(
        f"SELECT edition, count(*) FROM reports WHERE {_FILTERED} GROUP BY 1 ORDER BY max(id) DESC", wanted
    )
    return {row[0]: row[1] for row in rows}


async def rename_pack(tx: Tx, wanted: Filter, name: str) -> None:
    await tx.execute(f"UPDATE reports SET pack = ?7 WHERE {_FILTERED}", (*wanted, name))


async def times_filed(tx: Tx, user_id: int, since: float) -> list[float]:
    """When someone filed each of their recent reports, in any server, the latest first."""
    rows = await tx.execute_fetchall(
        "SELECT at FROM reports WHERE user_id = ? AND at > ? ORDER BY at DESC", (user_id, since)
    )
    return [at for (at,) in rows]


async def set_status(tx: Tx, report: Report) -> None:
    await tx.execute("UPDATE reports SET status = ?, note = ? WHERE id = ?", (report.status, report.note, report.id))


async def events(tx: Tx, report_id: int) -> list[Event]:
    ((packed,),) = await tx.execute_fetchall("SELECT events FROM report_evidence WHERE report_id = ?", (report_id,))
    return _EVENTS.validate_json(zlib.decompress(packed))


async def position(tx: Tx, report_id: int) -> bytes:
    ((packed,),) = await tx.execute_fetchall("SELECT position FROM report_evidence WHERE report_id = ?", (report_id,))
    return zlib.decompress(packed)


async def photo(tx: Tx, report_id: int) -> Photo | None:
    rows = await tx.execute_fetchall(
        "SELECT photo_type, photo FROM report_evidence WHERE report_id = ? AND photo_type IS NOT NULL", (report_id,)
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
