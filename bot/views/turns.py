"""A turn as a message: what happened, what is asked now, and the buttons."""

from typing import NamedTuple

from discord.ui import Button

from bot.service.actor import Actor
from bot.service.play.calls import Call, seat_for, stands_in_for
from bot.service.play.match import Match, Outcome
from bot.views.controls import controls, lists_to_type_from
from bot.views.deadlines import clock_lines, grace_lines, ping_line
from bot.views.faces import face_of
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import NEUTRAL, Card, Item, Message, button, clip
from bot.views.orders import offers_orders, with_orders_button
from bot.views.own_pictures import at_pictures
from engine.core.decisions import explains
from engine.core.events import Block, Event, blocks, visible
from engine.core.phrases import Words
from engine.core.prompts import Prompt
from engine.core.questions import Question
from engine.core.telling import instructions
from engine.core.words import listed

ASKING = 0xF0B232


def header(match: Match) -> str:
    pack = match.scene.dump.pack
    title, edition, early = match.game.title_of(pack), match.game.edition_of(pack), match.standing.round <= 1
    values = edition or ("practice pack (made-up values)" if pack.practice else f"{match.row.pack} pack" * early)
    if pack.practice and not (early or edition):  # With the title too, it takes two lines of a phone.
        title, values = "", "Practice (made-up)"
    variant = f"variant {clip(str(match.variant.in_short()), 120)}" if match.variant else ""
    return " · ".join(filter(None, [title, values, variant, f"#{match.row.revision}"]))


def game_line(match: Match, text: Words) -> Markdown:
    """A line of the game's own, escaped, with its icons."""
    face = face_of(match.game)
    return Markdown(face.icons.put_in(face.style_line(escape(text))))


def colour_of(match: Match, block: Block) -> int:
    return match.standing.colours.get(block.head.seat, NEUTRAL) if block.head else NEUTRAL


def event_cards(match: Match, events: list[Event]) -> list[Card]:
    """A card for each block of these events, which must already be fit for their reader."""
    cards = []
    for block in blocks(events):
        lines = [game_line(match, line) for line in instructions(block, numbered=match.scene.state.has_table)]
        if head := block.head:
            colour, revealed = colour_of(match, block), block.card
            card = Card(head.text, lines, colour, revealed=(head.seat, revealed) if revealed else None)
            cards += at_pictures(card, block)
        elif lines:
            cards.append(Card(lines=lines))
    return cards


def _who(match: Match, call: Call) -> str:
    row = match.row
    if not call.seats:
        return Markdown(f"the table ({mention(row.keeper_id or row.host_id)})")
    users = {seat: " ".join(map(mention, row.users_at(seat))) or "empty seat" for seat in call.waiting}
    return listed(f"{escape(match.seat_name(seat))} ({names})" for seat, names in users.items())


def _call_card(match: Match, call: Call) -> Card:
    card = Card(lines=[game_line(match, line) for line in str(call.what.text).splitlines()], colour=ASKING)
    if isinstance(call.what, Prompt):
        card.lines += [game_line(match, line) for line in match.game.advice(match.scene.state, call.what)]
    if isinstance(call.what, Question):
        card.lines += lists_to_type_from(call.what) + grace_lines(match, call)
    return card


def shown_call(match: Match) -> Call | None:
    """The call whose controls go on the public message: the only one, if it is no secret. Alone, the first."""
    if match.is_solo and not any(event.secret for event in _unfinished(match)):
        return min(match.calls, key=lambda call: bool(call.seats) and not call.waiting, default=None)
    return match.calls[0] if len(match.calls) == 1 and not match.calls[0].what.secret else None


def _waiting_card(match: Match) -> Card:
    call = shown_call(match)
    card = _call_card(match, call) if call else Card(colour=ASKING)
    humans = sum(seat.human for seat in match.standing.seats)
    if call is None or humans > 1 or len(match.row.seated) > 1:
        names = dict.fromkeys(filter(None, (_who(match, one) for one in match.calls)))
        card.lines += [Markdown(f"**Waiting for** {listed(names)}.")] * bool(names)
    card.lines += clock_lines(match)
    if offers_orders(match) and match.standing.round:
        card.lines.append(Markdown("-# My orders: decide ahead, or see why an order did not run."))
    if any(not match.row.users_at(seat) for one in match.calls for seat in one.waiting):
        card.lines.append(Markdown("-# /game join takes an empty seat. The host can fill it with /game replace."))
    return card


def result_card(match: Match) -> Card:
    standing = match.standing
    if not standing.over:
        return Card("Game ended", ["It was stopped before the final score."])
    names = [seat.name for seat in standing.seats if seat.id in standing.winners]
    ranked = sorted(standing.seats, key=lambda seat: -(seat.score or 0))
    lines = [
        Markdown(
            " ".join(
                [
                    f"{escape(seat.name)}: **{seat.score}** {escape(standing.unit)}",
                    *map(mention, match.row.users_at(seat.id)),
                ]
            )
        )
        for seat in ranked
    ]
    return Card(escape(f"Game over. Winner{'s' * (len(names) > 1)}: {listed(names)}"), lines, ASKING)


def _unfinished(match: Match) -> list[Event]:
    return [event for asking in match.scene.asking for event in asking.ask.events]


