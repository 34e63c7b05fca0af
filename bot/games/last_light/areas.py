"""This module finds where a sector lies in the picture, and where in it there is room."""

from collections.abc import Hashable, Iterable
from math import dist, radians
from typing import Protocol

from msgspec import Struct

from bot.views.canvas import Box, Point, towards

TOP = -90
"""This is the bearing of twelve o'clock, from which a map's degrees run."""


class Area(Hashable, Protocol):
    @property
    def middle(self) -> Point: ...

    @property
    def outline(self) -> list[Point]: ...

    def spots(self, step: float, margin: float) -> list[Point]:
        """Return points about a step apart that fill the area, up to a margin from its edge."""
        ...


def _spread(low: float, high: float, step: float) -> list[float]:
    """Return evenly spaced values from one end to the other, or the middle alone if the ends are too close."""
    gaps = int((high - low) / step)
    return [low + (high - low) * index / gaps for index in range(gaps + 1)] if gaps > 0 else [(low + high) / 2]


def bounds(points: Iterable[Point], margin: float) -> Box:
    across, down = zip(*points, strict=True)
    return min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin


class Wedge(Struct, frozen=True):
    hub: Point
    inner: float
    outer: float
    start: float
    width: float

    def at(self, radius: float, degrees: float) -> Point:
        return towards(self.hub, radius, TOP + degrees)

    @property
    def middle(self) -> Point:
        return self.at((self.inner + self.outer) / 2, self.start + self.width / 2)

    @property
    def size(self) -> float:
        return (self.outer**2 - self.inner**2) * self.width

    def rim(self, radius: float, start: float, width: float) -> list[Point]:
        steps = max(1, round(width / 4))
        return [self.at(radius, start + width * step / steps) for step in range(steps + 1)]

    @property
    def outline(self) -> list[Point]:
        return self.rim(self.outer, self.start, self.width) + self.rim(self.inner, self.start, self.width)[::-1]

    def spots(self, step: float, margin: float) -> list[Point]:
        return [
            self.at(radius, self.start + along / radians(radius))
            for radius in _spread(self.inner + margin, self.outer - margin, step)
            for along in _spread(margin, self.width * radians(radius) - margin, step)
        ]


class Disc(Struct, frozen=True):
    middle: Point
    radius: float

    @property
    def outline(self) -> list[Point]:
        return [towards(self.middle, self.radius, degrees) for degrees in range(0, 360, 6)]

    def spots(self, step: float, margin: float) -> list[Point]:
        (x, y), reach = self.middle, self.radius
        square = Rectangle((x - reach, y - reach, x + reach, y + reach)).spots(step, margin)
        return [spot for spot in square if dist(spot, self.middle) <= reach - margin]


class Rectangle(Struct, frozen=True):
    box: Box

    @property
    def middle(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def outline(self) -> list[Point]:
        left, top, right, bottom = self.box
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def spots(self, step: float, margin: float) -> list[Point]:
        left, top, right, bottom = self.box
        columns = _spread(left + margin, right - margin, step)
        return [(x, y) for y in _spread(top + margin, bottom - margin, step) for x in columns]
