"""This module reads reports. `seen` is always the channels that the reader can see, beside the channel that they are
in.
"""

import math
import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.exports.exports import release_secrets
from bot.service.heavy import in_a_worker
from bot.service.library import sheets
from bot.service.reports.photos import fit_to_show
from bot.store import games, removals, reports
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.reports import Filter, Photo, Report
from engine.core.errors import Illegal
from engine.core.events import Event, visible
from engine.core.phrases import _
from engine.core.words import match
from engine.games import GAMES

PAGE = 10


class Case(Struct, frozen=True):
    """This is a report as its readers may see it now."""

    report: Report
    events: list[Event]
    """While its game can still be played, these are only the public ones."""
    photo: Photo | None


class ReportList(Struct, frozen=True):
    reports: list[Report]
    total: int
    by_rule: dict[str, int]
    page: int
    pages: int


class NoSuchReport(Illegal):
    def __init__(self, number: int) -> None:
        super().__init__(
            _("There is no report {number} here that you can read.", number=number),
            advice=_("Send /report list to see the reports."),
        )


def read_rule(typed: str, game: str | None, more: Iterable[str] = ()) -> str:
    """Return a rule's id, which was typed as `mov 3` or `MOV-3`."""
    ids = [rule.id for one in GAMES.values() if game in (None, one.id) for rule in one.rules]
    ids = list(dict.fromkeys([*ids, *more]))
    return typed if typed in ids else match(re.sub(r"(?<=[^\W\d])(?=\d)", " ", typed), ids, _("rule"))


def _readable(wanted: Filter, actor: Actor, seen: Sequence[int]) -> Filter:
    """Narrow a filter to what the actor may read: their own reports, and those from channels that they can see."""
    reader = None if actor.manages_server else actor.user_id
    return replace(wanted, scope_id=actor.scope_id, reader_id=reader, seen=[actor.channel_id, *seen])


async def _find(tx: Tx, actor: Actor, number: int, seen: Sequence[int]) -> Report:
    for report in await reports.matching(tx, _readable(Filter(id=number), actor, seen)):
        return report
    raise NoSuchReport(number)


async def _playable_game(tx: Tx, report: Report) -> GameRow | None:
    """Return the report's game while it has secrets. A stopped game still has, since an undo brings it back."""
    row = await games.by_id(tx, report.game_id) if report.game_id else None
    return row if row and row.status != "finished" else None


async def _can_go_on(tx: Tx, row: GameRow) -> bool:
    """A game cannot go on if its channel is gone, or another game has begun there since it was stopped."""
    latest = await games.in_channel(tx, row.channel_id)
    gone = await removals.is_listed(tx, removals.Place(row.channel_id, "channel"))
    return not gone and latest is not None and latest.id == row.id


async def case_of(tx: Tx, report: Report) -> Case:
    events, sealed = await reports.events(tx, report.id), await _playable_game(tx, report) is not None
    return Case(report, visible(events) if sealed else events, await reports.photo(tx, report.id))


async def case(db: Database, actor: Actor, number: int, seen: Sequence[int] = ()) -> Case:
    async with db.reading() as tx:
        found = await case_of(tx, await _find(tx, actor, number, seen))
    if found.photo and found.photo.as_uploaded:
        return replace(found, photo=await in_a_worker(fit_to_show, found.photo))
    return found


async def listing(
    db: Database, actor: Actor, wanted: Filter, page: int = 1, size: int = PAGE, seen: Sequence[int] = ()
) -> ReportList:
    wanted = _readable(wanted, actor, seen)
    async with db.reading() as tx:
        total = await reports.count(tx, wanted)
        pages = max(1, math.ceil(total / size))
        page = min(page, pages)
        found = await reports.matching(tx, wanted, size, (page - 1) * size)
        return ReportList(found, total, await reports.count_by_rule(tx, wanted), page, pages)


async def sheet_names(db: Database, actor: Actor, seen: Sequence[int]) -> list[str]:
    """Return the sheets that have reports, even if they were removed since, and then the server's other sheets."""
    unlisted = [game.id for game in GAMES.values() if not game.start.listed]
    async with db.reading() as tx:
        reported = [await reports.packs(tx, _readable(Filter(game=game), actor, seen)) for game in unlisted]
        known = await sheets.known(tx, actor.scope_id)
    return list(dict.fromkeys(name for names in (*reported, known) for name in names))


async def export(db: Database, actor: Actor, number: int, seen: Sequence[int] = ()) -> tuple[Report, bytes, bool]:
    """Return a report, its position file, and whether the channel must be told."""
    async with db.writing() as tx:
        report = await _find(tx, actor, number, seen)
        row = await _playable_game(tx, report)
        if row and actor.manages_server and not await _can_go_on(tx, row):
            row = None
        if row and row.channel_id != actor.channel_id:
            raise Illegal(_("That report holds the secrets of an unfinished game. Ask for it in that game's channel."))
        secret = row is not None and await release_secrets(tx, row, actor)
        return report, await reports.position(tx, report.id), secret
