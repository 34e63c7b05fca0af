"""One step of a trade, and the automa's choice of it (TRD-2)."""

from typing import NamedTuple

from engine.core.settings import in_order
from engine.core.sieve import Criterion, most, sieve, where
from engine.last_light.model import values
from engine.last_light.model.pieces import MAX_RESOURCES, RESOURCES, WORTH, Resource, worth
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules import story
from engine.last_light.rules.planets import production
from engine.last_light.rules.turn import Turn

STEPS = 2


class Trade(NamedTuple):
    give: Resource | None
    get: Resource

    @property
    def up(self) -> bool:
        return self.give is not None and WORTH[self.give] < WORTH[self.get]

    def __str__(self) -> str:
        return f"{self.give} for {self.get}" if self.give else "take grey"


TAKE = Trade(None, "grey")
TO_PURPLE, TO_ORANGE = Trade("grey", "purple"), Trade("purple", "orange")
TRADES = {
    str(trade): trade for trade in (TAKE, TO_PURPLE, TO_ORANGE, Trade("purple", "grey"), Trade("orange", "purple"))
}


def possible(purse: list[Resource]) -> list[Trade]:
    return [trade for trade in TRADES.values() if trade.give is None or purse.count(trade.give) > trade.up]


def _after(purse: list[Resource], trade: Trade, received: int = 1) -> list[Resource]:
    left = list(purse)
    for _ in range(1 + trade.up):
        if trade.give:
            left.remove(trade.give)
    return sorted(left + [trade.get] * received, key=RESOURCES.index)


def _received(turn: Turn, trade: Trade) -> int:
    return turn.value(values.TRADE_DOWN) if trade.give and not trade.up else 1


def describe(turn: Turn, trade: Trade) -> str:
    """`2 grey for 1 purple`."""
    return f"{1 + trade.up} {trade.give} for {_received(turn, trade)} {trade.get}" if trade.give else "1 grey"


def make(turn: Turn, seat: Seat, trade: Trade, rule: str = "") -> None:
    seat.resources = _after(seat.resources, trade, _received(turn, trade))[-MAX_RESOURCES:]
    if not turn.tells:
        return
    verb, words = "trade" if trade.give else "take", describe(turn, trade)
    told = story.trade(turn, seat, f"{seat.name} {verb}s {words}.")
    turn.book(seat, f"{turn.says(seat, verb)} {words}.", rule, told)


class Step(NamedTuple):
    """TRD-2's list, for a purse as it stands before one step."""

    settings: Settings
    produced: set[str]
    purse: list[Resource]
    options: list[Trade]
    more: bool

    @classmethod
    def first(cls, turn: Turn, seat: Seat, steps: int) -> "Step":
        return cls(
            turn.settings(seat), set(production(turn, seat)), seat.resources, possible(seat.resources), steps > 1
        )

    def then(self, trade: Trade, purse: list[Resource]) -> "Step":
        """The second step finishes a climb, and does not reverse the first."""
        onward = [other for other in possible(purse) if self.settings.trades_back or other != (trade.get, trade.give)]
        return self._replace(purse=purse, options=[TO_ORANGE] if self.climbs(trade) else onward, more=False)

    def fills_a_gap(self, trade: Trade) -> bool:
        last_grey = self.settings.keeps_last_grey and trade.give == "grey" and self.purse.count("grey") == 2
        allowed = trade.up if self.settings.trades_only_up else trade != TAKE
        return allowed and trade.get not in self.produced and not last_grey

    def climbs(self, trade: Trade) -> bool:
        """It is the first half of a two-step trade to orange. That is line (b), so line (a) must not apply."""
        halfway = self.more and trade == TO_PURPLE and self.purse.count("purple") == 1
        return halfway and not self.fills_a_gap(trade)

    def widens(self, trade: Trade) -> bool:
        return self.climbs(trade) or (trade != TAKE and len(set(_after(self.purse, trade))) > len(set(self.purse)))

    def criteria(self) -> list[Criterion[Trade]]:
        way, keeping = "Up" if self.settings.trades_only_up else "Up or down", ", keeping a grey"
        gap = f"{way} to a colour it does not produce{keeping * self.settings.keeps_last_grey}"
        return in_order(
            self.settings.trade_order,
            not_produced=where(gap, self.fills_a_gap, ruling=True),
            more_colours=where("More different colours, or a step towards orange", self.widens),
            take_grey=where("No better trade is open", TAKE.__eq__),
            highest=most("Ends on the highest colour", lambda one: WORTH["orange" if self.climbs(one) else one.get]),
        )


def trade_as_automa(turn: Turn, seat: Seat, steps: int = STEPS) -> None:
    step = Step.first(turn, seat, steps)
    for _ in range(steps):
        trade = turn.sieve("TRD-2", step.options, *step.criteria(), subject="Trade", lead="Its trade is")
        make(turn, seat, trade, "TRD-2")
        step = step.then(trade, seat.resources)


def worth_added(turn: Turn, seat: Seat) -> int:
    """What the automa's two steps would add to its purse; at a tie, by the first option."""
    step = Step.first(turn, seat, STEPS)
    for _ in range(STEPS):
        trade = sieve(step.options, step.criteria())[0][0]
        step = step.then(trade, _after(step.purse, trade, _received(turn, trade)))
    return worth(step.purse) - worth(seat.resources)
