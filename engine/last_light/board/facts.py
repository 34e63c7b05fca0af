"""What the table's answers imply about distances, so that nothing is asked twice or asked needlessly."""

from collections.abc import Iterable, Sequence

from engine.core.errors import Illegal
from engine.last_light.board.chart import NO_ROUTE
from engine.last_light.board.geometry import Crowd
from engine.last_light.board.state import Beside, Bound, Crowding, Order, Trip
from engine.last_light.model.pieces import place
from engine.last_light.model.state import LastLight

MAX_MOVES = 30
"""No route is this long, so reasoning that leads past it goes round in a circle."""


class Contradiction(Illegal):
    """No board fits all the answers."""

    def __init__(self, trip: Trip) -> None:
        super().__init__(
            f"That does not fit the earlier answers about how far {place(trip[0])} is from {place(trip[1])}. Answer "
            "again.",
            advice="If an earlier answer was the wrong one, take it back with Undo, or have every distance asked"
            " afresh with /lastlight distances.",
        )


def trip(one: str, other: str) -> Trip:
    return (one, other) if one <= other else (other, one)


class Facts:
    """Bounds on every distance, tightened by the triangle inequality and by which trips are known to be shorter.

    Of the board it assumes only that a move changes depth by one at most, and that each ring turns as one piece.
    """

    def __init__(self, state: LastLight) -> None:
        self.space = state.space
        self.sectors = state.sectors
        self._stale = True
        self._low: dict[Trip, int] = {}
        self._high: dict[str, dict[str, int]] = {}
        self._longer: dict[Trip, list[Order]] = {}
        self._ahead: dict[Trip, dict[Trip, int]] = {}

    # Asking

    def low(self, one: str, other: str) -> int:
        """The fewest moves that the trip can take."""
        self.check()
        return self._at_least(one, other)

    def high(self, one: str, other: str) -> int:
        """The most moves that the trip can take; NO_ROUTE if that is open."""
        self.check()
        return self._at_most(one, other)

    def lead(self, near: Trip, far: Trip) -> int:
        """By how many moves at least `far` is the longer trip. Negative if it might be the shorter."""
        self.check()
        near, far = trip(*near), trip(*far)
        low = self._at_least(*far)
        best = -NO_ROUTE
        for via, by in self._longer_than(near).items():
            best = max(best, by + low - self._at_most(*via))
            for end, other in (via, via[::-1]):
                if end in far:
                    best = max(best, by - self._at_most(other, far[far[0] == end]))
        return best

    def touches(self, sector: str, others: Sequence[str]) -> bool:
        """Whether it is known to touch one of the others."""
        said = (fact for fact in self.space.besides if fact.sector == sector)
        return any(self.high(sector, other) == 1 for other in others) or any(
            set(fact.others) <= set(others) for fact in said
        )

    def crowded(self, origin: str, destination: str, crowd: Crowd) -> bool | None:
        """MOV-10, or None if the answers so far leave it open."""
        enough = crowd.enough(destination)
        if len(crowd.others) < enough:
            return False
        own = (origin, destination)
        unsure = [other for other in crowd.others if self.lead(own, (other, destination)) < 0]
        if len(unsure) < enough:
            return False
        if sum(self.lead((other, destination), own) > 0 for other in unsure) >= enough:
            return True
        for said in reversed(self.space.crowdings):
            if said.destination == destination and said.enough == enough and self._settles(said, origin, crowd):
                return said.crowded
        return None

    def _settles(self, said: Crowding, origin: str, crowd: Crowd) -> bool:
        """A destination stays crowded as the ship falls back and the others close in, and stays free the other way."""

        def no_further(one: str, other: str) -> bool:
            return self.lead((one, said.destination), (other, said.destination)) >= 0

        if not (no_further(said.origin, origin) if said.crowded else no_further(origin, said.origin)):
            return False
        behind, ahead = (said.others, crowd.others) if said.crowded else (crowd.others, said.others)
        spare, moved = list(ahead), []
        for sector in behind:
            if sector in spare:
                spare.remove(sector)
            elif not no_further(said.origin if said.crowded else origin, sector):
                moved.append(sector)
        for sector in moved:
            if (partner := next((other for other in spare if no_further(other, sector)), None)) is None:
                return False
            spare.remove(partner)
        return True

    # Telling

    def bound(self, one: str, other: str, low: int = 0, high: int = NO_ROUTE) -> None:
        self.space.bounds.append(Bound(trip(one, other), low, high))
        self._stale = True

    def order(self, near: Trip, far: Trip, by: int) -> None:
        self.space.orders.append(Order(trip(*near), trip(*far), by))
        self._stale = True

    def shortest(self, chosen: list[Trip], longer: Iterable[Trip]) -> None:
        """The chosen trips are equally long, and the others longer."""
        for equal in chosen[1:]:
            self.order(chosen[0], equal, 0)
            self.order(equal, chosen[0], 0)
        for other in longer:
            self.order(chosen[0], other, 1)

    def beside(self, sector: str, others: Sequence[str], touches: bool) -> None:
        if touches and len(others) > 1:
            self.space.besides.append(Beside(sector, tuple(others)))
            return
        for other in others:
            self.bound(sector, other, *((1, 1) if touches else (2, NO_ROUTE)))

    def crowding(self, origin: str, destination: str, crowd: Crowd, crowded: bool) -> None:
        enough = crowd.enough(destination)
        self.space.crowdings.append(Crowding(origin, destination, crowd.others, enough, crowded))
        others = crowd.others
        for other in dict.fromkeys(others):
            if crowded and len(others) - others.count(other) < enough:
                self.order((other, destination), (origin, destination), 1)
            elif not crowded and sum(sector in (other, destination) for sector in others) >= enough:
                self.order((origin, destination), (other, destination), 0)

    # Forgetting

    def forget(self, sector: str) -> None:
        space = self.space
        space.bounds = [fact for fact in space.bounds if sector not in fact.trip]
        space.orders = [fact for fact in space.orders if sector not in fact.near + fact.far]
        space.crowdings = [
            fact for fact in space.crowdings if sector not in (fact.origin, fact.destination, *fact.others)
        ]
        space.routes = [fact for fact in space.routes if sector not in (fact.origin, fact.destination, *fact.stops)]
        space.besides = [fact for fact in space.besides if sector not in (fact.sector, *fact.others)]
        space.tokens = [fact for fact in space.tokens if sector not in (fact.origin, *fact.others, *fact.sectors)]
        self._stale = True

    def clear(self) -> None:
        space = self.space
        for facts in (space.bounds, space.orders, space.crowdings, space.routes, space.besides, space.tokens):
            facts.clear()
        self._stale = True

    def keep_lasting(self) -> None:
        """Keep only which sectors touch within one ring, off the rings, or at the centre: turning changes no more."""
        lasting: dict[Trip, bool] = {}
        for fact in (fact for fact in self.space.bounds if set(fact.trip) <= self.sectors.keys()):
            one, other = (self.sectors[name].depth for name in fact.trip)
            if (one == other or 0 in (one, other)) and (fact.high == 1 or fact.low > 1):
                lasting[fact.trip] = fact.high == 1
        self.clear()
        self.space.bounds = [
            Bound(pair, 1, 1) if touch else Bound(pair, 2, NO_ROUTE) for pair, touch in lasting.items()
        ]

    # Reasoning

    def check(self) -> None:
        """Draw every conclusion from the facts, or raise Contradiction."""
        if not self._stale:
            return
        self._low, self._high, self._longer, self._ahead = {}, {}, {}, {}
        for order in self.space.orders:
            self._longer.setdefault(order.near, []).append(order)
        for fact in self.space.bounds:
            self._raise(fact.trip, fact.low)
            self._lower(fact.trip, fact.high)
        while self._tighten():
            pass
        for pair in [*self._low, *(fact.trip for fact in self.space.bounds)]:
            if self._at_least(*pair) > self._at_most(*pair):
                raise Contradiction(pair)
        self._stale = False

    def _tighten(self) -> bool:
        changed = False
        for order in self.space.orders:
            near, far = self._at_least(*order.near), self._at_most(*order.far)
            if near < NO_ROUTE:
                changed |= self._raise(order.far, near + order.by)
                if near + order.by > min(far, MAX_MOVES):
                    raise Contradiction(order.far)
            if far < NO_ROUTE:
                changed |= self._lower(order.near, far - order.by)
        return changed

    def _raise(self, pair: Trip, low: int) -> bool:
        if low <= self._low.get(pair, 1):
            return False
        self._low[pair] = low
        return True

    def _lower(self, pair: Trip, high: int) -> bool:
        """A trip of at most this length shortens every route that can run through it."""
        one, other = pair
        if high >= self._at_most(one, other):
            return False
        if high < 1:
            raise Contradiction(pair)
        here, there = (self._high.setdefault(end, {end: 0}) for end in pair)
        # A route can only gain if its part that ends with this trip, or begins with it, gains too.
        starts = [(start, moves) for start, moves in here.items() if moves + high < there.get(start, NO_ROUTE)]
        ends = [(end, moves) for end, moves in there.items() if moves + high < here.get(end, NO_ROUTE)]
        for start, before in starts:
            row = self._high[start]
            for end, after in ends:
                if before + high + after < row.get(end, NO_ROUTE):
                    row[end] = self._high[end][start] = before + high + after
        return True

    def _at_most(self, one: str, other: str) -> int:
        return 0 if one == other else self._high.get(one, {}).get(other, NO_ROUTE)

    def _at_least(self, one: str, other: str) -> int:
        if one == other:
            return 0
        low = max(self._low.get(trip(one, other), 1), abs(self.sectors[one].depth - self.sectors[other].depth))
        for end, start in ((one, other), (other, one)):
            for via, moves in self._high.get(start, {}).items():
                if (further := self._low.get(trip(end, via), 0)) - moves > low:
                    low = NO_ROUTE if further == NO_ROUTE else further - moves
        return low

    def _longer_than(self, near: Trip) -> dict[Trip, int]:
        """The trips that a chain of answers compares with this one, and by how much each is longer at least."""
        if near not in self._ahead:
            found = self._ahead[near] = {near: 0}
            queue = [near]
            for via in queue:
                for order in self._longer.get(via, ()):
                    if MAX_MOVES >= (by := found[via] + order.by) > found.get(order.far, -NO_ROUTE):
                        found[order.far] = by
                        queue.append(order.far)
        return self._ahead[near]