def _common_row(match: Match, finished: list[Event], unfinished: list[Event], first: int) -> list[Item]:
    row, buttons = match.row, []
    if explains(finished + unfinished):
        buttons.append(button("Why?", "why", row.id, first, row.revision))
    buttons += [button("Board", "board", row.id), button("Undo", "undo", row.id, row.revision)]
    if any(event.kind == "automa" for event in finished + unfinished):
        buttons.append(button("Bad move", "report", row.id, first, row.revision))
    return buttons


def _with_common_row(rows: list[list[Item]], common: list[Item]) -> list[list[Item]]:
    """The last row of buttons is shared where that saves a row, or is needed to stay within five."""
    if rows and isinstance(rows[-1][0], Button) and len(rows[-1]) == 1:
        return [*rows[:-1], rows[-1] + common]
    return [*rows, common]


def notice_message(outcome: Outcome, actor_id: int | None) -> Message:
    """What the actor did, and who is newly waited for. Only a mention in a new message's content notifies."""
    lines = [Markdown(f"{mention(actor_id)} {escape(outcome.notice)}")] * bool(outcome.notice)
    if outcome.named:
        lines = [Markdown(f"{lines[0].removesuffix('.')}: {mention(outcome.named)}.")]
    if outcome.pings:
        lines.append(
            Markdown(ping_line(outcome.match, outcome.pings, visible(outcome.fresh + _unfinished(outcome.match))))
        )
    return Message(Markdown("\n".join(lines)), pings=outcome.pings)


def _withdrawn_cards(match: Match) -> list[Card]:
    """It comes first: the instructions after it start from a table without these moves."""
    lines = [Markdown(f"No longer holds: {escape(line)}") for line in match.scene.withdrawn]
    title = "If you carried these out, take them back first" * match.scene.state.has_table
    return [Card(title, lines)] if lines else []


def turn_message(outcome: Outcome, actor_id: int | None = None) -> Message:
    """What the channel sees."""
    match = outcome.match
    finished, unfinished = visible(outcome.shown), visible(_unfinished(match))
    cards = _withdrawn_cards(match) + event_cards(match, finished) + event_cards(match, unfinished)
    if match.scene.notes:
        cards.append(Card(lines=[escape(note) for note in match.scene.notes]))
    cards.append(_waiting_card(match) if match.row.status == "live" else result_card(match))
    cards[0].header = header(match)

    call = shown_call(match)
    rows = controls(call, match.row.id, match.row.revision) if call else []
    if match.calls and call is None:
        rows = [[button("Your move", "mine", match.row.id, primary=True)]]
    first = outcome.first or match.head.detail.opens
    rows = _with_common_row(rows, _common_row(match, finished, unfinished, first))
    message = notice_message(outcome, actor_id)
    message.cards, message.rows = cards, with_orders_button(rows, match) if offers_orders(match) else rows
    return message


class Own(NamedTuple):
    """The call that someone should answer next, and their seat in it."""

    call: Call
    seat: str
    standing_in: bool = False
    """The channel's buttons would choose for their own seat, so they need their own for this one."""


def own_call(match: Match, actor: Actor) -> Own | None:
    """What waits for them comes first: the table's question if they keep it, and then their own seat's call."""
    row, player = match.row, match.row.player(actor.user_id)
    keeps = actor.user_id == (row.keeper_id or row.host_id)

    def rank(one: Own) -> tuple[bool, ...]:
        done = bool(one.seat) and one.seat not in one.call.waiting
        return done, not (keeps and not one.seat), not player or one.seat != player.seat

    calls = [Own(call, seat) for call in match.calls if (seat := seat_for(row, actor, call)) is not None]
    own = min(calls, key=rank, default=None)
    if own and own.seat not in own.call.waiting:
        others = (seat for seat in stands_in_for(match.row, actor, own.call) if seat in own.call.waiting)
        return next((Own(own.call, seat, True) for seat in others), own)
    return own


def secret_cards(match: Match, events: list[Event], seat: str) -> list[Card]:
    return event_cards(match, visible([event for event in events if event.secret], seat))


def private_instructions(match: Match, actor: Actor) -> list[str]:
    """The secrets that someone has been shown on the way to their open question."""
    own = own_call(match, actor)
    cards = secret_cards(match, own.call.asking.ask.events, own.seat) if own and own.call.asking else []
    return [escape(line) for card in cards for line in card.lines]


def own_instructions(outcome: Outcome, actor: Actor, read: set[str]) -> list[str]:
    """What a press tells its presser, under its headings, less the lines that they have `read` already."""
    match = outcome.match
    cards = _withdrawn_cards(match)
    cards += event_cards(match, visible(outcome.fresh)) + event_cards(match, visible(_unfinished(match)))
    cards += secret_cards(match, outcome.fresh, outcome.seat) if outcome.seat else []
    cards.append(Card(lines=[*map(escape, match.scene.notes), *private_instructions(match, actor)]))
    unread = (Card(card.title, [line for line in card.lines if line not in read]) for card in cards)
    return [card.text() for card in unread if card.lines]


def private_message(match: Match, call: Call, seat: str, standing_in: bool = False) -> Message:
    """One person's own prompt or question."""
    cards = secret_cards(match, call.asking.ask.events if call.asking else [], seat)
    cards.append(_call_card(match, call))
    cards[-1].title = escape(f"Choose for {match.seat_name(seat)}") * standing_in
    cards[0].header = header(match)
    row = match.row
    rows = controls(call, row.id, row.revision, seat * standing_in)
    common = [button("Board", "board", row.id), button("Undo", "undo", row.id, row.revision)]
    return Message(cards=cards, rows=_with_common_row(rows, common))
