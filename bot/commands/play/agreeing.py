"""Agree records a player's consent, and tries the request again for whoever made it."""

from bot.commands.play import overrule
from bot.commands.play.buttons import show_end
from bot.commands.play.showing import show
from bot.commands.play.time_away import declare
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import UNKNOWN, number, numbers, route
from bot.service.actor import Actor
from bot.service.exports import exports
from bot.service.play import consent, history
from bot.service.starting import seats
from bot.views.markdown import mention, mentions
from bot.views.message import Message
from engine.core.errors import Malformed
from engine.core.phrases import _


@route("agree")
async def agree(reply: Reply, game_id: int, asker_id: int, request: str) -> None:
    asker = await consent.agree(reply.db, reply.actor, game_id, request, asker_id)
    try:
        await _try_again(reply, asker, game_id, request)
    except consent.NeedsAgreement as more:
        agreed = _("{player} agrees. Still to agree: {others}.", others=mentions(more.missing))
        await reply.send(Message(agreed.filled(player=mention(reply.actor.user_id))))


async def _try_again(reply: Reply, asker: Actor, game_id: int, request: str) -> None:
    db, asker_id = reply.db, asker.user_id
    match request.split("."):
        case ["undo", revision, whole]:
            outcome = await history.undo(db, asker, game_id, number(revision), whole_turn=whole == "1")
            await show(reply, outcome, asker_id)
        case ["redo", revision]:
            await show(reply, await history.redo(db, asker, game_id, number(revision)), asker_id)
        case ["end", revision]:
            await show_end(reply, await history.end(db, asker, game_id, number(revision)), asker_id)
        case ["overrule", revision, *place, option]:
            target = overrule.target_of(game_id, number(revision), numbers(".".join(place), 4))
            await overrule.carry_out(reply, asker, target, number(option))
        case ["join", seat]:
            await show(reply, await seats.join(db, asker, game_id, seat), asker_id)
        case ["pause", days]:
            await declare(reply, asker, number(days), pause=True, game_id=game_id)
        case ["export", revision]:
            await exports.check_agreed(db, asker, game_id, number(revision))
            agreed = _("{player} agrees. {asker} can ask for the export again.", asker=mention(asker_id))
            await reply.send(Message(agreed.filled(player=mention(reply.actor.user_id)), pings=[asker_id]))
        case _:
            raise Malformed(advice=UNKNOWN)
