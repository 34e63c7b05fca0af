"""Geometry for moves by eye: what is known without a question. Whatever that leaves open goes into a hint."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.last_light.board import empties
from engine.last_light.board.chart import NO_ROUTE
from engine.last_light.board.facts import Contradiction, Facts
from engine.last_light.board.geometry import NOBODY, Crowd, Geometry
from engine.last_light.board.state import Trip
from engine.last_light.model.pieces import place
from engine.last_light.model.state import LastLight

Hop = tuple[str, int, str]
"""Where a ship is, its speed, and a sector that may be in its reach."""


class Glance(Geometry):
    """It never asks. A sector is in reach or crowded only if that is known, and unknown distances tie."""

    def __init__(self, state: LastLight) -> None:
        self.state = state
        self.facts = Facts(state)
        self.seen: dict[Hop, bool] = {}
        """What the table's answers in this Command have shown."""

    def keep(self, in_reach: dict[Hop, bool]) -> None:
        """What the table has ticked also spares later questions. Where that contradicts earlier ones, they all go."""
        self.seen |= in_reach
        for (origin, speed, sector), reached in in_reach.items():
            if not {origin, sector} & set(self.state.space.empties):  # One of those may be taken for another.
                self.facts.bound(origin, sector, *((0, speed) if reached else (speed + 1, NO_ROUTE)))
        try:
            self.facts.check()
        except Contradiction:
            self.facts.clear()

    def reaches(self, origin: str, speed: int, sector: str) -> bool | None:
        if (origin, speed, sector) in self.seen:
            return self.seen[origin, speed, sector]
        if self.facts.high(origin, sector) <= speed:
            return True
        between_homes = origin.endswith("-home") and sector.endswith("-home")
        return False if self.facts.low(origin, sector) > speed or (between_homes and speed == 1) else None

    @contextmanager
    def supposing(self, in_reach: Iterable[Hop]) -> Iterator[None]:
        known, self.seen = self.seen, self.seen | dict.fromkeys(in_reach, True)
        try:
            yield
        finally:
            self.seen = known

    def in_reach(
        self, origin: str, speed: int, sectors: Sequence[str], matters: Callable[[str], bool] | None = None
    ) -> list[str]:
        return [sector for sector in sectors if self.reaches(origin, speed, sector)]

    def beside(self, sectors: Sequence[str], others: Sequence[str]) -> list[str]:
        return [sector for sector in sectors if self.facts.touches(sector, others)]

    def nearest(self, origin: str, sectors: Sequence[str], crowd: Crowd = NOBODY) -> list[str]:
        return [origin] if origin in sectors else self.not_known_crowded(origin, sectors, crowd)

    def first_uncrowded(self, origin: str, groups: Sequence[Sequence[str]], crowd: Crowd) -> list[str]:
        return next(filter(None, (self.not_known_crowded(origin, group, crowd) for group in groups)), [])

    def not_known_crowded(self, origin: str, sectors: Sequence[str], crowd: Crowd) -> list[str]:
        return [sector for sector in sectors if not self.facts.crowded(origin, sector, crowd)]

    def shortest(self, trips: Sequence[Trip]) -> list[Trip]:
        return [trip for trip in trips if trip[0] == trip[1]] or list(trips)

    def stops(self, origin: str, destination: str, moves: int) -> list[str]:
        """Only a destination that is known to be in reach is travelled to without a hint."""
        return [destination]

    def nearest_tokens(self, origin: str, crowd: Crowd) -> list[str]:
        return []

    def with_tokens(self, sectors: Sequence[str]) -> list[str]:
        return [name for name in sectors if self.state.sectors[name].token and name not in self.state.space.unseen]

    def open_to(self, origin: str, speed: int) -> dict[str, str]:
        unnamed = {option.label: option.id for option in empties.by_ring(self.state)}
        return {place(name): name for name in empties.known_places(self.state)} | {
            str(label): id for label, id in unnamed.items()
        }

    def sector(self, chosen: str) -> str:
        return empties.add_by_ring(self.state, chosen) if chosen.startswith(empties.IN_RING) else chosen
