"""A ship's hint: the table of goals, read as far as that can be done without knowing a distance."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.core.sieve import sieve
from engine.last_light.board.geometry import NOBODY, Crowd
from engine.last_light.board.glance import Glance, Hop
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import detours, goals, hold
from engine.last_light.rules.movement.lines import Goal, Line, criteria
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn

DISTANT = 3


class Step(Struct, frozen=True):
    """The nearest of some sectors, and the first named of those that tie. Targets count only if they are in reach."""

    goal: Goal
    sectors: tuple[str, ...]
    """None for deep space tokens, which only the table can see."""
    helper: Ship | None = None
    """The attack is made only if this ship has the target in reach too."""
    ignores_crowding: bool = False


class Hint(Struct):
    """A ship takes the first step that it can."""

    ships: list[Ship]
    """Those of one stack that have the same hint, in the order in which they move."""
    speed: int
    steps: tuple[Step, ...]
    holds: bool
    """MOV-11: unless it attacks, it moves only if its stop is a site."""

    @property
    def origin(self) -> str:
        return self.ships[0].sector

    @property
    def may_stay(self) -> bool:
        return self.holds or any(self.origin in step.sectors for step in self.steps)

    @property
    def attacks(self) -> list[Step]:
        return [step for step in self.steps if step.goal is goals.ATTACK]

    @property
    def travels(self) -> list[Step]:
        return [step for step in self.steps if not step.goal.fights]


class Outlook(Survey):
    """A survey that asks nothing about distances."""

    space: Glance

    def __init__(self, turn: Turn, seat: Seat) -> None:
        super().__init__(turn, seat, Glance(turn.state))

    def hop(self, ship: Ship, sector: str) -> Hop:
        return ship.sector, self.speed(ship), sector

    def reaches(self, ship: Ship, sector: str) -> bool | None:
        return self.space.reaches(*self.hop(ship, sector))

    def open_attacks(self) -> dict[Hop, list[Ship]]:
        """Each attack that is worth making if it is in reach, which is not known, with the ships that would make it."""
        found: dict[Hop, list[Ship]] = {}
        for ship in self.undecided:
            for target in () if self.defends(ship) else goals.targets(self, ship):
                if self.reaches(ship, target) is None and self.may_attack(target):
                    found.setdefault(self.hop(ship, target), []).append(ship)
        return found

    def hints(self) -> list[Hint]:
        """For every undecided ship, in their order."""
        found: list[Hint] = []
        for ship in self.undecided:
            hint = Hint([ship], self.speed(ship), tuple(self._steps(ship)), hold.binds(self, ship))
            alike = (hint.origin, hint.speed, hint.steps)
            if stack := next((one for one in found if (one.origin, one.speed, one.steps) == alike), None):
                stack.ships.append(ship)
            else:
                found.append(hint)
        return found

    def is_sure(self, ship: Ship, step: Step) -> bool:
        """Whether the ship can take this step however the sectors lie."""
        if step.goal.fights:
            return step.helper is None and any(self.reaches(ship, sector) for sector in step.sectors)
        others, anywhere = len(self.crowd(ship).others), self.settings.crowd
        distant = min(anywhere, self.settings.crowd_by_home)
        return any(
            sector == ship.sector or others < (distant if self.sectors[sector].depth == DISTANT else anywhere)
            for sector in step.sectors
        )

    def is_settled(self, hint: Hint) -> bool:
        """Whether the bot knows where the ship ends, and so need not ask."""
        ship, first = hint.ships[0], hint.steps[0]
        if first.goal.fights:
            return first.helper is None and all(self.reaches(ship, sector) for sector in first.sectors)
        return first.sectors == (ship.sector,) or (hint.holds and not self._may_reach_a_site(ship))

    def _may_reach_a_site(self, ship: Ship) -> bool:
        sites = (name for name in self.places if name != ship.sector and self.is_free(name))
        return any(self.reaches(ship, name) is not False for name in sites)

    def groups(self, ship: Ship, goal: Goal) -> list[list[str]]:
        """All that a goal is about, best first, with no regard to distances."""
        wanted = goal.read(self, ship, NOBODY).wanted
        return list(self._tiers(ship, wanted, [*goal.needs, *goals.priorities(self, goal)]))

    def _steps(self, ship: Ship) -> Iterator[Step]:
        told: list[Step] = []
        for goal in goals.in_turn(self):
            crowd = self.crowd(ship) if goal.crowded(self) else NOBODY
            for step in self._attacks(ship, crowd) if goal is goals.ATTACK else self._travels(ship, goal, crowd, told):
                yield step
                told.append(step)
                if self.is_sure(ship, step):
                    return
        if self.may_ignore_crowding(ship):
            steps = (step for goal in goals.after(self, goals.ATTACK) for step in self._travels(ship, goal, NOBODY, []))
            yield replace(next(steps), ignores_crowding=True)

    def _travels(self, ship: Ship, goal: Goal, crowd: Crowd, told: list[Step]) -> list[Step]:
        """A sector that an earlier step named is crowded, or the ship would not have come to this one."""
        if goal is goals.TOKEN:
            return [Step(goal, ())]
        named = {sector for step in told if not step.goal.fights for sector in step.sectors}
        named.update(() if goal.fights else detours.behind(self, ship))
        groups = self.groups(ship, goal)
        if goals.NEAREST in goal.needs:
            # Distance comes first here, and the later goals only settle its ties.
            groups = [[sector for group in groups for sector in group]]
        left = (
            self.space.nearest(ship.sector, [name for name in group if name not in named], crowd) for group in groups
        )
        return [Step(goal, tuple(group)) for group in left if group]

    def _tiers(self, ship: Ship, sectors: list[str], lines: Iterable[Line]) -> Iterator[list[str]]:
        """What the sieve leaves, then what it leaves of the rest, and so on."""
        sieved = criteria(self, ship, lines)
        while sectors:
            yield (best := sieve(sectors, sieved)[0])
            sectors = [sector for sector in sectors if sector not in best]

    def _attacks(self, ship: Ship, crowd: Crowd) -> Iterator[Step]:
        """Each target takes the place that it would have in reach. One that another ship can change has two places."""
        goal, hops = goals.ATTACK, self.open_attacks()
        own = [hop for hop in hops if hop == self.hop(ship, hop[2])]
        helpers = {hop[2]: ships[0] for hop, ships in hops.items() if hop not in own}

        def odds(target: str, helped: list[Hop]) -> tuple[bool, bool]:
            with self.space.supposing(own + helped):
                return self.outgunned(ship, target), self.can_match(ship, target)

        helpers = {name: one for name, one in helpers.items() if odds(name, []) != odds(name, [self.hop(one, name)])}
        done: list[str] = []
        while True:
            with self.space.supposing(own + [self.hop(one, name) for name, one in helpers.items()]):
                left = [name for name in goal.read(self, ship, crowd).destinations if name not in done]
                best = next(self._tiers(ship, left, [*goals.priorities(self, goal), goals.NEAREST]), [])
            if not best:
                return
            for target in best:
                yield Step(goal, (target,), helper := helpers.pop(target, None))
                done += [target] * (helper is None)
