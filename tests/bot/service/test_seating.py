"""Seats and players agree after every undo, redo, overrule and import. SEATING_SEEDS=50 tries more games."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.exports import exports
from bot.service.play import consent, history, looks, moves
from bot.service.play.seating import for_people
from bot.service.reports import overrule
from bot.service.starting import lobby, seats
from engine.core.errors import Refused
from engine.games import GAMES

USERS = (1, 2, 3, 4)


class Group:
    """Four people who do anything to a game, and agree to whatever is asked."""

    def __init__(self, db, seed):
        self.db, self.random, self.channel, self.done = db, Random(seed), 1, Counter()

    def actor(self, user):
        return Actor(user, self.channel, 99, 0, manages_channel=user == 1)

    async def match(self):
        return await looks.current(self.db, self.actor(1))

    async def agreed(self, attempt):
        try:
            return await attempt()
        except consent.NeedsAgreement as request:
            for user in request.missing:
                await consent.agree(self.db, self.actor(user), request.row.id, request.request, request.asker_id)
            return await attempt()

    async def move(self, _):
        for _ in range(3):
            match = await self.match()
            if match.standing.over:
                return
            call = self.random.choice(match.calls)
            actor = self.actor((match.row.users_at(call.waiting[0]) if call.waiting else [1])[0])
            ticket = moves.Ticket(match.row.id, match.row.revision, call.key)
            if call.asking:
                await moves.answer(self.db, actor, ticket, {0: [0]})
            elif call.what.offers:
                await moves.press(self.db, actor, ticket, self.random.randrange(len(call.what.offers)), None)
            else:
                await moves.press(self.db, actor, ticket, 0, [0])

    async def join(self, actor):
        await self.agreed(lambda: seats.join(self.db, actor))

    async def leave(self, actor):
        await seats.leave(self.db, actor)

    async def undo(self, actor):
        await self.agreed(lambda: history.undo(self.db, actor))

    async def redo(self, actor):
        await self.agreed(lambda: history.redo(self.db, actor))

    async def overrule(self, actor):
        target = self.random.choice(await overrule.choices(self.db, actor)).target
        await self.agreed(lambda: overrule.overrule(self.db, actor, target, 0))

    async def carry(self, actor):
        """Import the game elsewhere, where everyone takes their old seat."""
        players = (await self.match()).row.seated
        export, _ = await self.agreed(lambda: exports.take(self.db, actor))
        own = next((player.seat for player in players if player.user_id == actor.user_id), None)
        await exports.bring(self.db, replace(actor, channel_id=self.channel + 1), export, own)
        self.channel += 1
        for player in players:
            if player.user_id != actor.user_id:
                await seats.join(self.db, self.actor(player.user_id), wanted=player.seat)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEATING_SEEDS", "2"))))
async def test_seats_and_players_agree_whatever_is_taken_back(db, seed):
    group = Group(db, seed)
    plan = lobby.Plan(GAMES["last-light"], "practice", {"humans": 3, "automas": 1}, True, seed)
    row = await lobby.new(db, group.actor(1), plan)
    for user in USERS[1:3]:
        await seats.join(db, group.actor(user))
    await lobby.start(db, group.actor(1), row.id)
    deeds = {"move": 8, "join": 4, "leave": 2, "undo": 7, "redo": 4, "overrule": 2, "carry": 0.4}
    for deed in group.random.choices(list(deeds), list(deeds.values()), k=150):
        before, user = await group.match(), group.random.choice(USERS)
        with suppress(Refused):
            await getattr(group, deed)(group.actor(user))
            group.done[deed] += 1
        match = await group.match()
        humans, taken = for_people(match.standing, match.scene.pending), [one.seat for one in match.row.seated]
        assert set(taken) <= set(humans), deed
        assert len(taken) == len(set(taken)), deed
        # A seat stays empty only if nobody who ever held it here is free to have it back.
        free = {one.seat for one in match.row.players if not one.active}
        was_empty = set(for_people(before.standing, before.scene.pending)) - {one.seat for one in before.row.seated}
        assert not (set(humans) - set(taken) - was_empty) & free, deed
        assert set(match.row.waiting) <= {match.row.host_id, *(one.user_id for one in match.row.seated)}, deed
        if group.channel == 1:
            assert sorted(taken) == sorted(humans), deed
    assert all(group.done[deed] for deed in ("join", "leave", "undo", "redo"))
