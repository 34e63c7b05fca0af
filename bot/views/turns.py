"""This module shows a turn as a message: what happened, what is asked now, and the buttons."""

import re
from typing import NamedTuple

from discord.ui import Button

from bot.service.actor import Actor
from bot.service.play.calls import Call, seat_for, stands_in_for
from bot.service.play.deeds import deed_of, done_by
from bot.service.play.match import Match, Outcome
from bot.store.log import Entry
from bot.views.controls import controls, lists_to_type_from, too_long_to_list
from bot.views.deadlines import clock_lines, grace_lines, ping_line, your_move
from bot.views.faces import face_of
from bot.views.lobby import pack_name
from bot.views.markdown import Markdown, bold, code, escape, joined, marked, mention, small
from bot.views.message import NEUTRAL, Card, Item, Message, button, clip
from bot.views.orders import MAX_IN_A_ROW, offers_orders, with_orders_button
from bot.views.own_pictures import at_pictures
from engine.core.decisions import explains
from engine.core.events import Block, Event, blocks, visible
from engine.core.languages import speaking
from engine.core.packs import PRACTICE
from engine.core.phrases import Words, _, all_of, in_turn, n_, on_lines
from engine.core.prompts import Prompt, SeatStanding
from engine.core.questions import Question
from engine.core.telling import instructions

_NUMBERED = re.compile(r"\d+\. ")
ASKING = 0xF0B232


def header(match: Match) -> str:
    pack = match.scene.dump.pack
    title, edition, early = match.game.edition(pack).title, match.game.edition(pack).version, match.standing.round <= 1
    parts: list[Words] = [title, edition or (pack_name(PRACTICE if pack.practice else match.row.pack) if early else "")]
    if pack.practice and not (early or edition):  # With the title too, it takes two lines of a phone.
        parts = [_("Practice (made-up)")]
    parts += [_("variant {name}", name=clip(match.variant.in_short(), 120))] if match.variant else []
    return " · ".join(str(part) for part in [*parts, f"#{match.row.revision}"] if part)


def game_line(match: Match, text: Words, *, styled: bool = False) -> Markdown:
    """Return a line of the game's own, escaped, with its icons. A numbered instruction keeps its game's styles."""
    face, line = face_of(match.game), escape(text)
    return Markdown(face.icons.put_in(face.style_line(line) if styled or re.match(r"\d+\. ", line) else line))


def colour_of(match: Match, block: Block) -> int:
    return match.standing.colours.get(block.head.seat, NEUTRAL) if block.head else NEUTRAL


def event_cards(match: Match, events: list[Event]) -> list[Card]:
    """Return a card for each block of these events, which must already be fit for their reader."""
    cards = []
    for block in blocks(events):
        lines = [game_line(match, line) for line in instructions(block, numbered=match.scene.state.has_table)]
        if head := block.head:
            is_awaited = any(head.seat in call.waiting for call in match.calls if not call.standing)
            if is_awaited and not lines and not match.is_solo:
                lines = [game_line(match, _("{seat} is choosing what to do.", seat=match.seat_name(head.seat)))]
            colour, revealed = colour_of(match, block), block.card
            card = Card(head.text, [*lines], colour, revealed=(head.seat, revealed) if revealed else None)
            cards += at_pictures(card, block)
        elif lines:
            cards.append(Card(lines=[*lines]))
    for card in cards:
        card.lines = with_list_closed(card.lines)
    return cards


def with_list_closed(lines: list[Words]) -> list[Words]:
    """An empty line ends a Markdown list, so there is one after the last step. Remarks between steps stay inside it."""
    end = max((place for place, line in enumerate(lines, 1) if _NUMBERED.match(str(line))), default=0)
    return [*lines[:end], "", *lines[end:]] if 0 < end < len(lines) else lines


def _seat_and_players(match: Match, seat: str) -> Words:
    players = in_turn(map(mention, match.row.users_at(seat))) or _("empty seat")
    return _("{seat} ({players})", seat=match.seat_name(seat), players=players)


