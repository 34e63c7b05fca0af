"""A server's sheets lie over the sheets of the operator's library and those that ship with the bot."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.heavy import in_a_worker, off_the_loop
from bot.service.kept import keeping
from bot.service.kept.keeping import SHEET
from bot.store import reports, sheets
from bot.store.database import Database, Tx
from bot.store.kept import Kept, Origin
from bot.store.reports import Filter
from engine.core.errors import Refused
from engine.core.packs import PRACTICE, Pack
from engine.sheets.checking.check import Check, check_upload, must_have_own_name
from engine.sheets.game import GAME, bundles_in
from engine.sheets.model.sheet import Sheet
from engine.sheets.reading.bundle import Bundle
from engine.sheets.reading.source import SOURCE, sheet_from
from engine.sheets.synopsis import Synopsis

CHECK_SECONDS = 20


class Added(Struct, frozen=True):
    sheet: Sheet
    replaced: Synopsis | None
    check: Check


class Shown(Struct, frozen=True):
    kept: Kept[Synopsis]
    sheet: Sheet
    by_edition: dict[str, int]
    by_rule: dict[str, int]
    """These count its reports here."""


_SOURCES: dict[tuple[Origin, str], str] = {}
_FILES: dict[str, bytes] = {}
"""The sheets that every server has are kept here: their sources by origin and name, and their files by digest."""


def _by_digest(sheet: Sheet, files: dict[str, bytes]) -> dict[str, bytes]:
    return {sheet.attached.files[name]: content for name, content in files.items()}


def _hold(bundle: Bundle, origin: Origin) -> None:
    _SOURCES[origin, bundle.sheet.name] = bundle.sheet.source
    _FILES.update(_by_digest(bundle.sheet, bundle.files))


@cache
def shipped() -> list[Kept[Synopsis]]:
    found = []
    for origin in ("shipped", "examples"):
        for bundle in bundles_in(origin):
            _hold(bundle, origin)
            found.append(sheets.kept(Synopsis.of(bundle.sheet), origin))
    return found


def offer(bundle: Bundle) -> None:
    """Offer a sheet of the operator's library in every server."""
    must_have_own_name(bundle.sheet)
    SHEET.offer(sheets.kept(Synopsis.of(bundle.sheet), "library"))
    _hold(bundle, "library")


async def known(tx: Tx, scope_id: int) -> dict[str, Kept[Synopsis]]:
    return SHEET.known(await sheets.of_scope(tx, scope_id), shipped())


async def _find(tx: Tx, scope_id: int, typed: str) -> tuple[Kept[Synopsis], str]:
    """Return a sheet with its source."""
    by_name = await known(tx, scope_id)
    found = by_name[name := SHEET.find(typed, by_name)]
    return found, _SOURCES.get((found.origin, name)) or await sheets.source(tx, scope_id, name)


async def pack_named(tx: Tx, scope_id: int, typed: str) -> Pack:
    """Return a new game's own copy of a sheet. Call `get_ready` before the transaction."""
    if typed == PRACTICE:
        return GAME.packs[PRACTICE]
    found, source = await _find(tx, scope_id, typed)
    await off_the_loop(sheet_from, source)
    return Pack(GAME.id, found.name).with_values({SOURCE.pattern: source})


async def get_ready(db: Database, scope_id: int, typed: str) -> None:
    """Parse the sheet of this name, if there is one."""
    with suppress(Refused):
        async with db.reading() as tx:
            _found, source = await _find(tx, scope_id, typed)
        await off_the_loop(sheet_from, source)


async def listing(db: Database, actor: Actor) -> dict[str, Kept[Synopsis]]:
    async with db.reading() as tx:
        return await known(tx, actor.scope_id)


async def show(db: Database, actor: Actor, typed: str) -> Shown:
    async with db.reading() as tx:
        found, source = await _find(tx, actor.scope_id, typed)
        wanted = Filter(actor.scope_id, GAME.id, pack=found.name)
        counts = await reports.count_by_edition(tx, wanted), await reports.count_by_rule(tx, wanted)
    return Shown(found, await off_the_loop(sheet_from, source), *counts)


async def files(db: Database, scope_id: int, digests: Iterable[str]) -> dict[str, bytes]:
    """Return by digest those of these files that a server may see."""
    wanted = set(digests)
    found = {digest: _FILES[digest] for digest in wanted & _FILES.keys()}
    if missing := wanted - found.keys():
        async with db.reading() as tx:
            found |= await sheets.files(tx, scope_id, missing)
    return found


async def export(db: Database, actor: Actor, typed: str) -> Bundle:
    sheet = (await show(db, actor, typed)).sheet
    found = await files(db, actor.scope_id, sheet.attached.files.values())
    return Bundle(sheet, {name: found[digest] for name, digest in sheet.attached.files.items() if digest in found})


async def add(db: Database, actor: Actor, content: bytes) -> Added:
    """A draft with a dead end or a failing example is kept too, since testers may never reach it."""
    source, own_files, check = await in_a_worker(check_upload, content, seconds=CHECK_SECONDS)
    sheet, scope_id = await off_the_loop(sheet_from, source), actor.scope_id
    async with keeping.storing(db, actor) as tx:
        if old := SHEET.replaced(actor, await sheets.of_scope(tx, scope_id), GAME.id, sheet.name):
            await sheets.remove(tx, scope_id, old.name)
            await reports.rename_pack(tx, Filter(scope_id, GAME.id, pack=old.name), sheet.name)
        await sheets.add(
            tx, scope_id, Synopsis.of(sheet), old.user_id if old and old.user_id else actor.user_id, source
        )
        await sheets.add_files(tx, scope_id, sheet.name, _by_digest(sheet, own_files))
    return Added(sheet, old.content if old else None, check)


async def remove(db: Database, actor: Actor, typed: str) -> Bundle:
    """Return the sheet with its files, so that a slip loses nothing."""
    bundle = await export(db, actor, typed)
    async with db.writing() as tx:
        by_name = await known(tx, actor.scope_id)
        name = SHEET.find(bundle.sheet.name, by_name.keys() & {bundle.sheet.name})  # It may have just been removed.
        keeping.must_be_removable(actor, by_name[name])
        await sheets.remove(tx, actor.scope_id, name)
    return bundle
