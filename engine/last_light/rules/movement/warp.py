"""RES-7: Link Warp, and any power like it, sends a ship to a planet whether or not a route leads there."""

from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, sieve, where
from engine.last_light.board.geometry import by_name, name_order
from engine.last_light.model.pieces import BIGNESS, place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import by_table, telling
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn

RULE = "RES-7"


def link_warp(turn: Turn, seat: Seat, card: str) -> bool:
    """Send the ship, or return False if the power waits."""
    if not turn.state.has_map:
        return by_table.warp(turn, seat, card)
    survey = Survey(turn, seat)
    ship = _biggest_free_ship(survey)
    planets = by_name(name for name, sector in survey.sectors.items() if sector.planet)
    if ship is None or not planets:
        return False
    if not survey.settings.warp_waits:
        planets = [planet for planet in planets if planet != ship.sector]
    if not (planets := [planet for planet in planets if not _is_hopeless(survey, ship, planet)]):
        return False
    priorities = _priorities(survey)
    if ship.sector in sieve(planets, priorities)[0]:
        return False
    state = turn.state
    if state.ties == "table" and seat.achievement and not seat.shown and state.space.source != "links":
        # The options of a tie would show the table its colour.
        priorities.append(Criterion("A draw", lambda left: [state.random.choice("ties", left)], secret=True))
    planet = turn.sieve(RULE, planets, *priorities, subject=f"{card}, destination", name=place)
    relieves = planet in seat.planets and planet in survey.enemies
    telling.move(survey, ship, planet, f"{card}, to defend its extractor" if relieves else card, RULE)
    return True


def _is_hopeless(survey: Survey, ship: Ship, planet: str) -> bool:
    """It would arrive outgunned, even with the automa's ships that are there."""
    if not survey.settings.warp_avoids_defeat or planet not in survey.enemies or planet == ship.sector:
        return False
    dice = sum(map(survey.dice, [ship, *survey.seat.ships_at(planet)]))
    return dice < survey.settings.least_firepower * survey.enemy_firepower(planet)


def _enemy_units(survey: Survey) -> list[str]:
    return by_name(survey.enemies.keys() | survey.rival_planets)


def _biggest_free_ship(survey: Survey) -> Ship | None:
    sectors, way = survey.sectors, -1 if survey.settings.warp_sends_outermost else 1
    free = [ship for ship in survey.seat.ships if sectors[ship.sector].depth and not survey.defends(ship)]
    return min(
        free if survey.settings.warp_spares_posts else survey.seat.ships,
        key=lambda ship: (-BIGNESS[ship.size], way * sectors[ship.sector].depth, name_order(ship.sector), ship.damage),
        default=None,
    )


def _priorities(survey: Survey) -> list[Criterion[str]]:
    seat, sectors = survey.seat, survey.sectors
    enemy_units = _enemy_units(survey)
    relieved = {name for name in seat.planets if name in survey.enemies}
    coloured = {name for name, sector in sectors.items() if sector.planet == seat.achievement}
    return in_order(
        survey.settings.warp_order,
        own_extractor=where("Its own extractor with enemy ships there", relieved.__contains__),
        innermost=least("Closest to the centre", lambda name: sectors[name].depth),
        beside_enemies=Criterion(
            "Next to enemy ships or extractors", lambda left: survey.space.beside(left, enemy_units)
        ),
        colour=where("Its achievement colour", coloured.__contains__, secret=not seat.shown),
    )
