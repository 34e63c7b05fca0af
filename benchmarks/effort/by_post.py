"""Three people and an automa play by post, and each stop for input is counted."""

from itertools import count
from typing import Any

from benchmarks.effort.correspondent import Correspondent
from benchmarks.effort.phone import Phone, Tally
from bot.service.actor import Actor
from bot.service.by_post.orders import HABITS, OrderDesk, desk_of
from bot.service.play.ahead import awaited
from bot.service.play.calls import Call
from engine.core.orders import Details
from engine.core.questions import Question
from tests.support.table import Table, items_of

MAX_WAITS = 400
MAX_MOVES = 100
"""A player makes at most so many moves in one visit."""
STANDING = ("rules", "always")


class Visitor(Phone):
    """This is one player's phone, with the controls for deciding ahead."""

    def __init__(self, table: Table, member: Any, player: Correspondent, queued: int) -> None:
        super().__init__(table, member)
        self.player, self.queued = player, queued

    async def _desk(self) -> OrderDesk | None:
        return desk_of(await self.table.match(), Actor(self.member.id, 0, 0, 0))

    async def _own_call(self) -> Call | None:
        match = await self.table.match()
        return next((call for call, seat in awaited(match.scene) if seat == self.player.seat), None)

    async def visit(self, first: Call) -> None:
        """Do what this wait is for. If the game then stops for them again, that is another wait."""
        moves = count()
        while (call := await self._own_call()) and _is_part_of(call, first):
            assert next(moves) < MAX_MOVES, "The visit goes nowhere:\n" + "\n".join(self.tally.screens[-20:])
            state = (await self.table.match()).scene.state
            self.kind = "in person"
            if isinstance(call.what, Question):
                await self.answer(call, self.player.answer(state, call.what))
            else:
                await self.press(call, self.player.act(state, call.what))
        if call is None and (desk := await self._desk()) and desk.has_use:
            self.kind = "ahead"
            await self._decide_ahead(desk)

    async def _decide_ahead(self, desk: Any) -> None:
        revision = desk.match.row.revision
        if not any(item["custom_id"].startswith(("queue", "detail", "orders")) for item in self._items()):
            await self._click(self.table.latest("My orders", self.member), "My orders")
        while desk.next_card and desk.next_card[0] <= desk.picked[0] + self.queued:
            cards = desk.next_card[1]
            card = self.player.card([option.id for option in cards.options])
            await self._choose(cards, [card])
            desk = await self._desk()
        for order, wanted in zip(desk.orders, self.player.plan(desk.match.scene.state, desk.orders), strict=True):
            await self._fill(order.round, desk.details(order), {} if order.held else order.details, wanted)
        habits = {one.id: next(option.id for option in one.options if option.id in STANDING) for one in desk.habits}
        await self._fill(HABITS, desk.habits, desk.book.habits, habits)
        assert (await self.table.match()).row.revision == revision, "Deciding ahead must not settle an uncounted wait."

    def _items(self) -> list[dict[str, Any]]:
        return items_of(self.table.latest(None, self.member))

    async def _fill(self, round: int, fields: Any, given: Details, wanted: Details) -> None:
        for field in (field for field in fields if wanted.get(field.id) not in (None, given.get(field.id))):
            while not any(_is_list(item, round) and _shows(item, field) for item in self._items()):
                here = any(_is_list(item, round) for item in self._items())
                way = "More" if here else "Standing answers" if round == HABITS else "Edit round"
                label = next(item["label"] for item in self._items() if item.get("label", "").startswith(way))
                await self._click(self.table.latest(None, self.member), label)
            chosen = wanted[field.id]
            await self._choose(field, [chosen] if isinstance(chosen, str) else chosen)

    async def _choose(self, field: Any, ids: list[str]) -> None:
        select = next(item for item in self._items() if _shows(item, field))
        labels = [
            one["label"] for one, option in zip(select["options"], field.options, strict=True) if option.id in ids
        ]
        await self._select(self.table.latest(None, self.member), select, labels)


def _is_list(item: dict[str, Any], round: int) -> bool:
    name, _, *rest = item["custom_id"].split(":")
    return name == "detail" and rest[0] == str(round)


def _shows(item: dict[str, Any], field: Any) -> bool:
    return item.get("placeholder") == str(field.label)


def _is_part_of(call: Call, first: Call) -> bool:
    """Return whether it is the same prompt or attack, or a question that the player's own press has raised."""
    if call.asking is None:
        return call.what.id == first.what.id
    pending = call.asking.pending
    if first.asking:
        return (pending.command, pending.started) == (first.asking.pending.command, first.asking.pending.started)
    return not pending.automatic and pending.command.name != "order"


async def play_by_post(table: Table, seed: int, queued: int) -> Tally:
    """All whom the game awaits at one moment visit once. That is one wait."""
    tally, members = Tally(), (table.ada, table.ben, table.cleo)
    await table.slash("game new", game="last-light", pack="practice", humans=3, automas=1, seed=seed)
    for member in members[1:]:
        await table.press("Join", member)
    await table.press("Start")
    row, visitors = (await table.match()).row, {}
    for place, member in enumerate(members):
        seat = row.player(member.id).seat
        visitors[seat] = Visitor(table, member, Correspondent(seat, place, seed), queued)
        visitors[seat].tally = tally
    for _ in range(MAX_WAITS):
        match = await table.match()
        if not match.row.open:
            tally.by_round[match.standing.round] += 0  # The last rounds may have needed nobody.
            return tally
        waiting = list(awaited(match.scene))
        tally.waits[_cause(waiting[0][0]) if waiting else "next"] += 1
        if not waiting:
            await table.press("Next")
        for call, seat in waiting:
            tally.visits += 1
            visitors[seat].round = match.standing.round
            await visitors[seat].visit(call)
    raise AssertionError("The game goes nowhere:\n" + "\n".join(tally.screens[-40:]))


def _cause(call: Call) -> str:
    return "question" if call.asking else next(word for word in call.what.id.split(":") if not word.isdecimal())
