"""A player moves by pressing what is offered, by answering a question, or by sending a command."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.kept import keeping, shelves
from bot.service.play import ahead
from bot.service.play.calls import RESUME, Call, seat_for, stands_in_for
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance, corrections_in
from bot.service.play.match import CARD_SEEN, OUT_OF_DATE, Match, Outcome, Stale, load, load_live, shelf_of
from bot.service.play.scene import Asking, MatchScene
from bot.store import deadlines, pack_values
from bot.store.database import Database, Tx
from bot.store.log import Pending, ValueChange
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.phrases import Words, _, all_of, one_of, sentences
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Answers, Question
from engine.core.state import NEXT, PICK, SET_VALUE, Command
from engine.core.turn import CANCEL_PREFIX
from engine.core.values import ANSWER_PREFIX
from engine.core.words import match as match_word

MAX_UNFINISHED = 3
_NEW_RULES = _(
    "I was upgraded after I asked that, and have worked out this turn again. "
    "If you carried out any of it, check the table against what I show from here."
)
_NOT_A_QUESTION = _("That is not a question.")
CHOSE_IN_SECRET = _("{player} chose in secret.")


class Ticket(Struct, frozen=True):
    """A Ticket is what a component carries: its game, the revision that it shows, and the call that it answers."""

    game_id: int
    revision: int
    key: str
    """This is the call's key. Where a host chooses for another seat, a dot and that seat follow."""
    public: bool = True


def call_of(match: Match, actor: Actor, ticket: Ticket) -> tuple[Call, str]:
    """Return the call that a component answers, and the actor's seat in it, if the call still stands."""
    key, _dot, other = ticket.key.partition(".")
    call = next((call for call in match.calls if call.key == key), None)
    # A call that the stored entry does not list was raised by a change of rules, at that entry.
    raised = match.head.detail.raised.get(key, match.row.revision)
    if call is None and key in match.head.detail.raised and match.scene.asking:
        raise Stale(match, sentences(OUT_OF_DATE, _NEW_RULES))
    if call is None or not raised <= ticket.revision <= match.row.revision:
        raise Stale(match)
    if other:
        if other not in stands_in_for(match.row, actor, call):
            raise Stale(match)
        return call, other
    if (seat := seat_for(match.row, actor, call)) is None:
        refusal = _("That is for {seats}.", seats=one_of(map(match.seat_name, call.seats)))
        refusal = refusal if call.seats else _("That is for the table keeper, who has the real board.")
        raise Illegal(refusal, advice=_("/game status shows what waits for you."))
    return call, seat


async def question_for(db: Database, actor: Actor, ticket: Ticket) -> Question:
    async with db.reading(brief=True) as tx:
        call = call_of(await load_live(tx, actor, ticket.game_id), actor, ticket)[0]
    if not isinstance(call.what, Question):
        raise Malformed(_NOT_A_QUESTION)
    return call.what


async def is_next(db: Database, actor: Actor, ticket: Ticket, index: int) -> bool:
    """Return whether a prompt's offer is Next."""
    async with db.reading(brief=True) as tx:
        call = call_of(await load_live(tx, actor, ticket.game_id), actor, ticket)[0]
    return _offer(call.what, index, None).command.name == NEXT


