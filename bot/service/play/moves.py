"""Playing: pressing what is offered, answering questions, and sending commands."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.kept import shelves
from bot.service.play import ahead
from bot.service.play.calls import RESUME, Call, seat_for, stands_in_for
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance, reports_in
from bot.service.play.match import Match, Outcome, Stale, load, load_live, shelf_of
from bot.service.play.scene import Asking, Scene
from bot.store import deadlines, pack_values
from bot.store.database import Database, Tx
from bot.store.log import Pending, ValueChange
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Answers, Question
from engine.core.state import NEXT, PICK, SET_VALUE, Command
from engine.core.turn import CANCEL_PREFIX
from engine.core.values import ANSWER_PREFIX
from engine.core.words import listed
from engine.core.words import match as match_word

MAX_UNFINISHED = 3
_NEW_RULES = (
    "My rules were upgraded after I asked that, so I have worked out this turn again. "
    "If you carried out any of it, check the table against what I show from here."
)


class Ticket(Struct, frozen=True):
    """What a component carries: its game, the revision that it shows, and the call that it answers."""

    game_id: int
    revision: int
    key: str
    """The call's key. Where a host chooses for another seat, a dot and that seat follow."""
    public: bool = True


def call_of(match: Match, actor: Actor, ticket: Ticket) -> tuple[Call, str]:
    """The call that a component answers, and the actor's seat in it, if it still stands."""
    key, _, other = ticket.key.partition(".")
    call = next((call for call in match.calls if call.key == key), None)
    # A call that the stored entry does not list was raised by a change of rules, at that entry.
    raised = match.head.detail.raised.get(key, match.row.revision)
    if call is None and key in match.head.detail.raised and match.scene.asking:
        raise Stale(match, _NEW_RULES)
    if call is None or not raised <= ticket.revision <= match.row.revision:
        raise Stale(match)
    if other:
        if other not in stands_in_for(match.row, actor, call):
            raise Stale(match)
        return call, other
    if (seat := seat_for(match.row, actor, call)) is None:
        whose = listed(map(match.seat_name, call.seats), "or") or "the table keeper"
        raise Illegal(f"That is for {whose}.", advice="/game status shows what waits for you.")
    return call, seat


async def question_for(db: Database, actor: Actor, ticket: Ticket) -> Question:
    async with db.reading() as tx:
        call, _ = call_of(await load_live(tx, actor, ticket.game_id), actor, ticket)
    if not isinstance(call.what, Question):
        raise Malformed("That is not a question.")
    return call.what


async def press(db: Database, actor: Actor, ticket: Ticket, index: int, chosen: Sequence[int] | None) -> Outcome:
    """Press a prompt's offer or, with `chosen`, choose from its menu."""
    async with db.writing() as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        offer = _offer(call.what, index, chosen)
        outcome = await _take(tx, match, actor, call, offer, seat, ticket.revision if ticket.public else None)
        if seat in stands_in_for(match.row, actor, call):
            outcome.notice, outcome.public = f"chose for {match.seat_name(seat)}.", True
        return outcome


def _offer(prompt: Prompt | Question, index: int, chosen: Sequence[int] | None) -> Offer:
    if isinstance(prompt, Prompt) and chosen is None and index < len(prompt.offers):
        return prompt.offers[index]
    if isinstance(prompt, Prompt) and chosen and index < len(prompt.menus):
        menu = prompt.menus[index]
        if len(chosen) <= menu.most and max(chosen) < len(menu.options):
            options = [menu.options[number] for number in dict.fromkeys(chosen)]
            command = replace(menu.command, args=menu.command.args | {"chosen": [option.id for option in options]})
            return Offer(listed(option.label for option in options), command)
    raise Malformed("That is not one of the choices.")


async def _take(
    tx: Tx, match: Match, actor: Actor, call: Call, offer: Offer, seat: str, pressed_at: int | None = None
) -> Outcome:
    text = "chose in secret" if call.what.secret or call.standing else f"chose {offer.label}"
    act = Act("command", text, seat, call, pressed_at)
    if match.row.deadline_hours and seat in call.waiting:
        for user_id in match.row.users_at(seat):  # Even if the host chose for them, their next decision is a new one.
            await deadlines.start_afresh(tx, match.row.id, actor.now, user_id)
    if call.what is RESUME:
        scene = await advance(tx, match.row, match.scene, match.head.detail.pending)
        return await commit(tx, match, actor, act, scene)
    return await run_command(tx, match, actor, replace(offer.command, seat=seat), act)


async def run_command(
    tx: Tx, match: Match, actor: Actor, command: Command, act: Act, *, report: bool = False
) -> Outcome:
    """Run a command and commit what comes of it."""
    if report or command.name == SET_VALUE:
        ahead.hold(match.row, "The game was corrected after you gave it.")
    scene = await advance(
        tx, match.row, match.scene, match.scene.pending, Pending(command, match.row.revision + 1, report=report)
    )
    if sum(one.command.seat == command.seat for one in scene.pending) > MAX_UNFINISHED:
        raise Stale(await load(tx, match.row), "Answer or cancel the open question first.")
    return await commit(tx, match, actor, act, scene)


