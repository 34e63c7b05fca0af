"""The dice of one size of ship are rolled by the bot, or by the table."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, _, all_of, n_, on_lines, sentences
from engine.core.questions import MAX_FIELDS, Field, Number, Text
from engine.core.words import read_number, split
from engine.last_light.cards.kinds import effects, events
from engine.last_light.model import names, values
from engine.last_light.model.pieces import Size
from engine.last_light.model.state import Seat
from engine.last_light.rules.happening import Salvo
from engine.last_light.rules.turn import Turn

OFFER = "who rolls"
MAX_DICE = 30
"""Cards add no more than this to one roll."""


class Roll(NamedTuple):
    hits: int
    symbols: int = 0
    misses: int = 0


def offer_to_roll(turn: Turn) -> bool:
    """Ask once a game, before the table's first roll, and return whether the bot rolls."""
    state = turn.state
    if state.roller == "open":
        need = _("You would tell me once what the die's faces show.") if state.pack.get(values.DIE) is None else ""
        text = sentences(_("Shall I roll the automas' dice from here on?"), need)
        options = {"bot": _("Roll for me"), "table": _("I will roll")}
        state.roller = "asked"
        if turn.choose(OFFER, text, options, topic="dice") == "bot":
            state.dice = "bot"
    return state.dice == "bot"


def die_given(turn: Turn) -> None:
    """Whoever enters the die's faces in mid-game wants them used, unless they have said who rolls."""
    state = turn.state
    if state.dice == "table" and state.roller == "fixed":
        turn.note(_("In this game you roll the automas' dice. /lastlight settings changes that."))
    elif state.dice == "table":
        state.dice = "bot"
        turn.note(_("I roll the automas' dice from here on."))


def _die(turn: Turn) -> list[str]:
    """A die that is new is said back face by face."""
    is_new = turn.state.pack.get(values.DIE) is None
    faces = turn.value(values.DIE)
    if is_new:
        turn.note(sentences(values.die_in_words(faces), _("If that is wrong, /pack set corrects it.")))
    return faces


def _rerolls(turn: Turn, owner: Seat, size: Size | None) -> bool:
    powers = [*turn.kit(owner).at.get(events.Attacks, ()), *turn.kit(owner).at.get(events.Symbol, ())]
    return any(held.serves(size) and held.has(effects.Reroll) for held in powers)


def _heeds_symbols(turn: Turn, owner: Seat, size: Size | None) -> bool:
    return any(held.serves(size) for held in turn.kit(owner).at.get(events.Symbol, ())) or _rerolls(turn, owner, size)


class Throw(Struct, frozen=True):
    """A throw is the dice of one size of ship in one sector."""

    owner: Seat
    size: Size | None
    sector: str
    dice: int
    symbols_count: bool
    """Whoever sees or makes the roll is to know that a card acts on its symbols."""
    again: str = ""
    """This tells a further roll of the same ships from the first."""

    @classmethod
    def of(cls, turn: Turn, owner: Seat, size: Size | None, sector: str, dice: int) -> "Throw":
        is_shown = size is not None and (turn.explain or turn.state.dice == "table")
        return cls(owner, size, sector, dice, is_shown and _heeds_symbols(turn, owner, size))

    @property
    def key(self) -> str:
        return f"{self.owner.id}:{self.sector}:{self.size}:{self.dice}{self.again}"

    @property
    def ships(self) -> Phrase:
        return _("{seat}'s {ships}", seat=self.owner.label, ships=names.ships_of_size(self.size or "any"))

    @property
    def fields(self) -> list[Field]:
        hits = Number(f"hits:{self.key}", _("Hits: {ships}", ships=self.ships), 0, 2 * self.dice)
        symbols = Number(f"symbols:{self.key}", _("Symbols: {ships}", ships=self.ships), 0, self.dice, default=0)
        return [hits, symbols] if self.symbols_count else [hits]


def _symbols_field(throws: list[Throw]) -> Text:
    """Return one box for every size's symbols, for a form that has no room for a box each."""
    ships = all_of(one.ships for one in throws)

    def parse(typed: Any) -> list[int]:
        counts = split(typed, r",\s") or ["0"] * len(throws)
        if len(counts) != len(throws):
            raise Malformed(_("Give one number of symbols each for {ships}.", ships=ships))
        return [read_number(count, _("Symbols"), 0, one.dice) for count, one in zip(counts, throws, strict=True)]

    id = "+".join(one.fields[1].id for one in throws)
    return Text(id, _("Ability symbols, if any"), parse, _("One number for each size, such as: 0 2 1"), required=False)


