"""This module runs a human's Research, Construct, Trade and Command. A press, a list, a form and an order all end here.

An action may be a part of the card's whole, as when a player builds one ship with a press. What the automa's
rules decide for an absent player is not entered by anybody, and takes the automa's way, through rules/actions.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from engine.core.errors import Illegal
from engine.core.phrases import Words, _, n_
from engine.last_light.model import names
from engine.last_light.model.pieces import Resource, Size, TechPlace, covers
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human import own_tokens
from engine.last_light.rules import agenda, building, choices, fitting, powers, reach, techs, tokens, trading
from engine.last_light.rules.actions import fight, research, trade
from engine.last_light.rules.actions.playing import card_of, heading
from engine.last_light.rules.movement import telling
from engine.last_light.rules.places.at_table import lose_track
from engine.last_light.rules.turn import Turn


class Forbidden(Illegal):
    """The action itself is not allowed. Any other refusal is about an answer that was given along the way."""


class HumanAction(Struct, kw_only=True):
    finishes: bool = True
    """The card is over after this."""

    @abstractmethod
    def apply(self, turn: Turn, seat: Seat, task: Task) -> None:
        """Change the game, or raise Forbidden with a reason that is written for the seat's own player."""


def perform(turn: Turn, seat: Seat, task: Task, action: HumanAction) -> None:
    turn.resume(seat.id, heading(seat, card_of(task)))
    action.apply(turn, seat, task)
    if action.finishes:
        agenda.close(turn, task)


def _must_afford(state: LastLight, seat: Seat, what: Words, cost: Sequence[Resource]) -> None:
    """A human with a box keeps their own resources, and is trusted."""
    if state.keeps_books(seat) and not covers(seat.resources, cost):
        text = _("You cannot pay {cost} for {what}, since you would hold {held}.")
        raise Forbidden(text.filled(cost=names.pieces(cost), what=what, held=names.pieces(seat.resources)))


class ResearchAction(HumanAction):
    discard: int | None = None
    """This is a place among the techs that are still drawn."""
    tech: str = ""
    size: Size | None = None
    """A ship tech goes on these ships. With none, its player is asked."""
    on_the_table: list[str] = []
    """A human with a box has built these ship techs, which are given as `fitting.BUILT` reads them."""

    def apply(self, turn: Turn, seat: Seat, task: Task) -> None:
        if self.discard is not None:
            research.keep_in_secret(turn, seat, self.discard)
        if self.tech:
            self._build(turn, seat)
            task.count += 1
        fitting.book(turn, seat, self.on_the_table)
        if turn.state.has_table and not self.on_the_table:
            turn.note(_("{seat} builds no ship tech.", seat=seat.label))

    def _places(self, turn: Turn, seat: Seat) -> list[TechPlace]:
        """Return where the tech could go, if the seat can build it."""
        if self.tech not in seat.hand or self.tech in seat.techs:
            raise Forbidden(_("You no longer have {tech} to build.", tech=self.tech))
        _must_afford(turn.state, seat, self.tech, techs.price(turn, seat, self.tech))
        if not (places := techs.places_for(turn, seat, self.tech)):
            raise Forbidden(_("Your ships have no free slot for {tech}.", tech=self.tech))
        return places

    def _build(self, turn: Turn, seat: Seat) -> None:
        goes_on_ships = self._places(turn, seat) != ["civilization"]
        place = self.size if self.size and goes_on_ships else choices.place_for(turn, seat, self.tech)
        if place not in self._places(turn, seat):  # A correction at that question may have changed them.
            text = _("Your {size} ships have no free slot for {tech}.", size=names.size(place), tech=self.tech)
            raise Forbidden(text)
        techs.build(turn, seat, self.tech, place)
        powers.settle(turn)


class NewShip(Struct):
    size: Size
    bought_from: str = ""
    """It comes from this rival's graveyard. Otherwise it comes from the supply, or its player is asked."""


