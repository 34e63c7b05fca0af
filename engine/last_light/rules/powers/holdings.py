"""These deeds change what seats hold: resources, light, techs and action cards (CARD-3)."""

from collections.abc import Sequence
from typing import cast

from engine.core.errors import Illegal
from engine.core.phrases import Phrase, Words, _, all_of, n_, sentences
from engine.core.questions import Text, as_options
from engine.core.sieve import Criterion, sieve
from engine.last_light.cards import blanks
from engine.last_light.cards.blanks import ActionCard, Piece, Rival
from engine.last_light.cards.kinds.effects import ReadyCard
from engine.last_light.model import names, values
from engine.last_light.model.pieces import KEY_CARDS, RESOURCES, Card, Resource, Yield
from engine.last_light.model.state import Seat
from engine.last_light.rules import choices, rivals, techs, trading
from engine.last_light.rules.player import DECLINE, AskHuman
from engine.last_light.rules.powers.stage import MAX_AMOUNT, Stage

_COLOURS: dict[str, Resource] = {colour: colour for colour in RESOURCES}


def _fitting(seat: Seat, piece: Piece) -> list[Yield]:
    """Return the seat's pieces of that sort, the cheapest first."""
    if piece == "light":
        return [piece] * seat.light
    return [one for one in seat.resources if piece in ("any", one)]


