"""This module lets a player give, see and change their own orders and standing answers."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play import ahead
from bot.service.play.calls import digest
from bot.service.play.commit import Act, commit
from bot.service.play.match import Match, Outcome, find, load, must_be_live
from bot.service.play.moves import CHOSE_IN_SECRET
from bot.store.database import Database, Tx
from bot.store.orders import MAX_QUEUED, Book
from engine.core.errors import Illegal, Refused
from engine.core.orders import CardOrder, Details
from engine.core.phrases import Words, _
from engine.core.questions import Choice, Several, options_of

HABITS = 0
"""This stands for a round, where the standing answers are meant."""


class OrderDesk(Struct, frozen=True):
    """An OrderDesk is one player's book, with what the game lets them put in it."""

    match: Match
    seat: str
    book: Book

    @property
    def picked(self) -> tuple[int, str]:
        return self.match.game.orders.picked(self.match.scene.state, self.seat)

    @property
    def orders(self) -> list[CardOrder]:
        """Return the orders by round. The card in play is among them if anything can be said about it."""
        round, card = self.picked
        blank = [CardOrder(round, card)] if card and not self.book.order_for(round) else []
        return [order for order in blank if self.details(order)] + self.book.orders

    def order_for(self, round: int) -> CardOrder | None:
        return next((order for order in self.orders if order.round == round), None)

    def card_name(self, order: CardOrder) -> Words:
        return self.match.game.orders.card_name(order.card)

    def lacking(self, order: CardOrder) -> Sequence[Choice | Several]:
        """Return the lists in which its player must still choose, for the order to run without them."""
        return [] if order.done else self.match.game.orders.lacking(self.match.scene.state, self.seat, order)

    def details(self, order: CardOrder) -> Sequence[Choice | Several]:
        return self.match.game.orders.details(self.match.scene.state, self.seat, order.card)

    @property
    def habits(self) -> Sequence[Choice]:
        return self.match.game.orders.habits(self.match.scene.state, self.seat)

    @property
    def next_card(self) -> tuple[int, Choice] | None:
        """Return the first round with no card, and the list from which to queue a card."""
        now = self.picked[0]
        free = (round for round in range(now + 1, now + 1 + MAX_QUEUED) if not self.book.order_for(round))
        if (round := next(free, None)) is None or sum(order.round > now for order in self.book.orders) >= MAX_QUEUED:
            return None
        before = [order.card for order in self.book.orders if now < order.round < round]
        cards = tuple(self.match.game.orders.cards(self.match.scene.state, self.seat, before))
        label = _("Queue a card for round {round}", round=round)
        return (round, Choice(str(round), label, cards)) if cards else None

    @property
    def has_use(self) -> bool:
        return bool(self.orders or self.next_card or self.habits)


class TooLate(Refused):
    """A control was used after what it showed had changed, on another device or by the game going on."""

    def __init__(self, desk: OrderDesk) -> None:
        super().__init__(_("That screen was out of date, so nothing changed. These are your orders as they stand."))
        self.desk = desk


# Each control carries a digest of what it showed.


def list_key(field: Choice | Several, card: str, given: Details) -> str:
    return digest(card, field.id, [option.id for option in field.options], given.get(field.id))


def queue_key(desk: OrderDesk, cards: Choice) -> str:
    return digest(list_key(cards, "", {}), [order.card for order in desk.book.orders if order.round > desk.picked[0]])


def order_key(order: CardOrder) -> str:
    return digest(order.round, order.card, order.details)


def held_key(desk: OrderDesk) -> str:
    facts = desk.match.game.orders.watch(desk.match.scene.state, desk.seat)
    return digest([order_key(order) for order in desk.book.orders if order.held], facts)


def desk_of(match: Match, actor: Actor) -> OrderDesk | None:
    """Only a seat's own player has one: a host who stands in sees no orders."""
    player = match.row.player(actor.user_id)
    humans = [seat.id for seat in match.standing.seats if seat.human]
    if player is None or player.seat not in humans or match.row.status != "live":
        return None
    return OrderDesk(match, player.seat, match.row.books.get(player.seat) or Book())


async def _own_desk(tx: Tx, actor: Actor, game_id: int | None) -> OrderDesk:
    row = await find(tx, actor, game_id)
    must_be_live(row)
    if (desk := desk_of(await load(tx, row), actor)) is None:
        raise Illegal(_("Only a seat's own player has orders."), advice=_("Take a seat with /game join."))
    if not desk.has_use:
        raise Illegal(_("{game} has nothing to decide ahead now.", game=desk.match.game.title))
    return desk


async def look(db: Database, actor: Actor, game_id: int | None = None) -> OrderDesk:
    async with db.reading() as tx:
        return await _own_desk(tx, actor, game_id)


async def change(db: Database, actor: Actor, game_id: int, edit: Callable[[OrderDesk], None]) -> OrderDesk | Outcome:
    """Change the actor's book. It makes a revision only if the game was waiting for just that."""
    async with db.writing() as tx:
        desk = await _own_desk(tx, actor, game_id)
        edit(desk)
        match, row = desk.match, desk.match.row
        desk.book.orders.sort(key=attrgetter("round"))
        desk.book.owner, row.books[desk.seat] = actor.user_id, desk.book
        scene, shown = await ahead.play_on(tx, row, match.scene, actor.now)
        if scene is match.scene:
            await ahead.tidy(tx, row, scene)
            return desk
        return await commit(tx, match, actor, Act("command", CHOSE_IN_SECRET, desk.seat, ordered=shown), scene)


def _chosen(field: Choice | Several, numbers: list[int]) -> str | list[str]:
    options = options_of(field)
    if any(number >= len(options) for number in numbers) or (len(numbers) > 1 and isinstance(field, Choice)):
        raise Illegal(_("That is not one of the choices."))
    ids = [options[number].id for number in sorted(set(numbers))]
    return field.read(ids) if isinstance(field, Several) else "".join(ids)


def _renew(desk: OrderDesk, order: CardOrder) -> None:
    """Its player has seen the game as it stands, so its conditions count from here."""
    order.held, order.seen = "", desk.match.game.orders.watch(desk.match.scene.state, desk.seat)


def choose(round: int, key: str, numbers: list[int], desk: OrderDesk) -> None:
    """Set one detail of a round's order, or one standing answer. Choosing nothing unsets it."""
    order = None if round == HABITS else desk.order_for(round)
    fields, given = (desk.details(order), order.details) if order else (desk.habits, desk.book.habits)
    field = next((one for one in fields if list_key(one, order.card if order else "", given) == key), None)
    if field is None:
        raise TooLate(desk)
    if order:
        desk.book.orders += [order] * (order not in desk.book.orders)
        _renew(desk, order)
    given[field.id] = _chosen(field, numbers)
    for gone in [id for id in given if not given[id] or all(id != one.id for one in fields)]:
        del given[gone]


def queue(key: str, numbers: list[int], desk: OrderDesk) -> None:
    if desk.next_card is None or not numbers or queue_key(desk, desk.next_card[1]) != key:
        raise TooLate(desk)
    round, cards = desk.next_card
    desk.book.orders.append(CardOrder(round, str(_chosen(cards, numbers)), queued=True))


def withdraw(key: str, desk: OrderDesk) -> None:
    if (order := next((one for one in desk.book.orders if order_key(one) == key), None)) is None:
        raise TooLate(desk)
    desk.book.orders.remove(order)


def confirm(key: str, desk: OrderDesk) -> None:
    if held_key(desk) != key:
        raise TooLate(desk)
    for order in (order for order in desk.book.orders if order.held):
        _renew(desk, order)
