"""MOV-3 to MOV-9. The first goal to offer a ship a destination is its goal; the later ones sieve what it offers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.core.sieve import Criterion, least, where
from engine.last_light.movement.survey import Survey
from engine.last_light.space.geometry import NOBODY, Crowd, by_name
from engine.last_light.state import Ship

Offer = Callable[[Survey, Ship, list[str], Crowd], list[str]]


class Goal(NamedTuple):
    rule: str
    label: str
    wanted: Callable[[Survey, Ship, list[str]], list[str]]
    """Those of some sectors that the goal is about."""
    best: Offer
    """The best of those that are not crowded."""

    def keep(self, survey: Survey, ship: Ship, sectors: list[str], crowd: Crowd = NOBODY) -> list[str]:
        wanted = self.wanted(survey, ship, sectors)
        return self.best(survey, ship, wanted, crowd) if wanted else []


# MOV-4


def _has_enough(survey: Survey, target: str) -> bool:
    if target in survey.enemies:
        return survey.firepower(target) >= 2 * survey.enemy_firepower(target)
    return any(other.sector == target and survey.bombards(other) for other in survey.finished)


def why_not_attack(survey: Survey, ship: Ship, target: str) -> str:
    """Why a target in reach is no destination; empty if it is one."""
    if _has_enough(survey, target):
        return f"it already {'has twice the enemy firepower' if target in survey.enemies else 'bombards'} there"
    return "it would be outgunned there" if survey.outgunned(ship, target) else ""


def attacks(survey: Survey, ship: Ship, crowd: Crowd) -> list[str]:
    targets = survey.targets(ship)
    if survey.space.asks:
        targets = [target for target in targets if not _has_enough(survey, target) and not survey.hopeless(target)]
    targets = [target for target in survey.in_reach(ship, targets) if not why_not_attack(survey, ship, target)]
    return survey.space.first_uncrowded(ship.sector, [targets], crowd) if targets and crowd.others else targets


def attack_priorities(survey: Survey, ship: Ship) -> list[Criterion[str]]:
    return [
        where("A planet with its own extractor", lambda sector: sector in survey.seat.planets),
        where(
            "Its possible firepower at least equals the enemy's",
            lambda sector: survey.can_muster(ship, sector, survey.enemy_firepower(sector)),
        ),
        where("A planet", lambda sector: survey.sectors[sector].planet),
        where("An extractor to bombard", lambda sector: sector in survey.rival_planets and survey.bombards(ship)),
        least("Closest to the centre", lambda sector: survey.sectors[sector].depth),
    ]


# MOV-5 to MOV-9


def _to_build_on(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    if survey.on_sites() or not survey.needs_a_planet:
        return []
    return [sector for sector in sectors if survey.sectors[sector].planet and survey.can_take(ship, sector)]


def _of_its_colour(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    if not survey.colour:
        return []
    return [
        sector
        for sector in sectors
        if survey.sectors[sector].planet == survey.colour
        and survey.can_take(ship, sector)
        and (sector in survey.enemies or not survey.has_company(ship, sector))
    ]


def _planets_and_centre(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return sectors if sectors is survey.places else [sector for sector in sectors if sector in survey.places]


def _unexplored(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return [sector for sector in sectors if survey.sectors[sector].planet and survey.sectors[sector].token]


def _deep_space_tokens(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    return survey.space.with_tokens([sector for sector in sectors if not survey.sectors[sector].planet])


def _nearest(survey: Survey, ship: Ship, sectors: list[str], crowd: Crowd) -> list[str]:
    return survey.space.nearest(ship.sector, sectors, crowd)


def _innermost(survey: Survey, ship: Ship, sectors: list[str], crowd: Crowd) -> list[str]:
    rings: list[list[str]] = [[], [], [], []]
    for sector in sectors:
        rings[survey.sectors[sector].depth].append(sector)
    return survey.space.first_uncrowded(ship.sector, rings, crowd)


def best_tokens(survey: Survey, sectors: list[str]) -> list[str]:
    """Of sectors with a face-down token, those with the best."""
    if len({(survey.sectors[name].depth, survey.sectors[name].rank) for name in sectors}) < 2:
        return sectors
    best = max(map(survey.turn.token_rank, sectors))
    return [sector for sector in sectors if survey.turn.token_rank(sector) == best]


DESPERATE = Goal("MOV-5", "The nearest planet to build on", _to_build_on, _nearest)
COLOUR = Goal("MOV-6", "The nearest planet of its colour", _of_its_colour, _nearest)
CENTRE = Goal("MOV-7", "A planet or the centre, closest to the centre", _planets_and_centre, _innermost)
UNEXPLORED = Goal(
    "MOV-8",
    "The best unexplored planet",
    _unexplored,
    lambda survey, ship, sectors, crowd: best_tokens(survey, sectors),
)
TOKEN = Goal("MOV-9", "A deep space token", _deep_space_tokens, lambda survey, ship, sectors, crowd: sectors)
PEACEFUL = (DESPERATE, COLOUR, CENTRE, UNEXPLORED, TOKEN)
DEFEND, ATTACK, HOLD = "MOV-3", "MOV-4", "MOV-11"
RULES = (DEFEND, ATTACK, DESPERATE.rule, COLOUR.rule, CENTRE.rule, TOKEN.rule)
"""The rules that can be a ship's goal. MOV-8 only sieves, since MOV-7 offers every planet that it could."""
_BY_RULE = {goal.rule: goal for goal in PEACEFUL}


def offer(survey: Survey, ship: Ship, rule: str, crowd: Crowd) -> list[str]:
    """The destinations that one of MOV-5 to MOV-9 offers."""
    if rule == TOKEN.rule:
        return survey.space.nearest_tokens(ship.sector, crowd)
    return _BY_RULE[rule].keep(survey, ship, survey.places, crowd)


def considered(survey: Survey, ship: Ship, rule: str) -> list[str]:
    """What a goal that has been read chose from. This asks nothing more."""
    if rule == ATTACK:
        return survey.space.known_in_reach(ship.sector, survey.speed(ship), survey.targets(ship))
    if rule == TOKEN.rule:
        tokens = [name for name, sector in survey.sectors.items() if sector.token and not sector.planet]
        return [] if survey.space.asks else survey.space.first_uncrowded(ship.sector, [by_name(tokens)], NOBODY)
    wanted = _BY_RULE[rule].wanted(survey, ship, survey.places) if rule != DEFEND else []
    return survey.space.first_uncrowded(ship.sector, [wanted], NOBODY)


def label(rule: str) -> str:
    return _BY_RULE[rule].label if rule in _BY_RULE else "Neither outgunned nor already doubling the enemy"


def later_priorities(survey: Survey, ship: Ship, rule: str) -> list[Criterion[str]]:
    """MOV-2: what sieves a goal's destinations, short of taking the nearest."""
    own = attack_priorities(survey, ship) if rule == ATTACK else []
    later = [goal for goal in PEACEFUL if goal.rule > rule]
    return own + [Criterion(goal.label, partial(goal.keep, survey, ship), goal.rule) for goal in later]
