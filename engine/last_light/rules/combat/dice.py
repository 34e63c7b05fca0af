"""Rolling for one size of ship: by the bot, or by the table."""

from typing import Any, NamedTuple

from engine.core.errors import Illegal, Malformed
from engine.core.questions import MAX_FIELDS, Field, Number, Text
from engine.core.words import listed, plural, read_number, split
from engine.last_light.model import values
from engine.last_light.model.pieces import Size, place
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

OFFER = "who rolls"


class Roll(NamedTuple):
    hits: int
    symbols: int = 0


def named(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


def offer_to_roll(turn: Turn) -> bool:
    """Once a game, before the table's first roll. Returns whether the bot rolls."""
    state = turn.state
    if state.roller == "open":
        text = "Shall I roll the automas' dice from here on?"
        text += " I need the die's faces once." * (state.pack.get(values.DIE) is None)
        options = {"bot": "Roll for me", "table": "I will roll"}
        state.roller = "asked"
        if turn.choose(OFFER, text, options, topic="dice") == "bot":
            state.dice = "bot"
    return state.dice == "bot"


def die_given(turn: Turn) -> None:
    """Whoever enters the die's faces in mid-game wants them used, unless they have said who rolls."""
    state = turn.state
    if state.dice == "table" and state.roller == "fixed":
        turn.note("This game has the table roll. /lastlight settings changes that.")
    elif state.dice == "table":
        state.dice = "bot"
        turn.note("I roll the automas' dice from here on.")


class Throw(NamedTuple):
    """The dice of one size of ship in one sector."""

    owner: Seat
    size: Size
    sector: str
    dice: int
    symbols_count: bool

    @property
    def fields(self) -> list[Field]:
        key, ships = f"{self.owner.id}:{self.sector}:{self.size}:{self.dice}", f"{self.owner.name} {self.size}"
        hits = Number(f"hits:{key}", f"{ships}, {named(self.dice)}: hits", 0, 2 * self.dice)
        symbols = Number(f"symbols:{key}", f"{ships}: ability symbols", 0, self.dice, default=0)
        return [hits, symbols] if self.symbols_count else [hits]


def _symbols_field(throws: list[Throw]) -> Text:
    """Every size's symbols in one box, where a form has no room for a box each."""
    ships = [f"{one.owner.name} {one.size}" for one in throws]

    def parse(typed: Any) -> list[int]:
        counts = split(typed, r",\s") or ["0"] * len(throws)
        if len(counts) != len(throws):
            raise Malformed(f"Give the symbols of {listed(ships)}: {len(throws)} numbers.")
        return [read_number(count, "Symbols", 0, one.dice) for count, one in zip(counts, throws, strict=True)]

    id = "+".join(one.fields[1].id for one in throws)
    return Text(id, "Ability symbols, if any", parse, f"A number each for {listed(ships)}", required=False)


def ask(turn: Turn, throws: list[Throw]) -> list[Roll]:
    """The table's rolls in one sector, in one form."""
    rolls = listed(f"{named(one.dice)} for {one.owner.name}'s {one.size} ships" for one in throws)
    text = f"{place(throws[0].sector)}: roll {rolls}. How many hits?"
    about = [{"seat": one.owner.id, "size": one.size, "dice": one.dice, "symbols": one.symbols_count} for one in throws]
    fields = [field for one in throws for field in one.fields]
    if len(fields) <= MAX_FIELDS:
        given = turn.form(text, fields, topic="dice", about=about)
    else:
        able = [one for one in throws if one.symbols_count]
        together = _symbols_field(able)
        given = turn.form(text, [*(one.fields[0] for one in throws), together], topic="dice", about=about)
        given |= {one.fields[1].id: count for one, count in zip(able, given[together.id], strict=True)}
        turn.used |= given
    rolled = [Roll(*(given[field.id] for field in one.fields)) for one in throws]
    for throw, (hits, symbols) in zip(throws, rolled, strict=True):
        if hits > 2 * (throw.dice - symbols):
            raise Illegal(
                f"{named(throw.dice)} cannot show both {plural(hits, 'hit')} and {plural(symbols, 'symbol')}."
            )
    return rolled


def roll(turn: Turn, owner: Seat, size: Size, sector: str, dice: int, *, symbols_count: bool) -> Roll:
    state = turn.state
    if state.hits is not None:
        return Roll(state.hits.get(size, 0) if owner is not state.lumos else 0)
    if state.dice == "table":
        return ask(turn, [Throw(owner, size, sector, dice, symbols_count)])[0]
    die = turn.value(values.DIE) if dice else []
    faces = [state.random.choice("dice", die) for _ in range(dice)]
    return Roll(faces.count("hit") + 2 * faces.count("double"), faces.count("ability") * symbols_count)
