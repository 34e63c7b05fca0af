"""This module gathers the statistics of a run, one game at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from statistics import fmean, median
from typing import Any

from engine.simulation.intervals import Estimate, proportion
from engine.simulation.play import Moment, Record

GROUPS = ("seat", "faction", "difficulty")
KEPT_MOMENTS = 5
"""So many moments of each kind are kept, from different games."""


@dataclass
class Wins:
    """Of the finished games that a seat, faction or difficulty took part in, this counts the games that it won or
    shared.

    Games are counted and not seats, since seats at one table are not independent trials.
    """

    games: int = 0
    wins: int = 0
    seats: int = 0
    score: int = 0
    shares: float = 0

    @property
    def rate(self) -> Estimate:
        return proportion(self.wins, self.games)

    @property
    def even(self) -> float:
        """Return the rate that it would have if every seat were as strong and no win were shared."""
        return self.shares / self.games

    @property
    def mean_score(self) -> float:
        return self.score / self.seats

    def as_json(self) -> dict[str, Any]:
        rate = self.rate
        counts = {"games": self.games, "wins": self.wins, "rate": rate.value, "interval": [rate.low, rate.high]}
        return counts | {"even": self.even, "mean_score": self.mean_score}


class Summary:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.games = self.turns = self.shared = self.with_battle = 0
        self.unit = ""
        self.blind = False
        """The stand-in played some game at random, so nothing is said of who wins."""
        self.guessed: Counter[str] = Counter()
        self.automas: set[str] = set()
        self.seat_names: dict[str, str] = {}
        self.unfinished: list[int] = []
        self.lengths: Counter[int] = Counter()
        """This counts finished games by their number of rounds."""
        self.winning_scores: Counter[int] = Counter()
        self.wins: dict[str, dict[str, Wins]] = {group: defaultdict(Wins) for group in GROUPS}
        self.tags: Counter[str] = Counter()
        self.decided: Counter[str] = Counter()
        self.tied: Counter[str] = Counter()
        self.suspicions: Counter[str] = Counter()
        self.moments: dict[str, list[Moment]] = defaultdict(list)
        self._hash = sha256()
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        self.games += 1
        self.blind |= record.blind
        self.guessed.update(sorted(record.guessed))
        self.automas |= {seat.id for seat in record.standing.seats if not seat.human}
        self.turns += record.turns
        self.unit = str(record.standing.unit)
        self.with_battle += record.tags["battle:"] > 0
        self.tags.update(record.tags)
        self.decided.update(record.decided)
        self.tied.update(record.tied)
        self._hash.update(record.digest)
        for moment in record.moments:
            self.suspicions[moment.suspicion.kind] += 1
            kept = self.moments[moment.suspicion.kind]
            if len(kept) < KEPT_MOMENTS and not (kept and kept[-1].number == moment.number):
                kept.append(moment)
        if record.standing.over:
            self._add_result(record)
        else:
            self.unfinished.append(record.number)

    def _add_result(self, record: Record) -> None:
        standing = record.standing
        self.lengths[standing.round] += 1
        self.winning_scores[max(seat.score or 0 for seat in standing.seats)] += 1
        self.shared += len(standing.winners) > 1
        self.seat_names |= {seat.id: str(seat.name) for seat in standing.seats}
        labels = [(seat.id, seat.faction, record.players[seat.id]) for seat in standing.seats]
        for group, names in zip(GROUPS, zip(*labels, strict=True), strict=True):
            for name in filter(None, dict.fromkeys(names)):
                seats = [seat for seat, label in zip(standing.seats, names, strict=True) if label == name]
                wins = self.wins[group][name]
                wins.games += 1
                wins.wins += any(seat.id in standing.winners for seat in seats)
                wins.seats += len(seats)
                wins.score += sum(seat.score or 0 for seat in seats)
                wins.shares += len(seats) / len(standing.seats)

    @property
    def finished(self) -> int:
        return self.games - len(self.unfinished)

    @property
    def digest(self) -> str:
        """Return a hash of every final state, in order."""
        return self._hash.hexdigest()

    def ranked(self, group: str) -> list[tuple[str, Wins]]:
        """Return seats in their order and the rest by name, or nothing if the winners are meaningless."""
        rows = [] if self.blind else list(self.wins[group].items())
        return rows if group == "seat" else sorted(rows, key=lambda row: row[0])

    def mean_scores(self) -> dict[str, float]:
        """Return the automas' scores by seat."""
        return {seat: wins.mean_score for seat, wins in self.wins["seat"].items() if seat in self.automas}

    def counts(self) -> dict[str, dict[str, int]]:
        """Return the tags by group and name, commonest first."""
        groups: dict[str, dict[str, int]] = {}
        for tag, count in sorted(self.tags.items(), key=lambda item: (-item[1], item[0])):
            group, _, name = tag.partition(":")
            groups.setdefault(group, {})[name or "all"] = count
        return dict(sorted(groups.items()))

    def rules(self) -> dict[str, dict[str, int]]:
        """Return how often each rule was the last to narrow a choice, and how often its list left a tie."""
        ids = sorted(self.decided | self.tied, key=lambda rule: (rule.partition("-")[0], len(rule), rule))
        return {rule: {"decided": self.decided[rule], "tied": self.tied[rule]} for rule in ids}

    def as_json(self) -> dict[str, Any]:
        found = {
            "games": self.games,
            "finished": self.finished,
            "unfinished": self.unfinished,
            "turns": self.turns,
            "wins": {seat: wins.wins for seat, wins in self.ranked("seat")},
            "shared_wins": self.shared,
            "wins_by": {group: {name: wins.as_json() for name, wins in self.ranked(group)} for group in GROUPS},
            "rounds": spread(self.lengths),
            "winning_score": spread(self.winning_scores),
            "battles": self.tags["battle:"],
            "games_with_battle": self.with_battle,
            "counts": self.counts(),
            "rules": self.rules(),
            "suspicious": dict(sorted(self.suspicions.items())),
            "digest": self.digest,
        }
        withheld: dict[str, Any] = {"shared_wins": None, "winning_score": {}, "random_answers": sorted(self.guessed)}
        return found | withheld | {"mean_scores": self.mean_scores()} if self.blind else found


def spread(counts: Counter[int]) -> dict[str, float]:
    values = list(counts.elements())
    return {"min": min(values), "median": median(values), "mean": fmean(values), "max": max(values)} if values else {}
