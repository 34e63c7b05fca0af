"""This module tracks who sits where: joining, leaving, replacing, and the roles of host and table keeper."""

from bot.service.actor import Actor
from bot.service.play import consent, owed
from bot.service.play.commit import Act, commit, save_row
from bot.service.play.cover import cover_for_absent
from bot.service.play.flow import advance
from bot.service.play.match import Match, Outcome, find, find_open, load, must_be_live
from bot.service.play.moves import run_command
from bot.service.play.seating import unseat
from bot.service.starting import lobby
from bot.store import games
from bot.store.database import Database, Tx
from bot.store.games import GameRow, PlayerRow
from engine.core.errors import Ambiguous, Illegal
from engine.core.phrases import Phrase, _, all_of, one_of
from engine.core.prompts import SeatStanding
from engine.core.state import HAND_BACK, TAKE_OVER, Command
from engine.core.words import match as match_word


class WhichSeat(Ambiguous):
    """Several human seats are free, and each has its own secrets."""

    def __init__(self, game_id: int, seats: list[SeatStanding]) -> None:
        super().__init__(_("Which seat is yours: {seats}?", seats=one_of(seat.name for seat in seats)))
        self.game_id, self.seats = game_id, seats


def _seat(row: GameRow, user_id: int, seat: str) -> None:
    if len(row.seated) >= lobby.MAX_PLAYERS:
        raise Illegal(_("A game has at most {most} players.", most=lobby.MAX_PLAYERS))
    row.players = [player for player in row.players if player.user_id != user_id] + [PlayerRow(user_id, seat)]
    row.host_id = row.host_id or user_id


async def _finish(tx: Tx, match: Match, actor: Actor, notice: Phrase, command: Command | None = None) -> Outcome:
    """Store a change of seats, with the command, if any, that hands a seat to or from an automa."""
    pending, logged = match.scene.pending, notice.filled(other=_("another player"))
    # An automa's takeover may stand at a question. It is off if someone has taken that seat meanwhile.
    kept = [one for one in pending if not (one.command.name == TAKE_OVER and match.row.users_at(one.command.seat))]
    if command is not None:
        match.scene.asking = [one for one in match.scene.asking if one.pending.command.seat != command.seat]
        outcome = await run_command(tx, match, actor, command, Act("command", logged, command.seat, notice=notice))
    elif kept != pending:
        scene = await advance(tx, match.row, match.scene, kept)
        outcome = await commit(tx, match, actor, Act("cancel", logged, notice=notice), scene)
    else:
        outcome = Outcome(match, notice=notice, pings=await save_row(tx, match, actor))
        outcome = await cover_for_absent(tx, await owed.incur(tx, outcome, actor.now, logged=False), actor)
    outcome.seat = ""
    return outcome


async def join(db: Database, actor: Actor, game_id: int | None = None, wanted: str | None = None) -> Outcome | GameRow:
    async with db.writing() as tx:
        row = await find_open(tx, actor, game_id)
        if row.player(actor.user_id):
            raise Illegal(_("You are in this game already."))
        if row.status == "lobby":
            await lobby.admit(tx, row, actor.user_id)
            row.host_id = row.host_id or actor.user_id
            await games.update(tx, row)
            return row
        match = await load(tx, row)
        past = next((player for player in row.players if player.user_id == actor.user_id), None)
        former = past.seat if past else None
        seats = match.standing.seats
        free = (
            [one for one in seats if one.human]
            if match.game.shared_seat
            else [one for one in seats if not row.users_at(one.id)]
        )
        if not free:
            raise Illegal(_("Every seat is taken."), advice=_("The host can make room with /game replace."))
        by_id = {one.id: one for one in sorted(free, key=lambda one: (one.id != former, not one.human))}
        if not wanted and former not in by_id and len(empty := [one for one in free if one.human]) > 1:
            raise WhichSeat(row.id, empty)
        seat = by_id[match_word(wanted, by_id, _("free seat"))] if wanted else next(iter(by_id.values()))
        if not seat.human and seat.id != former:
            wish = _("{player} would like to take over from the automa in {seat}'s seat.", seat=seat.name)
            await consent.require(tx, row, actor, f"join.{seat.id}", [row.host_id], wish)
        _seat(row, actor.user_id, seat.id)
        took = _("{player} took {seat}'s seat.", seat=seat.name)
        notice = _("{player} joined the game.") if match.game.shared_seat else took
        outcome = await _finish(tx, match, actor, notice, None if seat.human else Command(HAND_BACK, seat.id))
        if past and (player := row.player(actor.user_id)):  # Their catching up begins where they left.
            player.last_revision = past.last_revision
            await games.update(tx, row)
        return outcome


def _vacate(row: GameRow, player: PlayerRow) -> None:
    """The next entry is the one at which they lost the seat, so undoing it gives the seat back to them."""
    unseat(row, player)
    player.last_revision = row.revision + 1


