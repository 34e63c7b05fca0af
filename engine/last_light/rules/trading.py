"""A seat makes one trade at a time, which an automa chooses by TRD-2."""

from msgspec import Struct

from engine.core.phrases import Phrase, _
from engine.core.settings import in_order
from engine.core.sieve import Criterion, most, sieve, where
from engine.last_light.model import names, values
from engine.last_light.model.pieces import MAX_RESOURCES, RESOURCES, WORTH, Resource, worth
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules.planets import production
from engine.last_light.rules.turn import Turn


class Trade(Struct, frozen=True):
    give: Resource | None
    get: Resource
    up: bool = False
    """It gives two pieces for a dearer one."""

    def __str__(self) -> str:
        return f"{self.give} for {self.get}" if self.give else "take grey"


TAKE = Trade(None, "grey")
TO_PURPLE, TO_ORANGE = Trade("grey", "purple", up=True), Trade("purple", "orange", up=True)
TRADES = {
    str(trade): trade for trade in (TAKE, TO_PURPLE, TO_ORANGE, Trade("purple", "grey"), Trade("orange", "purple"))
}


def possible(purse: list[Resource]) -> list[Trade]:
    return [trade for trade in TRADES.values() if trade.give is None or purse.count(trade.give) > trade.up]


def _after(purse: list[Resource], trade: Trade, received: int = 1) -> list[Resource]:
    left = list(purse)
    if trade.give:
        for _piece in range(1 + trade.up):
            left.remove(trade.give)
    return sorted(left + [trade.get] * received, key=RESOURCES.index)


def _received(turn: Turn, trade: Trade) -> int:
    return turn.value(values.TRADE_DOWN) if trade.give and not trade.up else 1


def describe(turn: Turn, trade: Trade) -> Phrase:
    """Return `2 grey for 1 purple` or `Take 1 grey`."""
    if trade.give is None:
        return _("Take 1 grey")
    got = names.amount(_received(turn, trade), trade.get)
    return _("{given} for {got}", given=names.amount(1 + trade.up, trade.give), got=got)


def _label(trade: Trade) -> Phrase:
    """Name a trade without its numbers, which the table might have to be asked for."""
    if trade.give is None:
        return _("taking 1 grey")
    return _("trading {given} for {got}", given=names.colour(trade.give), got=names.colour(trade.get))


def make(turn: Turn, seat: Seat, trade: Trade, rule: str = "") -> None:
    received = _received(turn, trade)
    seat.resources = _after(seat.resources, trade, received)[-MAX_RESOURCES:]
    if not turn.explain:
        return
    text = _("{seat} takes {got}.", seat=seat.label, got=names.amount(received, trade.get))
    if trade.give:
        text = _("{seat} trades {given} for {got}.", **text.values, given=names.amount(1 + trade.up, trade.give))
    turn.tell(seat, text, rule or "BASE-TRADE", on_board=False, adds=True)


class Purse(Struct, frozen=True):
    """These are the priorities of TRD-2, for a purse as it stands before one trade."""

    settings: Settings
    produced: set[str]
    purse: list[Resource]
    options: list[Trade]
    steps: int
    """So many trades are still to be made, this one among them."""

    @classmethod
    def first(cls, turn: Turn, seat: Seat, steps: int) -> "Purse":
        return cls(turn.settings(seat), set(production(turn, seat)), seat.resources, possible(seat.resources), steps)

    def then(self, trade: Trade, purse: list[Resource]) -> "Purse":
        """The next trade finishes a climb, and does not reverse this one."""
        options = [TO_ORANGE] if self.climbs(trade) else possible(purse)
        if not self.settings.trades_back:
            options = [other for other in options if (other.give, other.get) != (trade.get, trade.give)]
        return Purse(self.settings, self.produced, purse, options, self.steps - 1)

    def fills_a_gap(self, trade: Trade) -> bool:
        last_grey = self.settings.keeps_last_grey and trade.give == "grey" and self.purse.count("grey") == 2
        allowed = trade.up if self.settings.trades_only_up else trade is not TAKE
        return allowed and trade.get not in self.produced and not last_grey

    def climbs(self, trade: Trade) -> bool:
        """It is the first half of a two-step trade to orange. That is line (b), so line (a) must not apply."""
        halfway = self.steps > 1 and trade is TO_PURPLE and self.purse.count("purple") == 1
        return halfway and not self.fills_a_gap(trade)

    def widens(self, trade: Trade) -> bool:
        return self.climbs(trade) or (trade is not TAKE and len(set(_after(self.purse, trade))) > len(set(self.purse)))

    def criteria(self) -> list[Criterion[Trade]]:
        gap = _("A colour that its extractors do not yield")
        return in_order(
            self.settings.trade_order,
            not_produced=where(gap, self.fills_a_gap, ruling=True),
            more_colours=where(_("More different colours, or a step towards orange"), self.widens),
            take_grey=where(_("Take grey if no trade is better"), TAKE.__eq__),
            highest=most(_("Ends on the dearest colour"), lambda one: WORTH["orange" if self.climbs(one) else one.get]),
        )


def trade_as_automa(turn: Turn, seat: Seat, steps: int) -> None:
    step = Purse.first(turn, seat, steps)
    for made in range(1, steps + 1):
        trade = turn.sieve(
            "TRD-2", step.options, *step.criteria(), subject="Trade", label=_label, topic=_("Which trade it makes")
        )
        make(turn, seat, trade, "TRD-2")
        if made < steps:
            step = step.then(trade, seat.resources)


def worth_added(turn: Turn, seat: Seat) -> int:
    """Return what the automa's trades would add to its purse. At a tie, the first option counts."""
    step = Purse.first(turn, seat, turn.trade_steps(seat))
    for _step in range(step.steps):
        trade = sieve(step.options, step.criteria())[0][0]
        step = step.then(trade, _after(step.purse, trade, _received(turn, trade)))
    return worth(step.purse) - worth(seat.resources)
