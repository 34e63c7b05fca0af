"""A correspondent plays the practice game by post. They play all six cards in turn, and plan from what they can see."""

from engine.core.orders import CardOrder, Details
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.last_light.game import GAME
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players.by_post import ask_first, details
from engine.last_light.rules import building, reach, trading
from engine.last_light.rules.actions import mine, research
from engine.last_light.rules.turn import Turn
from engine.simulation.last_light.greedy import Greedy, sector_worth

CYCLE = ("mine", "construct", "command", "research", "trade")
"""Refresh follows these. Each player starts at another place, so that their stops do not coincide."""


class Correspondent:
    """Asked in person, they choose as the lab's greedy player does."""

    def __init__(self, seat: str, place: int, seed: int) -> None:
        self.seat, self.random = seat, Random(seed + place)
        self.cycle = (*CYCLE[place:], *CYCLE[:place], "refresh")
        self._greedy: tuple[str, Greedy] | None = None

    def card(self, hand: list[str]) -> str:
        return next(card for card in self.cycle if card in hand)

    def act(self, state: LastLight, prompt: Prompt) -> Command:
        seat = state.seat(self.seat)
        if any(offer.command.name == PICK for offer in prompt.offers):
            return Command(PICK, self.seat, {"card": self.card(list(state.playable(seat)))})
        if self._greedy is None or self._greedy[0] != prompt.id:
            self._greedy = prompt.id, Greedy(state, seat, self.random)
        greedy = self._greedy[1]
        greedy.state, greedy.seat = state, seat
        return greedy.act(prompt)

    def answer(self, state: LastLight, question: Question) -> Answers:
        return Greedy(state, state.seat(self.seat), self.random).answer(question)

    def plan(self, state: LastLight, orders: list[CardOrder]) -> list[Details]:
        """Return each order's details, as if their own earlier orders ran and nobody else did anything."""
        now, turn = Turn(state), GAME.turn_type(GAME.saves.copy(state))
        seat, planned = turn.state.seat(self.seat), []
        for order in orders:
            if order.card == "mine":
                mine.resolve(turn, seat)
            if order.card == "command":
                planned.append(_moves(now, state.seat(self.seat)))
            else:
                planned.append(_PLANS[order.card](turn, seat) if order.card in _PLANS else {})
        return planned


def _research(turn: Turn, seat: Seat) -> Details:
    """They build all that they can, and want to see any draw from which they could build."""
    research.build_all(turn, seat)
    return {details.TECHS: [details.RULES], details.DISCARD: details.RULES, details.ASK_IF: [ask_first.GOOD_DRAW]}


def _construct(turn: Turn, seat: Seat) -> Details:
    ships, site = [*building.affordable(turn, seat)][:2], next(iter(building.sites(turn, seat)), details.NONE)
    for size in ships:
        building.build_ship(turn, seat, size, building.choose_source(turn, seat, size))
    if site != details.NONE:
        building.place_extractor(turn, seat, site)
    batches = [f"{ships.count(size)} {size}" for size in SIZES if size in ships]
    return {details.SHIPS: batches or [details.NONE], details.SITE: site}


def _trade(turn: Turn, seat: Seat) -> Details:
    planned: Details = {details.GIFT: min(turn.state.opponents(seat), key=lambda rival: rival.light).id}
    for id in details.TRADES:
        trade = trading.TO_PURPLE if seat.resources.count("grey") > 2 else trading.TAKE
        trading.make(turn, seat, trade)
        planned[id] = str(trade)
    return planned


def _moves(turn: Turn, seat: Seat) -> Details:
    """They want to be asked if an enemy comes near. Ships that are yet to be built stay at home."""
    planned: Details = {}
    for id, (owner, ship, _number) in details.fleet(turn.state, seat).items():
        stops = [ship.sector, *reach.reachable(turn, owner, ship)]
        best = max(stops, key=lambda name, ship=ship: sector_worth(turn, seat, ship, name))
        planned[id] = details.STAY if best == ship.sector else best
    return planned | {details.REST: details.STAY, details.ASK_IF: [ask_first.NEAR]}


_PLANS = {"research": _research, "construct": _construct, "trade": _trade}
