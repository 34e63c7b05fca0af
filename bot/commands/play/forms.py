"""A question's form is opened by the press that leads to it, and reopened as it was typed."""

from collections.abc import Callable, Sequence

import discord

from bot.commands.play.showing import show
from bot.commands.replies.drafts import discard, draft_of
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import number, route, submitted
from bot.commands.replies.taps import buttons_of
from bot.service.play import moves
from bot.service.play.match import Match, Outcome
from bot.service.play.moves import Ticket
from bot.views.controls import Address, call_address, is_form
from bot.views.forms import has_room, question_form, refilled, refusal
from bot.views.turns import own_call, own_instructions
from engine.core.errors import Ambiguous, Illegal, Malformed
from engine.core.questions import Question, Text


def ticket_of(reply: Reply, game_id: int, revision: int, key: str) -> Ticket:
    return Ticket(game_id, revision, key, public=reply.pressed is not None and not reply.from_private)


def _asks(message: discord.Message | None, key: str) -> bool:
    """Return whether a message is a screen of this question. A refusal, which only leads back to the form, is not."""
    return any((one.custom_id or "").endswith(f":{key}") for one in buttons_of(message))


async def _open(reply: Reply, question: Question, address: Address, unread: Sequence[str] = ()) -> None:
    game_id, _revision, key = address
    form = question_form(question, "submit", *address, unread=unread)
    await reply.open(refilled(form, draft_of(reply, game_id, key).typed))


async def open_own_form(reply: Reply, match: Match, instructions: Callable[[], Sequence[str]]) -> str | None:
    """Open the form that waits for the presser, if one does and it would hide nothing. Return its call's key."""
    own = own_call(match, reply.actor)
    if own is None or not isinstance(question := own.call.what, Question) or not is_form(question):
        return None
    if question.usual or not has_room(question, unread := instructions()) or not await reply.may_open():
        return None
    address = call_address(own.call, match.row.id, match.row.revision)
    await _open(reply, question, address, unread)
    return address[-1]


def _unread(reply: Reply, outcome: Outcome) -> list[str]:
    embeds = reply.pressed.embeds if reply.pressed and (outcome.in_place or reply.from_private) else []
    read = {line for embed in embeds for line in (embed.description or "").splitlines()}
    return own_instructions(outcome, reply.actor, read)


async def show_press(reply: Reply, outcome: Outcome) -> None:
    """Do what `show` does, for a press. A form that it leads to opens at once, and the turn is posted behind it."""
    reply.committed = True
    key = await open_own_form(reply, outcome.match, lambda: _unread(reply, outcome))
    await show(reply, outcome)
    if key:
        draft_of(reply, outcome.match.row.id, key).screen = reply.screen


@route("form")
async def open_form(reply: Reply, game_id: int, revision: int, key: str) -> None:
    question = await moves.question_for(reply.db, reply.actor, ticket_of(reply, game_id, revision, key))
    await _open(reply, question, (game_id, revision, key))


@route("usual")
async def accept_usual(reply: Reply, game_id: int, revision: int, key: str) -> None:
    ticket = ticket_of(reply, game_id, revision, key)
    question = await moves.question_for(reply.db, reply.actor, ticket)
    defaults = {place: str(field.default) for place, field in enumerate(question.fields) if isinstance(field, Text)}
    await show_press(reply, await moves.answer(reply.db, reply.actor, ticket, defaults))


@route("submit")
async def submit(reply: Reply, game_id: int, revision: int, key: str) -> None:
    draft, typed = draft_of(reply, game_id, key), submitted(reply)
    if not _asks(reply.pressed, key):
        reply.pressed = draft.screen
    replies: dict[int, str | list[int]] = {
        number(name): value if isinstance(value, str) else [number(one) for one in value]
        for name, value in typed.items()
    }
    try:
        outcome = await moves.answer(reply.db, reply.actor, ticket_of(reply, game_id, revision, key), replies)
    except (Malformed, Ambiguous, Illegal) as error:
        draft.typed, draft.screen = typed, reply.pressed
        await reply.send(refusal(error.words, typed, "form", game_id, revision, key), private=True)
        return
    discard(reply, game_id, key)
    await show(reply, outcome)
