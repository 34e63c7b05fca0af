"""Techs: drawing them, what can be built, and the automa's choice of what to build and where."""

from typing import Any

from engine.core.errors import Malformed
from engine.core.questions import Text
from engine.core.sieve import least, most, where
from engine.core.values import read_name
from engine.core.words import counted, fold, listed, nearest, plural, split
from engine.last_light import values
from engine.last_light.pieces import BIGNESS, MOD_SLOTS, SIZES, WORTH, Resource, Size, TechKind, TechPlace, covers
from engine.last_light.state import Seat
from engine.last_light.turn import Turn

HANGAR_BAY = "hangar bay"
CLOSE_ENOUGH = 80


def kind_of(turn: Turn, name: str) -> TechKind:
    return turn.value(values.TECH_KIND, name)


def cost_of(turn: Turn, name: str) -> list[Resource]:
    """Cheapest piece first."""
    if (cost := turn.state.pack.get(values.TECH_COST, name)) is not None:
        return cost
    meet(turn, [name])
    return turn.value(values.TECH_COST, name)


def meet(turn: Turn, names: list[str]) -> None:
    """Ask for the kind and cost of those that are new, two to a form so that no card is split between forms."""
    specs, known = (values.TECH_KIND, values.TECH_COST), turn.state.pack.values
    new = [name for name in dict.fromkeys(names) if any(spec.key(name) not in known for spec in specs)]
    for pair in (new[start : start + 2] for start in range(0, len(new), 2)):
        text = f"New to me: {listed(pair)}. I ask for an effect only when its tech is built."
        turn.learn(text, [spec(name) for name in pair for spec in specs])


def names_field(
    id: str, label: str, count: int | None, hint: str = "names, with commas", *, drawn: bool = False
) -> Text:
    """Card names typed in one go: exactly `count`, or any number. A draw falls short only if it says `none`."""

    def parse(typed: Any) -> list[str]:
        names = [read_name(name) for name in split(typed) if fold(name) != "none"]
        ran_out = drawn and len(names) < min(len(split(typed)), count or 0)
        if len(names) > 40 or (count not in (None, len(names)) and not ran_out):
            wanted = plural(count, "name") if count else "at most 40 names"
            short = " If the deck and its discards have run out, end with “none”." if drawn else ""
            raise Malformed(f"{label}: give {wanted}, with commas between them, not {len(names)}.{short}")
        return names + ["none"] * ran_out  # It is read again when the step is run again.

    return Text(id, label, parse, hint, required=count is not None)


def recognise(turn: Turn, typed: list[str], *, faction: bool = False) -> list[str]:
    """Typed names as the game spells them. Case and accents never matter; a near miss is put to the table."""
    pack, seats = turn.state.pack, turn.state.seats
    if faction:
        known = pack.names(values.FACTION_EFFECT)
    else:
        known = [name for spec in (values.TECH_KIND, values.TECH_EFFECT) for name in pack.names(spec)]
        known += [name for seat in seats for name in [*seat.hand, *sorted(seat.techs)]]
    spelt = {fold(name): name for name in known}
    for name in typed:
        if fold(name) in spelt:
            continue
        begun = [card for folded, card in spelt.items() if len(name) > 2 and folded.startswith(fold(name))]
        close = begun[0] if begun else nearest(name, spelt.values(), CLOSE_ENOUGH)
        options = {close: close, name: f"{name} is a new card"} if close else {name: name}
        spelt[fold(name)] = turn.choose(f"spelling:{name}", f"Is “{name}” the card {close}?", options, topic="spelling")
    return [spelt[fold(name)] for name in typed]


def draw(turn: Turn, seat: Seat, count: int) -> list[str]:
    """From the bot's deck, which is rebuilt from its discards, or from the real one."""
    state = turn.state
    if not state.pack.practice and not state.tech_deck:
        text = f"Draw {plural(count, 'tech')} for {seat.name}, face up. Which are they, in the order drawn?"
        field = names_field(turn.unique(f"techs:{seat.id}"), "Techs drawn", count, drawn=True)
        typed = turn.ask(text, field, topic="techs", about={"seat": seat.id, "count": count})
        names = recognise(turn, [name for name in typed if name != "none"])
        meet(turn, names)
        return names
    drawn = []
    for _ in range(count):
        if not state.tech_deck:
            state.tech_deck, state.tech_discard = state.random.shuffled("techs", state.tech_discard), []
        if state.tech_deck:
            drawn.append(state.tech_deck.pop(0))
    return drawn


def discard(turn: Turn, name: str) -> None:
    if turn.state.pack.practice:
        turn.state.tech_discard.append(name)


def places_for(turn: Turn, seat: Seat, name: str) -> list[TechPlace]:
    """Where it could go. An ability or a mod is never replaced."""
    kind = kind_of(turn, name)
    if kind == "civilization":
        return ["civilization"]
    taken = [place for other, place in seat.techs.items() if place != "civilization" and kind_of(turn, other) == kind]
    return [size for size in SIZES if taken.count(size) < (MOD_SLOTS[size] if kind == "mod" else 1)]


def buildable(turn: Turn, seat: Seat, name: str) -> bool:
    return name not in seat.techs and covers(seat.resources, cost_of(turn, name)) and bool(places_for(turn, seat, name))


def build(turn: Turn, seat: Seat, name: str, place: TechPlace, rule: str = "") -> None:
    """Pay for a tech in hand and put it in play."""
    cost = cost_of(turn, name)
    turn.pay(seat, cost)
    del seat.hand[len(seat.hand) - 1 - seat.hand[::-1].index(name)]
    seat.techs[name] = place
    fitted = "" if place == "civilization" else f" on its {place} ships"
    turn.tell(seat, f"{turn.says(seat, 'build')} {name}{fitted}, paying {counted(cost)}.", rule)


def build_best(turn: Turn, seat: Seat) -> str | None:
    """RES-3: build one tech from the automa's hand, if any is buildable."""
    options = [name for name in seat.hand if buildable(turn, seat, name)]
    if not options:
        return None
    name = turn.sieve(
        "RES-3",
        dict.fromkeys(options),
        most("Most pieces in the cost", lambda name: len(cost_of(turn, name))),
        most("Dearest colours", lambda name: [WORTH[piece] for piece in cost_of(turn, name)[::-1]], ruling=True),
        where("A mod", lambda name: kind_of(turn, name) == "mod"),
        where("A civilization tech", lambda name: kind_of(turn, name) == "civilization"),
        where("An ability", lambda name: kind_of(turn, name) == "ability"),
        least("Newest", seat.hand[::-1].index),
        subject="Tech to build",
    )
    build(turn, seat, name, _choose_place(turn, seat, name))
    return name


def _choose_place(turn: Turn, seat: Seat, name: str) -> TechPlace:
    """RES-4 and RES-5."""
    sizes: list[Size] = [place for place in places_for(turn, seat, name) if place != "civilization"]
    if not sizes:
        return "civilization"
    subject = f"Ships for {name}"
    if fold(name) == HANGAR_BAY:
        return turn.sieve("RES-5", sizes, most("Largest with a free slot", BIGNESS.get, ruling=True), subject=subject)
    return turn.sieve(
        "RES-4",
        sizes,
        most("Most ships on the board", lambda size: sum(ship.size == size for ship in seat.ships)),
        least("Smaller", BIGNESS.get),
        subject=subject,
    )
