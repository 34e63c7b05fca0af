"""The automa's movement, as one table. Moves and Why? are both read from it.

A ship's goal is the first row of GOALS that leaves it a destination. The row's preferences and then the later rows
sieve those destinations, and the nearest is taken (MOV-2). ON_THE_WAY chooses where the ship stops (MOV-12).
Each list is read in the order that the seat's settings give it.
"""

from collections.abc import Iterable
from functools import lru_cache

from engine.core.settings import Order
from engine.last_light.board.geometry import Crowd, by_name
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import detours
from engine.last_light.rules.movement.lines import Goal, Line, where
from engine.last_light.rules.movement.survey import Survey

# Lines that several goals share


def _not_known_crowded(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    """What cannot be told for free is left to the goal's next line, which asks for both things at once."""
    return survey.space.not_known_crowded(ship.sector, sectors, crowd) if crowd.others else sectors


def _uncrowded(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    return survey.space.first_uncrowded(ship.sector, [sectors], crowd)


def _nearest(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    return survey.space.nearest(ship.sector, sectors, crowd)


def _innermost(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    rings: list[list[str]] = [[], [], [], []]
    for sector in sectors:
        rings[survey.sectors[sector].depth].append(sector)
    return survey.space.first_uncrowded(ship.sector, rings, crowd)


def _central(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    if survey.settings.centre_beats_planets:
        return _innermost(survey, ship, crowd, sectors)
    rings = [[name for name in sectors if max(survey.sectors[name].depth, 1) == ring] for ring in (1, 2, 3)]
    return survey.space.first_uncrowded(ship.sector, rings, crowd)


def targets(survey: Survey, ship: Ship) -> list[str]:
    """Those that a ship is free to go for."""
    if len(survey.seat.ships) < survey.settings.attack_fleet or survey.is_posted(ship):
        return [sector for sector in survey.targets(ship) if sector == ship.sector]
    if not survey.picks_its_fights:
        return survey.targets(ship)
    return [sector for sector in survey.targets(ship) if is_worth_a_fight(survey, sector)]


def is_worth_a_fight(survey: Survey, sector: str) -> bool:
    seat, owner, lead = survey.seat, survey.turn.state.controller(sector), survey.settings.raid_lead
    if owner is None:
        return survey.settings.attacks_elsewhere
    return owner is seat or not lead or owner.light - seat.light >= lead


def _to_build_on(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    planets = survey.to_take(ship, sectors)
    return [name for name in planets if not (survey.is_free(name) and survey.has_company(ship, name))]


def _of_its_colour(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    planets = survey.planets_and_centre(survey.of_its_colour(sectors))
    planets = survey.to_take(ship, planets) if survey.settings.colour_needs_bombarder else planets
    left = "" if survey.settings.lone_ship_stays else ship.sector
    return [name for name in planets if name in survey.enemies or not (survey.has_company(ship, name) or name == left)]


def _with_its_own(survey: Survey, places: list[str], among: Iterable[str]) -> list[str]:
    if not survey.settings.own_planets_draw_ships:
        return places
    return by_name({*places, *filter(survey.controls, among)})


def _not_back(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    return [sector for sector in sectors if sector in survey.enemies or sector not in detours.behind(survey, ship)]


def _awaiting_help(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    return [sector for sector in survey.awaiting_help() if sector in sectors] or sectors


def _best_token(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
    return survey.best_tokens(survey.space.with_tokens(sectors))


_LEAVES = "One that its other ships are not nearer to", "leaves {} to its nearer ships"
UNCROWDED = Line("uncrowded", _LEAVES[0], _uncrowded, "MOV-10", _LEAVES[1])
NOT_KNOWN_CROWDED = Line("uncrowded", _LEAVES[0], _not_known_crowded, "MOV-10", _LEAVES[1])
NEAREST = Line("nearest", "The nearest", _nearest)
INNERMOST = Line("innermost", "Closest to the centre", _innermost)
BEST_TOKEN = Line("best_token", "The best face-down token", _best_token)

# The table

DEFEND = Goal(
    "defend",
    "MOV-3",
    "Its own extractor, with enemy ships there",
    applies=lambda survey: survey.must_defend,
    looks_at=lambda survey, ship, crowd: [ship.sector],
    wants=lambda survey, ship, sectors: sectors if survey.defends(ship) else [],
    fights=True,
    crowded=lambda survey: False,
)
ATTACK = Goal(
    "attack",
    "MOV-4",
    "A target in reach",
    looks_at=lambda survey, ship, crowd: targets(survey, ship),
    wants=lambda survey, ship, sectors: survey.in_reach(ship, sectors),
    needs=(
        where(
            "not_enough_there",
            "Not where it has enough already",
            lambda survey, ship, sector: not survey.has_enough(sector, ship.sector),
            "does not attack {}: it has enough there already",
        ),
        where(
            "not_outgunned",
            "Not where it would be outgunned",
            lambda survey, ship, sector: not survey.outgunned(ship, sector),
            "does not attack {}: it would be outgunned there",
        ),
        Line(
            "no_trading_places",
            "Not to trade places",
            lambda survey, ship, _, sectors: [name for name in sectors if not survey.would_swap(ship, name)],
            "MOV-2",
            "does not attack {}: it would trade places with the ship that left there",
        ),
        Line(
            "not_back",
            "Not straight back, to bombard",
            _not_back,
            "MOV-10",
            "does not turn back to {}: no enemy ship is there",
        ),
        UNCROWDED,
        Line("awaiting_help", "An attack that counted on it (our ruling)", _awaiting_help),
    ),
    prefers=(
        where("own_extractor", "A planet with its own extractor", lambda survey, _, sector: survey.controls(sector)),
        where("equal_firepower", "Its possible firepower at least equals the enemy's", Survey.can_match),
        where("planet", "A planet", lambda survey, _, sector: survey.sectors[sector].planet),
        where("bombard", "An extractor to bombard", Survey.can_bombard),
        INNERMOST,
    ),
    fights=True,
    crowded=lambda survey: survey.settings.crowding_limits_attacks,
)
DESPERATE = Goal(
    "desperate",
    "MOV-5",
    "The nearest planet to build on",
    applies=Survey.is_desperate,
    wants=_to_build_on,
    needs=(NOT_KNOWN_CROWDED, NEAREST),
)
COLOUR = Goal(
    "colour",
    "MOV-6",
    "The nearest planet of its colour",
    applies=lambda survey: survey.colour,
    wants=_of_its_colour,
    needs=(NOT_KNOWN_CROWDED, NEAREST),
)
CENTRE = Goal(
    "centre",
    "MOV-7",
    "A planet or the centre, closest to the centre",
    looks_at=lambda survey, ship, crowd: _with_its_own(survey, survey.places, survey.seat.planets),
    wants=lambda survey, ship, sectors: _with_its_own(survey, survey.planets_and_centre(sectors), sectors),
    needs=(NOT_KNOWN_CROWDED, Line(INNERMOST.id, INNERMOST.label, _central)),
)
UNEXPLORED = Goal(
    "unexplored",
    "MOV-8",
    "The best unexplored planet",
    wants=lambda survey, ship, sectors: [
        sector for sector in sectors if survey.sectors[sector].planet and survey.sectors[sector].token
    ],
    needs=(UNCROWDED, BEST_TOKEN),
)
TOKEN = Goal(
    "token",
    "MOV-9",
    "A deep space token",
    looks_at=lambda survey, ship, crowd: survey.space.nearest_tokens(ship.sector, crowd),
    wants=lambda survey, ship, sectors: survey.space.with_tokens(
        [sector for sector in sectors if not survey.sectors[sector].planet]
    ),
)

GOALS = (DEFEND, ATTACK, DESPERATE, COLOUR, CENTRE, UNEXPLORED, TOKEN)

ON_THE_WAY = (
    BEST_TOKEN,
    where(
        "new_site", "A new site", lambda survey, ship, stop: survey.is_free(stop) and not survey.has_company(ship, stop)
    ),
    INNERMOST,
)
ROUTE = "MOV-12"


def in_turn(survey: Survey) -> tuple[Goal, ...]:
    """The goals as this seat reads them. A defender always stays."""
    return _ordered(survey.settings.goal_order)


def after(survey: Survey, goal: Goal) -> tuple[Goal, ...]:
    goals = in_turn(survey)
    return goals[goals.index(goal) + 1 :]


def priorities(survey: Survey, goal: Goal) -> tuple[Line, ...]:
    """MOV-2: what sieves a goal's destinations, short of taking the nearest."""
    later = after(survey, goal) if survey.settings.later_goals_narrow else ()
    return _priorities(goal, survey.settings.attack_order, later)


def on_the_way(survey: Survey) -> list[Line]:
    return sorted(ON_THE_WAY, key=lambda line: survey.settings.route_order.index(line.id))


@lru_cache
def _ordered(order: Order) -> tuple[Goal, ...]:
    return DEFEND, *sorted(GOALS[1:], key=lambda goal: order.index(goal.id))


@lru_cache
def _priorities(goal: Goal, attack_order: Order, later: tuple[Goal, ...]) -> tuple[Line, ...]:
    prefers = sorted(goal.prefers, key=lambda line: attack_order.index(line.id))
    return *prefers, *(one.as_line() for one in later if not one.fights)
