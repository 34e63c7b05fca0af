"""Filing, reading and resolving reports. A report is seen only from the server, or the DMs, where it was filed."""

import io
import math
import re
from collections.abc import Iterable
from importlib.metadata import version

from msgspec import Struct
from PIL import Image

from bot.service import quota
from bot.service.actor import Actor
from bot.service.exports.exports import release_secrets
from bot.service.heavy import off_the_loop
from bot.service.play.match import find
from bot.service.reports import moments
from bot.service.reports.moments import Address, Moment
from bot.service.reports.report_file import freeze
from bot.store import games, removals, reports
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.reports import Filter, Kind, Photo, Report, Status
from engine.core.errors import Illegal, Malformed
from engine.core.events import Event, visible
from engine.core.words import match, plural
from engine.games import GAMES

MAX_TEXT = 1500
MAX_NOTE = 500
MAX_PHOTO = 8_000_000
MAX_OPEN_PHOTOS = 500_000_000
"""Bytes, over a server's open reports."""
RATE_LIMITS = ((5, 10 * 60, "10 minutes"), (30, 24 * 3600, "a day"))
"""How many reports one person may file in how many seconds."""
PAGE = 10


class Complaint(Struct, frozen=True):
    """What the reporter gives."""

    address: Address
    kind: Kind
    text: str
    rule: str = ""
    photo: Photo | None = None


class Case(Struct, frozen=True):
    """A report as the server may see it now."""

    report: Report
    events: list[Event]
    """While its game can still be played, only the public ones."""
    photo: Photo | None


class Filed(Struct, frozen=True):
    case: Case
    triage_channel: int | None
    overrulable: bool
    """The turn holds a choice that the reporter could overrule."""


class Listing(Struct, frozen=True):
    reports: list[Report]
    total: int
    by_rule: dict[str, int]
    page: int
    pages: int


def read_photo(content: bytes) -> Photo:
    """An upload, if it is a picture. Its own name and declared type are not trusted, and its pixels are not read."""
    try:
        with Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            return Photo({"JPEG": "jpg", "MPO": "jpg"}.get(image.format or "", str(image.format).lower()), content)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Malformed("That file is not a JPEG, PNG, WebP or GIF picture that I can read.") from None


def read_rule(typed: str, game: str | None, more: Iterable[str] = ()) -> str:
    """A rule's id, typed as `mov 3` or `MOV-3`."""
    ids = [rule.id for one in GAMES.values() if game in (None, one.id) for rule in one.rules]
    ids = list(dict.fromkeys([*ids, *more]))
    return typed if typed in ids else match(re.sub(r"(?<=[^\W\d])(?=\d)", " ", typed), ids, "rule id")


def _tidy(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Malformed(f"Please keep it to {limit} characters.")
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(text.splitlines())).strip()


async def _must_be_within_rate(tx: Tx, actor: Actor) -> None:
    for most, seconds, span in RATE_LIMITS:
        times = await reports.times_filed(tx, actor.user_id, actor.now - seconds)
        if len(times) >= most:
            wait = plural(math.ceil((times[most - 1] + seconds - actor.now) / 60), "minute")
            raise Illegal(f"You have filed {most} reports in {span}, which is the limit. Try again in {wait}.")


async def reportable(
    db: Database, actor: Actor, game_id: int | None, first: int | None, last: int | None
) -> tuple[GameRow, list[Moment]]:
    """The turns of some revisions that a report could be about, the latest first; with none named, the recent ones."""
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        found = await moments.between(tx, row, first or last or 1, row.revision if last is None else last)
    turns = [moment for moment in found if moment.decided]
    # A fault need not lie in an automa's turn, so /report new also offers whatever happened last.
    if found and found[-1] not in turns and (game_id is None or not turns):
        turns.append(found[-1])
    if not turns:
        raise Illegal(f"Nothing was played in #{last}.", advice="/game log lists the turns.")
    return row, turns[::-1]


async def one_turn(db: Database, actor: Actor, game_id: int, address: Address) -> tuple[GameRow, Moment]:
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        return row, await moments.at(tx, row, address)