def _take_over(match: Match, seat: str) -> Command | None:
    human = any(one.id == seat and one.human for one in match.standing.seats)
    return Command(TAKE_OVER, seat) if human and not match.game.shared_seat else None


async def leave(db: Database, actor: Actor, game_id: int | None = None) -> Outcome | GameRow:
    async with db.writing() as tx:
        row = await find_open(tx, actor, game_id)
        if (player := row.player(actor.user_id)) is None:
            raise Illegal(_("You are not in this game."))
        _vacate(row, player)
        if row.status == "lobby":
            row.status = "lobby" if row.seated else "ended"
            await games.update(tx, row)
            return row
        match = await load(tx, row)
        command = _take_over(match, player.seat)
        handed = _("{player} left; an automa plays {seat} until /game join.", seat=match.seat_name(player.seat))
        return await _finish(tx, match, actor, handed if command else _("{player} left the game."), command)


async def replace(db: Database, actor: Actor, user_id: int | None, seat: str | None, by: int | None) -> Outcome:
    """Give a player's seat, or a seat named, to someone else or, with nobody, to an automa."""
    async with db.writing() as tx:
        row = await find(tx, actor)
        must_be_live(row)
        match = await load(tx, row)
        player = row.player(user_id)
        if player is None and seat is None:
            raise Illegal(_("Name a player of this game, or a seat."))
        seats = {one.id: one for one in match.standing.seats if one.human or not match.game.shared_seat}
        seat = player.seat if player else match_word(seat or "", seats, _("seat"))
        leaving = [player] if player else [one for one in row.seated if one.seat == seat]
        if [one.user_id for one in leaving] != [actor.user_id]:
            actor.must_host(row, _("Only the host may replace someone else."))
        if mover := row.player(by):
            return await _swap(tx, match, actor, mover, seat)
        if by is None and not leaving and _take_over(match, seat) is None:
            raise Illegal(_("Nobody holds that seat."))
        if by is not None:
            row.players = [one for one in row.players if one.user_id != by] + [PlayerRow(by, seat)]
        for one in leaving:
            _vacate(row, one)
        name = match.seat_name(seat)
        if by is None:
            command = _take_over(match, seat)
            notice = _("{player} gave {seat} to an automa.", seat=name) if command else _("{player} removed a player.")
            return await _finish(tx, match, actor, notice, command)
        command = None if seat not in seats or seats[seat].human else Command(HAND_BACK, seat)
        outcome = await _finish(tx, match, actor, _("{player} gave {seat}'s seat to {other}.", seat=name), command)
        outcome.named = by
        return outcome


async def _swap(tx: Tx, match: Match, actor: Actor, mover: PlayerRow, seat: str) -> Outcome:
    """Move a player to another human seat; whoever sat there takes theirs."""
    if mover.seat == seat or not any(one.id == seat and one.human for one in match.standing.seats):
        raise Illegal(_("They are in this game already, and can only swap with another human seat."))
    actor.must_host(match.row, _("Only the host may swap two seats."))
    notice = _("{player} swapped the players of {seats}.", seats=all_of(map(match.seat_name, (mover.seat, seat))))
    for player in match.row.seated:
        if player.seat == seat:
            player.seat = mover.seat
    mover.seat = seat
    return await _finish(tx, match, actor, notice)


async def appoint(db: Database, actor: Actor, user_id: int, *, keeper: bool) -> Outcome | GameRow:
    """Make someone the table keeper, or the host."""
    async with db.writing() as tx:
        row = await find_open(tx, actor)
        actor.must_host(row, _("Only the host may hand over that role."))
        if keeper:
            row.keeper_id = user_id
        else:
            row.host_id = user_id
        if row.status == "lobby":
            await games.update(tx, row)
            return row
        notice = _("{player} made {other} the table keeper.") if keeper else _("{player} made {other} the host.")
        outcome = await _finish(tx, await load(tx, row), actor, notice)
        outcome.named = user_id
        return outcome


async def note_departed(db: Database, actor: Actor, game_id: int, departed: list[int]) -> bool:
    """Stop waiting for the word of people who have left the server. Return whether the actor has become the host.

    They keep their seats until the host gives those to somebody else.
    """
    async with db.writing() as tx:
        row = await find(tx, actor, game_id)
        actor.must_take_part(row)
        for player in row.seated:
            player.absent |= player.user_id in departed
            player.active = player.user_id not in departed or row.status != "lobby"
        row.keeper_id = None if row.keeper_id in departed else row.keeper_id
        if takes_over := row.host_id in departed:
            row.host_id = actor.user_id
        await (save_row(tx, await load(tx, row), actor) if row.status == "live" else games.update(tx, row))
        return takes_over
