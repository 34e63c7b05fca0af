"""This module files a report on a turn."""

import math
import re
from importlib.metadata import version

from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.play.match import find
from bot.service.reports import logged_turns
from bot.service.reports.logged_turns import Address, LoggedTurn
from bot.service.reports.reading import Case, case_of, read_rule
from bot.service.reports.report_file import freeze
from bot.store import reports
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.reports import Kind, Photo, Report
from engine.core.errors import Illegal, Malformed
from engine.core.phrases import _, n_, sentences
from engine.games import GAMES

MAX_TEXT = 1500
MAX_OPEN_PHOTOS = 500_000_000
"""A server's open reports may hold this many bytes of photos."""
RATE_LIMITS = (
    (5, 10 * 60, _("You have filed {number} reports in 10 minutes, which is the limit.")),
    (30, 24 * 3600, _("You have filed {number} reports in a day, which is the limit.")),
)
"""One person may file so many reports in so many seconds."""


class Complaint(Struct, frozen=True):
    """This is what the reporter gives."""

    address: Address
    kind: Kind
    text: str
    rule: str = ""
    photo: Photo | None = None
    audience_id: int | None = None
    """Those who can see this channel may read the report. By default it is the reporter's channel."""


class Filed(Struct, frozen=True):
    case: Case
    triage_channel: int | None
    overrulable: bool
    """The turn holds a choice that the reporter could overrule."""


def tidied(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Malformed(n_("Please keep it to {count} character.", "Please keep it to {count} characters.", limit))
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(text.splitlines())).strip()


async def _must_be_within_rate(tx: Tx, actor: Actor) -> None:
    for most, seconds, reached in RATE_LIMITS:
        times = await reports.times_filed(tx, actor.user_id, actor.now - seconds)
        if len(times) >= most:
            minutes = math.ceil((times[most - 1] + seconds - actor.now) / 60)
            wait = n_("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
            raise Illegal(sentences(reached.filled(number=most), wait))


async def _find_rules(turns: list[LoggedTurn]) -> None:
    """Have each turn work out and keep its rules. That words all its reasons, which takes too long for the loop."""
    await off_the_loop(lambda: [turn.deciding_rules for turn in turns])


async def reportable(
    db: Database, actor: Actor, game_id: int | None, first: int | None, last: int | None
) -> tuple[GameRow, list[LoggedTurn]]:
    """Return the turns of some revisions, or else the recent ones, that could be reported. The latest is first."""
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        found = await logged_turns.between(tx, row, first or last or 1, row.revision if last is None else last)
    turns = [turn for turn in found if turn.decided]
    # A fault need not lie in an automa's turn, so /report new also offers whatever happened last.
    if found and found[-1] not in turns and (game_id is None or not turns):
        turns.append(found[-1])
    if not turns:
        nothing = _("Nothing was played in #{number}.", number=last or row.revision)
        raise Illegal(nothing, advice=_("Send /game log to see the turns and their numbers."))
    await _find_rules(turns)
    return row, turns[::-1]


async def one_turn(db: Database, actor: Actor, game_id: int, address: Address) -> tuple[GameRow, LoggedTurn]:
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        turn = await logged_turns.at(tx, row, address)
    await _find_rules([turn])
    return row, turn


async def file(db: Database, actor: Actor, game_id: int, complaint: Complaint) -> Filed:
    if not (text := tidied(complaint.text, MAX_TEXT)):
        raise Malformed(_("Say what should have happened, in a few words at least."))
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
        turn = await logged_turns.at(tx, row, complaint.address)
        states = [state for _snapshot, state in await logged_turns.snapshots_of(tx, row, complaint.address.revision)]
    await _find_rules([turn])
    game, pack = GAMES[row.game], states[0].pack
    named = complaint.rule and read_rule(complaint.rule, row.game, (rule.id for rule in game.edition(pack).rules))
    cards = [card for card in turn.card_rules if all(card != rule.id for rule in game.rules)]  # Not a draw's rule.
    rules = list(dict.fromkeys([*([named] if named else turn.deciding_rules), *cards]))
    report = Report(
        *(0, actor.scope_id, actor.channel_id, actor.user_id, actor.now),
        *(row.id, row.game, row.pack, complaint.address.revision, version("automa-table")),
        *(complaint.kind, turn.title, text, rules),
        edition=str(game.edition(pack).version),
        audience_id=complaint.audience_id or actor.channel_id,
    )
    number = complaint.address.step
    before, after = (states[number], states[number + 1]) if turn.finished else (states[-1], None)
    position = await off_the_loop(freeze, report, turn, before, after)
    async with db.writing() as tx:
        await find(tx, actor, game_id)
        await _must_be_within_rate(tx, actor)
        if complaint.photo and await reports.open_photo_bytes(tx, actor.scope_id) >= MAX_OPEN_PHOTOS:
            raise Illegal(_("I have no room for more photos in this server. File this report without its photo."))
        await reports.add(tx, report, turn.events + game.differences(before), position, complaint.photo)
        await quota.must_fit(tx, actor.scope_id)
        overrulable = bool(turn.choices) and not turn.step.undone and actor.takes_part(row)
        return Filed(await case_of(tx, report), await reports.triage_channel(tx, actor.scope_id), overrulable)