async def file(db: Database, actor: Actor, game_id: int, complaint: Complaint) -> Filed:
    if not (text := _tidy(complaint.text, MAX_TEXT)):
        raise Malformed("Say what should have happened, in a few words at least.")
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        moment = await moments.at(tx, row, complaint.address)
        states = [state for _, state in await moments.snapshots_of(tx, row, complaint.address.revision)]
    game, pack = GAMES[row.game], states[0].pack
    named = complaint.rule and read_rule(complaint.rule, row.game, (rule.id for rule in game.rules_of(pack)))
    cards = [card for card in moment.card_rules if all(card != rule.id for rule in game.rules)]  # Not a draw's rule.
    rules = list(dict.fromkeys([*([named] if named else moment.deciding_rules), *cards]))
    report = Report(
        *(0, actor.scope_id, actor.channel_id, actor.user_id, actor.now),
        *(row.id, row.game, row.pack, complaint.address.revision, version("automa-table")),
        *(complaint.kind, moment.title, text, rules),
    )
    report.edition = game.edition_of(pack)
    number = complaint.address.step
    before, after = (states[number], states[number + 1]) if moment.finished else (states[-1], None)
    position = await off_the_loop(freeze, report, moment, before, after)
    async with db.writing() as tx:
        await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        if complaint.photo and await reports.open_photo_bytes(tx, actor.scope_id) >= MAX_OPEN_PHOTOS:
            raise Illegal("The open reports here hold all the photos that I keep. File this one without its photo.")
        await reports.add(tx, report, moment.events + game.differences(before), position, complaint.photo)
        await quota.must_fit(tx, actor.scope_id)
        overrulable = bool(moment.choices) and not moment.step.undone and actor.takes_part(row)
        return Filed(await _case(tx, report), await reports.triage_channel(tx, actor.scope_id), overrulable)


async def _find(tx: Tx, actor: Actor, number: int) -> Report:
    report = await reports.by_id(tx, number)
    if report is None or report.scope_id != actor.scope_id:
        raise Illegal(f"There is no report {number} here.", advice="/report list shows them.")
    return report


async def _playable_game(tx: Tx, report: Report) -> GameRow | None:
    """The report's game while it has secrets. One that was only stopped still has, since an undo brings it back."""
    row = await games.by_id(tx, report.game_id) if report.game_id else None
    return row if row and row.status != "finished" else None


async def _can_go_on(tx: Tx, row: GameRow) -> bool:
    """Not if its channel is gone, or another game has begun there since it was stopped."""
    latest = await games.in_channel(tx, row.channel_id)
    gone = await removals.is_listed(tx, removals.Place(row.channel_id, "channel"))
    return not gone and latest is not None and latest.id == row.id


async def _case(tx: Tx, report: Report) -> Case:
    events, sealed = await reports.events(tx, report.id), await _playable_game(tx, report) is not None
    return Case(report, visible(events) if sealed else events, await reports.photo(tx, report.id))


async def case(db: Database, actor: Actor, number: int) -> Case:
    async with db.reading() as tx:
        return await _case(tx, await _find(tx, actor, number))


async def listing(db: Database, actor: Actor, wanted: Filter, page: int = 1, size: int = PAGE) -> Listing:
    wanted = wanted._replace(scope_id=actor.scope_id)
    async with db.reading() as tx:
        total = await reports.count(tx, wanted)
        pages = max(1, math.ceil(total / size))
        page = min(page, pages)
        found = await reports.matching(tx, wanted, size, (page - 1) * size)
        return Listing(found, total, await reports.count_by_rule(tx, wanted), page, pages)


async def resolve(
    db: Database, actor: Actor, number: int, status: Status, note: str = "", original: int | None = None
) -> Report:
    """Give a report its outcome. `original` is the report that a duplicate repeats."""
    note = _tidy(note, MAX_NOTE)
    async with db.writing() as tx:
        report = await _find(tx, actor, number)
        triages = actor.manages_channel and await reports.triage_channel(tx, actor.scope_id) == actor.channel_id
        if not actor.manages_server and not triages:
            raise Illegal("Resolving a report needs Manage Server, or Manage Channel in the triage channel.")
        if original is not None:
            if status != "duplicate" or original == number:
                raise Illegal("Name another report only for a duplicate, and not the report itself.")
            note = f"See report {(await _find(tx, actor, original)).id}. {note}".strip()
        if status == report.status and note in ("", report.note):
            raise Illegal(f"Report {number} is already marked {status}.")
        report.status, report.note = status, note
        await reports.set_status(tx, report)
        return report


async def export(db: Database, actor: Actor, number: int) -> tuple[Report, bytes, bool]:
    """A report, its position file, and whether the channel must be told."""
    async with db.writing() as tx:
        report = await _find(tx, actor, number)
        row = await _playable_game(tx, report)
        if row and actor.manages_server and not await _can_go_on(tx, row):
            row = None
        if row and row.channel_id != actor.channel_id:
            raise Illegal("That report holds the secrets of an unfinished game. Ask for it in that game's channel.")
        secret = row is not None and await release_secrets(tx, row, actor)
        return report, await reports.position(tx, report.id), secret


async def triage_channel(db: Database, actor: Actor) -> int | None:
    """For someone who may change it."""
    if actor.guild_id is None or not actor.manages_server:
        raise Illegal("A triage channel is set in a server, by someone with Manage Server.")
    async with db.reading() as tx:
        return await reports.triage_channel(tx, actor.scope_id)


async def set_triage_channel(db: Database, actor: Actor, channel_id: int | None) -> None:
    await triage_channel(db, actor)
    async with db.writing() as tx:
        await reports.set_triage_channel(tx, actor.scope_id, channel_id)
