"""This module plays on without a stop: by orders, standing answers, and the automa's rules for a player who is away."""

import asyncio
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bot.service.play.calls import Call, open_calls
from bot.service.play.flow import advance
from bot.service.play.scene import MatchScene
from bot.store import orders
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import Pending
from bot.store.orders import Book
from engine.core.errors import Refused
from engine.core.orders import CardOrder, Move
from engine.core.phrases import Words, _
from engine.core.prompts import Prompt
from engine.core.state import PICK, Command

MAX_STEPS_AHEAD = 800
"""One revision may play this many steps ahead. The full queues of eight seats take fewer."""


class Intent(Struct, frozen=True):
    call: Call
    seat: str
    move: Move
    order: CardOrder | None = None

    @property
    def picks(self) -> bool:
        return isinstance(self.move, Command) and self.move.name == PICK


def awaited(scene: MatchScene) -> Iterator[tuple[Call, str]]:
    """List each open call with each seat that it waits for. A seat in the middle of a command has only its question."""
    busy = {one.command.seat for one in scene.pending if not one.automatic}
    for call in [] if scene.standing.over else open_calls(scene.game, scene):
        yield from ((call, seat) for seat in call.waiting if call.asking or seat not in busy)


async def make(tx: Tx, row: GameRow, scene: MatchScene, call: Call, move: Move) -> MatchScene:
    """Return the scene after one more move in the same revision. If that is refused, `scene` stands as it was."""
    if isinstance(move, Command):
        others, fresh = scene.pending, Pending(move, row.revision + 1)
    else:
        assert call.asking
        asked = call.asking.pending
        others, fresh = [one for one in scene.pending if one is not asked], replace(asked, answers=asked.answers | move)
    after = await advance(tx, row, scene, others, fresh)
    after.finished[:0], after.notes[:0], after.private[:0] = scene.finished, scene.notes, scene.private
    return after


async def play_on(tx: Tx, row: GameRow, scene: MatchScene, now: float) -> tuple[MatchScene, list[str]]:
    """Make every move that was decided ahead. Also returns the seats whose orders have thereby been shown."""
    away = covered(row, now)
    if not (row.books or away or sum(seat.human for seat in scene.standing.seats) > 1):
        return scene, []
    _drop_the_books_of_leavers(row, scene)
    tried: set[object] = set()
    ran: list[Intent] = []
    while len(scene.finished) < MAX_STEPS_AHEAD:
        for intent in _intents(row, scene, away):
            if (attempt := (len(scene.finished), intent.call.key, intent.seat, repr(intent.move))) in tried:
                continue
            tried.add(attempt)
            await asyncio.sleep(0)  # An answer runs its whole step again, and there may be dozens.
            try:
                scene = await make(tx, row, scene, intent.call, intent.move)
            except Refused as refusal:
                _fail(row, intent, refusal.words)
                continue
            if intent.order:
                intent.order.queued = False
                intent.order.done |= not intent.picks
                ran.append(intent)
            break
        else:
            break
    leave_to_the_host(row, scene, now)
    shown = [
        one.seat
        for one in ran
        if one.order and (one.order.round <= scene.standing.round if one.picks else not one.order.held)
    ]
    return scene, list(dict.fromkeys(shown))


def leave_to_the_host(row: GameRow, scene: MatchScene, now: float) -> bool:
    """What only the table knows, the host reports for a player who is away. Return whether there is any such thing."""
    away, hooks = covered(row, now), scene.game.orders
    calls = [(call, seat) for call, seat in awaited(scene) if not call.what.secret] if away else []
    seats = {seat for call, seat in calls if seat in away and not hooks.by_rules(scene.state, seat, call.what)}
    for player in row.seated:
        player.absent |= player.seat in seats
    return bool(seats)


def covered(row: GameRow, now: float) -> set[str]:
    """Return the seats whose players are all away, and left them to the automa. Somebody must still be playing."""
    away = {one.user_id for one in row.absences if one.until > now and not one.pause}
    attended = {player.seat for player in row.seated if player.user_id not in away}
    empty = {one.seat for one in row.absences if one.seat and one.until > now and not one.pause}
    return ({player.seat for player in row.seated} | empty) - attended if attended else set()