async def press(db: Database, actor: Actor, ticket: Ticket, index: int, chosen: Sequence[int] | None) -> Outcome:
    """Press a prompt's offer or, with `chosen`, choose from its menu."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        offer = _offer(call.what, index, chosen)
        stands_in = seat in stands_in_for(match.row, actor, call)
        notice = _("{player} chose for {seat}.", seat=match.seat_name(seat)) if stands_in else ""
        return await _take(tx, match, actor, call, offer, seat, ticket.revision if ticket.public else None, notice)


def _offer(prompt: Prompt | Question, index: int, chosen: Sequence[int] | None) -> Offer:
    if isinstance(prompt, Prompt) and chosen is None and index < len(prompt.offers):
        return prompt.offers[index]
    if isinstance(prompt, Prompt) and chosen and index < len(prompt.menus):
        menu = prompt.menus[index]
        if len(chosen) <= menu.most and max(chosen) < len(menu.options):
            options = [menu.options[number] for number in dict.fromkeys(chosen)]
            command = replace(menu.command, args=menu.command.args | {"chosen": [option.id for option in options]})
            return Offer(all_of(option.label for option in options), command)
    raise Malformed(_("That is not one of the choices."))


async def _take(
    tx: Tx,
    match: Match,
    actor: Actor,
    call: Call,
    offer: Offer,
    seat: str,
    pressed_at: int | None = None,
    notice: Words = "",
) -> Outcome:
    text = CHOSE_IN_SECRET if call.what.secret or call.standing else _("{player} chose {choice}.", choice=offer.label)
    act = Act("command", text, seat, call, pressed_at, notice=notice)
    if match.row.deadline_hours and seat in call.waiting:
        for user_id in match.row.users_at(seat):  # Even if the host chose for them, their next decision is a new one.
            await deadlines.start_afresh(tx, match.row.id, actor.now, user_id)
    if call.what is RESUME:
        scene = await advance(tx, match.row, match.scene, match.head.detail.pending)
        return await commit(tx, match, actor, act, scene)
    return await run_command(tx, match, actor, replace(offer.command, seat=seat), act)


async def run_command(
    tx: Tx, match: Match, actor: Actor, command: Command, act: Act, *, correction: bool = False
) -> Outcome:
    """Run a command and commit what comes of it."""
    if correction or command.name == SET_VALUE:
        ahead.hold(match.row, _("The game was corrected after you gave this order."))
    scene = await advance(
        tx, match.row, match.scene, match.scene.pending, Pending(command, match.row.revision + 1, correction=correction)
    )
    if sum(one.command.seat == command.seat for one in scene.pending) > MAX_UNFINISHED:
        raise Stale(await load(tx, match.row), _("Answer or cancel the open question first."))
    return await commit(tx, match, actor, act, scene)


async def send(db: Database, actor: Actor, game: str, command: Command, text: Words) -> Outcome:
    """Run a game's own slash command, which corrects the game or says what happened at the table."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor)
        if match.row.game != game:
            raise Illegal(_("This channel is playing {game}.", game=match.game.title))
        player = match.row.player(actor.user_id)
        humans = [seat.id for seat in match.standing.seats if seat.human]
        seat = command.seat or (player.seat if player else humans[0] if match.game.shared_seat else "")
        return await run_command(
            tx, match, actor, replace(command, seat=seat), Act("command", text, seat), correction=True
        )


def _offers(match: Match, name: str) -> list[tuple[Call, Offer]]:
    prompts = [(call, call.what) for call in match.calls if isinstance(call.what, Prompt)]
    return [(call, offer) for call, prompt in prompts for offer in prompt.offers if offer.command.name == name]


def _next_behind(match: Match, asking: Asking) -> Offer | None:
    """Return the Next of the prompt that opened a question, if nothing has been answered or shown since."""
    pending = asking.pending
    if pending.automatic or pending.correction or pending.answers or asking.shows_moves:
        return None
    prompts = (one for one in match.game.prompts(match.scene.state) if pending.command.seat in one.seats)
    return next((offer for prompt in prompts for offer in prompt.offers if offer.command.name == NEXT), None)


async def go_on(db: Database, actor: Actor) -> Outcome:
    """Press Next. A form that was opened and dismissed does not stand in the way."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor)
        for call, offer in _offers(match, NEXT):
            if (seat := seat_for(match.row, actor, call)) is not None:
                return await _take(tx, match, actor, call, offer, seat)
        for call in match.calls:
            seat = seat_for(match.row, actor, call)
            if call.asking and seat and (behind := _next_behind(match, call.asking)):
                others = [one for one in match.scene.pending if one is not call.asking.pending]
                pressed = Pending(replace(behind.command, seat=seat), match.row.revision + 1)
                act = Act("command", _("{player} chose {choice}.", choice=behind.label), seat, call)
                return await commit(tx, match, actor, act, await advance(tx, match.row, match.scene, others, pressed))
        raise Stale(match, _("The game needs something else before it can go on."))


def picks(match: Match) -> dict[str, tuple[Call, Offer]]:
    """Return the cards on offer, by name."""
    return {str(offer.command.args["card"]): (call, offer) for call, offer in _offers(match, PICK)}


async def pick(db: Database, actor: Actor, card: str, for_seat: str | None) -> Outcome:
    """Choose a card in secret; the host may choose for an absent player."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor)
        offers = picks(match)
        if not offers:
            raise Stale(match, _("No card is to be picked now."))
        call, offer = offers[match_word(card, offers, _("card to pick"))]
        own = seat_for(match.row, actor, call)
        seat = match_word(for_seat, call.seats, _("seat that picks now")) if for_seat else own
        if seat is None:
            raise Illegal(_("You have no card to pick. The host may pick for someone else with the seat option."))
        if seat == own:
            return await _take(tx, match, actor, call, offer, seat)
        actor.must_host(match.row, _("Only the host may pick for another seat."))
        for player in match.row.seated:
            player.absent |= player.seat == seat
        notice = _("{player} picked for {seat}.", seat=match.seat_name(seat))
        return await _take(tx, match, actor, call, offer, seat, notice=notice)


