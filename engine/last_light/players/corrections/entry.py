"""A correction's arguments, read as people type them."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec import Struct

from engine.core.errors import Illegal, Malformed
from engine.core.state import Command
from engine.core.words import fold, match
from engine.last_light.model import names
from engine.last_light.model.pieces import ELSEWHERE, FIGHT, UNKNOWN, place
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.turn import Turn

W = TypeVar("W", bound=str)
_NO_SECTOR = dict.fromkeys((ELSEWHERE, "an empty sector", "empty sector", "empty", "open space"), ELSEWHERE)
_NO_SECTOR |= {UNKNOWN: UNKNOWN, FIGHT: FIGHT}


def read_sector(typed: str, sectors: Collection[str]) -> str:
    """Return the sector that was typed, by its id, its name, or a planet's bare number."""
    if typed in sectors:
        return typed
    by_fold = {fold(name): name for name in sectors}
    if found := by_fold.get(fold(typed)) or by_fold.get(fold(f"planet {typed}")):
        return found
    by_label = {str(names.sector(name)): name for name in sectors}
    return by_label[match(typed, by_label, "sector on this board")]


class Entry(Struct):
    turn: Turn
    command: Command
    private_to: str = ""
    """The seat whose secret was corrected, and who alone is told."""

    @property
    def state(self) -> LastLight:
        return self.turn.state

    def has(self, key: str) -> bool:
        return bool(str(self.command.args.get(key, "")).strip())

    def text(self, key: str) -> str:
        if not self.has(key):
            raise Malformed(f"Give the {key}.")
        return str(self.command.args[key]).strip()

    def one_of(self, key: str, names: Iterable[W], what: str) -> W:
        return match(self.text(key), names, what)

    def seat(self, key: str = "seat", *, lumos: bool = False) -> Seat:
        """The named seat, or else that of whoever makes the correction."""
        if not self.has(key) and not self.command.seat:
            raise Malformed(f"You have no seat of your own, so give the {key} option.")
        seats = [*self.state.seats, *filter(None, [self.state.lumos if lumos else None])]
        typed = self.text(key) if self.has(key) else self.command.seat
        return self.state.seat(match(typed, [seat.id for seat in seats], "seat in this game"))

    def sector(self, key: str, owner: Seat | None = None) -> str:
        """A sector on the board. A planet's bare id will do, and so will `home`."""
        if owner and fold(self.text(key)) == "home" and owner.home in self.state.sectors:
            return owner.home
        return read_sector(self.text(key), self.state.sectors)

    def place(self, key: str, owner: Seat) -> str:
        """Return where ships are. Without a map, that may be none of the board's sectors."""
        typed = fold(self.text(key))
        if not self.state.has_map and typed in _NO_SECTOR:
            return _NO_SECTOR[typed]
        return self.sector(key, owner)

    def planet(self, key: str = "planet") -> str:
        name = self.sector(key)
        if not self.state.sectors[name].planet:
            raise Illegal(f"{place(name)} has no planet.")
        return name

    def keep_secret(self, seat: Seat, what: str) -> None:
        """Only a human may correct their own secret."""
        if self.command.seat != seat.id:
            raise Illegal(f"Only {seat.name} can correct their {what}.")
        self.private_to = seat.id

    def must_keep_books(self, seat: Seat, what: str) -> None:
        if not self.state.keeps_books(seat):
            raise Illegal(f"{seat.name} keeps their own {what} at the table, so there is nothing to correct.")


def was(before: object, now: object) -> str:
    """The end of a sentence that states a corrected fact. Refused if that is no change."""
    if before == now:
        raise Illegal(f"That is how I have it already: {now}.")
    return f"{now} (was {before})."