def optional_steps(row: GameRow, scene: MatchScene) -> Iterator[Intent]:
    """Return the open questions that wait only for a grace, each with what then becomes of it."""
    for call, seat in awaited(scene) if scene.asking else ():
        habits = (row.books.get(seat) or Book()).habits
        if call.asking and (
            move := scene.game.orders.if_unanswered(scene.state, seat, call.asking.ask.question, habits)
        ):
            yield Intent(call, seat, move)


def _intents(row: GameRow, scene: MatchScene, away: set[str]) -> Iterator[Intent]:
    hooks, waiting = scene.game.orders, list(awaited(scene))
    for call in [] if waiting or scene.standing.over else open_calls(scene.game, scene):
        if not call.asking and (move := hooks.by_habit(scene.state, "", call.what, {})):
            yield Intent(call, "", move)
    for call, seat in waiting:
        book, asked = row.books.get(seat) or Book(), call.what
        round, card = hooks.picked(scene.state, seat)
        if isinstance(asked, Prompt) and any(offer.command.name == PICK for offer in asked.offers):
            if (order := book.order_for(round + 1)) and not order.held:
                yield Intent(call, seat, Command(PICK, seat, {"card": order.card}), order)
        elif (order := book.order_for(round)) and order.card == card and not order.held:
            spent = order.done and not call.asking
            if not spent and (move := hooks.carry_out(scene.state, seat, asked, order)):
                yield Intent(call, seat, move, order)
        if move := hooks.by_habit(scene.state, seat, asked, book.habits):
            yield Intent(call, seat, move)
        if seat in away and (move := hooks.by_rules(scene.state, seat, asked)):
            yield Intent(call, seat, move)


def _fail(row: GameRow, intent: Intent, reason: Words) -> None:
    if (order := intent.order) is None:
        return
    order.held = reason
    if intent.picks:
        _spend(row.books[intent.seat], order)
        row.books[intent.seat].dropped.append(order)


def hold(row: GameRow, reason: Words) -> None:
    """The game is no longer the one in which the orders were given, so each waits for its player's word."""
    for order in (order for book in row.books.values() for order in book.orders):
        order.held, order.done = reason, False


def take_back(row: GameRow, reason: Words) -> None:
    """Hold every order, with those that have run. `tidy` then spends again the ones whose turns still stand."""
    for book in row.books.values():
        book.orders = sorted({one.round: one for one in [*book.spent, *book.orders]}.values(), key=attrgetter("round"))
        book.spent = []
    hold(row, reason)


def _spend(book: Book, order: CardOrder) -> None:
    book.orders.remove(order)
    book.spent = [*book.spent, order][-orders.MAX_SPENT :]


def _drop_the_books_of_leavers(row: GameRow, scene: MatchScene) -> None:
    """An imported book goes to the first who takes its seat."""
    humans = {seat.id for seat in scene.standing.seats if seat.human}
    for seat, book in row.books.items():
        book.owner = book.owner or next(iter(row.users_at(seat)), None)
        if seat not in humans or (book.owner and book.owner not in row.users_at(seat)):
            row.books[seat] = Book()


async def tidy(tx: Tx, row: GameRow, scene: MatchScene) -> None:
    """Store the books, less the orders that are spent and the books of those who no longer sit at their seat."""
    if not row.books:
        return
    _drop_the_books_of_leavers(row, scene)
    row.books = {seat: book for seat, book in row.books.items() if book != Book(owner=book.owner)}
    for seat, book in row.books.items():
        _drop_what_is_past(book, *scene.game.orders.picked(scene.state, seat))
    await orders.save(tx, row.id, row.books)


def _drop_what_is_past(book: Book, round: int, card: str) -> None:
    for order in [order for order in book.orders if order.round <= round]:
        if (order.round, order.card) == (round, card):
            order.queued = False
            continue
        _spend(book, order)
        if order.queued and not order.held:
            book.dropped.append(replace(order, held=_("You had no card to play in that round.")))
    recent = [order for order in book.dropped if order.round >= round - 1 and not book.order_for(order.round)]
    book.dropped = recent[-orders.MAX_QUEUED :]
