"""The automa's movement is this one table. Its moves and their reasons in Why? are both read from it.

A ship's goal is the first row that leaves it a destination. The row's preferences and then the later rows
sieve those destinations, and the nearest is taken (MOV-2). ON_THE_WAY chooses where the ship stops (MOV-12).
The seat's settings put each list in order: see `goal_order`, `attack_order` and `route_order`.
"""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from operator import lt

from msgspec.structs import replace

from engine.core.phrases import Phrase, _, all_of
from engine.core.settings import Ranking
from engine.core.sieve import with_best
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import crowding, detours
from engine.last_light.rules.movement.lines import Goal, Line, unless, where
from engine.last_light.rules.movement.survey import Survey

# What the rows look for


def _among(fitting: Container[str], sectors: list[str]) -> list[str]:
    return list(filter(fitting.__contains__, sectors))


def _least(sectors: list[str], key: Callable[[str], int]) -> list[str]:
    return with_best(lt, key, sectors) if len(sectors) > 1 else sectors


def _nearest(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return _least(sectors, survey.chart(ship)[ship.sector].__getitem__)


def _innermost(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return _least(sectors, lambda name: survey.sectors[name].depth)


def _central(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    if survey.settings.centre_beats_planets:
        return _innermost(survey, ship, sectors)
    return _least(sectors, lambda name: survey.sectors[name].depth or 1)


def _routed(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return _among(survey.chart(ship)[ship.sector], sectors)


def _with_tokens(survey: Survey, sectors: Iterable[str], *, planets: bool) -> list[str]:
    return [name for name in sectors if (one := survey.sectors[name]).token and bool(one.planet) == planets]


def _best_token(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return survey.best_tokens([name for name in sectors if survey.sectors[name].token])


def open_targets(survey: Survey, ship: Ship, targets: list[str]) -> list[str]:
    """Return the targets that this ship is free to go for."""
    if len(survey.seat.ships) < survey.settings.attack_fleet or survey.is_posted(ship):
        return [ship.sector] if ship.sector in targets else []
    if not survey.picks_its_fights:
        return targets
    return [sector for sector in targets if is_worth_a_fight(survey, sector)]


def is_worth_a_fight(survey: Survey, sector: str) -> bool:
    seat, owner, lead = survey.seat, survey.turn.state.controller(sector), survey.settings.raid_lead
    if owner is None:
        return survey.settings.attacks_elsewhere
    return owner is seat or not lead or owner.light - seat.light >= lead


def _to_build_on(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    planets = survey.to_take(ship, sectors)
    return [name for name in planets if not (name in survey.free and survey.has_company(ship, name))]


def _of_its_colour(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    planets = _among(survey.of_its_colour, sectors)
    planets = survey.to_take(ship, planets) if survey.settings.colour_needs_bombarder else planets
    left = "" if survey.settings.lone_ship_stays else ship.sector
    return [name for name in planets if name in survey.enemies or not (survey.has_company(ship, name) or name == left)]


def _with_its_own(survey: Survey, places: list[str], among: Iterable[str]) -> list[str]:
    if not survey.settings.own_planets_draw_ships:
        return places
    return by_name({*places, *filter(survey.controls, among)})


def _not_swapping(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return [sector for sector in sectors if not survey.would_swap(ship, sector)] if survey.leavers else sectors


def _not_back(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    behind = detours.behind(survey, ship)
    return [sector for sector in sectors if sector in survey.enemies or sector not in behind] if behind else sectors


def _uncrowded_targets(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return crowding.uncrowded(survey, ship, sectors) if survey.settings.crowding_limits_attacks else sectors


def _awaiting_help(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return (len(sectors) > 1 and _among(sectors, survey.awaiting_help())) or sectors


def _why_it_fights(survey: Survey, sector: str) -> Phrase:
    if survey.controls(sector):
        return _("It defends its extractor there.")
    if enemies := dict.fromkeys(enemy.label for enemy, _size in survey.enemies.get(sector, ())):
        return _("It attacks {enemies} there.", enemies=all_of(enemies))
    return _("It attacks the extractor there.")


def _why_inwards(survey: Survey, sector: str) -> Phrase:
    if survey.sectors[sector].planet:
        return _("the planet closest to the centre that is open to it")
    return _("where each ship earns light when the rings turn")


# Lines that several rows share

ROUTED = Line("routed", _("A route leads there"), _routed, objection=_("{ship} has no route to {places}."))
UNCROWDED = Line(
    "uncrowded",
    _("Its other ships are not nearer"),
    crowding.uncrowded,
    crowding.RULE,
    _("{ship} leaves {places} to its nearer ships."),
    crowding=True,
)
NEAREST = Line("nearest", _("The nearest"), _nearest)
INNERMOST = Line("innermost", _("Closest to the centre"), _innermost)
BEST_TOKEN = Line("best_token", _("The best face-down token"), _best_token)

# The table. The purpose of a goal that fights is a sentence; that of any other follows its destination's name.

DEFEND = Goal(
    "defend",
    "MOV-3",
    _("Its own extractor, with enemy ships there"),
    applies=lambda survey: survey.threatened,
    looks_at=lambda survey, ship: [ship.sector] if ship.sector in survey.threatened else [],
    wants=lambda survey, ship, sectors: sectors,
    purpose=_why_it_fights,
    fights=True,
)
ATTACK = Goal(
    "attack",
    "MOV-4",
    _("A target in reach"),
    looks_at=Survey.targets,
    wants=open_targets,
    needs=(
        unless(
            "not_enough_there",
            _("Not where it has enough ships already"),
            Survey.has_enough,
            _("{ship} is not needed in {places}, where enough of its ships are."),
        ),
        unless(
            "not_outgunned",
            _("Not where the enemy is too strong"),
            Survey.outgunned,
            _("{ship} keeps away from {places}, where the enemy is too strong."),
        ),
        Line(
            "no_trading_places",
            _("Not to trade places"),
            _not_swapping,
            "MOV-2",
            _("{ship} keeps away from {places}, since it would only trade places with the ship that left there."),
        ),
        Line(
            "not_back",
            _("Not straight back, for an extractor alone"),
            _not_back,
            crowding.RULE,
            _("{ship} does not turn back to {places}, since no enemy ship is there."),
        ),
        replace(UNCROWDED, keep=_uncrowded_targets),
        Line("awaiting_help", _("An attack that counted on this ship (our ruling)"), _awaiting_help),
    ),
    prefers=(
        where("own_extractor", _("A planet with its own extractor"), lambda survey, ship, name: survey.controls(name)),
        where("equal_firepower", _("It can bring as many dice as the enemy has"), Survey.can_match),
        where("planet", _("A planet"), lambda survey, ship, sector: survey.sectors[sector].planet),
        where("bombard", _("An extractor that this ship can destroy"), Survey.can_bombard),
        INNERMOST,
    ),
    purpose=_why_it_fights,
    fights=True,
    urgent=Survey.awaiting_help,
)
DESPERATE = Goal(
    "desperate",
    "MOV-5",
    _("The nearest planet to build on"),
    applies=Survey.is_desperate,
    wants=_to_build_on,
    needs=(ROUTED, UNCROWDED, NEAREST),
    purpose=lambda survey, sector: _("the nearest planet to build on"),
)
COLOUR = Goal(
    "colour",
    "MOV-6",
    _("The nearest planet of its colour"),
    applies=lambda survey: survey.colour,
    looks_at=lambda survey, ship: survey.of_its_colour,
    wants=_of_its_colour,
    needs=(ROUTED, UNCROWDED, NEAREST),
    purpose=lambda survey, sector: _("the nearest planet of its colour"),
)
CENTRE = Goal(
    "centre",
    "MOV-7",
    _("The centre, or the planet closest to it"),
    looks_at=lambda survey, ship: _with_its_own(survey, survey.places, survey.seat.planets),
    wants=lambda survey, ship, sectors: _with_its_own(survey, _among(survey.places, sectors), sectors),
    needs=(ROUTED, UNCROWDED, replace(INNERMOST, keep=_central)),
    purpose=_why_inwards,
)
UNEXPLORED = Goal(
    "unexplored",
    "MOV-8",
    _("The best unexplored planet"),
    wants=lambda survey, ship, sectors: _with_tokens(survey, sectors, planets=True),
    needs=(ROUTED, UNCROWDED, BEST_TOKEN),
    purpose=lambda survey, sector: _("the planet with the best face-down token"),
)
TOKEN = Goal(
    "token",
    "MOV-9",
    _("A deep space token"),
    looks_at=lambda survey, ship: by_name(_with_tokens(survey, survey.sectors, planets=False)),
    wants=lambda survey, ship, sectors: _with_tokens(survey, sectors, planets=False),
    needs=(ROUTED, UNCROWDED, NEAREST),
    purpose=lambda survey, sector: _("the nearest face-down token in deep space"),
    tries_others=False,
)

GOALS = {goal.id: goal for goal in (ATTACK, DESPERATE, COLOUR, CENTRE, UNEXPLORED, TOKEN)}
"""These follow DEFEND. Their order is not set here, but by `goal_order` in model/settings.py."""

ON_THE_WAY = (
    BEST_TOKEN,
    where(
        "new_site",
        _("A further planet to build on"),
        lambda survey, ship, stop: stop in survey.free and not survey.has_company(ship, stop),
    ),
    INNERMOST,
)


def in_turn(survey: Survey) -> tuple[Goal, ...]:
    """Return the goals as this seat reads them. A defender always stays."""
    return _ordered(survey.settings.goal_order)


def after(survey: Survey, goal: Goal) -> tuple[Goal, ...]:
    goals = in_turn(survey)
    return goals[goals.index(goal) + 1 :]


def priorities(survey: Survey, goal: Goal) -> tuple[Line, ...]:
    """Return what sieves a goal's destinations, short of taking the nearest (MOV-2)."""
    later = after(survey, goal) if survey.settings.later_goals_narrow else ()
    return _priorities(goal, survey.settings.attack_order, later)


def on_the_way(survey: Survey) -> list[Line]:
    return sorted(ON_THE_WAY, key=lambda line: survey.settings.route_order.index(line.id))


@lru_cache
def _ordered(order: Ranking) -> tuple[Goal, ...]:
    return DEFEND, *(GOALS[id] for id in order)


@lru_cache
def _priorities(goal: Goal, attack_order: Ranking, later: tuple[Goal, ...]) -> tuple[Line, ...]:
    prefers = sorted(goal.prefers, key=lambda line: attack_order.index(line.id))
    return *prefers, *(one.as_line() for one in later if not one.fights)
