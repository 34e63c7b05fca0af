"""Geometry asked of the people at the table, one list of sectors at a time."""

from collections.abc import Callable, Sequence
from hashlib import blake2s
from typing import Any

from engine.core.errors import Illegal
from engine.core.questions import Option, Several
from engine.core.words import plural
from engine.last_light.board import empties, wording
from engine.last_light.board.chart import NO_ROUTE
from engine.last_light.board.facts import Facts
from engine.last_light.board.geometry import NOBODY, Crowd, Geometry, NoRouteError, Reach, T, by_name
from engine.last_light.board.state import Route, Tokens, Trip
from engine.last_light.model.pieces import place
from engine.last_light.rules.turn import Turn


class _NotFreeError(Exception):
    """Abandons reasoning that was not to cost a question."""


class Table(Geometry):
    """Each method first deduces what it can, asks about the rest, and keeps what the answer implies.

    An answer that no board could fit together with the earlier ones raises Contradiction.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.state = turn.state
        self.facts = Facts(turn.state)
        self._silent = False

    def if_free(self, work_out: Callable[[], T]) -> T | None:
        silent, self._silent = self._silent, True
        try:
            return work_out()
        except _NotFreeError:
            return None
        finally:
            self._silent = silent

    def in_reach(
        self, origin: str, speed: int, sectors: Sequence[str], matters: Callable[[str], bool] | None = None
    ) -> list[str]:
        def is_open(sector: str) -> bool:
            return self.facts.low(origin, sector) <= speed < self.facts.high(origin, sector)

        if unknown := [sector for sector in sectors if (matters is None or matters(sector)) and is_open(sector)]:
            # Whoever looks around a stack sees the rest too, which spares asking where it goes and stops.
            more = [name for name in empties.known_places(self.state) if name not in unknown and is_open(name)]
            offered = unknown + more[: max(0, empties.MAX_OPTIONS - len(unknown))]
            text = wording.reach(self.state, origin, speed)
            ticked = self._ask("reach", text, self._places(offered), origin=origin, moves=speed)
            for sector in offered:
                self.facts.bound(origin, sector, *((0, speed) if sector in ticked else (speed + 1, NO_ROUTE)))
            self.facts.check()
        return self.known_in_reach(origin, speed, sectors)

    def known_in_reach(self, origin: str, speed: int, sectors: Sequence[str]) -> list[str]:
        return [sector for sector in sectors if self.facts.high(origin, sector) <= speed]

    def any_in_reach(self, ships: Sequence[Reach]) -> bool:
        return any(self.known_in_reach(*ship) for ship in ships) or super().any_in_reach(ships)

    def beside(self, sectors: Sequence[str], others: Sequence[str]) -> list[str]:
        facts = self.facts
        maybe = {name: [other for other in others if facts.low(name, other) == 1] for name in sectors}
        if unknown := [name for name in sectors if maybe[name] and not facts.touches(name, others)]:
            around = [other for other in others if any(other in maybe[name] for name in unknown)]
            ticked = self._ask("beside", wording.beside(around), self._places(unknown), others=around)
            for name in unknown:
                facts.beside(name, maybe[name], name in ticked)
            facts.check()
        return [name for name in sectors if facts.touches(name, others)]

    def nearest(self, origin: str, sectors: Sequence[str], crowd: Crowd = NOBODY) -> list[str]:
        crowded = {sector: self._crowded(origin, sector, crowd) for sector in sectors}
        free = [(origin, sector) for sector in sectors if crowded[sector] is False]
        left = [sector for sector in sectors if not crowded[sector] and not self._beaten((origin, sector), free)]
        unsure = [sector for sector in left if crowded[sector] is None]
        if not unsure and self._all_equal([(origin, sector) for sector in left]):
            return left
        crowd = crowd if unsure else NOBODY
        text = wording.nearest(self.state, origin, left, crowd)
        least = int(len(unsure) < len(left))
        ticked = self._ask("nearest", text, self._places(left), least, origin=origin, crowd=crowd.as_data())
        self._learn_nearest(origin, left, unsure, ticked, crowd)
        self.facts.check()
        return ticked

    def _learn_nearest(
        self, origin: str, offered: list[str], unsure: list[str], ticked: list[str], crowd: Crowd
    ) -> None:
        passed = [sector for sector in offered if sector not in ticked]
        no_further = [
            sector for sector in passed if not ticked or self.facts.lead((origin, sector), (origin, ticked[0])) >= 0
        ]
        for sector in unsure:
            if sector in ticked or sector in no_further:
                self.facts.crowding(origin, sector, crowd, sector not in ticked)
        if ticked:
            longer = [(origin, sector) for sector in passed if sector not in unsure]
            self.facts.shortest([(origin, sector) for sector in ticked], longer)

    def first_uncrowded(self, origin: str, groups: Sequence[Sequence[str]], crowd: Crowd) -> list[str]:
        crowded: dict[str, bool | None] = {}
        for group in groups:
            crowded |= {sector: self._crowded(origin, sector, crowd) for sector in group}
            if False in crowded.values():
                break
        unsure = [sector for sector, verdict in crowded.items() if verdict is None]
        by_ring = all(len({self.state.sectors[name].depth for name in group if name in unsure}) < 2 for group in groups)
        text = wording.uncrowded(self.state, origin, unsure, crowd, by_ring=by_ring)
        kind = "uncrowded" if by_ring else "all uncrowded"
        ticked = self._ask(kind, text, self._places(unsure), origin=origin, crowd=crowd.as_data())
        free: list[str] = []
        for group in groups:
            for sector in (sector for sector in group if sector in unsure):
                self.facts.crowding(origin, sector, crowd, sector not in ticked)
            if free := [sector for sector in group if crowded[sector] is False or sector in ticked]:
                break
        self.facts.check()
        return free

    def not_known_crowded(self, origin: str, sectors: Sequence[str], crowd: Crowd) -> list[str]:
        return [sector for sector in sectors if not self.facts.crowded(origin, sector, crowd)]

    def shortest(self, trips: Sequence[Trip]) -> list[Trip]:
        left = [trip for trip in trips if not self._beaten(trip, trips)] or list(trips)
        if self._all_equal(left):
            return left
        by_id = {f"{origin} > {destination}": (origin, destination) for origin, destination in left}
        options = [Option(key, f"{place(trip[0])} to {place(trip[1])}") for key, trip in by_id.items()]
        ticked = [by_id[key] for key in self._ask("shortest", wording.SHORTEST, options, 1, trips=by_id)]
        self.facts.shortest(ticked, (trip for trip in left if trip not in ticked))
        self.facts.check()
        return ticked

    def stops(self, origin: str, destination: str, moves: int) -> list[str]:
        if self.facts.high(origin, destination) <= moves:
            return [destination]
        for route in self.state.space.routes:
            if (route.origin, route.destination, route.moves) == (origin, destination, moves):
                return list(route.stops)
        options = self._possible_stops(origin, destination, moves)
        if len(options) > empties.MAX_OPTIONS:
            if destination in self.in_reach(origin, moves, empties.known_places(self.state)):
                return [destination]
            options = self._possible_stops(origin, destination, moves)
        text = wording.stops(self.state, origin, destination, moves)
        least = int(self.facts.high(origin, destination) < NO_ROUTE)
        ticked = self._ask("stops", text, options, least, origin=origin, destination=destination, moves=moves)
        if destination in ticked and len(ticked) > 1:
            raise Illegal(f"If {place(destination)} is within {plural(moves, 'move')}, choose it alone.")
        stops = self._named(ticked, keep=[destination])
        self._learn_stops(origin, destination, moves, stops)
        self.facts.check()
        if not stops:
            raise NoRouteError
        return stops

    def _possible_stops(self, origin: str, destination: str, moves: int) -> list[Option]:
        facts, depth = self.facts, self.state.sectors[origin].depth
        whole = (origin, destination)
        known = [
            sector
            for sector in empties.known_places(self.state)
            if sector != destination
            and facts.low(origin, sector) <= moves <= facts.high(origin, sector)
            and facts.lead(whole, (sector, destination)) <= -moves
        ]
        arrives = [destination] if facts.low(*whole) <= moves else []
        spare = facts.high(*whole) - moves
        goal = self.state.sectors[destination].depth
        depths = [ring for ring in (1, 2, 3) if abs(ring - depth) <= moves and abs(ring - goal) <= spare]
        return self._places(arrives + known) + empties.options(self.state, depths)

    def _learn_stops(self, origin: str, destination: str, moves: int, stops: list[str]) -> None:
        if stops == [destination]:
            self.facts.bound(origin, destination, high=moves)
            return
        self.facts.bound(origin, destination, moves + 1 if stops else NO_ROUTE)
        for stop in stops:
            self.facts.bound(origin, stop, moves, moves)
            self.facts.order((stop, destination), (origin, destination), moves)
            self.facts.order((origin, destination), (stop, destination), -moves)
        if stops:
            self.state.space.routes.append(Route(origin, destination, moves, tuple(stops)))

    def nearest_tokens(self, origin: str, crowd: Crowd) -> list[str]:
        state = self.state
        for said in reversed(state.space.tokens):
            lying = [
                name for name in said.sectors if self.facts.low(origin, name) < NO_ROUTE and state.sectors[name].token
            ]
            if (said.origin, said.others) == (origin, crowd.others) and (lying or not said.sectors):
                return lying
        known = [name for name in empties.known_places(state) if name in state.space.empties]
        options = self._places([name for name in known if state.sectors[name].token]) + empties.options(state)
        text = wording.tokens(state, origin, crowd)
        found = self._named(self._ask("tokens", text, options, origin=origin, crowd=crowd.as_data()))
        state.space.unseen = [name for name in state.space.unseen if name not in found]
        state.space.tokens.append(Tokens(origin, crowd.others, tuple(found)))
        self.facts.shortest([(origin, name) for name in found], ())
        self.facts.check()
        return found

    def with_tokens(self, sectors: Sequence[str]) -> list[str]:
        space, board = self.state.space, self.state.sectors
        if unseen := [name for name in sectors if name in space.unseen and board[name].token]:
            ticked = self._ask("face down", wording.FACE_DOWN, self._places(unseen))
            space.unseen = [name for name in space.unseen if name not in unseen]
            for name in unseen:
                board[name].token = name in ticked
        return [name for name in sectors if board[name].token]

    def open_to(self, origin: str, speed: int) -> dict[str, str]:
        """Every place, since the table judges what is in reach."""
        unnamed = {option.label: option.id for option in empties.options(self.state)}
        return {place(name): name for name in empties.known_places(self.state)} | {
            str(label): id for label, id in unnamed.items()
        }

    def sector(self, chosen: str) -> str:
        return self._named([chosen])[0]

    # Deducing

    def _crowded(self, origin: str, sector: str, crowd: Crowd) -> bool | None:
        return self.facts.low(origin, sector) == NO_ROUTE or self.facts.crowded(origin, sector, crowd)

    def _beaten(self, trip: Trip, others: Sequence[Trip]) -> bool:
        return any(self.facts.lead(other, trip) > 0 for other in others if other != trip)

    def _all_equal(self, trips: Sequence[Trip]) -> bool:
        return all(self.facts.lead(trips[0], trip) >= 0 <= self.facts.lead(trip, trips[0]) for trip in trips[1:])

    # Asking

    def _places(self, sectors: Sequence[str]) -> list[Option]:
        return [empties.describe(self.state, sector) for sector in sectors]

    def _named(self, ticked: list[str], keep: Sequence[str] = ()) -> list[str]:
        """Ticked options as sectors, by name."""
        return by_name(
            empties.add(self.state, self.facts, key, keep) if key.startswith(empties.NEW) else key for key in ticked
        )

    def _ask(self, kind: str, text: str, options: list[Option], least: int = 0, **about: Any) -> list[str]:
        """The ids of the ticked options. A list too long for Discord becomes a form of several."""
        if not options:
            return []
        if self._silent:
            raise _NotFreeError
        about |= {"ask": kind, "rotations": self.state.rotations, "options": [option.id for option in options]}
        digest = blake2s(repr(about).encode(), digest_size=4).hexdigest()
        stem = self.turn.unique(f"{kind}:{digest}")
        pages = [tuple(options[at : at + empties.MAX_OPTIONS]) for at in range(0, len(options), empties.MAX_OPTIONS)]
        fields = [
            Several(
                f"{stem}:{number}", "More of them" if number else "Choose all that fit", page, least * (len(pages) == 1)
            )
            for number, page in enumerate(pages)
        ]
        text = wording.asked_for(self.state, self.turn.acting, text)
        answers = self.turn.form(text, fields, topic="geometry", about=about)
        ticked = [key for field in fields for key in answers[field.id]]
        if len(ticked) < least:
            raise Illegal("Choose at least one.")
        return ticked
