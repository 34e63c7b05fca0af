"""Research."""

from engine.core.settings import in_order
from engine.core.sieve import least, most, where
from engine.core.words import in_words, listed
from engine.last_light.model.pieces import TECHS_PER_LIGHT
from engine.last_light.model.state import Seat
from engine.last_light.rules import powers, reminders, story, techs
from engine.last_light.rules.turn import Turn

DRAWN, KEPT = 3, 2


def skip(turn: Turn, seat: Seat) -> str | None:
    return reminders.skip(turn, seat, "research", _skip_rule)


def _skip_rule(turn: Turn, seat: Seat) -> str | None:
    """RES-1."""
    settings = turn.settings(seat)
    if len(set(seat.resources)) >= settings.research_colours or len(seat.techs) >= TECHS_PER_LIGHT:
        return None
    if settings.research_counts_powers and "light" in powers.extra_gains(turn, seat, "research"):
        return None
    if any(techs.buildable(turn, seat, name) for name in seat.hand):
        return None
    few = f"fewer than {in_words(count)} colours" if (count := settings.research_colours) > 1 else "no resource"
    return f"{few}, no light, nothing to build"


def begin(turn: Turn, seat: Seat) -> None:
    """The light, then the draw."""
    if light := len(seat.techs) // TECHS_PER_LIGHT:
        turn.gain_light(seat, light, "research")
        gained = f"{light} light for {len(seat.techs)} techs"
        turn.tell(seat, f"{turn.says(seat, 'gain')} {gained}.", story=story.gain(turn, seat, ["light"] * light))
    seat.drawn = techs.draw(turn, seat, DRAWN)
    if seat.human:
        text = f"{seat.name} draws {len(seat.drawn)} techs."
        turn.note(text, reveals=True, story=story.minor(turn, text))
    elif seat.drawn and turn.tells:
        text = f"It draws {listed(seat.drawn)}."
        turn.echo(text, reveals=not turn.state.has_table, story=story.minor(turn, text))
    if len(seat.drawn) <= KEPT:
        keep(turn, seat, None)


def keep(turn: Turn, seat: Seat, discarded: int | None) -> None:
    """The techs kept join the hand in the order drawn."""
    if discarded is not None:
        techs.discard(turn, seat.drawn.pop(discarded))
    seat.hand, seat.drawn = seat.hand + seat.drawn, []


def keep_in_secret(turn: Turn, seat: Seat, discarded: int) -> None:
    text = f"{seat.name} keeps two techs, and discards one."
    turn.note(text, story=story.minor(turn, text))
    keep(turn, seat, discarded)


def choose_discard(turn: Turn, seat: Seat) -> int:
    """RES-2."""
    drawn, settings = seat.drawn, turn.settings(seat)
    costs, few = [techs.cost_of(turn, name) for name in drawn], settings.cheap_tech_pieces
    cheap = "Costs a single piece" if few == 1 else f"Costs {few} pieces or fewer"
    with techs.choosing_among(turn, seat, drawn):
        discarded: int = turn.sieve(
            "RES-2",
            range(len(drawn)),
            *in_order(
                settings.discard_order,
                not_buildable=where("Not buildable now", lambda index: not techs.buildable(turn, seat, drawn[index])),
                few_pieces=where(cheap, lambda index: 0 < len(costs[index]) <= few),
                cheapest=least("Cheapest colours", lambda index: techs.dearness(settings, costs[index]), ruling=True),
                drawn_last=most("Drawn last", lambda index: index),
            ),
            subject="Tech to discard",
            lead="It discards",
            name=lambda index: drawn[index],
        )
    return discarded


def finish(turn: Turn, seat: Seat) -> None:
    """The automa discards one of the three, then builds all that it can."""
    if seat.drawn:
        index = choose_discard(turn, seat)
        text = f"Discard {seat.drawn[index]}, and put the other two in its open hand."
        if turn.is_terse:
            text = f"Discard {seat.drawn[index]}. It keeps the others."
        turn.do(text, story=story.techs_kept(turn, seat, index))
        keep(turn, seat, index)
    build_all(turn, seat)


def build_all(turn: Turn, seat: Seat) -> None:
    while name := techs.build_best(turn, seat):
        powers.trigger(turn, seat, "built", only=name)


def resolve(turn: Turn, seat: Seat) -> None:
    begin(turn, seat)
    finish(turn, seat)