class ConstructAction(HumanAction):
    ships: list[NewShip] = []
    sites: list[str] = []

    def apply(self, turn: Turn, seat: Seat, task: Task) -> None:
        for site in self.sites:  # Building may stop at a question, which is not worth asking if a site is wrong.
            self._must_be_a_site(turn, seat, site)
        for number, ship in enumerate(self.ships):
            self._build(turn, seat, ship, wanted=sum(later.size == ship.size for later in self.ships[number:]))
        for site in self.sites:
            self._place(turn, seat, task, site)
        task.count += len(self.ships) + len(self.sites)
        if self.finishes and not task.count:
            turn.note(_("{seat} builds nothing.", seat=seat.label))

    @staticmethod
    def _must_have(turn: Turn, seat: Seat, size: Size, wanted: int) -> None:
        if wanted > (left := seat.off_board(size)):
            text = _("You have only {ships} off the board, not {wanted}.")
            raise Forbidden(text.filled(ships=names.ships(left, size), wanted=wanted))

    def _build(self, turn: Turn, seat: Seat, ship: NewShip, wanted: int) -> None:
        """Build one of the `wanted` ships of its size that are still to come."""
        state, size, berths = turn.state, ship.size, building.berths(turn, seat, ship.size)
        self._must_have(turn, seat, size, wanted)  # A card that the last ship set off may have taken some.
        options = {sector: names.sector(sector) for sector in berths}
        text = _("Where do you build the {size} ship?", size=names.size(size))
        at = turn.player(seat).decide(lambda: berths[0], lambda ask: ask(f"{seat.id}:berth", text, options))
        self._must_have(turn, seat, size, wanted)  # So may a correction at that question.
        holder = state.seat(ship.bought_from) if ship.bought_from else choices.holder(turn, seat, size)
        if holder and holder not in state.holders(seat, size):
            raise Forbidden(_("{seat}'s graveyard no longer holds that ship.", seat=holder.label))
        _must_afford(state, seat, names.ships(1, size), building.cost_of(turn, seat, size))
        building.build_ship(turn, seat, size, holder, at=at)
        powers.settle(turn)

    @staticmethod
    def _must_be_a_site(turn: Turn, seat: Seat, site: str) -> None:
        if site not in building.sites(turn, seat):
            raise Forbidden(_("You cannot place an extractor on {site} now.", site=building.site_label(site)))

    @staticmethod
    def _place(turn: Turn, seat: Seat, task: Task, site: str) -> None:
        most = turn.extractors_placed(seat)
        if task.extractors >= most and turn.state.keeps_books(seat):
            raise Forbidden(n_("You may place {count} extractor.", "You may place {count} extractors.", most))
        ConstructAction._must_be_a_site(turn, seat, site)
        building.place_extractor(turn, seat, site)
        task.extractors += 1
        powers.settle(turn)


class TradeAction(HumanAction):
    steps: list[str] = []
    """Each is an id in `trading.TRADES`."""
    gift: str = ""
    """This rival gets the gift, with which the card ends."""

    def apply(self, turn: Turn, seat: Seat, task: Task) -> None:
        rivals = {rival.id: rival for rival in turn.state.opponents(seat)}
        if self.finishes and self.gift not in rivals:
            raise Forbidden(_("The gift must go to an opponent."))
        for id in self.steps:
            if task.count >= (most := turn.trade_steps(seat)):
                raise Forbidden(n_("You may make {count} trade.", "You may make {count} trades.", most))
            if (step := trading.TRADES.get(id)) is None:
                raise Forbidden(_("That is no trade."))
            if step not in trading.possible(seat.resources):
                text = _("You cannot trade {trade}, since you would hold {held}.")
                raise Forbidden(text.filled(trade=trading.describe(turn, step), held=names.pieces(seat.resources)))
            trading.make(turn, seat, step)
            task.count += 1
        if self.finishes:
            trade.give(turn, seat, rivals[self.gift])


def commanded_fleets(state: LastLight, seat: Seat) -> list[Seat]:
    """Return the seat, and the Lumos if they side with it."""
    return [seat, state.lumos] if state.lumos and state.lumos_side() is seat else [seat]


def commanded(state: LastLight, seat: Seat) -> list[tuple[Seat, Ship]]:
    """Return the ships that a seat may move, each with its owner."""
    return [(owner, ship) for owner in commanded_fleets(state, seat) for ship in owner.ships]


class ShipMove(Struct):
    owner: Seat
    ship: Ship
    destination: str


class CommandAction(HumanAction):
    moves: list[ShipMove] = []
    on_the_table: bool = False
    """The ships have been moved already, perhaps by a card that the bot does not know, so reach is not checked."""
    fight: bool = False
    """Without a map, the table has seen that ships will fight."""

    def apply(self, turn: Turn, seat: Seat, task: Task) -> None:
        state = turn.state
        if not state.has_map:
            self._without_a_map(turn, seat)
            return
        moves = [move for move in self.moves if move.destination != move.ship.sector]
        for move in moves:
            self._check(turn, move)
        for move in moves:
            telling.move(turn, move.owner, move.ship, move.destination)
        if not self.finishes:
            return
        if state.moves_round != state.round or not any(move.seat == seat.id for move in state.moves):
            turn.note(_("{seat}'s ships stay where they are.", seat=seat.label))
        if state.keeps_books(seat):
            tokens.flip_all(turn, seat)
        else:
            tokens.flip_all(turn, seat, partial(own_tokens.ask, turn, seat, of=seat if self.on_the_table else None))

    def _check(self, turn: Turn, move: ShipMove) -> None:
        ship, place = telling.named(move.owner, move.ship), names.sector(move.destination)
        if move.ship not in move.owner.ships:
            raise Forbidden(_("{ship} is no longer there.", ship=ship))
        in_reach = self.on_the_table or move.destination in reach.reachable(turn, move.owner, move.ship)
        if not in_reach or not reach.can_stop(turn.state, move.destination):
            raise Forbidden(_("{ship} cannot reach {place} now.", ship=ship, place=place))

    def _without_a_map(self, turn: Turn, seat: Seat) -> None:
        if self.moves:
            raise Forbidden(_("This game has no map now, so make your moves on the table."))
        for owner in commanded_fleets(turn.state, seat):
            lose_track(turn.state, owner)
        if self.finishes:
            turn.note(_("{seat} has moved its ships.", seat=seat.label))
        if self.fight:
            fight.announce(turn)


def nothing_more(task: Task) -> HumanAction:
    """Return the action that just ends a Research, a Construct or a Command."""
    if task.kind == "research":
        return ResearchAction()
    return ConstructAction() if task.kind == "construct" else CommandAction()
