"""This module gives reports their outcomes, and handles the channel in which a server does that."""

from bot.service.actor import Actor
from bot.service.reports.filing import tidied
from bot.service.reports.reading import NoSuchReport
from bot.store import reports
from bot.store.database import Database, Tx
from bot.store.reports import Report, Status
from engine.core.errors import Illegal
from engine.core.phrases import _, sentences

MAX_NOTE = 500


async def _find(tx: Tx, actor: Actor, number: int) -> Report:
    report = await reports.by_id(tx, number)
    if report is None or report.scope_id != actor.scope_id:
        raise NoSuchReport(number)
    return report


async def resolve(
    db: Database, actor: Actor, number: int, status: Status, note: str = "", original: int | None = None
) -> Report:
    """Give a report its outcome. `original` is the report that a duplicate repeats."""
    typed = tidied(note, MAX_NOTE)
    async with db.writing() as tx:
        report = await _find(tx, actor, number)
        triages = actor.manages_channel and await reports.triage_channel(tx, actor.scope_id) == actor.channel_id
        if not actor.manages_server and not triages:
            raise Illegal(
                _("Resolving a report needs Manage Server, or Manage Channel in the channel where reports are posted.")
            )
        if original is not None and (status != "duplicate" or original == number):
            raise Illegal(_("Name another report only for a duplicate, and not the report itself."))
        see = original and _("See report {number}.", number=(await _find(tx, actor, original)).id)
        said = sentences(see, typed) if see else typed
        if status == report.status and said in ("", report.note):
            raise Illegal(_("Report {number} is already marked that way.", number=number))
        report.status, report.note = status, said
        await reports.set_status(tx, report)
        return report


async def triage_channel(db: Database, actor: Actor) -> int | None:
    """Return the channel in which new reports are posted, to someone who may change it."""
    if actor.guild_id is None or not actor.manages_server:
        raise Illegal(_("Only someone with the Manage Server permission can choose where a server's reports go."))
    async with db.reading() as tx:
        return await reports.triage_channel(tx, actor.scope_id)


async def set_triage_channel(db: Database, actor: Actor, channel_id: int | None) -> None:
    await triage_channel(db, actor)
    async with db.writing() as tx:
        await reports.set_triage_channel(tx, actor.scope_id, channel_id)
