"""This module puts a plain greedy player in a human seat: it presses whatever is worth most at once, and plans nothing.

Worth is in the rule book's units: grey 1, purple 2, orange 4 and light 5. It looks only at the board and its own cards.
"""

from msgspec.structs import replace

from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question, options_of
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.last_light.board import board
from engine.last_light.model.pieces import BIGNESS, SHIP_COST, SIZES, TECHS_PER_LIGHT, WORTH, Card, covers, worth
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.players.human.actions import commanded
from engine.last_light.rules import building, income, techs, trading
from engine.last_light.rules.turn import Turn
from engine.simulation.last_light.watch import firepower

LIGHT = WORTH["light"]
FREE_PLANET = 4
"""This is the worth of standing on a planet that it could settle. Each ring nearer the centre is worth 1."""


def _site_worth(state: LastLight, site: str) -> int:
    sector = state.sectors.get(site)
    return LIGHT + worth(sector.yields or ()) if sector else 1 + ("grey" not in site)


def sector_worth(turn: Turn, seat: Seat, ship: Ship, name: str) -> int:
    state, sector = turn.state, turn.state.sectors[name]
    friends = [other for other in seat.ships_at(name) if other is not ship]
    enemy = sum(firepower(turn, rival, name) for rival in state.enemies(seat))
    if enemy > sum(turn.dice(seat, other.size) for other in (ship, *friends)):
        return -LIGHT
    free = bool(sector.planet) and not (enemy or friends or state.controller(name))
    settles = free and state.supply(seat, "extractor") > 0
    return -sector.depth + sector.token + FREE_PLANET * settles + LIGHT * (sector.depth == 0)


def _best_move(turn: Turn, seat: Seat, ship: Ship) -> int:
    stops = [ship.sector, *board.chart_of(turn.state)[ship.sector].within(turn.speed(seat, ship.size))]
    worths = [sector_worth(turn, seat, ship, name) for name in stops]
    return max(worths) - worths[0]


def _card_worth(turn: Turn, seat: Seat, card: Card) -> int:
    state = turn.state
    match card:
        case "research":
            buildable = any(techs.buildable(turn, seat, name) for name in seat.hand)
            return LIGHT * (len(seat.techs) // TECHS_PER_LIGHT) + buildable
        case "mine":
            return worth(seat.colony) + sum(worth(state.sectors[name].yields or ()) for name in seat.planets)
        case "construct":
            sizes = [size for size in SIZES if seat.off_board(size) > 0]
            ship = max((worth(SHIP_COST[size]) for size in sizes if covers(seat.resources, SHIP_COST[size])), default=0)
            return ship + max((_site_worth(state, site) for site in building.sites(turn, seat)), default=0)
        case "trade":
            return turn.trade_steps(seat)
        case "refresh":
            # It stays out until the rotation, so it is saved until the other cards are spent or poor.
            return len(seat.discard) - 2 + len(income.unblockaded(state, seat))
        case "command":
            return sum(_best_move(turn, seat, ship) for ship in seat.ships)


def _press_worth(turn: Turn, seat: Seat, command: Command) -> float:
    """Ending an action or staying put is worth 0, so anything better is done first."""
    state, args = turn.state, command.args
    chosen = args.get("chosen", [""])[0]
    match command.name:
        case "pick":
            return _card_worth(turn, seat, args["card"])
        case "discard":
            return -techs.buildable(turn, seat, seat.drawn[int(chosen)])
        case "build_tech" | "exhaust":
            return LIGHT * 10
        case "build_ship":
            return LIGHT * 10 + BIGNESS[args["size"]]
        case "extractor":
            return _site_worth(state, chosen)
        case "trade":
            return bool(args["trade"] == str(trading.TAKE))
        case "gift":
            return -state.seat(args["to"]).light
        case "move":
            task = next(task for task in state.agenda if (task.kind, task.seat) == ("move", seat.id))
            _, ship = commanded(state, seat)[task.count]
            return sector_worth(turn, seat, ship, chosen) - sector_worth(turn, seat, ship, ship.sector)
    return 0.5 * (command.name == "stay")


class Greedy:
    def __init__(self, state: LastLight, seat: Seat, random: Random) -> None:
        self.state, self.seat, self.random = state, seat, random
        self._tried: set[tuple[int, str]] = set()
        """It holds (round, card) for each power. A power that does nothing stays on offer, and would be pressed for
        ever.
        """

    def _worth_trying(self, press: Command) -> bool:
        if press.name == PICK:
            return press.args["card"] in self.state.playable(self.seat)
        return press.name != "exhaust" or (self.state.round, press.args["card"]) not in self._tried

    def act(self, prompt: Prompt) -> Command:
        """Return the best press that the prompt offers, with ties drawn."""
        turn, presses = Turn(self.state), list(filter(self._worth_trying, prompt.commands()))
        worths = [_press_worth(turn, self.seat, press) for press in presses]
        best = [press for press, value in zip(presses, worths, strict=True) if value == max(worths)]
        press = self.random.choice("greedy", best)
        if press.name == "exhaust":
            self._tried.add((self.state.round, press.args["card"]))
        return replace(press, seat=self.seat.id)

    def answer(self, question: Question) -> Answers:
        """Return the first choice that an effect offers, which is never to decline it."""
        return {field.id: options_of(field)[0].id for field in question.fields}
