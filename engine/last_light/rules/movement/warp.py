"""This module handles cards that move one ship outside Command: Link Warp and its like (RES-7), and a step of one
sector.
"""

from engine.core.phrases import Words, _
from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, sieve, where
from engine.last_light.board.board import chart_of
from engine.last_light.model import names
from engine.last_light.model.names import by_name, name_order
from engine.last_light.model.pieces import BIGNESS
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import by_table, fleet, telling
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn

RULE = "RES-7"


def would_step(turn: Turn, seat: Seat) -> bool:
    return fleet.would_move(turn, seat, 1) if turn.state.has_map else bool(seat.ships)


def step_one(turn: Turn, seat: Seat, card: Words) -> bool:
    """One ship goes one sector along its way. Return whether any did."""
    if not would_step(turn, seat):
        return False
    turn.note(_("{seat} moves one ship by one sector, with {card}.", seat=seat.label, card=card), "MOV-2")
    return fleet.move_one_sector(turn, seat) if turn.state.has_map else by_table.step_one(turn, seat)


def would_warp(turn: Turn, seat: Seat) -> bool:
    """Return False if the power is known to wait. This asks nothing about places, and changes nothing."""
    return bool(_plan(Survey(turn, seat))) if turn.state.has_map else by_table.might_warp(turn, seat)


def link_warp(turn: Turn, seat: Seat, card: Words) -> bool:
    """Send a ship to a planet, whether or not a route leads there. Return False if the power waits."""
    if not turn.state.has_map:
        return by_table.warp(turn, seat, card)
    survey, state = Survey(turn, seat), turn.state
    if (plan := _plan(survey)) is None:
        return False
    (ship, planets), priorities = plan, _priorities(survey)
    if state.ties == "table" and seat.achievement and not seat.shown and state.space.source != "links":
        # The options of a tie would show the table its colour.
        priorities.append(Criterion(_("A draw"), lambda left: [state.random.choice("ties", left)], secret=True))
    planet = turn.sieve(
        RULE,
        planets,
        *priorities,
        subject=f"{card if isinstance(card, str) else 'jump'}, destination",
        label=names.sector,
        topic=_("Where {card} sends a ship", card=card),
        lead=_("It picked {choice}."),
    )
    telling.move(turn, seat, ship, planet, RULE, _("It jumps there with {card}.", card=card))
    return True


def _plan(survey: Survey) -> tuple[Ship, list[str]] | None:
    """Return the ship and the planets that are open to it, unless the power waits."""
    if (ship := _biggest_free_ship(survey)) is None:
        return None
    planets = by_name(name for name, sector in survey.sectors.items() if sector.planet)
    if not survey.settings.warp_waits:
        planets = [planet for planet in planets if planet != ship.sector]
    planets = [planet for planet in planets if not _is_hopeless(survey, ship, planet)]
    return (ship, planets) if planets and ship.sector not in sieve(planets, _priorities(survey))[0] else None


def _is_hopeless(survey: Survey, ship: Ship, planet: str) -> bool:
    """It would arrive outgunned, even with the automa's ships that are there."""
    if not survey.settings.warp_avoids_defeat or planet not in survey.enemies or planet == ship.sector:
        return False
    dice = survey.dice([ship, *survey.seat.ships_at(planet)], planet)
    return dice < survey.settings.least_firepower * survey.enemy_firepower(planet)


def _biggest_free_ship(survey: Survey) -> Ship | None:
    sectors, way = survey.sectors, -1 if survey.settings.warp_sends_outermost else 1
    free = [ship for ship in survey.seat.ships if sectors[ship.sector].depth and ship.sector not in survey.threatened]
    return min(
        free if survey.settings.warp_spares_posts else survey.seat.ships,
        key=lambda ship: (-BIGNESS[ship.size], way * sectors[ship.sector].depth, name_order(ship.sector), ship.damage),
        default=None,
    )


def _priorities(survey: Survey) -> list[Criterion[str]]:
    seat, sectors, around = survey.seat, survey.sectors, chart_of(survey.turn.state).neighbours
    enemy_units = survey.enemies.keys() | survey.rival_planets
    return in_order(
        survey.settings.warp_order,
        own_extractor=where(
            _("Its own extractor, with enemy ships there"), lambda name: name in seat.planets and name in survey.enemies
        ),
        innermost=least(_("Closest to the centre"), lambda name: sectors[name].depth),
        beside_enemies=where(
            _("Next to enemy ships or extractors"), lambda name: enemy_units.intersection(around.get(name, ()))
        ),
        colour=where(
            _("Its achievement's colour"), lambda name: sectors[name].planet == seat.achievement, secret=not seat.shown
        ),
    )
