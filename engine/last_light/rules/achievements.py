"""Achievements are dealt in secret, and shown and paid the moment that they are met."""

from engine.core.packs import Pack
from engine.core.phrases import Phrase, _, n_
from engine.last_light.model import names, values
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.turn import Turn


def terms(pack: Pack, colour: str = "") -> Phrase:
    """Return `3 light for extractors on 3 jade planets`, as far as the pack knows."""
    count, reward = pack.get(values.ACHIEVEMENT_COUNT), pack.get(values.REWARD)
    named = names.planet_colour(colour, pack.practice)
    planets = _("{colour} planets", colour=named) if colour else _("planets of one colour")
    if count and colour:
        planets = n_("{count} {colour} planet", "{count} {colour} planets", count, colour=named)
    elif count:
        planets = n_("{count} planet of one colour", "{count} planets of one colour", count)
    light = names.amount(reward, "light") if reward else names.colour("light")
    return _("{light} for extractors on {planets}", light=light, planets=planets)


def tell_the_owner(turn: Turn, seat: Seat) -> None:
    text = _("Your secret achievement gives you {terms}. Press “Board” to see it again.")
    turn.note(text.filled(terms=terms(turn.state.pack, seat.achievement)), secret=True)


def deal(turn: Turn) -> None:
    """Deal by SET-3 and SET-4, once the humans have chosen."""
    state, colours = turn.state, turn.value(values.COLOURS)
    humans = [seat for seat in state.seats if seat.achievement]
    automas = [seat for seat in state.seats if not seat.achievement]
    if len(humans) == 1:
        turn.why(
            "SET-4",
            _(
                "The automas draw their achievements from one pile. It holds a full set for each automa, less one card "
                "of every colour that the human did not choose."
            ),
        )
        pool = [colour for colour in colours for _card in range(len(automas) - (colour != humans[0].achievement))]
        dealt = state.random.shuffled("achievements", pool) + colours[:1] * len(automas)
    else:
        dealt = [state.random.choice("achievements", colours) for _card in automas]
    for seat, colour in zip(automas, dealt, strict=False):
        seat.achievement = colour
    if automas:
        turn.note(
            _("I have dealt each automa a secret achievement. Each turns it up when it first plays Command."), "SET-3"
        )


def show(turn: Turn, seat: Seat) -> None:
    if seat.achievement and not seat.shown:
        seat.shown = True
        text = _("{seat} shows its achievement: it gets {terms}.")
        turn.note(text.filled(seat=seat.label, terms=terms(turn.state.pack, seat.achievement)), "SET-3", reveals=True)


def _planets_of_its_colour(state: LastLight, seat: Seat) -> int:
    count = 0
    for planet in seat.planets:
        count += state.sectors[planet].planet == seat.achievement
    return count


def check(turn: Turn) -> None:
    state = turn.state
    needed = 0
    for seat in state.seats:
        if not seat.planets or seat.achieved or not seat.achievement:
            continue
        # Read whatever the colours are, so that being asked for it gives no secret away.
        needed = needed or turn.value(values.ACHIEVEMENT_COUNT)
        if len(seat.planets) >= needed and _planets_of_its_colour(state, seat) >= needed:
            reward = turn.value(values.REWARD)
            seat.achieved = seat.shown = True
            turn.gain_light(seat, reward, "achievement")
            text = _("{seat} meets its achievement, and gains {terms}.")
            text = text.filled(seat=seat.label, terms=terms(state.pack, seat.achievement))
            turn.tell(seat, text, "BASE-ACHIEVEMENT", reveals=True)
