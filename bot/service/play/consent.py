"""This module handles the things that need the other players' agreement, or the host's."""

from collections.abc import Iterable, Sequence

from bot.service.actor import Actor
from bot.service.play.match import find, load
from bot.store import agreements, log
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.log import Entry
from engine.core.errors import Illegal, Refused
from engine.core.phrases import Words, _, sentences

SECRETS_SHOWN = _("Other players' secrets have been shown since.")


class NeedsAgreement(Refused):
    """Its words say what the asker would like to do, and leave `{player}` open."""

    def __init__(
        self, row: GameRow, request: str, asker_id: int, missing: list[int], wish: Words, *, host_will_do: bool = True
    ) -> None:
        super().__init__(wish)
        self.row, self.request, self.asker_id, self.missing = row, request, asker_id, missing
        self.host_will_do = host_will_do


async def require(
    tx: Tx,
    row: GameRow,
    actor: Actor,
    request: str,
    others: Iterable[int | None],
    wish: Words,
    *,
    spend: bool = True,
    exposed: Sequence[int] = (),
    why: Words = SECRETS_SHOWN,
) -> None:
    """Pass once `others` have agreed, or the host for them. An agreement serves once.

    Nobody can agree for those in `exposed`, whose secrets have been seen: the host may be the one who gains by it.
    They are told `why` they are asked.
    """
    asked = [*exposed, *([] if actor.hosts(row) else others)]
    needed = [user for user in dict.fromkeys(asked) if user is not None and user != actor.user_id]
    if not needed:
        return
    given = await agreements.given(tx, row.id, request, actor.user_id)
    if missing := [user for user in needed if user not in given and (user in exposed or not any(given.values()))]:
        host_will_do = not set(missing) & set(exposed)
        wish = wish if host_will_do else sentences(wish, why)
        raise NeedsAgreement(row, request, actor.user_id, missing, wish, host_will_do=host_will_do)
    if spend:
        await agreements.clear(tx, row.id, request, actor.user_id)


def owners(row: GameRow, actor: Actor, entries: Iterable[Entry]) -> list[int | None]:
    """Return whose actions these are, apart from the actor's. The host answers for someone who has left."""
    doers = [one.user_id for one in entries if one.user_id != actor.user_id and one.kind != "cover"]
    return [user_id if row.player(user_id) else row.host_id for user_id in doers]


async def exposed_by(tx: Tx, row: GameRow, actor: Actor, entries: Iterable[Entry]) -> list[int]:
    """Return the other players who had a secret before one of these entries showed it, unless they are absent."""
    own = player.seat if (player := row.player(actor.user_id)) else None
    unseen = [one for one in row.seated if one.seat != own and not one.absent]
    exposed = []
    for entry in entries:
        exposed += orders_shown_by(row, [entry])
        if not unseen or not entry.detail.below or not await _reveals(tx, row, entry):
            continue
        before, after = [await load(tx, row, revision) for revision in (entry.detail.below, entry.revision)]
        secrets, then, now = before.game.secrets, before.scene.shown_state, after.scene.shown_state
        exposed += [one.user_id for one in unseen if set(secrets(then, one.seat)) - set(secrets(now, one.seat))]
        unseen = [one for one in unseen if one.user_id not in exposed]
    return exposed


def orders_shown_by(row: GameRow, entries: Iterable[Entry]) -> list[int]:
    seats = {seat for entry in entries for seat in entry.detail.ordered}
    return [player.user_id for player in row.seated if player.seat in seats and not player.absent]


async def _reveals(tx: Tx, row: GameRow, entry: Entry) -> bool:
    steps = await log.steps(tx, row.id, entry.revision, entry.revision)
    return entry.detail.revealed or any(event.reveals for step in steps for event in step.detail.events)


async def agree(db: Database, actor: Actor, game_id: int, request: str, asker_id: int) -> Actor:
    """Record an agreement. Return the asker, on whose behalf the request can be tried again."""
    async with db.writing() as tx:
        row = await find(tx, actor, game_id)
        actor.must_take_part(row)
        if actor.user_id == asker_id:
            raise Illegal(_("This is your own request: another player or the host must agree to it."))
        await agreements.add(tx, row.id, request, asker_id, actor.user_id, actor.hosts(row))
    return Actor(asker_id, actor.channel_id, actor.guild_id, actor.now, language=actor.language)
