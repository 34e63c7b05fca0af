"""A player who follows hints to the letter. It shares no reasoning with the automa's rules.

It knows what a hint says and what lies on the true board. Where a hint leaves a tie, it takes the first by name.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from engine.last_light.board.chart import NO_ROUTE, Chart
from engine.last_light.board.geometry import by_name, name_order
from engine.last_light.model.state import Sector

T = TypeVar("T")
Hint = dict[str, Any]


class Plan(NamedTuple):
    goal: str
    distance: int
    stop: str


def least(options: list[T], key: Callable[[T], int]) -> list[T]:
    lowest = min(map(key, options), default=0)
    return [option for option in options if key(option) == lowest]


class Follower:
    """Every sector that it returns has the map's name."""

    def __init__(
        self, chart: Chart, sectors: Mapping[str, Sector], about: dict[str, Any], name: Callable[[str], str]
    ) -> None:
        self.chart, self.sectors, self.about, self.name = chart, sectors, about, name
        self.fleet = [name(sector) for sector in about["fleet"]]
        self.enemies = {name(sector) for sector in about["enemies"]}

    def any_moves(self) -> bool:
        return any(self.plan(hint).stop != self.name(hint["origin"]) for hint in self.about["hints"])

    def first(self) -> int:
        """The number of the hint whose ship goes first."""

        def order(number: int) -> tuple[int, int, int, str]:
            hint = self.about["hints"][number]
            plan, goals = self.plan(hint), [*self.about["order"], ""]
            return (
                goals.index(plan.goal),
                self.about["moving_order"].index(hint["sizes"][0]),
                plan.distance,
                name_order(self.name(hint["origin"])),
            )

        return min(range(len(self.about["hints"])), key=order)

    def stops(self, hint: Hint) -> list[str]:
        """Where the ships of a stack end, one after the other."""
        found = []
        for _ in hint["sizes"]:
            found.append(self.plan(hint).stop)
            self.fleet[self.fleet.index(self.name(hint["origin"]))] = found[-1]
        return found

    def plan(self, hint: Hint) -> Plan:
        origin = self.name(hint["origin"])
        away = self.chart[origin]
        for step in hint["steps"]:
            sectors = [self.name(sector) for sector in step["sectors"]] or self._tokens()
            if step["goal"] in ("defend", "attack"):
                ships = [(hint["origin"], hint["speed"]), *filter(None, [step["helper"]])]
                if all(self.chart[self.name(at)][sectors[0]] <= speed for at, speed in ships):
                    return Plan(step["goal"], away[sectors[0]], sectors[0])
                continue
            left = [sector for sector in sectors if not self._skipped(origin, sector, step["skips"])]
            for destination in sorted(left, key=away.__getitem__):
                if (stop := self._stop(hint, destination)) is None:
                    continue
                stays = hint["holds"] and stop not in self.about["free"]
                return Plan(step["goal"], away[destination], origin if stays else stop)
        return Plan("", 0, origin)

    def _tokens(self) -> list[str]:
        return by_name(name for name, sector in self.sectors.items() if sector.token and not sector.planet)

    def _skipped(self, origin: str, sector: str, crowding: bool) -> bool:
        away, there = self.chart[sector], self.sectors[sector]
        by_home = there.planet and there.depth == 3 and away[self.about["home"]] == 1 and sector not in self.enemies
        nearer = sum(away[ship] < away[origin] for ship in self.fleet)
        return away[origin] == NO_ROUTE or (crowding and nearer >= self.about["crowd_by_home" if by_home else "crowd"])

    def _stop(self, hint: Hint, destination: str) -> str | None:
        """None if the way leads back."""
        origin, speed = self.name(hint["origin"]), hint["speed"]
        behind, avoid = ({self.name(sector) for sector in hint[key]} for key in ("behind", "avoid"))
        gone, to_go = self.chart[origin], self.chart[destination]
        on_route = [name for name in by_name(gone) if gone[name] + to_go[name] == gone[destination]]
        stops = [name for name in on_route if name == origin or (gone[name] <= speed and name not in avoid)]
        if not (stops := [name for name in least(stops, lambda name: -gone[name]) if name not in behind]):
            return None
        face_down = [*self.about["unexplored"], *self._tokens()]
        ranks: dict[str, Callable[[str], int]] = {
            "best_token": lambda name: self.sectors[name].depth if name in face_down else NO_ROUTE,
            "new_site": lambda name: name not in self.about["free"] or name in self.fleet,
            "innermost": lambda name: self.sectors[name].depth,
        }
        return min(stops, key=lambda name: [ranks[line](name) for line in self.about["route_order"]])
