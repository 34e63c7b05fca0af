"""The owner of a Last Light box plays Red. The box has the practice board and the hard box's cards."""

from msgspec.structs import replace

from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question, options_of
from engine.core.random import Random
from engine.core.state import NEXT, PICK, Command
from engine.last_light.model import values
from engine.last_light.model.pieces import SHIP_COST, TECHS_PER_LIGHT, UNKNOWN, WORTH, covers
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human import own_tokens
from engine.last_light.rules import building, laying_out, reach
from engine.last_light.rules.actions.command import TOKEN
from engine.last_light.rules.combat import damage
from engine.last_light.rules.turn import Turn
from tests.support.scripted import hard_box
from tests.support.scripted.reporter import Deed, Reporter

SEAT = "red"
ORDER = ("mine", "construct", "command", "research", "trade", "refresh")
"""The owner plays the cards in this order, over and over."""
TOKENS = {
    "Gain 2 grey resources.": "resources",
    "Move one of your ships from anywhere to this sector.": "move",
    "Place a free small ship or extractor.": "ship:small",
    "Manufacture a technology for free.": "tech",
    "Return an action card to your hand.": "card:mine",
    "Your ship here takes 1 damage.": "damage",
}
"""This is what the owner takes from each of the box's tokens."""


class Owner:
    """They keep their own resources and techs, use the faction that they are dealt, and carry out every token."""

    def __init__(self, seed: int, *, mapped: bool) -> None:
        self.table, self.mapped = hard_box.Owner(seed), mapped
        self.reporter = Reporter(self.table, SEAT)
        self.pack, self.random = self.table.real.pack, Random(seed)
        self.faction = self.table.real.seat(SEAT).faction
        self.resources = list(self.pack.get(values.START))
        self.hand: list[str] = []
        self.built: list[str] = []
        self._moved = 0
        self._card = ""
        """This card is picked, and not yet carried out."""
        self._tokens: list[tuple[str, Deed]] = []
        """The bot has yet to hear what these tokens gave."""
        self._free_tech = Deed()

    def act(self, state: LastLight, prompt: Prompt) -> Command:
        seat = state.seat(SEAT)
        if not prompt.seats:
            return Command(NEXT)
        if prompt.id == "achievement":
            return replace(self.random.choice("achievement", prompt.offers).command, seat=SEAT)
        if self.faction == "Krell Hive" and not state.round and len(seat.ships) == 1:
            return Command("fix_ships", SEAT, {"sector": seat.home, "ships": "3 small"})
        self._keep_books(state)
        if not prompt.id.endswith(":pick"):
            task = next(task for task in state.agenda if task.seat == SEAT)
            self._carry_out(state, task)
            return Command(TOKEN, SEAT) if self._tokens else self.reporter.press(state, prompt)
        if news := self.reporter.catch_up(state, prompt):
            return news
        self._card = next(card for card in ORDER if card in state.playable(seat))
        trailing = min(state.opponents(seat), key=lambda rival: rival.light)
        self.reporter.deed = Deed(gift=trailing.id * (self._card == "trade"))
        return Command(PICK, SEAT, {"card": self._card})

    def answer(self, state: LastLight, question: Question) -> Answers:
        if question.topic == laying_out.OFFER:
            return {question.id: laying_out.DESCRIBE if self.mapped else laying_out.NO_MAP}
        if question.topic == own_tokens.TOPIC:
            return {question.id: self._tell_of_token(state, question)}
        self.reporter.pieces = len(self.resources)
        answers = self.reporter.answer(state, question)
        listed = {str(option.label): option.id for option in options_of(question.fields[0])}
        if question.topic == "token" and len(question.fields) == 1:  # A token that was seen before is in a list.
            return {question.id: listed.get(answers[question.id], answers[question.id])}
        if answers == {question.id: TOKEN} and (words := self.table.flip(self.table.pieces.tokens[0])) in listed:
            del self.table.pieces.tokens[0]
            return {question.id: listed[words]}
        return answers

    def _tell_of_token(self, state: LastLight, question: Question) -> str:
        if question.id == "ship techs":
            return ", ".join(f"{name} on {size}" for name, size in self._free_tech.techs.items())
        offered = [option.id for option in options_of(question.fields[0])]
        if question.id.endswith((":ship", ":berth")):
            return offered[-1]
        sector = question.about["sector"]
        gave, self._free_tech = self._tokens.pop(0) if sector == UNKNOWN else self._flip(state, sector)
        return gave if gave in offered else own_tokens.OTHER

    def _flip(self, state: LastLight, sector: str) -> tuple[str, Deed]:
        """Return what the token gives that the bot must hear of, and any ship tech that it builds."""
        gave = TOKENS.get(self.table.flip(sector), "")
        if gave == "resources":
            self.resources += ["grey", "grey"]
        deed = self._build_a_tech(state.seat(SEAT), free=True) if gave == "tech" else Deed()
        return "" if gave == "resources" or (gave == "tech" and not deed.techs) else gave, deed

    def _move_without_a_map(self, state: LastLight) -> None:
        """The bot hears of no move, and so of no token that moves a ship."""
        pieces = self.table.pieces
        pieces.put(state, SEAT, self.reporter.deed.moves)
        self.reporter.deed = Deed()
        for sector in pieces.tokens:
            gave, deed = self._flip(state, sector)
            if gave == "move":
                pieces.fleets[SEAT][-1].sector = sector
            elif gave:
                self._tokens.append((gave, deed))

    def _carry_out(self, state: LastLight, task: Task) -> None:
        moved = task.kind == "move" and self._moved == state.round
        self._moved = state.round if task.kind == "move" else self._moved
        if task.kind in self._ACTIONS and not moved:
            self.reporter.deed = self._ACTIONS[task.kind](self, self._on_the_table(state), task)
            if task.kind == "move" and not state.has_map:
                self._move_without_a_map(state)

    def _on_the_table(self, state: LastLight) -> Turn:
        """Return the pieces as they stand, on the real board and with the real cards."""
        seen = self.table.pieces.look(state)
        seen.seat(SEAT).faction = self.faction
        return Turn(seen)

    def _keep_books(self, state: LastLight) -> None:
        """Mine, Research and Trade are played whether or not the bot stops for them."""
        card, self._card, seat = self._card, "", state.seat(SEAT)
        if card == "mine":
            yields = [piece for name in seat.planets for piece in self.table.real.sectors[name].yields or ["grey"]]
            self.resources += [piece for piece in seat.colony + yields if piece != "light"]
            self.resources += ["purple"] * (self.faction == "Oru")
        if card == "research":
            self.reporter.deed = self._research(seat)
        if card == "trade":
            self._trade()

    def _pay(self, cost: list[str]) -> None:
        for piece in cost:
            self.resources.remove(piece)

    def _research(self, seat: Seat) -> Deed:
        self.reporter.light += len(self.built) // TECHS_PER_LIGHT
        self.hand += self.random.shuffled("techs", self.pack.names(values.TECH_KIND))[:2]
        if self.faction == "Illumari":
            self.hand.pop()
            self.reporter.light += 1
        return self._build_a_tech(seat, free=False)

    def _build_a_tech(self, seat: Seat, *, free: bool) -> Deed:
        """Build one if possible. A ship tech goes on the first size that has none."""
        bare = [size for size in SHIP_COST if size not in seat.techs.values()]
        for name in (name for name in self.hand if name not in self.built):
            cost = [] if free else self.pack.get(values.TECH_COST, name)
            fitted = self.pack.get(values.TECH_KIND, name) != "civilization"
            if covers(self.resources, cost) and (bare or not fitted):
                self._pay(cost)
                self.built.append(name)
                return Deed(techs={name: bare[0]} if fitted else {})
        return Deed()

    def _construct(self, table: Turn, task: Task) -> Deed:
        """Build up to two ships, and an extractor on a planet if it holds one."""
        seat = replace(table.state.seat(SEAT), resources=self.resources)
        ships = [*building.affordable(Turn(table.state), seat)][:2]
        self._pay([piece for size in ships for piece in SHIP_COST[size]])
        if self.faction == "Krell Hive" and table.state.supply(seat, "small") > ships.count("small"):
            ships.append("small")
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
            near = reach.reachable(table, seat, ship)
            if (goal := max([ship.sector, *near], key=lambda name, ship=ship: worth(ship, name))) != ship.sector:
                deed.moves[index] = ship.sector = goal
        return deed

    def _attack(self, table: Turn, task: Task) -> Deed:
        """Roll the real dice, and put the hits on the weakest ships."""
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