def ask(turn: Turn, throws: list[Throw]) -> list[Roll]:
    """Ask in one form for the table's rolls in one sector."""
    text = on_lines(
        _(
            "Roll for the battle at {place}, and enter the hits. A double hit counts as two.",
            place=names.sector(throws[0].sector),
        ),
        *(_("Roll {dice} for {ships}.", dice=names.dice(one.dice), ships=one.ships) for one in throws),
        _("Enter the ability symbols too, since a card acts on them.")
        if any(one.symbols_count for one in throws)
        else "",
    )
    about = [{"seat": one.owner.id, "size": one.size, "dice": one.dice, "symbols": one.symbols_count} for one in throws]
    asked: dict[str, Any] = {"topic": "dice", "about": about, "title": _("The roll")}
    fields = [field for one in throws for field in one.fields]
    if len(fields) <= MAX_FIELDS:
        given = turn.form(text, fields, **asked)
    else:
        able = [one for one in throws if one.symbols_count]
        together = _symbols_field(able)
        given = turn.form(text, [*(one.fields[0] for one in throws), together], **asked)
        given |= {one.fields[1].id: count for one, count in zip(able, given[together.id], strict=True)}
        turn.used |= given
    rolled = [Roll(*(given[field.id] for field in one.fields)) for one in throws]
    for throw, (hits, symbols, _misses) in zip(throws, rolled, strict=True):
        if hits > 2 * (throw.dice - symbols):
            text = _("{dice} cannot show both {hits} and {symbols}.")
            raise Illegal(text.filled(dice=names.dice(throw.dice), hits=_hits(hits), symbols=_symbols(symbols)))
    return rolled


def _misses(turn: Turn, throw: Throw, hits: int, symbols: int) -> int:
    """Only a reroll needs the blanks, and only a double hit leaves them in doubt."""
    others = throw.dice - symbols
    fewest, die = max(0, others - hits), turn.state.pack.get(values.DIE)
    if not _rerolls(turn, throw.owner, throw.size) or (die and "double" not in die):
        return fewest
    text = _("A card may reroll them: how many dice of {ships} are blank?", ships=throw.ships)
    return turn.number(f"blanks:{throw.key}", text, fewest, others - (hits + 1) // 2, topic="blanks")


def roll(turn: Turn, throw: Throw) -> Roll:
    """A position gives its first rolls, and dice that are rolled again there all miss."""
    state = turn.state
    if state.hits is not None:
        if throw.again or throw.size is None or throw.owner is state.lumos:
            return Roll(0, 0, throw.dice)
        hits, symbols = state.hits.get(throw.size, 0), state.symbols.get(throw.size, 0)
        return Roll(hits, symbols, max(0, throw.dice - hits - symbols))
    if state.dice == "table":
        hits, symbols, _unknown = ask(turn, [throw])[0]
        return Roll(hits, symbols, _misses(turn, throw, hits, symbols))
    die = _die(turn) if throw.dice else []
    faces = [state.random.choice("dice", die) for _face in range(throw.dice)]
    return Roll(faces.count("hit") + 2 * faces.count("double"), faces.count("ability"), faces.count("blank"))


def _hits(count: int) -> Phrase:
    return n_("{count} hit", "{count} hits", count)


def _symbols(count: int) -> Phrase:
    return n_("{count} ability symbol", "{count} ability symbols", count)


def add_roll(turn: Turn, salvo: Salvo, throw: Throw, ships: int = 0) -> None:
    """Roll, add the result to the salvo, and tell it."""
    hits, symbols, misses = roll(turn, throw)
    salvo.hits, salvo.symbols, salvo.misses = salvo.hits + hits, salvo.symbols + symbols, salvo.misses + misses
    if not turn.explain:
        return
    result = all_of([_hits(hits), _symbols(symbols)]) if symbols else _hits(hits)
    text = _("{seat} rolls {dice} again: {result}.")
    if ships and throw.size:
        text = _("At {place}, {seat} rolls {dice} for {ships}: {result}.")
        text = text.filled(place=names.sector(salvo.sector), ships=names.ships(ships, throw.size))
    text = text.filled(seat=salvo.owner.label, dice=names.dice(throw.dice), result=result)
    idle = _("These ships have no ability for a symbol to set off.") if symbols and not throw.symbols_count else ""
    rule = "BASE-TARGETS" if salvo.seat.human else "CMB-1"
    turn.note(text, rule, because=idle, reveals=turn.state.dice == "bot")


def roll_more(turn: Turn, salvo: Salvo) -> None:
    """Roll the dice that cards have added. They take the place of dice that missed, so no blank is rerolled twice."""
    throw = Throw.of(turn, salvo.owner, salvo.size, salvo.sector, min(salvo.dice, MAX_DICE))
    salvo.dice, salvo.misses = 0, max(0, salvo.misses - throw.dice)
    add_roll(turn, salvo, replace(throw, again=turn.unique(":again")))
