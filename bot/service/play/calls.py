"""Calls are the prompts and questions that are open, each with whom it is for."""

from collections.abc import Iterable
from hashlib import blake2s

import msgspec
from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play.scene import Asking, MatchScene
from bot.store.games import GameRow
from engine.core.game import AnyGame
from engine.core.phrases import _
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Option, Question
from engine.core.state import NEXT, Command

RESUME = Prompt("resume", _("Press Next to go on with the game."), (), (Offer(_("Next"), Command(NEXT), primary=True),))


class Call(Struct, frozen=True):
    key: str
    """Components carry this digest of the ids of what is asked. No label goes into it."""
    what: Prompt | Question
    asking: Asking | None = None

    @property
    def seats(self) -> tuple[str, ...]:
        """Return the seats that may act. With none, the table acts."""
        if isinstance(self.what, Prompt):
            return self.what.seats
        return (self.what.seat,) if self.what.seat else ()

    @property
    def waiting(self) -> tuple[str, ...]:
        return self.what.waiting if isinstance(self.what, Prompt) else self.seats

    @property
    def standing(self) -> bool:
        return isinstance(self.what, Prompt) and self.what.standing


def digest(*identity: object) -> str:
    return blake2s(msgspec.json.encode(identity), digest_size=5).hexdigest()


def _ids(options: Iterable[Option]) -> list[str]:
    return [option.id for option in options]


def _key_of(prompt: Prompt) -> str:
    menus = [(menu.command, _ids(menu.options), menu.most) for menu in prompt.menus]
    return digest(prompt.id, [offer.command for offer in prompt.offers], menus)


def open_calls(game: AnyGame, scene: MatchScene) -> list[Call]:
    """Return the open calls, questions first.

    A seat in the middle of a command has its latest question, and no prompt.
    """
    if scene.stalled:
        return [Call(digest(RESUME.id), RESUME)]
    latest = {(one.pending.automatic, one.pending.command.seat): one for one in scene.asking}
    calls = []
    for asking in reversed(latest.values()):
        fields = [(field.id, _ids(getattr(field, "options", ()))) for field in asking.ask.question.fields]
        calls.append(
            Call(digest(asking.pending.started, asking.pending.automatic, fields), asking.ask.question, asking)
        )
    if any(automatic for automatic, _seat in latest):
        return calls
    busy = {seat for _automatic, seat in latest}
    return calls + [
        Call(_key_of(prompt), prompt) for prompt in game.prompts(scene.state) if not set(prompt.seats or [""]) <= busy
    ]


def seat_for(row: GameRow, actor: Actor, call: Call) -> str | None:
    """Return the seat in which someone answers a call ("" for the table), or None if it is not theirs."""
    player = row.player(actor.user_id)
    if not call.seats:
        is_keepers = isinstance(call.what, Question) and call.what.topic != "value" and len(_seats_taken(row)) > 1
        keeps = actor.hosts(row) or actor.user_id == row.keeper_id
        return "" if keeps or (player and not is_keepers) else None
    if player and player.seat in call.seats:
        return player.seat
    if not actor.hosts(row):
        return None
    # Where everyone shares a seat there are no secrets to keep from a host who does not play.
    attended = {one.seat for one in row.seated if not one.absent} if len(_seats_taken(row)) > 1 else set()
    if call.what.secret:
        attended |= {one.seat for one in row.seated if not one.absent}
    return next((seat for seat in (*call.waiting, *call.seats) if seat not in attended), None)


def stands_in_for(row: GameRow, actor: Actor, call: Call) -> list[str]:
    """Return the seats, empty or absent, for which a host may choose in a prompt that several seats share."""
    present = {one.seat for one in row.seated if not one.absent or one.user_id == actor.user_id}
    return [seat for seat in call.seats if seat not in present] if call.standing and actor.hosts(row) else []


def _seats_taken(row: GameRow) -> set[str]:
    return {player.seat for player in row.seated}


def waited_for(row: GameRow, calls: list[Call]) -> list[int]:
    """Return the users who hold up the game. The host stands in for an empty seat."""
    users: list[int | None] = []
    for call in calls:
        if not call.seats:
            users.append(row.keeper_id or row.host_id)
        for seat in call.waiting:
            present = [player.user_id for player in row.seated if player.seat == seat and not player.absent]
            users += present or [row.host_id, *row.users_at(seat)]
    return [user for user in dict.fromkeys(users) if user is not None]
