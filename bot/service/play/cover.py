"""After an undo or a change of seats, a game may wait for a player who is away. The automa's rules then decide."""

from bot.service.actor import Actor
from bot.service.play import ahead
from bot.service.play.commit import Act, commit, save_row
from bot.service.play.match import Debt, Outcome
from bot.store.database import Tx
from engine.core.phrases import _


async def cover_for_absent(tx: Tx, outcome: Outcome, actor: Actor) -> Outcome:
    """Return the outcome with whatever is decided for those who are away. That is an entry of its own."""
    match, row = outcome.match, outcome.match.row
    if row.status != "live" or not ahead.covered(row, actor.now):
        return outcome
    scene, ordered = await ahead.play_on(tx, row, match.scene, actor.now)
    if scene is match.scene:
        outcome.pings += await save_row(tx, match, actor)
        return outcome
    said = _("The automa's rules decided for a player who is away.")
    scene.notes.append(said)
    later = await commit(tx, match, actor, Act("cover", said, ordered=ordered, redo=match.head.detail.redo), scene)
    later.shown, later.first = outcome.shown + later.shown, outcome.first
    later.notice, later.named, later.missed = outcome.notice, outcome.named, outcome.missed
    later.pings = [user for user in dict.fromkeys(outcome.pings + later.pings) if user in row.waiting]
    later.debt = Debt(row.id, [turn for one in (outcome, later) if one.debt for turn in one.debt.turns])
    return later
