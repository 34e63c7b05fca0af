"""This module loads a stored game."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.play.calls import Call, open_calls
from bot.service.play.scene import MatchScene, rerun
from bot.store import games, log, snapshots
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import Entry
from bot.store.pack_values import Shelf
from bot.store.snapshots import Dump, Snapshot
from engine.core.errors import Illegal, Refused
from engine.core.events import Event
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.phrases import Words, _
from engine.core.prompts import Standing
from engine.core.settings import Variant
from engine.games import GAMES, NotInstalled

CATCH_UP = 60
"""A status, an explanation or a late turn looks back over at most so many entries."""
CARD_SEEN = _("A card had been seen.")
OUT_OF_DATE = _("That button is out of date, so nothing changed.")


class Unreadable(Refused):
    def __init__(self, row: GameRow) -> None:
        damaged = _(
            "This game's save cannot be read (game {game}, revision {revision}). Try /game undo, or ask the bot's "
            "operator to restore a backup. /game end frees the channel.",
            game=row.id,
            revision=row.revision,
        )
        super().__init__(damaged if row.game in GAMES else NotInstalled(row.game))


class Match(Struct, dict=True):
    row: GameRow
    head: Entry
    snapshot: Snapshot
    scene: MatchScene

    @property
    def game(self) -> AnyGame:
        return GAMES[self.row.game]

    @property
    def standing(self) -> Standing:
        return self.head.detail.standing

    @cached_property
    def calls(self) -> list[Call]:
        return open_calls(self.game, self.scene) if self.row.status == "live" else []

    @property
    def is_solo(self) -> bool:
        """One person plays and keeps the table, so there is nobody to wait for or to keep a choice from.

        A player who has left a seat of their own may come back to it, and must not have seen the others' secrets.
        """
        if len({player.seat for player in self.row.players if player.seat}) > 1:
            return False
        people = {player.user_id for player in self.row.seated} | {self.row.keeper_id or self.row.host_id}
        return len(people) == len(self.row.seated) == 1 and sum(seat.human for seat in self.standing.seats) <= 1

    @property
    def variant(self) -> Variant | None:
        return self.game.variant(self.scene.state)

    def seat_name(self, seat: str) -> Words:
        return next((one.name for one in self.standing.seats if one.id == seat), seat)


class Debt(NamedTuple):
    """These rows of `owed_turns` are settled by posting one message."""

    game_id: int
    turns: list[int]


class Outcome(Struct):
    """An Outcome is what to show after a command."""

    match: Match
    shown: list[Event] = []
    """These are the finished events that belong on the current message, secrets included."""
    fresh: list[Event] = []
    """These are the shown events that have just happened."""
    first: int = 0
    """This is the revision at which `shown` begins, if not where the current message does."""
    seat: str = ""
    """This is the seat that acted, whose secrets the actor may see."""
    notice: Words = ""
    """This says what the actor did, if the channel must be told. It leaves `{player}` open."""
    pings: list[int] = []
    in_place: bool = False
    """The message that was pressed should be edited, not followed by another."""
    public: bool = True
    """Something changed that the channel can see."""
    named: int | None = None
    """This is the person whom the notice leaves open as `{other}`."""
    missed: list[Entry] = []
    """The reader has not been told of these entries, and their events do not show them."""
    debt: Debt | None = None


class Stale(Refused):
    """This is raised by a press on an outdated component. It carries the current prompt."""

    def __init__(self, match: Match, message: Words = OUT_OF_DATE, *, advice: Words = "") -> None:
        super().__init__(message, advice=advice)
        self.match = match


def shelf_of(row: GameRow) -> Shelf:
    return Shelf(row.scope_id, row.game, row.pack)


async def find(tx: Tx, actor: Actor, game_id: int | None = None) -> GameRow:
    """Return the game that a component names, or else the channel's game."""
    row = await (games.in_channel(tx, actor.channel_id) if game_id is None else games.by_id(tx, game_id))
    if row is None or row.channel_id != actor.channel_id:
        if game_id:
            raise Illegal(_("That game is no longer here."), advice=_("Send /game status for the current buttons."))
        raise Illegal(_("No game here yet."), advice=_("Start one with /game new."))
    return row


async def find_open(tx: Tx, actor: Actor, game_id: int | None = None) -> GameRow:
    """Do what `find` does, for a game that is live or in its lobby."""
    row = await find(tx, actor, game_id)
    if not row.open:
        must_be_live(row)
    return row


def must_be_live(row: GameRow) -> None:
    if row.status == "lobby":
        raise Illegal(
            _("This game has not started."), advice=_("Press Start in its lobby; /game status shows it again.")
        )
    if row.status != "live":
        raise Illegal(_("That game is over, so nothing changed."), advice=_("Start another with /game new."))


@contextmanager
def reading_save(row: GameRow) -> Iterator[None]:
    try:
        yield
    except (zlib.error, ValueError, LookupError, Refused) as error:
        raise Unreadable(row) from error


def is_shipped(pack: Pack) -> bool:
    """Return whether a pack comes with its game, and so holds no rules that a user wrote."""
    game = GAMES[pack.game]
    return game.start.listed and pack in game.packs.values()


def _games_read(_pack: Pack) -> set[int]:
    """What has been parsed is kept with its pack, and so are the ids of the games that it was parsed for."""
    return set()


def _read(game: AnyGame, dump: Dump) -> None:
    game.edition(dump.pack)
    game.printed.problems(dump.pack)
    game.read_cards(dump.loaded(game))


async def read_ahead(row: GameRow, dump: Dump) -> None:
    """Parse a game's sheet, cards and maps in a thread, unless that has been done. It takes too long for the loop."""
    if not dump.pack.derive(is_shipped) and row.id not in (read := dump.pack.derive(_games_read)):
        await off_the_loop(_read, GAMES[row.game], dump)
        read.add(row.id)


async def load(tx: Tx, row: GameRow, revision: int | None = None) -> Match:
    """Load the game as it stands, or as it stood at a revision."""
    if row.revision == 0:
        must_be_live(row)
    with reading_save(row):
        game = GAMES[row.game]
        head = await log.entry(tx, row.id, revision or row.revision)
        snapshot = await snapshots.load(tx, head.snapshot_id)
        await read_ahead(row, snapshot.dump)
        return Match(row, head, snapshot, rerun(game, snapshot.dump, head.detail.pending))


async def load_live(tx: Tx, actor: Actor, game_id: int | None = None) -> Match:
    """Load a game that the actor may change."""
    row = await find(tx, actor, game_id)
    must_be_live(row)
    actor.must_take_part(row)
    return await load(tx, row)


async def events_between(tx: Tx, row: GameRow, first: int, last: int) -> list[Event]:
    """Return what happened in these revisions and still stands."""
    with reading_save(row):
        steps = await log.steps(tx, row.id, first, last) if first <= last else []
    return [event for step in steps if not step.undone for event in step.detail.events]
