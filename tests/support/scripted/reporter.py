"""A human at a box game telling the bot what they did, through whatever their panel offers."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from engine.core.prompts import Prompt
from engine.core.questions import Answers, Field, Question, options_of
from engine.core.state import NEXT, Command
from engine.last_light.model.pieces import SIZES, Size
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players.human import own_tokens, with_a_box, without_map
from engine.last_light.players.human.actions import commanded
from engine.last_light.players.human.box import built
from tests.support.scripted.table import ScriptedTable


class Deed(Struct):
    """What one action changed on the table. Sectors have the map's names."""

    techs: dict[str, Size] = {}
    ships: list[Size] = []
    site: str = ""
    gift: str = ""
    moves: dict[int, str] = {}
    """Where ships went, by their place among those that the seat commands."""
    hits: dict[tuple[str, int], int] = {}
    """By a ship's owner and its place among that owner's ships."""
    bombarded: list[str] = []


def _numbered(stems: list[str]) -> list[str]:
    """As `Turn.unique` numbers things that recur."""
    seen: Counter[str] = Counter()
    ids = []
    for stem in stems:
        seen[stem] += 1
        ids.append(stem if seen[stem] == 1 else f"{stem}#{seen[stem]}")
    return ids


class Reporter:
    """It takes the shortest way that is on offer: nothing, a list on the panel, or else the form."""

    def __init__(self, table: ScriptedTable, seat: str) -> None:
        self.table, self.seat = table, seat
        self.deed = Deed()
        self.light = 0
        """Gained in ways that the bot cannot know of, and not yet reported."""
        self.pieces = 0
        """The resources that the seat holds."""

    def catch_up(self, state: LastLight, prompt: Prompt) -> Command | None:
        """Before a pick: what the round did not stop for."""
        if state.gift_presumed not in ("", self.deed.gift):
            return Command("gift", self.seat, {"to": self.deed.gift})
        news = self.deed.techs.keys() - state.seat(self.seat).techs.keys()
        wanted = ["fit"] * bool(news) + ["light"] * bool(self.light)
        offered = (offer.command for name in wanted for offer in prompt.offers if offer.command.name == name)
        return next((replace(command, seat=self.seat) for command in offered), None)

    def press(self, state: LastLight, prompt: Prompt) -> Command:
        if self.deed.gift:
            return Command("gift", self.seat, {"to": self.deed.gift})
        if prompt.id.split(":")[1] == "move" and not state.has_map:
            return self._after_moving(state)
        if self.deed == Deed() and not self.light:
            return Command(NEXT, self.seat)
        if self.light and Command(with_a_box.FORM) not in prompt.commands():
            return Command("light", self.seat)
        ticks = self._ticks(state)
        if Command(with_a_box.TICK, args={"chosen": ticks}) in [offer.command for offer in prompt.offers]:
            return Command(with_a_box.TICK, self.seat, {"chosen": ticks})
        for menu in prompt.menus if ticks and not self.light else ():
            for chosen in filter(None, (ticks, list(self._moves(state)))):
                if set(chosen) <= {option.id for option in menu.options}:
                    return Command(menu.command.name, self.seat, {"chosen": chosen})
        return Command(with_a_box.FORM, self.seat)

    def answer(self, state: LastLight, question: Question) -> Answers:
        if question.topic == "resources":
            return {question.id: str(self.pieces)}
        if question.topic == "gift":
            return {question.id: self.deed.gift}
        if question.topic == "light":
            return {question.id: self._light(state)}
        if question.topic == own_tokens.TOPIC:
            gained, self.light = min(self.light, own_tokens.MOST_LIGHT), max(0, self.light - own_tokens.MOST_LIGHT)
            return {question.id: f"light:{gained}" if gained else own_tokens.OTHER}
        if question.topic == "report":
            return {one.id: self._fill(state, one) for one in question.fields}
        return self.table.answer(state, question)

    def _after_moving(self, state: LastLight) -> Command:
        moves, self.deed = self.deed.moves, Deed()
        self.table.pieces.put(state, self.seat, moves)
        if self.light:
            return Command(without_map.TOKEN, self.seat)
        return Command(without_map.FIGHT if self.table.pieces.fights(state) else NEXT, self.seat)

    def _light(self, state: LastLight) -> str:
        gained, self.light = self.light, 0
        return str(state.seat(self.seat).light + gained)

    def _ticks(self, state: LastLight) -> list[str]:
        deed = self.deed
        ships = [f"{count} {kind}" for kind, count in Counter(self._sources(state)).items()]
        moves = [f"{ship}>{goal}" for ship, goal in self._moves(state).items()]
        return ships + [deed.site] * bool(deed.site) + moves + self._outcomes(state)

    def _sources(self, state: LastLight) -> list[str]:
        """Each ship built comes from the supply while that lasts, and then from the first rival who holds one."""
        seat, built = state.seat(self.seat), []
        for size in SIZES:
            held = [rival.id for rival in state.seats for unit in rival.graveyard.get(seat.id, ()) if unit == size]
            stock = [size] * state.supply(seat, size) + [f"{size} from {rival}" for rival in held]
            built += stock[: self.deed.ships.count(size)]
        return built

    def _moves(self, state: LastLight) -> dict[str, str]:
        ships = commanded(state, state.seat(self.seat))
        ids = _numbered([f"to:{owner.id}:{ship.size}:{ship.sector}" for owner, ship in ships])
        return {ids[index]: goal for index, goal in self.deed.moves.items()}

    def _outcomes(self, state: LastLight) -> list[str]:
        def outcome(owner: Seat, index: int, hits: int) -> str:
            kinds = [f"{ship.sector}:{owner.id}:{ship.size}:{ship.damage}" for ship in owner.ships]
            return f"{kinds[index]}:{kinds[: index + 1].count(kinds[index])}:{hits}"

        struck = [outcome(state.seat(owner), index, hits) for (owner, index), hits in self.deed.hits.items()]
        return struck + self.deed.bombarded

    def _fill(self, state: LastLight, asked: Field) -> object:
        deed, moves = self.deed, self._moves(state)
        match asked.id.partition(":")[0]:
            case "light":
                return self._light(state)
            case "ship techs":
                return ", ".join(f"{name} on {size}" for name, size in deed.techs.items())
            case "ships":
                return ", ".join(deed.ships)
            case "site":
                return deed.site or built.NO_SITE
            case "moved":
                return list(moves)
            case "to":
                return moves.get(asked.id) or options_of(asked)[0].id
        return [option.id for option in options_of(asked) if option.id in self._outcomes(state)]
