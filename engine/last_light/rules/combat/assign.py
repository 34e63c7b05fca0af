"""Where an automa puts one size's hits: CMB-2 and CMB-3."""

from bisect import bisect_right
from itertools import accumulate, product

from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, most
from engine.core.words import counted, plural
from engine.last_light.model.pieces import BIGNESS, SIZES, Size
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules.combat.damage import Target
from engine.last_light.rules.turn import Turn


def _cheapest(pool: list[Target], sizes: list[Size]) -> int:
    """The fewest hits that destroy ships of these sizes."""
    return sum(
        sum(sorted(one.left for one in pool if one.ship.size == size)[: sizes.count(size)]) for size in set(sizes)
    )


def best_kills(pool: list[Target], hits: int, *, most_first: bool = True) -> list[Size]:
    """The sizes to destroy, largest first: as many ships as possible, then the largest; or the largest alone."""
    if all(one.left > hits for one in pool):
        return []
    small, medium, large = (
        list(accumulate(sorted([one.left for one in pool if one.ship.size == size]), initial=0)) for size in SIZES
    )
    _, larges, mediums, smalls = max(
        ((larges + mediums + smalls) * most_first, larges, mediums, smalls)
        for (larges, on_large), (mediums, on_medium) in product(enumerate(large), enumerate(medium))
        if (smalls := bisect_right(small, hits - on_large - on_medium) - 1) >= 0
    )
    return [SIZES[2]] * larges + [SIZES[1]] * mediums + [SIZES[0]] * smalls


class Volley:
    """One size's hits in one sector. Nothing is changed while it plans, so CMB-3's order holds throughout."""

    def __init__(self, turn: Turn, settings: Settings, pool: list[Target], hits: int) -> None:
        self.turn, self.settings, self.pool, self.hits = turn, settings, list(pool), hits
        self._preferred: list[Seat] = []

    def kills(self) -> list[Target]:
        """The ships to destroy. They leave the pool, and their hits are spent."""
        if not self.settings.kills_before_opponent and len({target.owner.id for target in self.pool}) > 1:
            return self._kills_by_opponent()
        most_first = self.settings.kill_order[0] == "most_ships"
        sizes = best_kills(self.pool, self.hits, most_first=most_first)
        if sizes and self.turn.tells:
            hits, best = plural(self.hits, "hit"), "most" if most_first else "largest"
            self.turn.why("CMB-2", f"The {best} that {hits} can destroy, largest first: {counted(sizes)}.")
        chosen = []
        for index, size in enumerate(sizes):
            rest = sizes[index + 1 :]
            options = [
                target
                for target in self.pool
                if target.ship.size == size
                and target.left + _cheapest([other for other in self.pool if other is not target], rest) <= self.hits
            ]
            chosen.append(self._choose(options, f"Owner of the {size} ship to destroy", sizes[index:]))
            self.pool.remove(chosen[-1])
            self.hits -= chosen[-1].left
        return chosen

    def _kills_by_opponent(self) -> list[Target]:
        kills: list[Target] = []
        waiting, self.pool = self.pool, []
        while waiting and self.hits:
            owner = self._choose(waiting, "Opponent to fire on", []).owner
            volley = Volley(self.turn, self.settings, [one for one in waiting if one.owner is owner], self.hits)
            kills += volley.kills()
            self.pool, self.hits = self.pool + volley.pool, volley.hits
            waiting = [one for one in waiting if one.owner is not owner]
        self.pool += waiting
        return kills

    def survivor(self) -> Target:
        """The ship for the hits that destroy nothing."""
        ranks = [BIGNESS[one.ship.size] if self.settings.spare_hits_on_largest else -one.left for one in self.pool]
        best = [target for target, rank in zip(self.pool, ranks, strict=True) if rank == max(ranks)]
        return self._choose(best, "Owner of the ship to damage", [])

    def _all_die(self, targets: list[Target], sizes: list[Size]) -> bool:
        """Whether the kills still to be made take every one of these, so that their order is no choice."""
        if not sizes or len(targets) > sizes.count(sizes[0]):
            return False
        others = [one for one in self.pool if not any(one is target for target in targets)]
        return sum(target.left for target in targets) + _cheapest(others, sizes[len(targets) :]) <= self.hits

    def _choose(self, options: list[Target], subject: str, sizes: list[Size]) -> Target:
        turn = self.turn
        by_owner: dict[str, Target] = {}
        for target in sorted(options, key=lambda target: (target.left, -target.ship.damage)):
            by_owner.setdefault(target.owner.id, target)
        weakest = [by_owner[id] for id in dict.fromkeys(target.owner.id for target in options)]
        if len(weakest) == 1 or self._all_die(options, sizes):
            return weakest[0]
        doomed: list[Target] = []

        def any_if_all_die(tied: list[Target]) -> list[Target]:
            theirs = [one for one in options if any(one.owner is target.owner for target in tied)]
            doomed.extend(tied if self._all_die(theirs, sizes) else ())
            return doomed[:1]

        def as_before(tied: list[Target]) -> list[Target]:
            return [target for owner in self._preferred for target in tied if target.owner is owner][:1]

        criteria: list[Criterion[Target]] = [
            *in_order(
                self.settings.opponent_order,
                light=most("Most light", lambda target: target.owner.light),
                ships=most("Most ships", lambda target: len(target.owner.ships)),
                resources=most("Most resources", lambda target: turn.pieces(target.owner)),
                extractors=most("Most extractors", lambda target: target.owner.extractors, ruling=True),
            ),
            least("Fewest hits spent", lambda target: target.left, rule="CMB-2", ruling=True)
            if sizes
            else most("Most damaged", lambda target: target.ship.damage, rule="CMB-2", ruling=True),
            Criterion("Any, if all are destroyed", any_if_all_die),
            Criterion("The one already preferred in this volley", as_before),
        ]
        chosen = turn.sieve("CMB-3", weakest, *criteria, subject=subject, name=lambda target: target.owner.id)
        self._preferred += [] if doomed else [chosen.owner]
        return chosen
