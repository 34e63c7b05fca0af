"""Answers about geometry, measured on the practice map and given in the words of the questions."""

from collections.abc import Callable
from typing import Any

from engine.core.questions import Answers, Question, options_of
from engine.last_light.space import board, empties
from engine.last_light.space.chart import NO_ROUTE, Chart
from engine.last_light.space.geometry import by_name
from engine.last_light.state import LastLight


class Ruler:
    """It reads each question as a person would, and shares no reasoning with the automa's own geometry."""

    def __init__(self, real: LastLight) -> None:
        self.real = real
        """A practice game, for its board."""
        self.sectors = self._describe_empties()
        """The map's name for each description of an empty sector."""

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
        return self.sectors.get(name.removeprefix(empties.NEW), name)

    def answer(self, question: Question) -> Answers:
        about = question.about
        self.real.rotations = about["rotations"]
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
        crowd = self.about["crowd"]
        return [
            sector
            for sector in options
            if self.away[sector] < NO_ROUTE
            and sum(self.chart[self.name(ship)][sector] < self.away[sector] for ship in crowd["others"])
            < (1 if sector in crowd["by_home"] else 2)
        ]

    def uncrowded(self, options: list[str]) -> list[str]:
        return _least(self._left(options), lambda sector: self.sectors[sector].depth)

    def nearest(self, options: list[str]) -> list[str]:
        return _least(self._left(options), self.away.__getitem__)

    def shortest(self, options: list[str]) -> list[str]:
        trips = {key: [self.name(end) for end in trip] for key, trip in self.about["trips"].items()}
        return _least(options, lambda key: self.chart[trips[key][0]][trips[key][1]])

    def stops(self, options: list[str]) -> list[str]:
        goal = self.name(self.about["destination"])
        moves = min(self.about["moves"], self.away[goal])
        return [one for one in options if self.away[one] == moves == self.away[goal] - self.chart[goal][one]]

    def face_down(self, options: list[str]) -> list[str]:
        return [sector for sector in options if sector in self.sectors and self.sectors[sector].token]

    def tokens(self, options: list[str]) -> list[str]:
        return self.nearest(self.face_down(options))


def _least(options: list[str], key: Callable[[str], int]) -> list[str]:
    least = min(map(key, options), default=0)
    return [option for option in options if key(option) == least]
