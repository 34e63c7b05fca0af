"""This module defines a step of Last Light: the numbers that the pack and the cards give, and the changes that every
rule makes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from engine.core.phrases import Words, _, sentences
from engine.core.questions import Answerer, Answers, Text, as_options
from engine.core.turn import Turn as BaseTurn
from engine.core.values import Spec
from engine.core.words import read_number
from engine.last_light.cards.kinds import changes
from engine.last_light.cards.kinds.events import CardEvent
from engine.last_light.model import tuning, values
from engine.last_light.model.pieces import CARDS, MAX_RESOURCES, UNKNOWN, WORTH, Card, Resource, Size, Yield
from engine.last_light.model.settings import USUAL, Settings
from engine.last_light.model.state import LastLight, Move, Seat, Ship
from engine.last_light.rules import card_questions
from engine.last_light.rules.facts import SeatFacts
from engine.last_light.rules.happening import Happening
from engine.last_light.rules.kit import Kit, cards_of, kit_of, latest_kits
from engine.last_light.rules.player import Player

T = TypeVar("T")
MAX_LIGHT = 99
MAX_PIECES, LIKELY_PIECES = 200, 20
TECHS_DRAWN, TECHS_KEPT, TRADE_STEPS = 3, 2, 2


def count_field(id: str, label: Words, high: int, ready: Iterable[int], default: str = "") -> Text:
    """Return a field for a number whose likely values are one press away. Any other is typed."""
    read = partial(read_number, what=label, low=0, high=high)
    return Text(id, label, read, _("0 to {most}", most=high), default, as_options(map(str, ready)))


class Turn(BaseTurn[LastLight]):
    def __init__(
        self,
        state: LastLight,
        answers: Answers | None = None,
        answerer: Answerer | None = None,
        *,
        explain: bool = True,
    ) -> None:
        super().__init__(state, answers, answerer, explain=explain)
        self.presence = ""
        """A human may not be there for an optional step, if this is `player.UNATTENDED` or `player.LEAVING`."""
        self.leaves_to_rules = False
        """The acting human has left every choice of this step to the automa's rules."""
        self.happenings: list[Happening] = []
        """The cards have yet to act on these."""
        self.uses: dict[tuple[str, ...], int] = defaultdict(int)
        """This counts what lasts for one step or one battle, such as the uses of a card."""
        self.shields: dict[tuple[str, str], dict[str, int]] = {}
        """By seat and sector, each of these cards will still ignore so many hits."""
        self._cause: tuple[Words, str, Words] | None = None
        self._kits = state.pack.derive(latest_kits)

    def player(self, seat: Seat) -> Player:
        """Return whoever decides for a seat. The turn that the game plays overrides this."""
        raise NotImplementedError("A turn that only reads the state has no players.")

    def settings(self, seat: Seat) -> Settings:
        """Return the rules that a seat plays by: an expert's, then the variant, then its own. None binds a human."""
        state, is_expert = self.state, seat.difficulty == "expert"
        if seat.human or not (is_expert or state.variant or seat.settings or state.crowding_limits_attacks):
            return USUAL
        tuned = tuning.TUNED.settings if is_expert else {}
        option = {"crowding_limits_attacks": True} if state.crowding_limits_attacks else {}
        variant = state.variant.settings if state.variant else {}
        return Settings.changed({**tuned, **variant, **option, **seat.settings})

    def value_or_none(self, spec: Spec[T], *names: object) -> T | None:
        """A missing value is asked together with those that are printed beside it."""
        if (found := self.state.pack.get(spec, *names)) is not None:
            return found
        for text, slots in values.NEIGHBOURS.items():
            missing = [slot for slot in slots if slot.key not in self.state.pack.values]
            if spec(*names) in missing and len(missing) > 2:
                self.learn(text, missing, _("From your box"))
        return super().value_or_none(spec, *names)

    # Cards

    def kit(self, seat: Seat) -> Kit:
        """Return a seat's powers. The table is asked for any card that the pack lacks."""
        kit = self._kits.get(seat.id)
        if kit is None or kit.made_of != (self.state.pack, seat.faction, seat.techs, seat.lent):
            try:
                kit = kit_of(self.state.pack, seat)
            except KeyError:
                self.read_cards(seat)
                kit = kit_of(self.state.pack, seat)
            self._kits = self.state.pack.derive(latest_kits)  # An earlier pack must not keep this one alive.
            self._kits[seat.id] = kit
        return kit

    def read_cards(self, seat: Seat) -> None:
        """Ask the table whatever is still open about a seat's cards."""
        read = card_questions.reading if self.state.keeps_books(seat) else card_questions.read_own
        for name, kind in cards_of(self.state.pack, seat):
            read(self, name, kind)

    def happened(self, seat: Seat, event: CardEvent, **details: Any) -> None:
        """Raise an event for a seat's cards, which act at the next `powers.settle`. `details` are a Happening's."""
        if type(event) in self.kit(seat).at or "token" in details:
            self.happenings.append(Happening(seat, event, **details))

    def bonus(self, seat: Seat, kind: type[changes.Change], subject: str = "", sector: str = "") -> int:
        """Return what a seat's cards add to a number, for a size of ship in a sector."""
        if kind not in (kit := self.kit(seat)).standing:
            return 0
        if (fixed := kit.fixed.get((kind, subject))) is not None:
            return fixed
        return kit.bonus(kind, subject, SeatFacts(self, seat, "" if sector == UNKNOWN else sector))

    def changed_cost(
        self, seat: Seat, kind: type[changes.CostChange], subject: str, cost: Sequence[Resource]
    ) -> Sequence[Resource]:
        if kind not in (kit := self.kit(seat)).standing:
            return cost
        found = [cast(changes.CostChange, one.change) for one in kit.in_force(kind, subject, SeatFacts(self, seat))]
        return changes.changed_cost(cost, found) if found else cost

    def techs_drawn(self, seat: Seat) -> int:
        return max(0, TECHS_DRAWN + self.bonus(seat, changes.TechsDrawn))

    def techs_kept(self, seat: Seat) -> int:
        return max(0, TECHS_KEPT + self.bonus(seat, changes.TechsKept))

    def trade_steps(self, seat: Seat) -> int:
        return max(0, TRADE_STEPS + self.bonus(seat, changes.TradeSteps))

    def extractors_placed(self, seat: Seat) -> int:
        return max(0, 1 + self.bonus(seat, changes.ExtractorsPlaced))

    # Ships. A card may change these numbers only in certain sectors, and with no sector it does not.

    def speed(self, seat: Seat, size: Size, sector: str = "") -> int:
        return max(0, 1 + self.bonus(seat, changes.Speed, size, sector))

    def dice(self, seat: Seat, size: Size, sector: str = "") -> int:
        return max(0, self.value(values.DICE, size) + self.bonus(seat, changes.Dice, size, sector))

    def health(self, seat: Seat, size: Size, sector: str = "") -> int:
        return max(1, self.value(values.HEALTH, size) + self.bonus(seat, changes.Health, size, sector))

    def bombards(self, seat: Seat, size: Size, sector: str = "") -> bool:
        return self.bonus(seat, changes.Bombard, size, sector) > 0 or size in self.value(values.BOMBARDERS)

    def passes_asteroids(self, seat: Seat, size: Size) -> bool:
        return self.bonus(seat, changes.PassAsteroids, size) > 0

    def extractor_health(self, seat: Seat, sector: str) -> int:
        return max(1, 1 + self.bonus(seat, changes.ExtractorHealth, "", sector))

    def move_ship(self, seat: Seat, ship: Ship, destination: str) -> None:
        """Move a ship, for the picture too. The caller tells the table."""
        if self.state.moves and self.state.moves_round != self.state.round:
            self.state.moves = []
        self.state.moves_round = self.state.round
        self.state.moves.append(Move(seat.id, ship.size, ship.sector, destination))
        ship.sector = destination

    # The board

    def token_rank(self, name: str) -> int:
        """Return how good a sector's face-down token is, from 1 up, or 0 if there is none."""
        sector = self.state.sectors[name]
        if not sector.token:
            return 0
        if sector.rank is not None:
            return sector.rank
        return {"inward": 4 - sector.depth, "outward": 1 + sector.depth, "equal": 1}[self.value(values.TOKEN_RANKING)]

    def free_slots(self, seat: Seat) -> list[Resource]:
        """Return a seat's empty colony slots."""
        slots = list(self.value(values.COLONY))
        for filled in seat.colony:
            if filled in slots:
                slots.remove(filled)
        return slots

    def has_good_slot(self, seat: Seat) -> bool:
        return any(slot != "grey" for slot in self.free_slots(seat))

    # A seat's books

    def pieces(self, seat: Seat) -> int:
        """Return how many resources a seat holds. A human who keeps their own is asked once a round."""
        if self.state.keeps_books(seat) or seat is self.state.lumos:
            return len(seat.resources)
        if seat.id not in self.state.counted:
            field = count_field(f"resources:{seat.id}", _("Resources"), MAX_PIECES, range(LIKELY_PIECES))
            text = sentences(
                _("How many resources does {seat} hold? Count every piece as one.", seat=seat.label),
                _("An automa needs it to choose between two opponents."),
            )
            about = {"seat": seat.id}
            self.state.counted[seat.id] = self.ask(
                text, field, topic="resources", about=about, title=_("Resources held")
            )
        return self.state.counted[seat.id]

    def gain(self, seat: Seat, pieces: Iterable[Yield], source: str) -> None:
        """Add resources and light. The caller tells the table."""
        light, keeps_books = 0, self.state.keeps_books(seat)
        for piece in pieces:
            if piece == "light":
                light += 1
            elif keeps_books:
                seat.resources.append(piece)
            elif seat.id in self.state.counted:
                self.state.counted[seat.id] += 1
        if light:
            self.gain_light(seat, light, source)
        seat.resources.sort(key=WORTH.__getitem__)
        del seat.resources[:-MAX_RESOURCES]

    def gain_light(self, seat: Seat, amount: int, source: str) -> None:
        seat.light += amount
        self.say("tally", "", seat=seat.id, tag=f"light:{source}", amount=amount)

    def set_light(self, seat: Seat, total: int) -> None:
        if total != seat.light:
            self.gain_light(seat, total - seat.light, "reported")
            text = _("{seat} now has {light} light.", seat=seat.label, light=seat.light)
            self.note(text, because=_("Its player said so."))

    def pay(self, seat: Seat, cost: Iterable[Resource]) -> None:
        for piece in cost:
            if self.state.keeps_books(seat):
                seat.resources.remove(piece)
            elif self.state.counted.get(seat.id):
                self.state.counted[seat.id] -= 1

    def shuffle_in(self, seat: Seat, cards: Iterable[Card]) -> None:
        """Shuffle cards into an automa's deck (DECK-5). A human just takes them into hand."""
        deck = sorted([*seat.deck, *cards], key=CARDS.index)
        seat.deck = deck if seat.human else self.state.random.shuffled(f"deck:{seat.id}", deck)

    # Telling

    @contextmanager
    def caused_by(self, card: Words, rule: str, because: Words = "") -> Iterator[None]:
        """Put a card's name before every line that is told meanwhile, and give Why? its reason."""
        outer, self._cause = self._cause, (card, rule, because)
        try:
            yield
        finally:
            self._cause = outer

    def tell(self, seat: Seat, text: Words, rule: str = "", *, on_board: bool = True, **details: Any) -> None:
        """Say what happens to a seat. What an automa changes on the shared board is a step for the table."""
        if not self.explain and "tag" not in details:
            return
        if seat.human and not rule.startswith(("BASE", "CARD")):
            rule = ""  # The automa's rules did not decide it.
        if self._cause:
            card, usual, because = self._cause
            text, rule = _("{card}: {sentence}", card=card, sentence=text), rule or usual
            details["because"] = sentences(details.get("because", ""), because)
        self.say("do" if on_board and not seat.human else "note", text, rule, seat=seat.id, **details)

    def detail(self, seat: Seat, text: Words, rule: str = "", **details: Any) -> None:
        """Say what needs nobody's hands. Unless the game is told in full, only Why? shows it for an automa."""
        is_shown = self.state.detail == "full" or seat.human
        self.say("note" if is_shown else "why", text, rule, seat=seat.id, **details)
