"""Time away is declared here: by the command, or by the press that completes the agreement to a pause."""

from bot.commands.play.showing import show
from bot.commands.replies.reply import Reply
from bot.service.actor import Actor
from bot.service.by_post import deadlines
from bot.views.deadlines import away_message
from bot.views.markdown import mention
from bot.views.message import Message
from engine.core.phrases import _


async def declare(reply: Reply, who: Actor, days: int, *, pause: bool, game_id: int | None = None) -> None:
    row, outcome = await deadlines.go_away(
        reply.db, who, days, pause=pause, game_id=game_id, agreeing=who != reply.actor
    )
    reply.committed = True
    absence = next((one for one in row.absences if one.user_id == who.user_id), None)
    back = Message(_("{player} is back.", player=mention(who.user_id)))
    await reply.send(away_message(row, absence) if absence else back)
    if outcome and outcome.public:
        await show(reply, outcome)
