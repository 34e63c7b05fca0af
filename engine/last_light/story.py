"""What happens, as a practice game tells it. The picture shows where a ship came from, and Why? has the rest."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec

from engine.core.story import UNTOLD, Story
from engine.core.words import counted, listed, plural
from engine.last_light import ship_words, values
from engine.last_light.effect_words import in_words
from engine.last_light.effects import Effect
from engine.last_light.pieces import Resource, Size, TechPlace, Unit, Yield, place
from engine.last_light.state import Seat, Ship
from engine.last_light.turn import Turn

P = ParamSpec("P")


def _told(write: Callable[Concatenate[Turn, P], Story]) -> Callable[Concatenate[Turn, P], Story | None]:
    """It is written only where somebody will read it."""

    def if_narrated(turn: Turn, /, *args: P.args, **named: P.kwargs) -> Story | None:
        return write(turn, *args, **named) if turn.narrates else None

    return if_narrated


def _in_full(turn: Turn, words: str) -> str:
    return words if turn.state.detail == "full" else ""


@_told
def minor(turn: Turn, sentence: str) -> Story:
    """Told only in full detail."""
    return Story(_in_full(turn, sentence))


@_told
def move(turn: Turn, owner: Seat, ship: Ship, stop: str, reason: str = "", *, notable: bool = False) -> Story:
    """A brief story gives only a notable reason."""
    why = f" ({reason})" if reason and (notable or turn.state.detail == "full") else ""
    ending = f"{_in_full(turn, f'from {place(ship.sector)} ')}to {place(stop)}{why}"
    return Story(f"{owner.name} moves", {"damaged " * bool(ship.damage) + ship.size: 1}, "ship", ending)


@_told
def ship_built(turn: Turn, seat: Seat, size: Size, holder: Seat | None) -> Story:
    if holder:
        return Story(f"{seat.name} buys back", {size: 1}, "ship", f"from {holder.name}")
    return Story(f"{seat.name} builds", {size: 1}, "ship")


@_told
def techs_kept(turn: Turn, seat: Seat, discarded: int) -> Story:
    """Board lists an automa's hand."""
    kept = [name for index, name in enumerate(seat.drawn) if index != discarded]
    return Story(f"{seat.name} keeps {_in_full(turn, listed(kept)) or plural(len(kept), 'tech')}.")


@_told
def tech_built(turn: Turn, seat: Seat, name: str, where: TechPlace) -> Story:
    effect = in_words(turn.value(values.TECH_EFFECT, name))
    if where == "civilization":
        return Story(f"{seat.name} builds {name} ({effect}).")
    return Story(f"{seat.name} fits {name} to {where} ships ({effect}).")


@_told
def trade(turn: Turn, seat: Seat, words: str, given: Resource | None, got: list[Resource]) -> Story:
    if turn.state.detail == "full" or seat.human:
        return Story(f"{seat.name} {'trades' if given else 'takes'} {words}.")
    return Story(f"{seat.name} {'trades for' if given else 'gains'}", dict(Counter(got)))


@_told
def token(turn: Turn, seat: Seat, sector: str, stored: str, effects: Iterable[Effect]) -> Story:
    """One that only gives something is told by what it gives."""
    if all(effect.kind == "gain" for effect in effects):
        return UNTOLD
    return Story(f"{seat.name} finds a token in {place(sector)}: {in_words(stored, 'built')}.")


@_told
def gain(turn: Turn, seat: Seat, pieces: list[Yield], card: str = "", found_in: str = "") -> Story:
    """A card is named where it gives light."""
    if not pieces:
        return Story(f"{seat.name} gains nothing.")
    if found_in:
        return Story(f"{seat.name} finds", dict(Counter(pieces)), ending=f"in {place(found_in)}")
    credited = card and ("light" in pieces or turn.state.detail == "full")
    return Story(f"{seat.name} gains", dict(Counter(pieces)), ending=f"from {card}" if credited else "")


@_told
def planet_light(turn: Turn, seat: Seat, light: int, planets: list[str]) -> Story:
    whence = _in_full(turn, listed(planets)) or plural(len(planets), "planet")
    return Story(f"{seat.name} gains {light} light from {whence}.")


@_told
def extractor(turn: Turn, seat: Seat, site: str, *, slot: bool) -> Story:
    return Story(f"{seat.name} fills a {site}." if slot else f"{seat.name} puts an extractor on {site}.")


@_told
def roll(turn: Turn, seat: Seat, sector: str, in_full: str, hits: int) -> Story:
    """A human sees each of their rolls. An automa's rolls in one sector are added up."""
    if seat.human or turn.state.detail == "full":
        return Story(in_full)
    return Story(f"{place(sector)}:", {"": hits}, "hit")


@_told
def extra_hits(turn: Turn, seat: Seat, sector: str, card: str, hits: int) -> Story:
    if seat.human or turn.state.detail == "full":
        return Story(f"{card} adds", {"": hits}, "hit", scope=sector)
    return Story(f"{place(sector)}:", {"": hits}, "hit")


@_told
def survives(turn: Turn, owner: Seat, ship: Ship) -> Story:
    health = ship_words.health(turn, owner, ship.size)
    return Story(f"{owner.name}'s {ship.size} ship survives: {ship.damage} damage, {health}.")


@_told
def destroyed(turn: Turn, seat: Seat, owner: Seat, unit: Unit, sector: str) -> Story:
    if unit == "extractor":
        return Story(f"{owner.name} loses the extractor.")
    return Story(f"{owner.name} loses", {unit: 1}, "ship", _in_full(turn, f"to {seat.name}'s graveyard"), sector)


@_told
def gift(turn: Turn, seat: Seat, receiver: Seat, pieces: Iterable[Yield]) -> Story:
    return Story(f"{seat.name} gives {receiver.name} {counted(pieces)}.")
