"""This module draws techs, says what can be built, and makes the automa's choice of what to discard, what to build and
where.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from engine.core.phrases import _, all_of, n_
from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, most, sieve, where
from engine.core.words import fold
from engine.last_light.cards.kinds import changes, events
from engine.last_light.cards.power import CardKind
from engine.last_light.cards.values import TECH_EFFECT
from engine.last_light.model import names, values
from engine.last_light.model.pieces import BIGNESS, MOD_SLOTS, SIZES, WORTH, Resource, Size, TechKind, TechPlace, covers
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules import card_questions, card_words, tech_questions
from engine.last_light.rules.turn import Turn

HANGAR_BAY = "hangar bay"
_ENTERS_PLAY, _BUILDS_TECH = events.EntersPlay(), events.BuildsTech()


def kind_of(turn: Turn, name: str) -> TechKind:
    return turn.value(values.TECH_KIND, name)


def cost_of(turn: Turn, name: str) -> list[Resource]:
    """Return the printed cost, with the cheapest piece first."""
    if (cost := turn.state.pack.get(values.TECH_COST, name)) is not None:
        return cost
    tech_questions.meet(turn, [name])
    return turn.value(values.TECH_COST, name)


def price(turn: Turn, seat: Seat, name: str, *, free: bool = False) -> Sequence[Resource]:
    """Return what this seat would pay, with its cards' discounts."""
    cost = cost_of(turn, name)
    return () if free else turn.changed_cost(seat, changes.TechCost, kind_of(turn, name), cost)


def _dearness(settings: Settings, cost: list[Resource]) -> list[int]:
    """Return what compares two costs, each in the order in which its pieces count."""
    worths = [WORTH[piece] for piece in cost]
    return worths if settings.costs_compare_by_piece else [sum(worths)]


def draw(turn: Turn, seat: Seat, count: int) -> list[str]:
    """Draw from the bot's deck, which is rebuilt from its discards, or from the real one."""
    state = turn.state
    if count and state.has_table and not state.tech_deck:
        return tech_questions.ask_drawn(turn, seat, count)
    drawn = []
    for _tech in range(count):
        if not state.tech_deck:
            state.tech_deck, state.tech_discard = state.random.shuffled("techs", state.tech_discard), []
        if state.tech_deck:
            drawn.append(state.tech_deck.pop(0))
    return drawn


def discard(turn: Turn, name: str) -> None:
    if not turn.state.has_table:
        turn.state.tech_discard.append(name)


@contextmanager
def _choosing_among(turn: Turn, seat: Seat, techs: list[str]) -> Iterator[None]:
    """The reasons for a choice name its options, so they are secret if any of these techs is."""
    told = len(turn.events)
    yield
    for event in turn.events[told:] if set(techs) & set(seat.hidden) else ():
        event.secret = True


def choose_discard(turn: Turn, seat: Seat, among: list[str]) -> int:
    """Return the number of the tech to discard (RES-2)."""
    settings = turn.settings(seat)
    costs, few = [cost_of(turn, name) for name in among], settings.cheap_tech_pieces
    cheap = n_("Costs a single resource", "Costs {count} resources or fewer", few)
    lines: list[Criterion[int]] = in_order(
        settings.discard_order,
        not_buildable=where(_("Cannot be built now"), lambda index: not buildable(turn, seat, among[index])),
        few_pieces=where(cheap, lambda index: 0 < len(costs[index]) <= few),
        cheapest=least(_("Cheapest colours"), lambda index: _dearness(settings, costs[index]), ruling=True),
        drawn_last=most(_("Drawn last"), lambda index: index),
    )
    topic, lead = _("Which tech it discards"), _("It chooses to discard {choice}.")
    with _choosing_among(turn, seat, among):
        return turn.sieve(
            "RES-2",
            range(len(among)),
            *lines,
            subject="Tech to discard",
            name=among.__getitem__,
            topic=topic,
            lead=lead,
        )


def places_for(turn: Turn, seat: Seat, name: str) -> list[TechPlace]:
    """Return where a tech could go. An ability or a mod is never replaced."""
    kind = kind_of(turn, name)
    if kind == "civilization":
        return ["civilization"]
    taken = [place for other, place in seat.techs.items() if place != "civilization" and kind_of(turn, other) == kind]
    sizes = SIZES[-1:] if turn.settings(seat).hangar_bay_only_large and fold(name) == HANGAR_BAY else SIZES
    return [size for size in sizes if taken.count(size) < (MOD_SLOTS[size] if kind == "mod" else 1)]


def buildable(turn: Turn, seat: Seat, name: str, *, free: bool = False) -> bool:
    if name in seat.techs or not covers(seat.resources, price(turn, seat, name, free=free)):
        return False
    return bool(places_for(turn, seat, name))


