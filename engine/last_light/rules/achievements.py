"""Achievements: dealt in secret, shown and paid the moment they are met."""

from engine.core.packs import Pack
from engine.last_light.model import values
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn


def terms(pack: Pack, colour: str = "") -> str:
    """`3 light for extractors on 3 jade planets`, as far as the pack knows."""
    count, reward = pack.get(values.ACHIEVEMENT_COUNT), pack.get(values.REWARD)
    planets = f"{colour} planets" if colour else "planets of one colour"
    return f"{f'{reward} ' if reward else ''}light for extractors on {f'{count} ' if count else ''}{planets}"


def deal(turn: Turn) -> None:
    """SET-3 and SET-4, once the humans have chosen."""
    state, colours = turn.state, turn.value(values.COLOURS)
    humans = [seat for seat in state.seats if seat.achievement]
    automas = [seat for seat in state.seats if not seat.achievement]
    if len(humans) == 1:
        turn.why("SET-4", "One pool: a set per automa, less one card of each colour that the human did not take.")
        pool = [colour for colour in colours for _ in range(len(automas) - (colour != humans[0].achievement))]
        dealt = state.random.shuffled("achievements", pool) + colours[:1] * len(automas)
    else:
        dealt = [state.random.choice("achievements", colours) for _ in automas]
    for seat, colour in zip(automas, dealt, strict=False):
        seat.achievement = colour
    if automas:
        turn.note("I have dealt each automa a secret achievement. It shows at its first Command.", "SET-3")


def show(turn: Turn, seat: Seat) -> None:
    if seat.achievement and not seat.shown:
        seat.shown = True
        turn.note(f"{seat.name} shows its achievement: {seat.achievement} planets.", "SET-3", reveals=True)


def check(turn: Turn) -> None:
    state = turn.state
    needed = 0
    for seat in state.seats:
        if seat.achieved or not seat.achievement or not seat.planets:
            continue
        # Read whatever the colours are, so that being asked for it gives no secret away.
        needed = needed or turn.value(values.ACHIEVEMENT_COUNT)
        if len(seat.planets) < needed:
            continue
        if [state.sectors[planet].planet for planet in seat.planets].count(seat.achievement) >= needed:
            reward = turn.value(values.REWARD)
            seat.achieved = seat.shown = True
            turn.gain_light(seat, reward, "achievement")
            turn.tell(
                seat, f"{seat.name} meets its achievement, {seat.achievement} planets: {reward} light.", reveals=True
            )
