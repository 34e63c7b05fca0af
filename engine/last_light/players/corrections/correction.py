"""This module reads a correction's arguments as people type them, and writes the sentence that says what it changed."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec import Struct

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, Words, _, p_
from engine.core.state import Command
from engine.core.words import fold, in_english, match
from engine.last_light.model import names
from engine.last_light.model.pieces import ELSEWHERE, FIGHT, UNKNOWN
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.turn import Turn

W = TypeVar("W", bound=str)

HOME, ALL, NOBODY = p_("typed", "home").template, p_("typed", "all").template, p_("typed", "nobody").template
_OPEN_SPACE = (p_("typed", "elsewhere").template, "an empty sector", "empty sector", "empty", "open space")
_NO_SECTOR = dict.fromkeys(_OPEN_SPACE, ELSEWHERE) | {UNKNOWN: UNKNOWN, FIGHT: FIGHT}


def read_sector(typed: str, sectors: Collection[str]) -> str:
    """Return the sector that was typed, by its id, its name, or a planet's bare number."""
    if typed in sectors:
        return typed
    by_fold = {fold(name): name for name in sectors}
    if found := by_fold.get(fold(typed)) or by_fold.get(fold(f"planet {typed}")):
        return found
    by_name = {str(names.sector(name)): name for name in sectors}
    return by_name[match(typed, by_name, _("sector on this board"))]


class Correction(Struct):
    turn: Turn
    command: Command
    private_to: str = ""
    """This seat's secret was corrected, and it alone is told."""

    @property
    def state(self) -> LastLight:
        return self.turn.state

    def has(self, key: str) -> bool:
        return bool(str(self.command.args.get(key, "")).strip())

    def text(self, key: str) -> str:
        if not self.has(key):
            raise Malformed(_("Fill in the option “{option}”.", option=key))
        return str(self.command.args[key]).strip()

    def says(self, key: str, word: str) -> bool:
        """Return whether an option holds just this word, in any language."""
        return self.has(key) and in_english(fold(self.text(key)), [word]) == word

    def one_of(self, key: str, known: Iterable[W], what: Words) -> W:
        return match(self.text(key), known, what)

    def seat(self, key: str = "seat", *, lumos: bool = False) -> Seat:
        """Return the named seat, or else that of whoever makes the correction."""
        if not self.has(key) and not self.command.seat:
            raise Malformed(_("You have no seat of your own, so fill in the option “{option}”.", option=key))
        seats = self.state.fleets if lumos else self.state.seats
        typed = self.text(key) if self.has(key) else self.command.seat
        named = next((seat.id for seat in seats if fold(str(seat.label)) == fold(typed)), typed)
        return self.state.seat(match(named, [seat.id for seat in seats], _("seat in this game")))

    def sector(self, key: str) -> str:
        return read_sector(self.text(key), self.state.sectors)

    def place(self, key: str, owner: Seat) -> str:
        """Return where a seat's ships are. Without a map, that may be none of the board's sectors."""
        typed = in_english(fold(self.text(key)), [ELSEWHERE])
        if not self.state.has_map and typed in _NO_SECTOR:
            return _NO_SECTOR[typed]
        return owner.home if self.says(key, HOME) and owner.home in self.state.sectors else self.sector(key)

    def planet(self) -> str:
        name = self.sector("planet")
        if not self.state.sectors[name].planet:
            raise Illegal(_("{place} has no planet.", place=names.sector(name)))
        return name

    def keep_secret(self, seat: Seat) -> None:
        """Only a human may correct their own secret."""
        if self.command.seat != seat.id:
            raise Illegal(_("Only {seat} can correct that, since it is a secret.", seat=seat.label))
        self.private_to = seat.id

    def must_keep_books(self, seat: Seat) -> None:
        if not self.state.keeps_books(seat):
            text = _("{seat} keeps their own resources and hand at the table, so there is nothing to correct.")
            raise Illegal(text.filled(seat=seat.label))


def changed(what: Words, before: Words | int, now: Words | int) -> Phrase:
    """Return the sentence that states a corrected fact, or refuse if that is no change."""
    if before == now:
        raise Illegal(_("That is how I have it already. {what}: {now}.", what=what, now=now))
    return _("{what}: {now} (was {before}).", what=what, now=now, before=before)
