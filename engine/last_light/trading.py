"""One step of a trade, and the automa's choice of it (TRD-2)."""

from typing import NamedTuple

from engine.core.sieve import Criterion, most, sieve, where
from engine.last_light import values
from engine.last_light.pieces import MAX_RESOURCES, RESOURCES, WORTH, Resource, worth
from engine.last_light.planets import production
from engine.last_light.state import Seat
from engine.last_light.turn import Turn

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
    turn.book(seat, f"{turn.says(seat, 'trade' if trade.give else 'take')} {describe(turn, trade)}.", rule)


class Step:
    """TRD-2's list, for a purse as it stands before one step."""

    def __init__(self, purse: list[Resource], produced: set[str], previous: Trade | None, *, more: bool) -> None:
        self.purse, self.produced, self.more = purse, produced, more
        reverse = previous and previous.give and Trade(previous.get, previous.give)
        self.options = [trade for trade in possible(purse) if trade != reverse]

    def fills_a_gap(self, trade: Trade) -> bool:
        last_grey = trade.give == "grey" and self.purse.count("grey") == 2
        return trade.up and trade.get not in self.produced and not last_grey

    def climbs(self, trade: Trade) -> bool:
        """It is the first half of a two-step trade to orange. That is line (b), so line (a) must not apply."""
        halfway = self.more and trade == TO_PURPLE and self.purse.count("purple") == 1
        return halfway and not self.fills_a_gap(trade)

    def adds_a_colour(self, trade: Trade) -> bool:
        return trade.give is not None and len(set(_after(self.purse, trade))) > len(set(self.purse))

    def criteria(self) -> list[Criterion[Trade]]:
        lines = [where("Up to a colour it does not produce, keeping a grey", self.fills_a_gap, ruling=True)]
        if not any(map(self.fills_a_gap, self.options)):
            wider = [trade for trade in self.options if self.adds_a_colour(trade) or self.climbs(trade)]
            lines.append(where("More different colours, or a step towards orange", wider.__contains__))
            lines += [] if wider else [where("Take 1 grey", TAKE.__eq__)]
        return [
            *lines,
            most("Ends on the highest colour", lambda trade: WORTH["orange" if self.climbs(trade) else trade.get]),
        ]


def trade_as_automa(turn: Turn, seat: Seat, steps: int = STEPS) -> None:
    produced: set[str] = set(production(turn, seat))
    previous, climbing = None, False
    for number in range(steps):
        step = Step(seat.resources, produced, previous, more=number + 1 < steps)
        previous = TO_ORANGE if climbing else turn.sieve("TRD-2", step.options, *step.criteria(), subject="Trade")
        climbing = step.climbs(previous)
        make(turn, seat, previous, "TRD-2")


def worth_added(turn: Turn, seat: Seat) -> int:
    """What the automa's two steps would add to its purse; at a tie, by the first option."""
    produced: set[str] = set(production(turn, seat))
    purse, previous, climbing = seat.resources, None, False
    for number in range(STEPS):
        step = Step(purse, produced, previous, more=number == 0)
        previous = TO_ORANGE if climbing else sieve(step.options, step.criteria())[0][0]
        climbing = step.climbs(previous)
        purse = _after(purse, previous, _received(turn, previous))
    return worth(purse) - worth(seat.resources)
