"""A server's sheets, over those that ship with the bot."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.play.match import read_rules
from bot.store import reports, sheets
from bot.store.database import Database, Tx
from bot.store.reports import Filter
from engine.core.errors import Illegal, Malformed
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.words import fold, match, spelt
from engine.sheets.game import GAME, sheets_in
from engine.sheets.reading import SOURCE, read_sheet, sheet_of
from engine.sheets.sheet import Sheet
from engine.sheets.summary import Summary
from engine.sheets.trial import Trial, try_out

MAX_SHEETS = 20
TRIAL_GAMES, TRIAL_PRESSES = 5, 150
Origin = Literal["server", "shipped", "examples"]


class Shelved(Struct, frozen=True):
    summary: Summary
    origin: Origin
    user_id: int | None = None
    source: str = ""
    """Of one that ships. A server's is read when it is wanted."""


class Added(Struct, frozen=True):
    sheet: Sheet
    replaced: Summary | None
    trial: Trial


class Shown(Struct, frozen=True):
    shelved: Shelved
    sheet: Sheet
    by_edition: dict[str, int]
    by_rule: dict[str, int]
    """Its reports here, counted."""


@cache
def _shipped() -> dict[str, Shelved]:
    origins: tuple[Origin, ...] = ("shipped", "examples")
    return {
        name: Shelved(Summary.of(sheet), origin, source=sheet.source)
        for origin in origins
        for name, sheet in sheets_in(origin).items()
    }


async def shelf(tx: Tx, scope_id: int) -> dict[str, Shelved]:
    """By name. A server's sheet takes the place of a shipped one of the same name."""
    own = {
        one.name: Shelved(msgspec.json.decode(one.summary, type=Summary), "server", one.user_id)
        for one in await sheets.listed(tx, scope_id)
    }
    return own | {name: one for name, one in _shipped().items() if not spelt(name, own)}


async def _find(tx: Tx, scope_id: int, typed: str) -> Shelved:
    """`ferryman` finds The Ferryman."""
    known = await shelf(tx, scope_id)
    name = spelt(typed, known) or spelt(f"the {typed}", known) or match(typed, known, "sheet here")
    return known[name]


async def _pack(tx: Tx, scope_id: int, found: Shelved) -> Pack:
    name = found.summary.name
    return Pack(GAME.id, name).with_values({SOURCE.pattern: found.source or await sheets.source(tx, scope_id, name)})


async def pack_named(tx: Tx, scope_id: int, typed: str) -> Pack:
    """A new game's own copy of a sheet."""
    pack = GAME.packs[PRACTICE] if typed == PRACTICE else await _pack(tx, scope_id, await _find(tx, scope_id, typed))
    await read_rules(GAME, pack)
    return pack


async def listing(db: Database, actor: Actor) -> list[Shelved]:
    async with db.reading() as tx:
        return list((await shelf(tx, actor.scope_id)).values())


async def show(db: Database, actor: Actor, typed: str) -> Shown:
    async with db.reading() as tx:
        found = await _find(tx, actor.scope_id, typed)
        pack, wanted = await _pack(tx, actor.scope_id, found), Filter(actor.scope_id, GAME.id, pack=found.summary.name)
        counts = await reports.count_by_edition(tx, wanted), await reports.count_by_rule(tx, wanted)
    return Shown(found, await off_the_loop(sheet_of, pack), *counts)


def _must_own(actor: Actor, found: Shelved, doing: str) -> None:
    if found.user_id != actor.user_id and not actor.manages_server:
        raise Illegal(f"Someone else added {found.summary.name}. {doing} it needs the Manage Server permission.")


def _read_and_try(content: bytes) -> tuple[Sheet, Trial]:
    sheet = read_sheet(content)
    if fold(sheet.name) in (BOX, PRACTICE):
        raise Malformed(f"{sheet.name} is the name of a pack. Give the sheet another.")
    return sheet, try_out(sheet, TRIAL_GAMES, TRIAL_PRESSES)


async def add(db: Database, actor: Actor, content: bytes) -> Added:
    """A draft with a dead end is kept too, since testers may never reach it. Its designer is told."""
    sheet, trial = await off_the_loop(_read_and_try, content)
    async with db.writing() as tx:
        own = {name: one for name, one in (await shelf(tx, actor.scope_id)).items() if one.origin == "server"}
        if old := own.get(spelt(sheet.name, own) or ""):
            _must_own(actor, old, "Replacing")
            await sheets.remove(tx, actor.scope_id, old.summary.name)
            await reports.rename_pack(tx, Filter(actor.scope_id, GAME.id, pack=old.summary.name), sheet.name)
        elif len(own) >= MAX_SHEETS:
            raise Illegal(f"A server has at most {MAX_SHEETS} sheets.", advice="/sheet remove makes room.")
        owner = old.user_id if old and old.user_id else actor.user_id
        listed = sheets.Listed(sheet.name, msgspec.json.encode(Summary.of(sheet)).decode(), owner)
        await sheets.add(tx, actor.scope_id, listed, sheet.source)
        await quota.must_fit(tx, actor.scope_id)
    return Added(sheet, old.summary if old else None, trial)


async def remove(db: Database, actor: Actor, typed: str) -> tuple[str, str]:
    """Returns its name and its text, so that a slip loses nothing."""
    async with db.writing() as tx:
        found = await _find(tx, actor.scope_id, typed)
        name = found.summary.name
        if found.origin != "server":
            raise Illegal(f"{name} comes with the bot, and cannot be removed.")
        _must_own(actor, found, "Removing")
        source = await sheets.source(tx, actor.scope_id, name)
        await sheets.remove(tx, actor.scope_id, name)
        return name, source
