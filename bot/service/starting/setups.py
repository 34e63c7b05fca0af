"""This module holds what someone has chosen on the start panel.

The choice travels in the panel's own ids, as a short mark for each part, so nothing is stored and a panel outlives a
restart. The last choice is read from the games that they host.
"""

import base64
import hashlib
from textwrap import wrap
from typing import Any

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play.match import find
from bot.service.starting.listings import LANGUAGE, LOBBY, PACK, Listings, StartSetting, Way, listings_for, names_value
from bot.service.starting.lobby import Plan
from bot.store import games
from bot.store.database import Database
from bot.store.games import GameRow
from engine.games import GAMES

MARK = 4
"""A mark has this many characters."""
REMEMBERED = 20
"""This many of a host's games are looked through."""


def mark(*parts: object) -> str:
    return base64.b32encode(hashlib.blake2s(repr(parts).encode()).digest()).decode()[:MARK]


class Setup(Struct, frozen=True):
    listing: str
    """This is the listing's key."""
    way: Way
    chosen: dict[str, Any] = {}
    """These are the settings that are not at their defaults."""

    def code(self) -> str:
        return "".join([mark(self.listing), mark(self.way.id), *(mark(*pair) for pair in self.chosen.items())])

    def value(self, setting: StartSetting) -> Any:
        return self.chosen.get(setting.name, setting.default)

    def plan(self) -> Plan:
        options = self.way.options | self.chosen
        pack, lobby = options.pop(PACK, self.way.pack), options.pop(LOBBY, None)
        language = options.pop(LANGUAGE, "")
        return Plan(self.way.game, pack, options, lobby, language=language)


def _setup(listing: str, way: Way, marks: list[str]) -> Setup:
    """Of a setting's values, the one marked last holds."""
    chosen = {}
    for setting in way.settings:
        values = {mark(setting.name, value): value for value in setting.values or [True]}
        marked = [values[one] for one in marks if one in values]
        if marked and marked[-1] != setting.default:
            chosen[setting.name] = marked[-1]
    return Setup(listing, way, chosen)


def _as_played(listing: str, way: Way, row: GameRow) -> Setup | None:
    """Return a stored game as a choice of this way, if it could have been such a choice."""
    packs = [way.pack, *(name for one in way.settings if one.name == PACK for name in one.values)]
    if way.game.id != row.game or row.pack not in packs:
        return None
    fixed = way.options.keys() - {one.name for one in way.settings}
    if any(name in row.options and not names_value(row.options[name], way.options[name]) for name in fixed):
        return None
    given = row.options | {PACK: row.pack, LOBBY: len(row.seated) > 1}
    marks = [
        mark(setting.name, value)
        for setting in way.settings
        for value in setting.values or [True]
        if setting.name in given and names_value(given[setting.name], value)
    ]
    return _setup(listing, way, marks)


class Panel(Struct, frozen=True):
    """A Panel holds all that one person's panel is made from."""

    listings: Listings
    hosted: list[GameRow]
    """These are the person's games here, latest first."""
    running: GameRow | None
    """This is the channel's open game."""

    def usual(self, listing: str | None = None) -> Setup:
        """Return the person's last choice, of this listing or of any, or else a newcomer's choice."""
        keys = [listing] if listing else list(self.listings)
        played = (_as_played(key, way, row) for row in self.hosted for key in keys for way in self.listings[key].ways)
        return next(filter(None, played), Setup(keys[0], self.listings[keys[0]].ways[0]))

    def playing(self, pack: str) -> Setup:
        """Find the way that plays this pack, such as a sheet."""
        ways = (Setup(key, way) for key, listing in self.listings.items() for way in listing.ways if way.pack == pack)
        return next(ways, self.usual())

    def read(self, code: str) -> Setup:
        """What is no longer on offer is left out. A later mark changes the way, or a setting."""
        first, *marks = wrap(code, MARK) or [""]
        listing = next((key for key in self.listings if mark(key) == first), None)
        ways = {mark(way.id): way for way in self.listings[listing].ways} if listing else {}
        marked = [ways[one] for one in marks if one in ways]
        return _setup(listing, marked[-1], marks) if listing and marked else self.usual(listing)


async def panel_for(db: Database, actor: Actor) -> Panel:
    async with db.reading() as tx:
        here = await games.in_channel(tx, actor.channel_id)
        hosted = await games.hosted_by(tx, actor.scope_id, actor.user_id, REMEMBERED)
        return Panel(await listings_for(tx, actor), hosted, here if here and here.open else None)


async def rematch(db: Database, actor: Actor, game_id: int) -> Plan:
    """Return a game as it was set up, with new shuffles. A game that several played waits for them in a lobby."""
    async with db.reading() as tx:
        row = await find(tx, actor, game_id)
    options = {name: value for name, value in row.options.items() if name != "seed"}
    return Plan(GAMES[row.game], row.pack, options, len(row.seated) > 1 or None, language=row.language)
