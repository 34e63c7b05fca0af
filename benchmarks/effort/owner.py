"""The owner of a Last Light box, playing Red. The box is the practice game, which the bot does not know."""

from msgspec.structs import replace

from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.state import NEXT, PICK, Command
from engine.last_light.board import board
from engine.last_light.model import values
from engine.last_light.model.pieces import SHIP_COST, TECHS_PER_LIGHT, WORTH, covers
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.rules import building
from engine.last_light.rules.combat import damage
from engine.last_light.rules.turn import Turn
from tests.support.scripted.reporter import Deed, Reporter
from tests.support.scripted.table import ScriptedTable

SEAT = "red"
ORDER = ("mine", "construct", "command", "research", "trade", "refresh")
"""The cards, as the owner plays them over and over."""
TOKEN_WITH_LIGHT = 5
"""One deep space token in so many gives light, as in the practice pack. The others give a resource."""


class Owner:
    """Keeps their own resources and techs, as the rules have it. They have no faction, and exhaust nothing."""

    def __init__(self, seed: int) -> None:
        self.table = ScriptedTable(seed)
        self.reporter = Reporter(self.table, SEAT)
        self.pack, self.random = self.table.real.pack, Random(seed)
        self.resources = list(self.pack.get(values.START))
        self.hand: list[str] = []
        self.built: list[str] = []
        self._moved = 0
        self._card = ""
        """Picked, and not yet carried out."""

    def act(self, state: LastLight, prompt: Prompt) -> Command:
        seat = state.seat(SEAT)
        if not prompt.seats:
            return Command(NEXT)
        if prompt.id == "achievement":
            return replace(self.random.choice("achievement", prompt.offers).command, seat=SEAT)
        self._keep_books(state)
        if not prompt.id.endswith(":pick"):
            task = next(task for task in state.agenda if task.seat == SEAT)
            self._carry_out(state, task)
            return self.reporter.press(state, prompt)
        if news := self.reporter.catch_up(state, prompt):
            return news
        self._card = next(card for card in ORDER if card in state.playable(seat))
        trailing = min(state.opponents(seat), key=lambda rival: rival.light)
        self.reporter.deed = Deed(gift=trailing.id * (self._card == "trade"))
        return Command(PICK, SEAT, {"card": self._card})

    def answer(self, state: LastLight, question: Question) -> Answers:
        self.reporter.pieces = len(self.resources)
        return self.reporter.answer(state, question)

    def _carry_out(self, state: LastLight, task: Task) -> None:
        moved = task.kind == "move" and self._moved == state.round
        self._moved = state.round if task.kind == "move" else self._moved
        if task.kind in self._ACTIONS and not moved:
            self.reporter.deed = self._ACTIONS[task.kind](self, self._on_the_table(state), task)

    def _on_the_table(self, state: LastLight) -> Turn:
        """The pieces as they stand, on the real board and with the real cards."""
        return Turn(self.table.pieces.look(state))

    def _keep_books(self, state: LastLight) -> None:
        """Mine, Research and Trade are played whether or not the bot stops for them."""
        card, self._card, seat = self._card, "", state.seat(SEAT)
        if card == "mine":
            yields = [piece for name in seat.planets for piece in self.table.real.sectors[name].yields or ["grey"]]
            self.resources += [piece for piece in seat.colony + yields if piece != "light"]
        if card == "research":
            self.reporter.deed = self._research(seat)
        if card == "trade":
            self._trade()

    def _pay(self, cost: list[str]) -> None:
        for piece in cost:
            self.resources.remove(piece)

    def _research(self, seat: Seat) -> Deed:
        """Builds one tech if it can. A ship tech goes on the first size that has none."""
        self.reporter.light += len(self.built) // TECHS_PER_LIGHT
        self.hand += self.random.shuffled("techs", self.pack.names(values.TECH_KIND))[:2]
        bare = [size for size in SHIP_COST if size not in seat.techs.values()]
        for name in (name for name in self.hand if name not in self.built):
            cost, fitted = (
                self.pack.get(values.TECH_COST, name),
                self.pack.get(values.TECH_KIND, name) != "civilization",
            )
            if covers(self.resources, cost) and (bare or not fitted):
                self._pay(cost)
                self.built.append(name)
                return Deed(techs={name: bare[0]} if fitted else {})
        return Deed()

    def _construct(self, table: Turn, task: Task) -> Deed:
        """Up to two ships, and an extractor on a planet if it holds one."""
        seat = replace(table.state.seat(SEAT), resources=self.resources)
        ships = building.affordable(Turn(table.state), seat)[:2]
        self._pay([piece for size in ships for piece in SHIP_COST[size]])
        return Deed(ships=ships, site=next(iter(building.sites(table, seat)), ""))

    def _trade(self) -> None:
        self.resources.append("grey")
        if self.resources.count("grey") >= 2:
            self._pay(["grey", "grey"])
            self.resources.append("purple")
        else:
            self.resources.append("grey")

    def _move(self, table: Turn, task: Task) -> Deed:
        """Each ship heads inwards, and likes a planet that it could settle and a fight that it could win."""
        state, seat, deed = table.state, table.state.seat(SEAT), Deed()

        def worth(ship: Ship, name: str) -> int:
            sector, friends = state.sectors[name], [one for one in seat.ships_at(name) if one is not ship]
            enemy = sum(table.dice(rival, one.size) for rival in state.enemies(seat) for one in rival.ships_at(name))
            if enemy > sum(table.dice(seat, one.size) for one in (ship, *friends)):
                return -WORTH["light"]
            settles = bool(sector.planet) and not (friends or state.controller(name))
            return 2 * settles + bool(enemy) - sector.depth + 2 * (sector.depth == 0)

        for index, ship in enumerate(seat.ships):
            reach = board.reachable(table.state, ship.sector, table.speed(seat, ship.size))
            if (goal := max([ship.sector, *reach], key=lambda name, ship=ship: worth(ship, name))) != ship.sector:
                deed.moves[index] = ship.sector = goal
                self._explore(goal)
        return deed

    def _explore(self, name: str) -> None:
        sector = self.table.real.sectors[name]
        if sector.token and not sector.planet:
            sector.token = False
            if self.random.below("tokens", TOKEN_WITH_LIGHT):
                self.resources.append("grey")
            else:
                self.reporter.light += 1

    def _attack(self, table: Turn, task: Task) -> Deed:
        """Rolls the real dice, and puts the hits on the weakest ships."""
        seat, deed, die = table.state.seat(SEAT), Deed(), self.pack.get(values.DIE)
        for sector in dict.fromkeys(ship.sector for ship in task.ships):
            dice = sum(table.dice(seat, ship.size) for ship in task.ships if ship.sector == sector)
            hits = sum(self.random.choice("dice", die) == "hit" for _ in range(dice))
            for target in sorted(
                damage.targets(table, seat, sector if sector in table.state.sectors else self.table.pieces.fought[-1]),
                key=lambda t: t.left,
            ):
                if spent := min(hits, target.left):
                    deed.hits[target.owner.id, target.owner.ships.index(target.ship)] = spent
                    hits -= spent
        return deed

    _ACTIONS = {"construct": _construct, "move": _move, "attack": _attack}
