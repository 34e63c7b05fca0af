"""RES-7: Link Warp, and any power like it, sends a ship to a planet whether or not a route leads there."""

from engine.core.sieve import Criterion, least, sieve, where
from engine.last_light.movement import telling
from engine.last_light.movement.survey import Survey
from engine.last_light.pieces import BIGNESS, place
from engine.last_light.space.geometry import by_name, name_order
from engine.last_light.state import Seat, Ship
from engine.last_light.turn import Turn

RULE = "RES-7"


def link_warp(turn: Turn, seat: Seat, card: str) -> bool:
    """Send the ship, or return False if the power waits."""
    survey = Survey(turn, seat)
    ship = _biggest_free_ship(survey)
    planets = by_name(name for name, sector in survey.sectors.items() if sector.planet)
    if ship is None or not planets:
        return False
    priorities = _priorities(survey)
    best = sieve(planets, priorities)[0]
    if ship.sector in best:
        return False
    planet = turn.sieve(RULE, planets, *priorities, subject=f"{card}, destination", name=place)
    relieves = planet in seat.planets and planet in survey.enemies
    telling.move(survey, ship, planet, f"{card}, to defend its extractor" if relieves else card, RULE)
    return True


def _biggest_free_ship(survey: Survey) -> Ship | None:
    sectors = survey.sectors
    free = [ship for ship in survey.seat.ships if sectors[ship.sector].depth and not survey.defends(ship)]
    return min(
        free,
        key=lambda ship: (-BIGNESS[ship.size], -sectors[ship.sector].depth, name_order(ship.sector), ship.damage),
        default=None,
    )


def _priorities(survey: Survey) -> list[Criterion[str]]:
    seat, sectors = survey.seat, survey.sectors
    enemy_units = by_name(survey.enemies.keys() | survey.rival_planets)
    beside: dict[tuple[str, ...], list[str]] = {}

    def beside_enemies(planets: list[str]) -> list[str]:
        if tuple(planets) not in beside:
            beside[tuple(planets)] = survey.space.beside(planets, enemy_units)
        return beside[tuple(planets)]

    return [
        where("its own extractor with enemy ships there", lambda name: name in seat.planets and name in survey.enemies),
        least("closest to the centre", lambda name: sectors[name].depth),
        Criterion("next to enemy ships or extractors", beside_enemies),
        where("its achievement colour", lambda name: sectors[name].planet == seat.achievement, secret=not seat.shown),
    ]
