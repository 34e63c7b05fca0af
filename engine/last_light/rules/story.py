"""What happens, as a practice game tells it. The picture shows where a ship came from, and Why? has the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec

from engine.core.story import UNTOLD, Story
from engine.core.words import counted, listed
from engine.last_light.cards.effect_words import in_words
from engine.last_light.cards.effects import Effect
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, Size, TechPlace, Unit, Yield, place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import ship_words
from engine.last_light.rules.turn import Turn

P = ParamSpec("P")


def _told(write: Callable[Concatenate[Turn, P], Story]) -> Callable[Concatenate[Turn, P], Story | None]:
    """It is written only where somebody will read it."""

    def if_narrated(turn: Turn, /, *args: P.args, **named: P.kwargs) -> Story | None:
        return write(turn, *args, **named) if turn.narrates else None

    return if_narrated


def _in_full(turn: Turn, words: str) -> str:
    return words if turn.state.detail == "full" else ""


def _follows(turn: Turn, seat: Seat) -> bool:
    """Whether the story follows its books. An automa's are left to Why? and Board."""
    return seat.human or turn.state.detail == "full"


@_told
def books(turn: Turn, seat: Seat, sentence: str) -> Story:
    return Story(sentence) if _follows(turn, seat) else UNTOLD


@_told
def trade(turn: Turn, seat: Seat, sentence: str) -> Story:
    """Someone who plays alone has just pressed these words, and their panel shows what they hold."""
    for_others = seat.human and turn.state.keeps_others_waiting
    return Story(sentence if for_others else _in_full(turn, sentence))


@_told
def reveal(turn: Turn, cards: str) -> Story:
    """Each turn's heading names its card. So one human needs only the Commands that follow a choice of their own."""
    seats = turn.state.in_order()
    if len(humans := [seat for seat in seats if seat.human]) != 1 or turn.state.detail == "full":
        return Story(cards)
    if humans[0].card in (None, "mine", "refresh"):
        return UNTOLD
    acting = [seat for card in CARDS for seat in seats if seat.card == card]
    later = [seat.name for seat in acting[acting.index(humans[0]) + 1 :] if seat.card == "command"]
    return Story(f"{listed(later)} will Command.") if later else UNTOLD


@_told
def minor(turn: Turn, sentence: str) -> Story:
    """Told only in full detail."""
    return Story(_in_full(turn, sentence))


@_told
def move(turn: Turn, owner: Seat, ship: Ship, stop: str, reason: str = "", *, unusual: bool = False) -> Story:
    """A brief story gives only an unusual reason, and an automa's sizes only where there will be a fight."""
    state = turn.state
    why = f" ({reason})" if reason and (unusual or state.detail == "full") else ""
    ending = f"{_in_full(turn, f'from {place(ship.sector)} ')}to {place(stop)}{why}"
    sized = _follows(turn, owner) or owner is state.lumos or stop in state.enemy_sectors(owner)
    kind = "damaged " * bool(ship.damage) + ship.size
    whole = f"{owner.name} moves a {kind} ship from {place(ship.sector)} to {place(stop)} ({reason})." * bool(reason)
    return Story(f"{owner.name} moves", {kind * sized: 1}, "ship", ending, whole=whole)


@_told
def ship_built(turn: Turn, seat: Seat, size: Size, holder: Seat | None) -> Story:
    if holder and (holder.human or _follows(turn, seat)):
        return Story(f"{seat.name} buys back", {size: 1}, "ship", f"from {holder.name}")
    return Story(f"{seat.name} builds", {size: 1}, "ship")


@_told
def techs_kept(turn: Turn, seat: Seat, discarded: int) -> Story:
    kept = [name for index, name in enumerate(seat.drawn) if index != discarded]
    return Story(_in_full(turn, f"{seat.name} keeps {listed(kept)}."))


@_told
def tech_built(turn: Turn, seat: Seat, name: str, where: TechPlace) -> Story:
    """What an automa's mod does is said at once, since it changes the odds of a fight. Board has every effect."""
    effect = f" ({in_words(turn.value(values.TECH_EFFECT, name))})"
    if seat.human or turn.value(values.TECH_KIND, name) != "mod":
        effect = _in_full(turn, effect)
    if where == "civilization":
        return Story(f"{seat.name} builds {name}{effect}.")
    return Story(f"{seat.name}'s {where} ships get {name}{effect}.")


@_told
def token(turn: Turn, seat: Seat, sector: str, stored: str, effects: Iterable[Effect]) -> Story:
    """One that only gives something is told by what it gives."""
    if all(effect.kind == "gain" for effect in effects):
        return UNTOLD
    return Story(f"{seat.name} finds a token in {place(sector)}: {in_words(stored, 'built')}.")


@_told
def gain(turn: Turn, seat: Seat, pieces: list[Yield], card: str = "", found_in: str = "") -> Story:
    """A card is named where it gives light."""
    if not _follows(turn, seat):
        pieces = [piece for piece in pieces if piece == "light"]
    if not pieces:
        return UNTOLD
    if found_in:
        return Story(f"{seat.name} finds", dict(Counter(pieces)), ending=f"in {place(found_in)}")
    credited = card and ("light" in pieces or turn.state.detail == "full")
    return Story(f"{seat.name} gains", dict(Counter(pieces)), ending=f"from {card}" if credited else "")


@_told
def planet_light(turn: Turn, seat: Seat, light: int, planets: list[str]) -> Story:
    return Story(f"{seat.name} gains", {"light": light}, ending=_in_full(turn, f"from {listed(planets)}"))


@_told
def extractor(turn: Turn, seat: Seat, site: str, *, slot: bool) -> Story:
    if slot:
        return Story(f"{seat.name} adds a colony extractor.") if _follows(turn, seat) else UNTOLD
    return Story(f"{seat.name} puts an extractor on {site}.")


@_told
def roll(turn: Turn, seat: Seat, sector: str, in_full: str, hits: int) -> Story:
    """A human sees each of their rolls. An automa's rolls in one sector are added up."""
    if _follows(turn, seat):
        return Story(in_full)
    return Story(f"{place(sector)}:", {"": hits}, "hit")


@_told
def extra_hits(turn: Turn, seat: Seat, sector: str, card: str, hits: int) -> Story:
    if _follows(turn, seat):
        return Story(f"{card} adds", {"": hits}, "hit", scope=sector)
    return Story(f"{place(sector)}:", {"": hits}, "hit")


@_told
def survives(turn: Turn, seat: Seat, owner: Seat, ship: Ship) -> Story:
    """Where rolls are added up, a later one may yet destroy it."""
    if not (_follows(turn, seat) or owner.human):
        return Story(f"{owner.name}'s {ship.size} ship is damaged.")
    fate = "survives" if _follows(turn, seat) else "is hit"
    health = ship_words.health(turn, owner, ship.size)
    return Story(f"{owner.name}'s {ship.size} ship {fate}: {ship.damage} damage, {health}.")


@_told
def destroyed(turn: Turn, seat: Seat, owner: Seat, unit: Unit, sector: str) -> Story:
    if unit == "extractor":
        return Story(f"{owner.name} loses the extractor.")
    return Story(f"{owner.name} loses", {unit: 1}, "ship", _in_full(turn, f"to {seat.name}'s graveyard"), sector)


@_told
def gift(turn: Turn, seat: Seat, receiver: Seat, pieces: Sequence[Yield]) -> Story:
    told = _follows(turn, seat) or receiver.human or "light" in pieces
    return Story(f"{seat.name} gives {receiver.name} {counted(pieces)}.") if told else UNTOLD
