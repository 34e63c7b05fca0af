"""Fitting a sector's name, planet and ships into its area."""

from collections import Counter
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from bot.views.canvas import INK, MUTED, Canvas, Point, rgb
from bot.views.last_light import marks
from bot.views.last_light.areas import Area
from engine.last_light.pieces import home_of
from engine.last_light.view import SectorView, View

PLANET_RADIUS = 33
PITCHES = (50, 44, 38)
CRAMPED = (32, 26, 20, 14)
HEAD_ROOM = 26
"""How far the ships keep from a sector's name; from a planet they keep its radius."""


class Stack(NamedTuple):
    seat: str
    size: str
    ships: int
    damage: int


@dataclass(frozen=True)
class Placed:
    """A sector's contents, each with its point."""

    sector: SectorView
    middle: Point
    head: Point | None
    stacks: list[tuple[Stack, Point]]
    pitch: float

    def point_of(self, seat: str, size: str) -> Point | None:
        return next((at for stack, at in self.stacks if stack.seat == seat and stack.size in (size, "fleet")), None)


def short_name(sector: SectorView) -> str:
    """`Planet 7` is 7, and `Outer 3` is O3."""
    *words, last = sector.name.split()
    if sector.planet and words[:1] == ["Planet"]:
        return " ".join([*words[1:], last])
    return "".join(word[0] for word in words) + last if words and len(last) <= 2 else sector.name


def _stackings(sector: SectorView) -> list[list[Stack]]:
    """Ship by ship, then by size, then by seat."""
    ways = [[Stack(ship.seat, ship.size, 1, ship.damage) for ship in sector.ships]]
    for by_size in (True, False):
        counts, damage = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for ship in sector.ships:
            key = ship.seat, ship.size if by_size else "fleet"
            counts[key] += 1
            damage[key] += ship.damage
        ways.append([Stack(*key, count, damage[key]) for key, count in counts.items()])
    return ways


def _try(sector: SectorView, area: Area, stacks: list[Stack], pitch: float, *, headed: bool) -> Placed | None:
    spots = sorted(area.spots(pitch), key=lambda spot: dist(spot, area.middle))
    clearance = (PLANET_RADIUS if sector.planet else HEAD_ROOM) + pitch * 0.4
    for head in [area.middle, *sorted(area.spots(2 * PLANET_RADIUS))] if headed else [None]:
        free = [spot for spot in spots if head is None or dist(spot, head) >= clearance]
        if len(free) >= len(stacks):
            near = sorted(free, key=lambda spot: dist(spot, head or area.middle))[: len(stacks)]
            return Placed(sector, area.middle, head, list(zip(stacks, sorted(near), strict=True)), pitch)
    return None


def arrange(sector: SectorView, area: Area, *, named: bool = True) -> Placed:
    """The largest marks that fit. Crowded ships are stacked before they are made too small to read."""
    singly, by_size, by_seat = _stackings(sector)
    tries = [(stacks, pitch) for pitch in PITCHES for stacks in (singly, by_size)]
    tries += [(by_seat, pitch) for pitch in PITCHES + CRAMPED]
    headed = named or bool(sector.planet)
    found = (_try(sector, area, stacks, pitch, headed=headed) for stacks, pitch in tries)
    x, y = area.middle
    heap = [(stack, (x + 24 + 10 * number, y + 24)) for number, stack in enumerate(by_seat)]
    return next(filter(None, found), Placed(sector, area.middle, area.middle if headed else None, heap, CRAMPED[0]))


def draw_head(canvas: Canvas, view: View, placed: Placed) -> None:
    """The planet, or else the sector's name."""
    sector, at = placed.sector, placed.head
    if at is None:
        return
    if sector.planet:
        owner = next((seat for seat in view.seats if seat.id == sector.extractor), None)
        marks.planet(canvas, at, PLANET_RADIUS, sector, short_name(sector), owner)
    elif home := next((seat for seat in view.seats if home_of(seat.id) == sector.name), None):
        colour = rgb(home.colour)
        canvas.box((at[0] - 34, at[1] - 19, at[0] + 34, at[1] + 19), colour, INK, 2, 9)
        canvas.text(at, "Home", 24, marks.ink_on(colour), bold=True)
    elif sector.depth == 0:
        canvas.circle(at, 22, marks.PIECE_COLOURS["light"])
    else:
        label = short_name(sector)
        size = 30 if len(label) <= 4 else 20
        label = marks.fitted(canvas, label, size, 110)
        canvas.text((at[0] - 10 * sector.token, at[1]), label, size, MUTED)
        if sector.token:
            marks.token(canvas, (at[0] + canvas.measure(label, size) / 2 + 4, at[1]), 12)


def draw_ships(canvas: Canvas, view: View, placed: Placed) -> None:
    seats = {seat.id: seat for seat in view.fleets}
    for stack, at in placed.stacks:
        marks.ship(canvas, at, placed.pitch * 0.46, seats[stack.seat], stack.size, stack.ships, stack.damage)
