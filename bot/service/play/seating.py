"""This module keeps the players in step with the seats when a game goes back or forward over a change of hands."""

from collections.abc import Iterable

from bot.service.play.match import reading_save
from bot.store import log
from bot.store.database import Tx
from bot.store.games import GameRow, PlayerRow
from bot.store.log import Entry, Pending
from engine.core.phrases import Words, _, all_of, sentences
from engine.core.prompts import Standing
from engine.core.state import HAND_BACK, TAKE_OVER


def unseat(row: GameRow, player: PlayerRow) -> None:
    player.active = False
    if row.keeper_id == player.user_id:
        row.keeper_id = None
    if row.host_id == player.user_id and row.seated:
        row.host_id = row.seated[0].user_id


def _being_left(pending: Iterable[Pending]) -> set[str]:
    """Return the seats whose takeover by an automa stands at a question."""
    return {one.command.seat for one in pending if one.command.name == TAKE_OVER}


def for_people(standing: Standing, pending: Iterable[Pending]) -> list[str]:
    """Return the seats that a person is to play."""
    return [seat.id for seat in standing.seats if seat.human and seat.id not in _being_left(pending)]


async def with_replaced(tx: Tx, row: GameRow, entries: Iterable[Entry]) -> list[Entry]:
    """These entries, and all that the overrulings among them took back."""
    found = {entry.revision: entry for entry in entries}
    waiting = [revision for entry in found.values() if entry.kind == "overrule" for revision in entry.detail.replaces]
    while waiting:
        if (revision := waiting.pop()) not in found:
            found[revision] = await log.entry(tx, row.id, revision)
            waiting += found[revision].detail.replaces if found[revision].kind == "overrule" else []
    return list(found.values())


async def follow(
    tx: Tx, row: GameRow, crossed: list[Entry], was: Entry, standing: Standing, pending: list[Pending]
) -> Words:
    """Seat and unseat players for a jump from `was` over some entries. Return what to tell the channel."""
    handed = _being_left(was.detail.pending) | _being_left(pending)
    with reading_save(row):
        crossed = await with_replaced(tx, row, crossed)
        for entry in crossed:
            commands = [step.detail.command for step in await log.steps(tx, row.id, entry.revision, entry.revision)]
            handed |= {command.seat for command in commands if command.name in (TAKE_OVER, HAND_BACK)}
    before, after = for_people(was.detail.standing, was.detail.pending), for_people(standing, pending)
    seats = [seat for seat in standing.seats if seat.id in handed]
    lost, back, empty = list[Words](), list[Words](), list[Words]()
    for seat in seats:
        for player in [one for one in row.seated if one.seat == seat.id and seat.id not in after]:
            unseat(row, player)
            player.last_revision = max((entry.revision for entry in crossed), default=row.revision)
            lost.append(seat.name)
    for seat in seats:
        if seat.id in after and seat.id not in before and not row.users_at(seat.id):
            if former := _former_player(row, seat.id, crossed):
                former.seat, former.active, former.absent = seat.id, True, False
                row.host_id = row.host_id or former.user_id
            (back if former else empty).append(seat.name)
    return sentences(
        _("An automa plays {seats} again.", seats=all_of(lost)) if lost else "",
        *(_("The player of {seat} is back in the game.", seat=name) for name in back),
        *(_("{seat} needs a player.", seat=name) for name in empty),
    )


def _former_player(row: GameRow, seat: str, crossed: list[Entry]) -> PlayerRow | None:
    """Return whoever lost the seat at one of these entries, or else its last player."""
    revisions = {entry.revision for entry in crossed}
    leavers = {entry.user_id for entry in crossed if entry.detail.seat == seat}
    gone = [one for one in row.players if not one.active and (one.seat == seat or one.user_id in leavers)]
    return max(
        gone,
        key=lambda one: (
            one.seat == seat and one.last_revision in revisions,
            one.user_id in leavers,
            one.last_revision,
        ),
        default=None,
    )
