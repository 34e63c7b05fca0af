"""Giving, seeing and changing one's own orders and standing answers."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play import ahead
from bot.service.play.calls import digest
from bot.service.play.commit import Act, commit
from bot.service.play.match import Match, Outcome, find, load, must_be_live
from bot.store.database import Database, Tx
from bot.store.orders import MAX_QUEUED, Book
from engine.core.errors import Illegal
from engine.core.orders import CardOrder
from engine.core.questions import Choice, Several, options_of

HABITS = 0
"""Stands for a round, where the standing answers are meant."""
OUT_OF_DATE = "That list is out of date, so nothing changed. /game orders shows your orders as they stand."


class Desk(Struct, frozen=True):
    """One player's book, with what the game lets them put in it."""

    match: Match
    seat: str
    book: Book

    @property
    def picked(self) -> tuple[int, str]:
        return self.match.game.orders.picked(self.match.scene.state, self.seat)

    @property
    def orders(self) -> list[CardOrder]:
        """By round. The card in play is among them if anything can be said about it."""
        round, card = self.picked
        blank = [CardOrder(round, card)] if card and not self.book.order_for(round) else []
        return [order for order in blank if self.details(order)] + self.book.orders

    def order_for(self, round: int) -> CardOrder:
        if (order := next((order for order in self.orders if order.round == round), None)) is None:
            raise Illegal(OUT_OF_DATE)
        return order

    def details(self, order: CardOrder) -> Sequence[Choice | Several]:
        return self.match.game.orders.details(self.match.scene.state, self.seat, order.card)

    @property
    def habits(self) -> Sequence[Choice]:
        return self.match.game.orders.habits(self.match.scene.state, self.seat)

    @property
    def next_card(self) -> tuple[int, Choice] | None:
        """The first round with no card, and the list from which to queue one."""
        now = self.picked[0]
        free = (round for round in range(now + 1, now + 1 + MAX_QUEUED) if not self.book.order_for(round))
        if (round := next(free, None)) is None or sum(order.round > now for order in self.book.orders) >= MAX_QUEUED:
            return None
        before = [order.card for order in self.book.orders if now < order.round < round]
        cards = tuple(self.match.game.orders.cards(self.match.scene.state, self.seat, before))
        return (round, Choice(str(round), f"Queue a card for round {round}", cards)) if cards else None

    @property
    def has_use(self) -> bool:
        return bool(self.orders or self.next_card or self.habits)


def key_of(field: Choice | Several) -> str:
    """What a list carries, so that a choice in an outdated one is refused."""
    return digest(field.id, [option.id for option in field.options])


def desk_of(match: Match, actor: Actor) -> Desk | None:
    """Only a seat's own player has one: a host who stands in sees no orders."""
    player = match.row.player(actor.user_id)
    humans = [seat.id for seat in match.standing.seats if seat.human]
    if player is None or player.seat not in humans or match.row.status != "live":
        return None
    return Desk(match, player.seat, match.row.books.get(player.seat) or Book())


async def _own_desk(tx: Tx, actor: Actor, game_id: int | None) -> Desk:
    row = await find(tx, actor, game_id)
    must_be_live(row)
    if (desk := desk_of(await load(tx, row), actor)) is None:
        raise Illegal("Only a seat's own player has orders.", advice="Take a seat with /game join.")
    if not desk.has_use:
        raise Illegal(f"{desk.match.game.title} has nothing to decide ahead now.")
    return desk


async def look(db: Database, actor: Actor, game_id: int | None = None) -> Desk:
    async with db.reading() as tx:
        return await _own_desk(tx, actor, game_id)


async def change(db: Database, actor: Actor, game_id: int, edit: Callable[[Desk], None]) -> Desk | Outcome:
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
        return await commit(tx, match, actor, Act("command", "chose in secret", desk.seat, ordered=shown), scene)


def _chosen(fields: Sequence[Choice | Several], key: str, numbers: list[int]) -> tuple[str, str | list[str]]:
    if (field := next((field for field in fields if key_of(field) == key), None)) is None:
        raise Illegal(OUT_OF_DATE)
    options = options_of(field)
    if any(number >= len(options) for number in numbers) or (len(numbers) > 1 and isinstance(field, Choice)):
        raise Illegal("That is not one of the choices.")
    ids = [options[number].id for number in sorted(set(numbers))]
    return field.id, ids if isinstance(field, Several) else "".join(ids)


def _renew(desk: Desk, order: CardOrder) -> None:
    """Its player has seen the game as it stands, so its conditions count from here."""
    order.held, order.seen = "", desk.match.game.orders.watch(desk.match.scene.state, desk.seat)


def choose(round: int, key: str, numbers: list[int], desk: Desk) -> None:
    """Set one detail of a round's order, or one standing answer. Choosing nothing unsets it."""
    if round == HABITS:
        fields, given = list[Choice | Several](desk.habits), desk.book.habits
    else:
        order = desk.order_for(round)
        fields, given = list(desk.details(order)), order.details
        desk.book.orders += [order] * (order not in desk.book.orders)
        _renew(desk, order)
    id, chosen = _chosen(fields, key, numbers)
    given[id] = chosen
    for gone in [one for one in given if not given[one] or all(one != field.id for field in fields)]:
        del given[gone]


def queue(key: str, numbers: list[int], desk: Desk) -> None:
    if desk.next_card is None or not numbers:
        raise Illegal(OUT_OF_DATE)
    round, cards = desk.next_card
    desk.book.orders.append(CardOrder(round, str(_chosen([cards], key, numbers)[1]), queued=True))


def withdraw(round: int, desk: Desk) -> None:
    desk.book.orders = [order for order in desk.book.orders if order.round != round]


def confirm(desk: Desk) -> None:
    for order in (order for order in desk.book.orders if order.held):
        _renew(desk, order)