def _awaited(match: Match, call: Call) -> list[Words]:
    if not call.seats:
        return [_("the table ({player})", player=mention(match.row.keeper_id or match.row.host_id))]
    return [_seat_and_players(match, seat) for seat in call.waiting]


def _call_card(match: Match, call: Call) -> Card:
    card = Card(lines=[game_line(match, line) for line in str(call.what.text).splitlines()], colour=ASKING)
    if isinstance(call.what, Prompt):
        card.lines += [game_line(match, line) for line in match.game.advice(match.scene.state, call.what)]
    card.lines += too_long_to_list(call.what)
    if isinstance(call.what, Question):
        card.lines += lists_to_type_from(call.what) + grace_lines(match, call)
    return card


def shown_call(match: Match) -> Call | None:
    """Return the call whose controls go on the public message: the only call, if it is no secret. Alone, it is the
    first.
    """
    if match.is_solo and not any(event.secret for event in _unfinished(match)):
        return min(match.calls, key=lambda call: bool(call.seats) and not call.waiting, default=None)
    return match.calls[0] if len(match.calls) == 1 and not match.calls[0].what.secret else None


def _waiting_card(match: Match) -> Card:
    call = shown_call(match)
    card = _call_card(match, call) if call else Card(colour=ASKING)
    humans = sum(seat.human for seat in match.standing.seats)
    names = dict.fromkeys(name for one in match.calls for name in _awaited(match, one))
    if names and (call is None or humans > 1 or len(match.row.seated) > 1):
        card.lines.append(marked(_("**Waiting for** {seats}.", seats=all_of(names))))
    card.lines += clock_lines(match)
    if offers_orders(match) and match.standing.round:
        card.lines.append(small(_("Press My orders to decide your next moves ahead, or to see why one did not run.")))
    if any(not match.row.users_at(seat) for one in match.calls for seat in one.waiting):
        card.lines.append(small(_("/game join takes an empty seat. The host can fill it with /game replace.")))
    return card


def _score_line(match: Match, seat: SeatStanding) -> Words:
    name = _seat_and_players(match, seat.id) if match.row.users_at(seat.id) else seat.name
    return _("{name}: {value}", name=name, value=_("not known") if seat.score is None else bold(str(seat.score)))


def result_card(match: Match) -> Card:
    standing = match.standing
    if not standing.over:
        return Card(_("Game ended"), [_("It was stopped before the final score.")])
    names = [seat.name for seat in standing.seats if seat.id in standing.winners]
    won = n_("Game over. Winner: {names}", "Game over. Winners: {names}", len(names), names=all_of(names))
    scores = [_score_line(match, seat) for seat in sorted(standing.seats, key=lambda seat: -(seat.score or 0))]
    return Card(won if names else _("Game over"), [_("Final score ({unit}):", unit=standing.unit), *scores], ASKING)


def _unfinished(match: Match) -> list[Event]:
    return [event for asking in match.scene.asking for event in asking.ask.events]


def _common_row(match: Match, finished: list[Event], unfinished: list[Event], first: int) -> list[Item]:
    """Return the buttons under every turn. They share one row, so there is room for five."""
    row, buttons = match.row, []
    if explains(finished + unfinished):
        buttons.append(button(_("Why?"), "why", row.id, first, row.revision))
    buttons += [button(_("Board"), "board", row.id), button(_("Undo"), "undo", row.id, row.revision)]
    if any(event.kind == "automa" for event in finished + unfinished):
        buttons.append(button(_("Bad move"), "report", row.id, first, row.revision))
    return buttons


def _with_common_row(rows: list[list[Item]], common: list[Item]) -> list[list[Item]]:
    """The last row of buttons is shared where that saves a row, or is needed to stay within five."""
    if rows and isinstance(rows[-1][0], Button) and len(rows[-1]) == 1 and len(common) < MAX_IN_A_ROW:
        return [*rows[:-1], rows[-1] + common]
    return [*rows, common]


