"""Answers about geometry, measured on the practice map and given in the words of the questions."""

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile
from typing import Any

from engine.core.questions import Answers, Question, options_of
from engine.last_light.board import board, empties
from engine.last_light.board.chart import NO_ROUTE, Chart
from engine.last_light.board.geometry import Crowd, by_name
from engine.last_light.model.state import LastLight
from engine.last_light.scripted_table.eye import Follower, least

BY_EYE = ("attacks", "ended", "target", "moves", "warp", "elsewhere")


class Ruler:
    """It reads each question as a person would, and shares no reasoning with the automa's own geometry."""

    def __init__(self, real: LastLight) -> None:
        self.real = real
        """A practice game, for its board."""
        self.sectors = self._describe_empties()
        """The map's name for each description of an empty sector."""
        self.pointed_out: dict[str, str] = {}
        """The same for those that are known only by their ring."""
        self.last_stop = ""
        """Where the last hint took its ship, for when that was not in its list."""

    def _describe_empties(self) -> dict[str, str]:
        """Each empty sector goes by a nearest planet in its ring: of several, one that no other has taken."""
        real, chart = self.real, board.chart_of(self.real)
        described = empties.names(real)
        found: dict[str, str] = {}
        for name in by_name(name for name, sector in real.sectors.items() if sector.token and not sector.planet):
            away = {
                words: chart[name][words.partition(" near ")[2]]
                for words, depth in described.items()
                if depth == real.sectors[name].depth
            }
            found[next(words for words in away if away[words] == min(away.values()) and words not in found)] = name
        return found

    def on_the_map(self, name: str) -> str:
        """The map's name for a sector or option of the box game. Words that fit no sector stay as they are."""
        return self.pointed_out.get(name) or self.sectors.get(name.removeprefix(empties.NEW), name)

    def point_out(self, offered: Sequence[str], sector: str, others: Collection[str] = ()) -> str:
        """The place on offer that stands for a sector of the map. `others` are pointed out in the same report."""
        if named := next((key for key in offered if self.on_the_map(key) == sector), None):
            return named
        there = self.real.sectors[sector]
        if sector not in self.sectors.values():
            return board.ELSEWHERE
        wrong = empties.NO_TOKEN if there.token else empties.WITH_TOKEN
        rings = [key for key in offered if key.startswith(empties.IN_RING) and not key.endswith(wrong)]
        rings = [key for key in rings if empties.ring_of(key) == there.depth]
        if not rings:
            return board.EMPTY if board.EMPTY in offered else board.ELSEWHERE
        taken = set(others) - {sector}
        key = min(
            rings,
            key=lambda key: (
                self.on_the_map(empties.name_of(key)) != sector,
                self.on_the_map(empties.name_of(key)) in taken,
            ),
        )
        self.pointed_out[empties.name_of(key)] = sector
        return key

    def _in_reach(self, origin: str, speed: int, target: str) -> bool:
        return board.chart_of(self.real)[self.on_the_map(origin)][self.on_the_map(target)] <= speed

    def _by_eye(self, question: Question) -> object:
        about, offered = question.about, [option.id for option in options_of(question.fields[0])]
        match about["ask"]:
            case "attacks":
                return [key for key, hop in about["hops"].items() if self._in_reach(*hop)]
            case "target":
                return "yes" if any(self._in_reach(*hop) for hop in about["hops"]) else "no"
            case "elsewhere":
                return self.point_out(offered, self.last_stop)
            case "warp":
                beside = _Measure(board.chart_of(self.real), self.real, about, self.on_the_map).beside(offered)
                return (beside or offered)[0]
        follower = Follower(board.chart_of(self.real), self.real.sectors, about, self.on_the_map)
        if about["ask"] == "moves":
            return "yes" if follower.any_moves() else "no"
        number = follower.first()
        stops = follower.stops(about["hints"][number])
        self.last_stop = stops[0]
        for count in range(len(list(takewhile(stops[0].__eq__, stops))), 0, -1):
            stem = f"{number}:{count}:"
            listed = [key.removeprefix(stem) for key in offered if key.startswith(stem)]
            if stops[0] in {*follower.enemies, *map(self.on_the_map, about["fleet"])}:
                listed = [key for key in listed if not key.startswith(empties.IN_RING)]
            if (chosen := self.point_out(listed, stops[0])) != board.ELSEWHERE:
                break
        return stem + chosen

    def answer(self, question: Question) -> Answers:
        about = question.about
        self.real.rotations = about["rotations"]
        if about["ask"] in BY_EYE:
            return {question.id: self._by_eye(question)}
        # A sector that is offered by name is not also ticked as an empty one.
        offered = {self.on_the_map(key): key for key in reversed(about["options"])}
        fits = _Measure(board.chart_of(self.real), self.real, about, self.on_the_map)
        right = {offered[name] for name in getattr(fits, about["ask"].replace(" ", "_"))(list(offered))}
        return {field.id: [one.id for one in options_of(field) if one.id in right] for field in question.fields}


class _Measure:
    """A method for each kind of question, from the options to those that fit."""

    def __init__(self, chart: Chart, real: LastLight, about: dict[str, Any], name: Callable[[str], str]) -> None:
        self.chart, self.sectors, self.about, self.name = chart, real.sectors, about, name
        self.away = chart[name(about.get("origin", ""))]

    def reach(self, options: list[str]) -> list[str]:
        return [sector for sector in options if self.away[sector] <= self.about["moves"]]

    def beside(self, options: list[str]) -> list[str]:
        return [one for one in options if any(self.chart[one][self.name(other)] == 1 for other in self.about["others"])]

    def _left(self, options: list[str]) -> list[str]:
        crowd = Crowd(**self.about["crowd"])
        return [
            sector
            for sector in options
            if self.away[sector] < NO_ROUTE
            and sum(self.chart[self.name(ship)][sector] < self.away[sector] for ship in crowd.others)
            < crowd.enough(sector)
        ]

    def all_uncrowded(self, options: list[str]) -> list[str]:
        return self._left(options)

    def uncrowded(self, options: list[str]) -> list[str]:
        return least(self._left(options), lambda sector: self.sectors[sector].depth)

    def nearest(self, options: list[str]) -> list[str]:
        return least(self._left(options), self.away.__getitem__)

    def shortest(self, options: list[str]) -> list[str]:
        trips = {key: [self.name(end) for end in trip] for key, trip in self.about["trips"].items()}
        return least(options, lambda key: self.chart[trips[key][0]][trips[key][1]])

    def stops(self, options: list[str]) -> list[str]:
        goal = self.name(self.about["destination"])
        moves = min(self.about["moves"], self.away[goal])
        return [one for one in options if self.away[one] == moves == self.away[goal] - self.chart[goal][one]]

    def face_down(self, options: list[str]) -> list[str]:
        return [sector for sector in options if sector in self.sectors and self.sectors[sector].token]

    def tokens(self, options: list[str]) -> list[str]:
        return self.nearest(self.face_down(options))
