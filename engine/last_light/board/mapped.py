"""Geometry read from a map."""

from collections.abc import Mapping, Sequence

from engine.last_light.board.chart import NO_ROUTE, Chart
from engine.last_light.board.geometry import NOBODY, Crowd, by_name
from engine.last_light.model.pieces import place
from engine.last_light.model.state import Sector

Trip = tuple[str, str]


class Mapped:
    def __init__(self, chart: Chart, sectors: Mapping[str, Sector]) -> None:
        self.chart = chart
        self.sectors = sectors

    def in_reach(self, origin: str, speed: int, sectors: Sequence[str]) -> list[str]:
        away = self.chart[origin]
        return [sector for sector in sectors if away[sector] <= speed]

    def beside(self, sectors: Sequence[str], others: Sequence[str]) -> list[str]:
        return [sector for sector in sectors if any(self.chart[sector][other] == 1 for other in others)]

    def not_known_crowded(self, origin: str, sectors: Sequence[str], crowd: Crowd) -> list[str]:
        found = []
        for sector in sectors:
            away = self.chart[sector]
            own, nearer = away[origin], 0
            for other in crowd.others:
                if away[other] < own:
                    nearer += 1
            if not nearer or own == NO_ROUTE or nearer < crowd.enough(sector):
                found.append(sector)
        return found

    def uncrowded(self, origin: str, sectors: Sequence[str], crowd: Crowd) -> list[str]:
        away = self.chart[origin]
        routed = [sector for sector in sectors if sector in away]
        return self.not_known_crowded(origin, routed, crowd) if crowd.others else routed

    def nearest(self, origin: str, sectors: Sequence[str], crowd: Crowd = NOBODY) -> list[str]:
        left = self.uncrowded(origin, sectors, crowd)
        if len(left) < 2:
            return left
        away = self.chart[origin]
        least = min(map(away.__getitem__, left))
        return [sector for sector in left if away[sector] == least]

    def first_uncrowded(self, origin: str, groups: Sequence[Sequence[str]], crowd: Crowd) -> list[str]:
        for group in groups:
            if group and (found := self.uncrowded(origin, group, crowd)):
                return found
        return []

    def shortest(self, trips: Sequence[Trip]) -> list[Trip]:
        lengths = [self.chart[origin][destination] for origin, destination in trips]
        least = min(lengths)
        return [trip for trip, length in zip(trips, lengths, strict=True) if length == least]

    def stops(self, origin: str, destination: str, moves: int) -> list[str]:
        gone, to_go = self.chart[origin], self.chart[destination]
        left = gone[destination] - moves
        if left <= 0:
            return [destination]
        around = self.chart.neighbours.get(origin, ()) if moves == 1 else gone
        return by_name(sector for sector in around if gone[sector] == moves and to_go[sector] == left)

    def nearest_tokens(self, origin: str, crowd: Crowd) -> list[str]:
        tokens = [name for name, sector in self.sectors.items() if sector.token and not sector.planet]
        return by_name(self.nearest(origin, tokens, crowd))

    def with_tokens(self, sectors: Sequence[str]) -> list[str]:
        return [name for name in sectors if self.sectors[name].token]

    def open_to(self, origin: str, speed: int) -> dict[str, str]:
        around = by_name(sector for sector, moves in self.chart[origin].items() if 0 < moves <= speed)
        return {place(sector): sector for sector in [origin, *around]}
