"""Rolling for one size of ship: by the bot, or by the table."""

from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.questions import Field, Number
from engine.core.words import plural
from engine.last_light import values
from engine.last_light.pieces import Size, place
from engine.last_light.state import Seat
from engine.last_light.turn import Turn


class Roll(NamedTuple):
    hits: int
    symbols: int = 0


def named(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


def roll(turn: Turn, owner: Seat, size: Size, sector: str, dice: int, *, symbols_count: bool) -> Roll:
    state = turn.state
    if state.hits is not None:
        return Roll(state.hits.get(size, 0) if owner is not state.lumos else 0)
    if state.dice == "bot":
        faces = [state.random.choice("dice", turn.value(values.DIE)) for _ in range(dice)]
        return Roll(faces.count("hit") + 2 * faces.count("double"), faces.count("ability") * symbols_count)
    key = f"{owner.id}:{sector}:{size}:{dice}"
    fields: list[Field] = [Number(f"hits:{key}", "Hits", 0, 2 * dice)]
    fields += [Number(f"symbols:{key}", "Ability symbols", 0, dice, default=0)] * symbols_count
    text = f"Roll {named(dice)} for {owner.name}'s {size} ships in {place(sector)}. How many hits?"
    about = {"seat": owner.id, "sector": sector, "size": size, "dice": dice}
    rolled = Roll(*(turn.form(text, fields, topic="dice", about=about)[field.id] for field in fields))
    if rolled.hits > 2 * (dice - rolled.symbols):
        raise Illegal(
            f"{named(dice)} cannot show both {plural(rolled.hits, 'hit')} and {plural(rolled.symbols, 'symbol')}."
        )
    return rolled
