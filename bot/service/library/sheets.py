"""A server's sheets lie over the sheets of the operator's library and those that ship with the bot."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from bot.service.actor import Actor
from bot.service.heavy import in_a_worker, off_the_loop
from bot.service.kept import keeping
from bot.store import reports, sheets
from bot.store.database import Database, Tx
from bot.store.reports import Filter
from engine.core.errors import Malformed, Refused
from engine.core.packs import PRACTICE, Pack
from engine.core.words import spelt
from engine.sheets.bundle import Bundle
from engine.sheets.check import Check, check_upload, must_have_own_name
from engine.sheets.game import GAME, bundles_in
from engine.sheets.reading import SOURCE, sheet_from
from engine.sheets.sheet import Sheet
from engine.sheets.summary import Summary

CHECK_SECONDS = 20
Origin = Literal["server", "library", "shipped", "examples"]


class Shelved(Struct, frozen=True):
    summary: Summary
    origin: Origin
    user_id: int | None = None
    source: str = ""
    """A server's own sheet has none here, and is read when it is wanted."""


class Added(Struct, frozen=True):
    sheet: Sheet
    replaced: Summary | None
    check: Check


class Shown(Struct, frozen=True):
    shelved: Shelved
    sheet: Sheet
    by_edition: dict[str, int]
    by_rule: dict[str, int]
    """These count its reports here."""


LIBRARY: dict[str, Shelved] = {}
_FILES: dict[str, bytes] = {}
"""The files of the sheets that every server has are kept here by digest."""


def _by_digest(sheet: Sheet, files: dict[str, bytes]) -> dict[str, bytes]:
    return {sheet.attached.files[name]: content for name, content in files.items()}


def _for_everyone(bundle: Bundle, origin: Origin) -> Shelved:
    _FILES.update(_by_digest(bundle.sheet, bundle.files))
    return Shelved(Summary.of(bundle.sheet), origin, source=bundle.sheet.source)


@cache
def shipped() -> dict[str, Shelved]:
    origins: tuple[Origin, ...] = ("shipped", "examples")
    return {one.sheet.name: _for_everyone(one, origin) for origin in origins for one in bundles_in(origin)}


def offer(bundle: Bundle) -> None:
    """Put a sheet of the operator's library on every server's shelf."""
    must_have_own_name(bundle.sheet)
    if spelt(bundle.sheet.name, LIBRARY):
        raise Malformed(f"The library already has one called {bundle.sheet.name}.")
    LIBRARY[bundle.sheet.name] = _for_everyone(bundle, "library")


async def shelf(tx: Tx, scope_id: int) -> dict[str, Shelved]:
    """Return the sheets by name. A server's takes the place of the library's, and that of a shipped one."""
    found = {
        one.name: Shelved(msgspec.json.decode(one.summary, type=Summary), "server", one.user_id)
        for one in await sheets.listed(tx, scope_id)
    }
    for others in (LIBRARY, shipped()):
        found |= {name: one for name, one in others.items() if not spelt(name, found)}
    return found


async def _find(tx: Tx, scope_id: int, typed: str) -> tuple[Shelved, str]:
    """Return a sheet with its source."""
    known = await shelf(tx, scope_id)
    found = known[name := keeping.find(keeping.SHEET, typed, known)]
    return found, found.source or await sheets.source(tx, scope_id, name)


async def pack_named(tx: Tx, scope_id: int, typed: str) -> Pack:
    """Return a new game's own copy of a sheet. Call `get_ready` before the transaction."""
    if typed == PRACTICE:
        return GAME.packs[PRACTICE]
    found, source = await _find(tx, scope_id, typed)
    await off_the_loop(sheet_from, source)
    return Pack(GAME.id, found.summary.name).with_values({SOURCE.pattern: source})


async def get_ready(db: Database, scope_id: int, typed: str) -> None:
    """Parse the sheet of this name, if there is one."""
    with suppress(Refused):
        async with db.reading() as tx:
            _found, source = await _find(tx, scope_id, typed)
        await off_the_loop(sheet_from, source)


async def listing(db: Database, actor: Actor) -> list[Shelved]:
    async with db.reading() as tx:
        return list((await shelf(tx, actor.scope_id)).values())


async def show(db: Database, actor: Actor, typed: str) -> Shown:
    async with db.reading() as tx:
        found, source = await _find(tx, actor.scope_id, typed)
        wanted = Filter(actor.scope_id, GAME.id, pack=found.summary.name)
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
        own = {name: one for name, one in (await shelf(tx, scope_id)).items() if one.origin == "server"}
        if old := own.get(spelt(sheet.name, own) or ""):
            keeping.must_own(actor, old.summary.name, [old.user_id])
            await sheets.remove(tx, scope_id, old.summary.name)
            await reports.rename_pack(tx, Filter(scope_id, GAME.id, pack=old.summary.name), sheet.name)
        else:
            keeping.must_have_room(keeping.SHEET, len(own))
        owner = old.user_id if old and old.user_id else actor.user_id
        listed = sheets.Listed(sheet.name, msgspec.json.encode(Summary.of(sheet)).decode(), owner)
        await sheets.add(tx, scope_id, listed, source)
        await sheets.add_files(tx, scope_id, sheet.name, _by_digest(sheet, own_files))
    return Added(sheet, old.summary if old else None, check)


async def remove(db: Database, actor: Actor, typed: str) -> Bundle:
    """Return the sheet with its files, so that a slip loses nothing."""
    bundle = await export(db, actor, typed)
    async with db.writing() as tx:
        found, _source = await _find(tx, actor.scope_id, name := bundle.sheet.name)
        if found.origin != "server" or found.summary.name != name:
            raise keeping.comes_with_the_bot(name)
        keeping.must_own(actor, name, [found.user_id])
        await sheets.remove(tx, actor.scope_id, name)
    return bundle
