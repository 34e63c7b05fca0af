"""Before a server's first game with a box asks anything, it offers the packs of the operator's library."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot.commands.replies.memory import Recent
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service.kept.keeping import PACK
from bot.service.library import packs
from bot.service.starting import lobby
from bot.service.starting.lobby import Plan
from bot.service.starting.setups import mark
from bot.views.packs import offer_message
from engine.core.errors import Illegal
from engine.core.phrases import _

Begin = Callable[[Reply, Plan], Awaitable[None]]
_WAITING = Recent[tuple[Plan, Begin]]()


async def offer_library(reply: Reply, plan: Plan, begin: Begin) -> bool:
    """Return whether an offer was made. The answer to it then begins the game."""
    if plan.offered or not (library := await packs.on_offer(reply.db, reply.actor, plan.game, plan.pack)):
        return False
    await lobby.check(reply.db, reply.actor, plan)
    ticket = reply.interaction.id
    _WAITING.put(reply.interaction.client, (reply.actor.user_id, ticket), (replace(plan, offered=True), begin))
    message = offer_message(plan.game, {mark(one.name): one for one in library}, ticket)
    await (reply.edit(message) if reply.from_private else reply.send(message, private=True))
    return True


@route("library")
async def answer(reply: Reply, ticket: int, chosen: str) -> None:
    if not (waiting := _WAITING.get(reply.interaction.client, (reply.actor.user_id, ticket))):
        raise Illegal(_("That offer has run out, so nothing changed."), advice=_("/game new starts again."))
    plan, begin = waiting
    if name := next((name for name in PACK.offered(plan.game.id) if mark(name) == chosen), None):
        await packs.adopt(reply.db, reply.actor, plan.game, name)
    await begin(reply, plan)
