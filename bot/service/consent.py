"""Things that need the other players' agreement, or the host's."""

from collections.abc import Iterable

from bot.service.actor import Actor
from bot.service.match import find
from bot.store import agreements
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from engine.core.errors import Illegal, Refused


class NeedsAgreement(Refused):
    """The message follows the asker's name: `would like to end this game.`"""

    def __init__(self, row: GameRow, request: str, asker_id: int, missing: list[int], wish: str) -> None:
        super().__init__(f"would like to {wish}.")
        self.row, self.request, self.asker_id, self.missing = row, request, asker_id, missing


async def require(
    tx: Tx, row: GameRow, actor: Actor, request: str, others: Iterable[int | None], wish: str, *, spend: bool = True
) -> None:
    """Pass if the actor is the host, or the host or all of `others` have agreed. An agreement serves once."""
    needed = [user for user in dict.fromkeys(others) if user is not None and user != actor.user_id]
    if actor.hosts(row) or not needed:
        return
    given = await agreements.given(tx, row.id, request, actor.user_id)
    missing = [user for user in needed if user not in given]
    if missing and not any(given.values()):
        raise NeedsAgreement(row, request, actor.user_id, missing, wish)
    if spend:
        await agreements.clear(tx, row.id, request, actor.user_id)


async def agree(db: Database, actor: Actor, game_id: int, request: str, asker_id: int) -> Actor:
    """Record an agreement. Returns the asker, on whose behalf the request can be tried again."""
    async with db.writing() as tx:
        row = await find(tx, actor, game_id)
        actor.must_take_part(row)
        if actor.user_id == asker_id:
            raise Illegal("This is your own request: another player or the host must agree to it.")
        await agreements.add(tx, row.id, request, asker_id, actor.user_id, actor.hosts(row))
    return Actor(asker_id, actor.channel_id, actor.guild_id, actor.now)
