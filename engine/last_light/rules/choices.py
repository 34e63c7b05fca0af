"""Building leaves these choices to a seat, whether its own action or a card lets it build."""

from engine.core.phrases import Words, _, on_lines
from engine.last_light.model import names
from engine.last_light.model.pieces import SIZES, Size, TechPlace
from engine.last_light.model.state import Seat
from engine.last_light.rules import building, card_questions, card_words, ship_words, techs
from engine.last_light.rules.player import AskHuman
from engine.last_light.rules.turn import Turn

_FITTING = "Which ships get it?"
"""Stored answers are found by this id."""


def holder(turn: Turn, seat: Seat, size: Size) -> Seat | None:
    """Return the rival from whom it buys the ship back, or None for the seat's own supply."""
    if turn.state.supply(seat, size) > 0:
        return None
    rivals = {rival.id: rival.label for rival in turn.state.holders(seat, size)}
    text = _("From whose graveyard do you buy the {size} ship back?", size=names.size(size))
    return turn.player(seat).decide(
        lambda: building.choose_source(turn, seat, size),
        lambda ask: turn.state.seat(ask(f"{seat.id}:graveyard:{size}", text, rivals)),
    )


def _where_to_fit(turn: Turn, seat: Seat, name: str) -> Words:
    reading = card_questions.reading(turn, name, techs.kind_of(turn, name))
    sizes = [size for size in SIZES if size in techs.places_for(turn, seat, name)]
    return on_lines(
        _("Which ships get {tech}?", tech=name),
        card_words.summary(reading, techs.kind_of(turn, name)),
        *(
            _("Your {ships} now: {stats}.", ships=names.ships_of_size(one), stats=ship_words.stats(turn, seat, one))
            for one in sizes
        ),
    )


def place_for(turn: Turn, seat: Seat, name: str) -> TechPlace:
    """Return where a tech that the seat builds is to go."""
    places = techs.places_for(turn, seat, name)

    def by_hand(ask: AskHuman) -> str:
        if len(places) == 1:
            return places[0]
        options = {str(size): names.ships_of_size(size) for size in places}
        return ask(f"{seat.id}:{_FITTING}", _where_to_fit(turn, seat, name), options, secret=True, optional=True)

    chosen = turn.player(seat).decide(lambda: str(techs.choose_place(turn, seat, name)), by_hand)
    return next(place for place in places if place == chosen)