async def answer(db: Database, actor: Actor, ticket: Ticket, replies: Mapping[int, str | list[int]]) -> Outcome:
    """Answer a question: by field number, typed text or the numbers of the chosen options."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        if call.asking is None:
            raise Malformed(_NOT_A_QUESTION)
        question, pending = call.asking.ask.question, call.asking.pending
        # An answer that leads to further work, such as reading a card's text, takes too long for the event loop.
        given = (
            await off_the_loop(question.read_numbered, replies) if question.then else question.read_numbered(replies)
        )
        others = [one for one in match.scene.pending if one is not pending]
        scene = await advance(tx, match.row, match.scene, others, replace(pending, answers=pending.answers | given))
        told = _("{player} answered: {answer}.", answer=question.restate(given))
        text = _("{player} answered in secret.") if question.secret else told
        act = Act("answer", text, seat, call, ticket.revision if ticket.public else None)
        act.values = await _remember(tx, match, actor, given)
        return await commit(tx, match, actor, act, scene)


async def _remember(tx: Tx, match: Match, actor: Actor, given: Answers) -> list[ValueChange]:
    """Keep for the server the pack values that were answered, if it lacks them or their spec amends them."""
    keys = [key.removeprefix(ANSWER_PREFIX) for key in given if key.startswith(ANSWER_PREFIX)]
    if not keys or not await shelves.takes_values(tx, shelf_of(match.row)):
        return []
    known = await pack_values.load(tx, shelf_of(match.row))
    changes = []
    for key in keys:
        spec, kept = match.scene.dump.pack.find(match.game.specs, key).spec, known.get(key)
        new = spec.read(given[ANSWER_PREFIX + key])
        if kept is not None:
            new = spec.amend(kept.value, new, keeping.may_change(actor, kept.user_id)) if spec.amend else kept.value
        if kept is None or new != kept.value:
            await pack_values.put(tx, shelf_of(match.row), {key: new}, kept.user_id if kept else actor.user_id)
            changes.append(ValueChange(key, kept.value if kept else None, new))
            if kept and kept.user_id:
                await pack_values.note_former_owner(tx, match.row.id, match.row.revision + 1, kept.user_id)
    return changes


async def cancel(db: Database, actor: Actor, ticket: Ticket) -> Outcome:
    """Give up a command that stands at a question."""
    async with db.writing(brief=True) as tx:
        match = await load_live(tx, actor, ticket.game_id)
        call, seat = call_of(match, actor, ticket)
        if call.asking is None or call.asking.pending.automatic:
            raise Illegal(_("This cannot be cancelled. Undo takes back one answer at a time."))
        scene = await _give_up(tx, match, call.asking)
        text = _("{player} cancelled an unfinished action.")
        act = Act("cancel", text, seat, call, ticket.revision if ticket.public else None)
        if any(event.reveals for event in call.asking.ask.events):
            act.notice = sentences(text, CARD_SEEN)
        return await commit(tx, match, actor, act, scene)


async def _give_up(tx: Tx, match: Match, asking: Asking) -> MatchScene:
    """What was shown as done stands if the command can do without the answer. Otherwise all of it is taken back."""
    pending = asking.pending
    others = [one for one in match.scene.pending if one is not pending]
    if asking.shows_moves:
        declined = replace(pending, answers=pending.answers | {CANCEL_PREFIX + asking.ask.question.id: True})
        with suppress(Refused):
            return await advance(tx, match.row, match.scene, others, declined)
    return await advance(tx, match.row, match.scene, others + corrections_in(pending))