def _notice_message(outcome: Outcome, actor_id: int | None) -> Message:
    """Say what the actor did, and who is newly waited for. Only a mention in a new message's content notifies."""
    match = outcome.match
    with speaking(match.row.language):
        notice = done_by(outcome.notice, mention(actor_id)).filled(other=mention(outcome.named))
        events = visible((outcome.fresh or outcome.shown) + _unfinished(match))
        ping = ping_line(match, outcome.pings, events) if outcome.pings else ""
    return Message(on_lines(notice if outcome.notice else "", ping), pings=outcome.pings, language=match.row.language)


def _withdrawn_cards(match: Match) -> list[Card]:
    """It comes first: the instructions after it start from a table without these moves."""
    lines = [_("No longer holds: {line}", line=line) for line in match.scene.withdrawn]
    title = _("If you carried these out, take them back first") if match.scene.state.has_table else ""
    return [Card(title, [*lines])] if lines else []


def _missed_line(match: Match, entry: Entry) -> Words:
    deed = deed_of(entry, mention(entry.user_id))
    if entry.detail.seat and entry.kind in ("command", "answer", "cancel"):
        deed = _("For {seat}: {deed}", seat=match.seat_name(entry.detail.seat), deed=deed)
    return joined([code(f"#{entry.revision}"), deed])


def turn_message(outcome: Outcome, actor_id: int | None = None) -> Message:
    """Return the message that the channel sees."""
    match = outcome.match
    finished, unfinished = visible(outcome.shown), visible(_unfinished(match))
    cards = _withdrawn_cards(match) + event_cards(match, finished) + event_cards(match, unfinished)
    if remarks := [*(_missed_line(match, entry) for entry in outcome.missed), *match.scene.notes]:
        cards.append(Card(lines=remarks))
    cards.append(_waiting_card(match) if match.row.status == "live" else result_card(match))
    cards[0].header = header(match)

    call = shown_call(match)
    rows = controls(call, match.row.id, match.row.revision) if call else []
    if match.calls and call is None:
        rows = [[your_move(match.row)]]
    first = outcome.first or match.head.detail.opens
    rows = _with_common_row(rows, _common_row(match, finished, unfinished, first))
    message = _notice_message(outcome, actor_id)
    message.cards, message.rows = cards, with_orders_button(rows, match) if offers_orders(match) else rows
    return message


class Own(NamedTuple):
    """This is the call that someone should answer next, and their seat in it."""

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
    """Return the secrets that someone has been shown on the way to their open question."""
    own = own_call(match, actor)
    cards = secret_cards(match, own.call.asking.ask.events, own.seat) if own and own.call.asking else []
    return [escape(line) for card in cards for line in card.lines]


def _is_read(line: Words, read: set[str]) -> bool:
    return all(part in read for part in str(line).splitlines() if part)


def own_instructions(outcome: Outcome, actor: Actor, read: set[str]) -> list[str]:
    """Return what a press tells its presser, under its headings, less the lines that they have `read` already."""
    match = outcome.match
    cards = _withdrawn_cards(match)
    cards += event_cards(match, visible(outcome.fresh)) + event_cards(match, visible(_unfinished(match)))
    cards += secret_cards(match, outcome.fresh, outcome.seat) if outcome.seat else []
    cards.append(Card(lines=[*map(escape, match.scene.notes), *private_instructions(match, actor)]))
    unread = (Card(card.title, [line for line in card.lines if not _is_read(line, read)]) for card in cards)
    return [card.text() for card in unread if card.lines]


def private_message(match: Match, call: Call, seat: str, standing_in: bool = False) -> Message:
    """Return a message with one person's own prompt or question."""
    cards = secret_cards(match, call.asking.ask.events if call.asking else [], seat)
    cards.append(_call_card(match, call))
    cards[-1].title = _("Choose for {seat}", seat=match.seat_name(seat)) if standing_in else ""
    cards[0].header = header(match)
    row = match.row
    rows = controls(call, row.id, row.revision, seat * standing_in)
    common = [button(_("Board"), "board", row.id), button(_("Undo"), "undo", row.id, row.revision)]
    return Message(cards=cards, rows=_with_common_row(rows, common))
