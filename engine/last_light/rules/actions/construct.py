"""An automa judges Construct by CON-1, and carries it out by CON-2 to CON-4."""

from engine.core.phrases import Words, _, n_
from engine.last_light.model.state import Seat
from engine.last_light.rules import building, powers
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> Words | None:
    return powers.unless_a_card_helps(turn, seat, "construct", _skip_rule(turn, seat))


def _skip_rule(turn: Turn, seat: Seat) -> Words | None:
    settings, ships = turn.settings(seat), list(building.affordable(turn, seat))
    if len(ships) >= settings.construct_ships or ships.count("large") >= settings.construct_larges:
        return None
    places_one = turn.extractors_placed(seat) > 0
    sites = building.colony_sites(turn, seat) if places_one else []
    enough = len(ships) >= settings.construct_ships_with_slot
    good_slot = any(building.SLOTS[site] != "grey" for site in sites)
    if (sites and enough) or good_slot or (places_one and building.sites(turn, seat) != sites):
        return None  # Only the last of these may be a question.
    if ships:
        return n_("it could build only {count} ship", "it could build only {count} ships", len(ships))
    return _("it could only fill a grey slot of its colony ship") if sites else _("it could build nothing")


def resolve(turn: Turn, seat: Seat) -> None:
    """A card may pay it for a ship, so it looks again after each."""
    built = False
    while size := next(building.affordable(turn, seat), None):
        building.build_ship(turn, seat, size, building.choose_source(turn, seat, size), "CON-2")
        powers.settle(turn)
        built = True
    for _extractor in range(turn.extractors_placed(seat)):
        if sites := building.sites(turn, seat):
            building.place_extractor(turn, seat, building.choose_site(turn, seat, sites))
            powers.settle(turn)
            built = True
    if not built:
        turn.note(_("{seat} can build nothing now.", seat=seat.label), "DECK-1", ruling=True)