def buildable_in_hand(turn: Turn, seat: Seat, *, free: bool = False) -> list[str]:
    return [name for name in dict.fromkeys(seat.hand) if buildable(turn, seat, name, free=free)]


def build(turn: Turn, seat: Seat, name: str, place: TechPlace, rule: str = "", *, free: bool = False) -> None:
    """Pay for a tech in hand and put it in play. If the card is new, the table is asked what it says."""
    cost = price(turn, seat, name, free=free)
    turn.pay(seat, cost)
    del seat.hand[len(seat.hand) - 1 - seat.hand[::-1].index(name)]
    seat.techs[name] = place
    if turn.explain:
        text = _("{seat} builds {tech}, for {cost}.")
        if place != "civilization":
            text = _("{seat} builds {tech} on its {ships}, for {cost}.", ships=names.ships_of_size(place))
        turn.tell(seat, text.filled(seat=seat.label, tech=name, cost=names.cost(cost)), rule or "BASE-RESEARCH")
    reading = card_questions.reading(turn, name, kind_of(turn, name))
    if turn.explain and not (turn.state.has_table or seat.human):
        turn.note(
            _("This is what {card} does: {words}", card=name, words=card_words.summary(reading, kind_of(turn, name)))
        )
    turn.happened(seat, _ENTERS_PLAY, card=name)
    turn.happened(seat, _BUILDS_TECH, card=name)


def _best_first(turn: Turn, seat: Seat) -> list[Criterion[str]]:
    settings = turn.settings(seat)
    return in_order(
        settings.tech_order,
        most_pieces=most(_("Costs the most resources"), lambda name: len(cost_of(turn, name))),
        dearest=most(_("Dearest colours"), lambda name: _dearness(settings, cost_of(turn, name)[::-1]), ruling=True),
        mod=where(_("A ship mod"), lambda name: kind_of(turn, name) == "mod"),
        civilization=where(_("A civilization tech"), lambda name: kind_of(turn, name) == "civilization"),
        ability=where(_("A ship ability"), lambda name: kind_of(turn, name) == "ability"),
        newest=least(_("Newest"), seat.hand[::-1].index),
    )


def choose_best(turn: Turn, seat: Seat, *, free: bool = False) -> str | None:
    """Return the tech that an automa builds next, if it can build any (RES-3)."""
    if not (options := buildable_in_hand(turn, seat, free=free)):
        return None
    if len(options) == 1 and not turn.explain:
        return options[0]
    topic, lead = _("Which tech it builds"), _("It chooses to build {choice}.")
    with _choosing_among(turn, seat, options):
        return turn.sieve("RES-3", options, *_best_first(turn, seat), subject="Tech to build", topic=topic, lead=lead)


def foresee_best(turn: Turn, seat: Seat, *, free: bool) -> str | None:
    """Return the same, and leave no record."""
    options = buildable_in_hand(turn, seat, free=free)
    return sieve(options, _best_first(turn, seat))[0][0] if options else None


def meet_those_to_come(turn: Turn, seat: Seat, first: str) -> None:
    """Ask in one form what the new techs say that the seat can pay for, if they are more than one."""
    if not turn.state.has_table:
        return
    ahead, new = replace(seat, resources=list(seat.resources)), dict[str, CardKind]()
    name: str | None = first
    while name:
        if turn.state.pack.get(TECH_EFFECT, name) is None and name not in seat.hidden:
            new[name] = kind_of(turn, name)
        for piece in price(turn, ahead, name):
            ahead.resources.remove(piece)
        ahead.hand = [other for other in ahead.hand if other != name]
        name = foresee_best(turn, ahead, free=False)
    if len(new) > 1:
        text = _("{seat} can build {techs}. Type what each card says, word for word.")
        card_questions.meet(turn, text.filled(seat=seat.label, techs=all_of(new)), new)


def choose_place(turn: Turn, seat: Seat, name: str) -> TechPlace:
    """Choose by RES-4 and RES-5."""
    sizes: list[Size] = [place for place in places_for(turn, seat, name) if place != "civilization"]
    if not sizes:
        return "civilization"
    if len(sizes) == 1 and not turn.explain:
        return sizes[0]
    rule = "RES-5" if fold(name) == HANGAR_BAY else "RES-4"
    lines: list[Criterion[Size]] = [most(_("The largest with a free slot"), BIGNESS.get, ruling=True)]
    if rule == "RES-4":
        lines = in_order(
            turn.settings(seat).fitting_order,
            most_ships=most(_("Most ships on the board"), lambda size: sum(ship.size == size for ship in seat.ships)),
            smaller=least(_("Smaller"), BIGNESS.get),
        )
    topic, lead = _("Which ships get {tech}", tech=name), _("It chooses its {choice} for {tech}.", tech=name)
    subject = f"Ships for {name}"
    return turn.sieve(rule, sizes, *lines, subject=subject, label=names.ships_of_size, topic=topic, lead=lead)
