"""This module fits a sector's name, planet and ships into its area."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec import Struct

from bot.games.last_light import marks
from bot.games.last_light.areas import Area
from bot.games.last_light.colours import PIECE_COLOURS
from bot.games.last_light.marks import Badge
from bot.views.canvas import INK, Canvas, Point, measure
from bot.views.collage import Collage
from bot.views.lettering import legible
from engine.last_light.model import names
from engine.last_light.model.pieces import home_of
from engine.last_light.view import SectorView

PLANET_RADIUS = 31
NAME_RADIUS = 30
NUMBER_SIZE = 38
"""A sector's number must be read with the whole board on a phone."""
PITCHES = (50, 43, 37)
"""These say how far apart ships stand, which is also their width."""
CRAMPED = (31, 25, 19)
STEP = 9


class DrawnStack(NamedTuple):
    seat: str
    size: str
    ships: int
    damage: int


class Placed(Struct, frozen=True):
    """This holds a sector's contents, each with its point."""

    sector: SectorView
    middle: Point
    head: Point | None
    stacks: list[tuple[DrawnStack, Point]]
    pitch: float

    def landing(self, seat: str, start: Point) -> tuple[Point, float]:
        """Return the first mark, and its radius, that a seat's arrow meets: one of its ships, or the planet or name."""
        met = [(at, self.pitch / 2) for stack, at in self.stacks if stack.seat == seat]
        return min(
            [*met, (self.head or self.middle, PLANET_RADIUS + 4)], key=lambda mark: dist(mark[0], start) - mark[1]
        )


def _stackings(sector: SectorView) -> list[list[DrawnStack]]:
    """List the ways to stack: ship by ship, then by size with the damaged ships apart, then by seat."""
    singly = [DrawnStack(ship.seat, ship.size, 1, ship.damage) for ship in sector.ships]
    alike = Counter((ship.seat, ship.size, ship.damage) for ship in sector.ships)
    by_size = [DrawnStack(seat, size, count, damage) for (seat, size, damage), count in alike.items()]
    by_seat = [
        DrawnStack(seat, "fleet", count, sum(ship.damage for ship in sector.ships if ship.seat == seat))
        for seat, count in Counter(ship.seat for ship in sector.ships).items()
    ]
    return [singly, by_size, by_seat]


def _pack(spots: list[Point], count: int, pitch: float, start: Point) -> list[Point]:
    """Return up to so many spots, a pitch apart, beginning with the nearest to the start."""
    taken: list[Point] = []
    for spot in sorted(spots, key=lambda spot: dist(spot, start)):
        if len(taken) < count and all(dist(spot, other) >= pitch * 0.94 for other in taken):
            taken.append(spot)
    return taken


@lru_cache(maxsize=8192)
def _fit(area: Area, count: int, pitch: float, room: float | None) -> tuple[Point | None, list[Point]] | None:
    """Place so many marks, and the planet or name if it takes `room`: that goes in the middle, or else a corner."""
    middle, spots = area.middle, area.spots(STEP, pitch * 0.42)
    corners = sorted(area.spots(STEP, PLANET_RADIUS), key=lambda spot: (-round(dist(spot, middle)), spot))
    for head in [middle, *corners[:2]] if room else [None]:
        free = [spot for spot in spots if dist(spot, head) >= room + pitch * 0.44] if head and room else spots
        for start in (head or middle, *free[:1]):
            if len(taken := _pack(free, count, pitch, start)) == count:
                return head, sorted(taken)
    return None


def _try(sector: SectorView, area: Area, stacks: list[DrawnStack], pitch: float, *, headed: bool) -> Placed | None:
    room = PLANET_RADIUS + 3 if sector.planet else NAME_RADIUS
    if (found := _fit(area, len(stacks), pitch, room if headed else None)) is None:
        return None
    head, spots = found
    return Placed(sector, area.middle, head, list(zip(stacks, spots, strict=True)), pitch)


@lru_cache(maxsize=4096)
def arrange(sector: SectorView, area: Area, *, named: bool = True) -> Placed:
    """Choose the largest marks that fit. Crowded ships are stacked before they are made too small to read."""
    singly, by_size, by_seat = _stackings(sector)
    tries = [(singly, PITCHES[0]), *((by_size, pitch) for pitch in PITCHES)]
    tries += [(by_seat, pitch) for pitch in PITCHES[1:] + CRAMPED]
    headed = named or bool(sector.planet)
    found = (_try(sector, area, stacks, pitch, headed=headed) for stacks, pitch in tries if stacks)
    x, y = area.middle
    heap = [(stack, (x + 24 + 10 * number, y + 24)) for number, stack in enumerate(by_seat)]
    return next(filter(None, found), Placed(sector, area.middle, area.middle if headed else None, heap, CRAMPED[0]))


def draw_name(canvas: Canvas, at: Point, _radius: float, sector: str, token: bool) -> None:
    """Write a name on two lines if it has two words, with its token beside the last."""
    *first, last = legible(names.sector(sector)).rsplit(" ", 1)
    size = 27 if max(map(len, [*first, last])) <= 5 else 20
    lines = [marks.fitted(line, size, 100) for line in [*first, last]]
    low, last_size = at[1] + size * 0.45 * len(first), NUMBER_SIZE if len(last) < 3 else size
    if first:
        canvas.text((at[0], low - size * 0.55 - last_size * 0.4), lines[0], size - 3, INK)
    canvas.text((at[0] - 13 * token, low), lines[-1], last_size, INK, bold=True)
    if token:
        marks.token(canvas, (at[0] + measure(lines[-1], last_size, bold=True) / 2 + 3, low + 2), 12)


def add_head(collage: Collage, badges: Mapping[str, Badge], placed: Placed) -> None:
    """Add the planet, or else the sector's name. The badges are by seat."""
    sector, at = placed.sector, placed.head
    if at is None:
        return
    if sector.planet:
        marks.planet(collage, at, PLANET_RADIUS, sector, badges.get(sector.extractor))
    elif owner := next((badge for seat, badge in badges.items() if home_of(seat) == sector.name), None):
        collage.mark(at, 26, marks.home, owner)
    elif sector.depth == 0:
        collage.mark(at, 20, Canvas.circle, PIECE_COLOURS["light"])
    else:
        collage.mark(at, NAME_RADIUS + 4, draw_name, sector.name, sector.token)


def add_ships(collage: Collage, badges: Mapping[str, Badge], placed: Placed) -> None:
    for stack, at in placed.stacks:
        collage.mark(at, placed.pitch * 0.46, marks.ship, badges[stack.seat], stack.size, stack.ships, stack.damage)