async def send(db: Database, actor: Actor, game: str, command: Command, text: str) -> Outcome:
    """A game's own slash command: a report or a correction."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        if match.row.game != game:
            raise Illegal(f"This channel is playing {match.game.title}.")
        player = match.row.player(actor.user_id)
        humans = [seat.id for seat in match.standing.seats if seat.human]
        seat = command.seat or (player.seat if player else humans[0] if match.game.shared_seat else "")
        return await run_command(tx, match, actor, replace(command, seat=seat), Act("command", text, seat), report=True)


def _offers(match: Match, name: str) -> list[tuple[Call, Offer]]:
    prompts = [(call, call.what) for call in match.calls if isinstance(call.what, Prompt)]
    return [(call, offer) for call, prompt in prompts for offer in prompt.offers if offer.command.name == name]


async def go_on(db: Database, actor: Actor) -> Outcome:
    """Press Next."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        for call, offer in _offers(match, NEXT):
            if (seat := seat_for(match.row, actor, call)) is not None:
                return await _take(tx, match, actor, call, offer, seat)
        raise Stale(match, "The game needs something else before it can go on.")


def picks(match: Match) -> dict[str, tuple[Call, Offer]]:
    """The cards on offer, by name."""
    return {str(offer.command.args["card"]): (call, offer) for call, offer in _offers(match, PICK)}


async def pick(db: Database, actor: Actor, card: str, for_seat: str | None) -> Outcome:
    """Choose a card in secret; the host may choose for an absent player."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        offers = picks(match)
        if not offers:
            raise Stale(match, "No card is to be picked now.")
        call, offer = offers[match_word(card, offers, "card to pick")]
        own = seat_for(match.row, actor, call)
        seat = match_word(for_seat, call.seats, "seat that picks now") if for_seat else own
        if seat is None:
            raise Illegal("You have no card to pick. The host may pick for someone else with the seat option.")
        if seat == own:
            return await _take(tx, match, actor, call, offer, seat)
        actor.must_host(match.row, "pick for another seat")
        for player in match.row.seated:
            player.absent |= player.seat == seat
        outcome = await _take(tx, match, actor, call, offer, seat)
        outcome.notice, outcome.public = f"picked for {match.seat_name(seat)}.", True
        return outcome


async def answer(db: Database, actor: Actor, ticket: Ticket, replies: Mapping[int, str | list[int]]) -> Outcome:
    """Answer a question: by field number, typed text or the numbers of the chosen options."""
    async with db.writing() as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        if call.asking is None:
            raise Malformed("That is not a question.")
        question, pending = call.asking.ask.question, call.asking.pending
        given = question.read_numbered(replies)
        others = [one for one in match.scene.pending if one is not pending]
        scene = await advance(tx, match.row, match.scene, others, replace(pending, answers=pending.answers | given))
        text = "answered in secret" if question.secret else f"answered: {question.restate(given)}"
        act = Act("answer", text, seat, call, ticket.revision if ticket.public else None)
        act.values = await _remember(tx, match, actor, given)
        return await commit(tx, match, actor, act, scene)


async def _remember(tx: Tx, match: Match, actor: Actor, given: Answers) -> list[ValueChange]:
    """Keep for the server the pack values that were answered and that it lacks."""
    keys = [key.removeprefix(ANSWER_PREFIX) for key in given if key.startswith(ANSWER_PREFIX)]
    if not keys or not await shelves.takes_values(tx, shelf_of(match.row)):
        return []
    known = await pack_values.load(tx, shelf_of(match.row))
    pack = match.scene.dump.pack
    new = {
        key: pack.find(match.game.specs, key).spec.read(given[ANSWER_PREFIX + key]) for key in keys if key not in known
    }
    await pack_values.put(tx, shelf_of(match.row), new, actor.user_id)
    return [ValueChange(key, None, value) for key, value in new.items()]


async def cancel(db: Database, actor: Actor, ticket: Ticket) -> Outcome:
    """Give up a command that stands at a question."""
    async with db.writing() as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        if call.asking is None or call.asking.pending.automatic:
            raise Illegal("This cannot be cancelled. Undo takes back one answer at a time.")
        scene = await _give_up(tx, match, call.asking)
        seen = any(event.reveals for event in call.asking.ask.events)
        act = Act("cancel", "cancelled an unfinished action", seat, call, ticket.revision if ticket.public else None)
        outcome = await commit(tx, match, actor, act, scene)
        if seen:
            outcome.notice = f"{act.text}. A card had been seen."
        return outcome


async def _give_up(tx: Tx, match: Match, asking: Asking) -> Scene:
    """What was shown as done stands if the command can do without the answer. Otherwise all of it is taken back."""
    pending = asking.pending
    others = [one for one in match.scene.pending if one is not pending]
    if asking.shows_moves:
        declined = replace(pending, answers=pending.answers | {CANCEL_PREFIX + asking.ask.question.id: True})
        with suppress(Refused):
            return await advance(tx, match.row, match.scene, others, declined)
    return await advance(tx, match.row, match.scene, others + reports_in(pending))