class Holdings(Stage):
    # Resources and light

    def _receive(self, seat: Seat, pieces: Sequence[Yield]) -> None:
        self.turn.gain(seat, pieces, "tokens" if self.held.kind == "token" else "powers")

    def _remove(self, seat: Seat, pieces: Sequence[Yield]) -> None:
        self.turn.pay(seat, [piece for piece in pieces if piece != "light"])
        if light := pieces.count("light"):
            self.turn.gain_light(seat, -light, "powers")

    def _colours(self, piece: Piece, number: int, usual: Resource) -> list[Yield]:
        number = min(number, MAX_AMOUNT)
        if piece != "any":
            return [piece] * number
        text = _("Which colour do you choose?")
        return [self.pick("colour", text, _COLOURS, names.colour, lambda: usual) for _piece in range(number)]

    def _tell_of(self, seat: Seat, text: Phrase, pieces: Sequence[Yield]) -> None:
        self.acted = True
        if self.turn.explain:
            self.tell(text.filled(pieces=names.pieces(pieces)), on_board="light" in pieces or seat.human, adds=True)

    def gain(self, piece: Piece, number: int) -> None:
        pieces = self._colours(piece, number, "orange")
        self._receive(self.seat, pieces)
        self._tell_of(self.seat, _("{seat} gains {pieces}.", seat=self.seat.label), pieces)

    def lose(self, piece: Piece, number: int) -> None:
        left, lost = _fitting(self.seat, piece), list[Yield]()
        for _piece in range(min(number, len(left))):
            options: dict[str, Yield] = {one: one for one in left}
            text = _("Which resource do you give up?")
            lost.append(self.pick("loss", text, options, names.colour, lambda: left[0]))
            left.remove(lost[-1])
        if lost:
            self._remove(self.seat, lost)
            self._tell_of(self.seat, _("{seat} gives up {pieces}.", seat=self.seat.label), lost)

    # Rivals

    def _meant(self, rival: Rival) -> list[Seat]:
        involved = self.happening.rivals
        return involved if rival == "that" and involved is not None else self.state.opponents(self.seat)

    def _spoils(self, rival: Seat, piece: Piece, number: int) -> list[Yield]:
        """Return what it would lose. A human who keeps their own resources is taken to have enough grey."""
        if piece != "light" and not self.state.keeps_books(rival):
            return ["grey" if piece == "any" else piece] * number
        return _fitting(rival, piece)[::-1][:number]

    def _strongest_first(self) -> list[Criterion[Seat]]:
        return rivals.strongest_first(self.turn, self.turn.settings(self.seat), lambda rival: rival)

    def loot(self, rival: Rival, piece: Piece, number: int) -> Sequence[Yield]:
        victims = [one for one in self._meant(rival) if self._spoils(one, piece, number)]
        if rival != "each" and len(victims) > 1:
            victims = sieve(victims, self._strongest_first())[0][:1]
        return [one for victim in victims for one in self._spoils(victim, piece, number)]

    def _one_of(self, among: list[Seat], *, harmed: bool) -> list[Seat]:
        def by_rules() -> Seat:
            turn, subject = self.turn, f"{self.held.name}, rival"
            if harmed:
                return rivals.choose(turn, "CMB-3", among, self._strongest_first(), subject, _("Who is harmed"))
            criteria = rivals.weakest_first(turn, turn.settings(self.seat).gift_order)
            return rivals.choose(turn, "TRD-3", among, criteria, subject, _("Who is helped"))

        if len(among) < 2:
            return among
        text = _("Which opponent loses by it?") if harmed else _("Which opponent gains by it?")
        return [self.pick("rival", text, {one.id: one for one in among}, lambda one: one.label, by_rules)]

    def _handed_over(self, victim: Seat, piece: Piece, number: int) -> list[Yield]:
        """Ask a human who keeps their own resources what they can lose."""

        def parse(typed: object) -> list[Resource]:
            given = values.read_resources(typed)
            if len(given) > number or any(piece not in ("any", one) for one in given):
                raise Illegal(_("That is not what {card} takes.", card=self.source))
            return given

        bags = [[colour] * number for colour in RESOURCES[::-1] if piece in ("any", colour)]
        options = as_options({" ".join(bag): names.pieces(bag) for bag in bags} | {"none": _("I have none")})
        lead = _("{victim} loses {pieces} because of {card}.", card=self.source)
        if self.held.kind == "token":
            lead = _("{victim} loses {pieces} because of the token.")
        text = sentences(
            lead.filled(victim=victim.label, pieces=blanks.pieces(piece, number)),
            _("Orange goes first, then purple, then grey.") if piece == "any" else "",
            _("Put that back in the supply, or as much of it as you have. What did you put back?"),
        )
        id = self.turn.unique(f"lost:{victim.id}")
        field = Text(id, _("Resources that you lose"), parse, _("such as: 1 grey"), options=options)
        about = {"seat": victim.id, "piece": piece, "number": number}
        return list(self.turn.ask(text, field, seat=victim.id, topic="loss", about=about))

    def take(self, rival: Rival, piece: Piece, number: int, *, keep: bool) -> None:
        victims = [one for one in self._meant(rival) if self._spoils(one, piece, number)]
        for victim in victims if rival == "each" else self._one_of(victims, harmed=True):
            known = piece == "light" or self.state.keeps_books(victim)
            if not (
                pieces := self._spoils(victim, piece, number) if known else self._handed_over(victim, piece, number)
            ):
                continue
            self._remove(victim, pieces)
            if keep:
                self._receive(self.seat, pieces)
            text = _("{seat} steals {pieces} from {victim}.") if keep else _("{victim} loses {pieces}.")
            self._tell_of(victim, text.filled(seat=self.seat.label, victim=victim.label), pieces)

    def give(self, rival: Rival, piece: Piece, number: int) -> None:
        among = self._meant(rival)
        for receiver in among if rival == "each" else self._one_of(among, harmed=False):
            pieces = self._colours(piece, number, "grey")
            self._receive(receiver, pieces)
            self._tell_of(receiver, _("{seat} gains {pieces}.", seat=receiver.label), pieces)

    def trade(self, steps: int) -> None:
        turn, seat = self.turn, self.seat
        left = [steps]

        def by_hand(ask: AskHuman) -> None:
            while left[0]:
                options = {str(one): trading.describe(turn, one) for one in trading.possible(seat.resources)}
                text = _("Make one trade. You hold {pieces}.", pieces=names.pieces(seat.resources))
                trading.make(turn, seat, trading.TRADES[self.ask(ask, "trade", text, options)])
                left[0] -= 1

        turn.player(seat).decide(lambda: trading.trade_as_automa(turn, seat, left[0]), by_hand)
        self.acted = True

    # Techs

    def draw_techs(self, number: int) -> None:
        seat = self.seat
        if not (drawn := techs.draw(self.turn, seat, number)):
            return
        seat.hand += drawn
        if seat.human:
            self.tell(n_("{seat} draws {count} tech.", "{seat} draws {count} techs.", len(drawn), seat=seat.label))
        self.acted = True
        text = _("{seat} takes {techs} into its hand.", seat=seat.label, techs=all_of(drawn))
        self.turn.tell(seat, text, secret=seat.human, reveals=not self.state.has_table)

    def discard_techs(self, number: int) -> None:
        turn, seat = self.turn, self.seat

        def by_hand(ask: AskHuman) -> int:
            options = {name: name for name in seat.hand}
            return seat.hand.index(self.ask(ask, "discard", _("Which tech do you discard?"), options, secret=True))

        for _tech in range(min(number, len(seat.hand))):
            name = seat.hand.pop(turn.player(seat).decide(lambda: techs.choose_discard(turn, seat, seat.hand), by_hand))
            techs.discard(turn, name)
            text = _("{seat} discards a tech from its hand.") if seat.human else _("{seat} discards {tech}.", tech=name)
            self.tell(text.filled(seat=seat.label))

    def tech_to_build(self, *, free: bool) -> Sequence[Yield] | None:
        name = techs.foresee_best(self.turn, self.seat, free=free)
        return None if name is None else techs.cost_of(self.turn, name)

    def build_tech(self, *, free: bool) -> None:
        turn, seat = self.turn, self.seat

        def by_hand(ask: AskHuman) -> str | None:
            options: dict[str, Words] = {
                name: _("{tech}: {cost}", tech=name, cost=names.cost(techs.price(turn, seat, name, free=free)))
                for name in techs.buildable_in_hand(turn, seat, free=free)
            }
            text = _("Which tech do you build?")
            chosen = self.ask(ask, "tech", text, options | {DECLINE: _("None")}, secret=True)
            return None if chosen == DECLINE else chosen

        def build(name: str | None) -> bool:
            if name:
                rule = "EXP-1" if self.held.kind == "token" else ""
                techs.build(turn, seat, name, choices.place_for(turn, seat, name), rule, free=free)
            return bool(name)

        player = turn.player(seat)
        self.acted |= player.decide(
            lambda: build(techs.choose_best(turn, seat, free=free)), lambda ask: build(by_hand(ask))
        )

    # Cards

    def _returnable(self, card: ActionCard) -> list[Card]:
        """An automa takes back what RES-6 names with a power, and what EXP-3 names with a token."""
        wanted = ("command",) if self.held.kind == "token" else KEY_CARDS
        if card != "any":
            return [card] if card in self.seat.discard else []
        return [one for one in self.seat.discard if one != "refresh" and (self.seat.human or one in wanted)]

    def can_take_back(self, card: ActionCard) -> bool:
        return bool(self._returnable(card))

    def take_back(self, card: ActionCard) -> None:
        if not (cards := self._returnable(card)):
            return
        seat, text = self.seat, _("Which card do you take back?")
        options = cast(dict[str, Card], {one: one for one in cards})
        chosen = self.pick("return", text, options, names.card, lambda: (self._returnable(card) or cards)[-1])
        seat.discard.remove(chosen)
        self.turn.shuffle_in(seat, [chosen])
        text = _("{seat} takes {card} back.", seat=seat.label, card=names.card(chosen))
        self.tell(text, "EXP-3" if self.held.kind == "token" else "RES-6", on_board=False)
        if not seat.human:
            self.turn.why("DECK-5", _("{card} is shuffled into its deck.", card=names.card(chosen)))

    def _to_ready(self, *, faction: bool) -> list[str]:
        """A card that readies others is not readied by one, or two of them would go on for ever."""
        kit = self.turn.kit(self.seat)
        readiers = {held.name for powers in kit.at.values() for held in powers if held.has(ReadyCard)}
        barred = {self.held.name, *readiers} | (set() if faction else {self.seat.faction})
        return [name for name in self.seat.exhausted if name not in barred]

    def can_ready_card(self, *, faction: bool) -> bool:
        return bool(self._to_ready(faction=faction))

    def ready_card(self, *, faction: bool) -> None:
        if cards := self._to_ready(faction=faction):
            name = self.pick("ready", _("Which card do you ready?"), {one: one for one in cards}, str, lambda: cards[0])
            self.seat.ready(name)
            self.tell(_("{seat} readies {card}.", seat=self.seat.label, card=name), on_board=False)
