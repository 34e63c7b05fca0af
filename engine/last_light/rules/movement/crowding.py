"""MOV-10: a ship leaves a destination to those of the automa's other ships that are nearer to it."""

from collections.abc import Iterator

from engine.core.phrases import Phrase, _, n_
from engine.last_light.board.distances import Chart, Distances
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import FIGHT, UNKNOWN
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement.survey import Survey

RULE = "MOV-10"
DISTANT = 3


def nearer_ships(survey: Survey, away: Distances, origin: str) -> int:
    """Return how many ships are nearer to a place than one at `origin`. Only this function says what counts."""
    closer, nearer = away.within(away[origin] - 1), 0
    for position in survey.positions:
        if position in closer:
            nearer += 1
    return nearer


def _distant_limit(survey: Survey, chart: Chart, name: str) -> int:
    """Return how many nearer ships close a distant sector. Fewer do for a quiet planet beside its home."""
    by_home = name in survey.places and name not in survey.enemies and chart[name][survey.seat.home] <= 1
    return survey.settings.crowd_by_home if by_home else survey.settings.crowd


def uncrowded(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
    chart, left = survey.chart(ship), []
    for sector in sectors:
        nearer = nearer_ships(survey, chart[sector], ship.sector)
        is_distant = nearer and survey.sectors[sector].depth == DISTANT
        if nearer < (_distant_limit(survey, chart, sector) if is_distant else survey.settings.crowd):
            left.append(sector)
    return left


def may_be_ignored(survey: Survey, ship: Ship) -> bool:
    """By our ruling, a ship at home ignores crowding if that would leave it with no goal."""
    return ship.sector == survey.seat.home and survey.settings.home_ignores_crowding


def can_close_the_centre(survey: Survey) -> bool:
    return len(survey.seat.ships) > survey.settings.crowd


def for_the_table(survey: Survey, destinations: list[str]) -> Iterator[Phrase]:
    """Yield the same rule in words, for a game without a map in which a ship may head for these places."""
    settings, seat = survey.settings, survey.seat
    distant = by_name(name for name in destinations if survey.sectors[name].depth == DISTANT)
    by_home = bool(distant) and settings.crowd_by_home < min(settings.crowd, len(seat.ships))
    if can_close_the_centre(survey):
        yield n_(
            "A ship does not head for a place if another {seat} ship is closer to that place.",
            "A ship does not head for a place if {count} other {seat} ships are closer to that place.",
            settings.crowd,
            seat=seat.label,
        )
        if settings.crowding_limits_attacks:
            yield _("Nor does it attack there.")
    if by_home:
        yield n_(
            "Skip the distant planet beside {seat}'s home if it has no enemy and another {seat} ship is closer.",
            "Skip the distant planet beside {seat}'s home if it has no enemy and {count} {seat} ships are closer.",
            settings.crowd_by_home,
            seat=seat.label,
        )
    may_be_home = any(ship.sector in (seat.home, UNKNOWN, FIGHT) for ship in seat.ships)
    if can_close_the_centre(survey) and settings.home_ignores_crowding and may_be_home:
        yield _("A ship at home with nowhere else to go ignores closer ships.")
