"""Techs: drawing them, what can be built, and the automa's choice of what to build and where."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, most, where
from engine.core.words import fold
from engine.last_light.model import values
from engine.last_light.model.pieces import BIGNESS, MOD_SLOTS, SIZES, WORTH, Resource, Size, TechKind, TechPlace, covers
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules import story, tech_questions
from engine.last_light.rules.turn import Turn

HANGAR_BAY = "hangar bay"


def kind_of(turn: Turn, name: str) -> TechKind:
    return turn.value(values.TECH_KIND, name)


def cost_of(turn: Turn, name: str) -> list[Resource]:
    """Cheapest piece first."""
    if (cost := turn.state.pack.get(values.TECH_COST, name)) is not None:
        return cost
    tech_questions.meet(turn, [name])
    return turn.value(values.TECH_COST, name)


def dearness(settings: Settings, cost: list[Resource]) -> list[int]:
    """What compares two costs, each in the order in which its pieces count."""
    worths = [WORTH[piece] for piece in cost]
    return worths if settings.costs_compare_by_piece else [sum(worths)]


def draw(turn: Turn, seat: Seat, count: int) -> list[str]:
    """From the bot's deck, which is rebuilt from its discards, or from the real one."""
    state = turn.state
    if state.has_table and not state.tech_deck:
        return tech_questions.ask_drawn(turn, seat, count)
    drawn = []
    for _ in range(count):
        if not state.tech_deck:
            state.tech_deck, state.tech_discard = state.random.shuffled("techs", state.tech_discard), []
        if state.tech_deck:
            drawn.append(state.tech_deck.pop(0))
    return drawn


def discard(turn: Turn, name: str) -> None:
    if not turn.state.has_table:
        turn.state.tech_discard.append(name)


def places_for(turn: Turn, seat: Seat, name: str) -> list[TechPlace]:
    """Where it could go. An ability or a mod is never replaced."""
    kind = kind_of(turn, name)
    if kind == "civilization":
        return ["civilization"]
    taken = [place for other, place in seat.techs.items() if place != "civilization" and kind_of(turn, other) == kind]
    sizes = SIZES[-1:] if turn.settings(seat).hangar_bay_only_large and fold(name) == HANGAR_BAY else SIZES
    return [size for size in sizes if taken.count(size) < (MOD_SLOTS[size] if kind == "mod" else 1)]


def buildable(turn: Turn, seat: Seat, name: str) -> bool:
    return name not in seat.techs and covers(seat.resources, cost_of(turn, name)) and bool(places_for(turn, seat, name))


def build(turn: Turn, seat: Seat, name: str, place: TechPlace, rule: str = "") -> None:
    """Pay for a tech in hand and put it in play."""
    cost = cost_of(turn, name)
    turn.pay(seat, cost)
    del seat.hand[len(seat.hand) - 1 - seat.hand[::-1].index(name)]
    seat.techs[name] = place
    fitted = "" if place == "civilization" else f" on its {place} ships"
    text = f"{turn.says(seat, 'build')} {name}{fitted}{turn.paying(seat, cost)}."
    turn.tell(seat, text, rule, story=story.tech_built(turn, seat, name, place))


def build_best(turn: Turn, seat: Seat) -> str | None:
    """Build one tech from the automa's hand, if any is buildable."""
    if name := choose_best(turn, seat):
        build(turn, seat, name, choose_place(turn, seat, name))
    return name


@contextmanager
def choosing_among(turn: Turn, seat: Seat, techs: list[str]) -> Iterator[None]:
    """The reasons for a choice name its options, so they are secret if any of these techs is."""
    told = len(turn.events)
    yield
    for event in turn.events[told:] if set(techs) & set(seat.hidden) else ():
        event.secret = True


def choose_best(turn: Turn, seat: Seat) -> str | None:
    """RES-3."""
    options = [name for name in seat.hand if buildable(turn, seat, name)]
    if not options:
        return None
    settings = turn.settings(seat)
    with choosing_among(turn, seat, options):
        return turn.sieve(
            "RES-3",
            dict.fromkeys(options),
            *in_order(
                settings.tech_order,
                most_pieces=most("Most pieces in the cost", lambda name: len(cost_of(turn, name))),
                dearest=most(
                    "Dearest colours", lambda name: dearness(settings, cost_of(turn, name)[::-1]), ruling=True
                ),
                mod=where("A mod", lambda name: kind_of(turn, name) == "mod"),
                civilization=where("A civilization tech", lambda name: kind_of(turn, name) == "civilization"),
                ability=where("An ability", lambda name: kind_of(turn, name) == "ability"),
                newest=least("Newest", seat.hand[::-1].index),
            ),
            subject="Tech to build",
            lead="It builds",
        )


def choose_place(turn: Turn, seat: Seat, name: str) -> TechPlace:
    """RES-4 and RES-5."""
    sizes: list[Size] = [place for place in places_for(turn, seat, name) if place != "civilization"]
    if not sizes:
        return "civilization"
    subject, lead = f"Ships for {name}", f"The ships that get {name} are the"
    if fold(name) == HANGAR_BAY:
        largest: Criterion[Size] = most("Largest with a free slot", BIGNESS.get, ruling=True)
        return turn.sieve("RES-5", sizes, largest, subject=subject, lead=lead)
    lines: list[Criterion[Size]] = in_order(
        turn.settings(seat).fitting_order,
        most_ships=most("Most ships on the board", lambda size: sum(ship.size == size for ship in seat.ships)),
        smaller=least("Smaller", BIGNESS.get),
    )
    return turn.sieve("RES-4", sizes, *lines, subject=subject, lead=lead)
