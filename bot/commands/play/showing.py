"""Showing what a command led to, and what a game's own slash commands call."""

from itertools import takewhile
from typing import Any

import discord

from bot.commands.replies.post import announce
from bot.commands.replies.reply import Reply, actor_of
from bot.service.by_post.orders import desk_of
from bot.service.play import ahead, looks, moves
from bot.service.play.match import Match, Outcome
from bot.store.database import Database
from bot.store.games import GameRow
from bot.views.board import add_picture, off_loop
from bot.views.chart import score_chart
from bot.views.faces import face_of
from bot.views.looks import lobby_message
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message
from bot.views.orders import offers_orders, orders_message, why_asked
from bot.views.own_pictures import add_pictures
from bot.views.reveals import add_cards
from bot.views.start import after_the_game
from bot.views.turns import own_call, private_message, secret_cards, shown_call, turn_message
from engine.core.errors import Refused
from engine.core.events import visible
from engine.core.prompts import Prompt
from engine.core.state import Command


async def show(reply: Reply, outcome: Outcome | GameRow, by: int | None = None) -> None:
    """Post a committed change: the public message, then whatever is for the actor alone."""
    reply.committed = True
    if isinstance(outcome, GameRow):
        await (reply.send if reply.interaction.message is None else reply.edit)(lobby_message(outcome))
        return
    if any(ahead.optional_steps(outcome.match.row, outcome.match.scene)):
        client: Any = reply.interaction.client
        client.upkeep.wake()
    private = private_part(reply, outcome)
    if private and outcome.public and reply.interaction.message is None and any(one.secret for one in outcome.fresh):
        # Anyone can see the options of a slash command that has a public reply, so the channel is told apart from it.
        await reply.send(private, private=True)
        await announce(reply, await public_part(reply.db, outcome, by or reply.actor.user_id))
        return
    if reply.from_private:
        spent = outcome.match.is_solo and not private
        await (reply.dismiss() if spent else reply.edit(private or Message("Done.")))
        private = None
    elif reply.interaction.message and _has_pictures(outcome):
        await reply.defer()  # An upload defers anyway, so the press need not wait for the drawing.
    if outcome.in_place:
        message = await public_part(reply.db, outcome, by or reply.actor.user_id)
        message.content = Markdown("\n".join([*_announcements(reply), escape(message.content)]).strip())
        await reply.edit(message)
    elif outcome.public:
        await reply.send(await public_part(reply.db, outcome, by or reply.actor.user_id))
    elif not reply.from_private:
        private = private or Message("Done.")
    if private:
        await reply.send(private, private=True)


def _needs_board(match: Match) -> bool:
    return any(isinstance(call.what, Prompt) and call.what.board for call in match.calls)


def _has_pictures(outcome: Outcome) -> bool:
    shown = outcome.public or outcome.in_place
    return shown and (_needs_board(outcome.match) or any(event.card for event in visible(outcome.shown)))


def _announcements(reply: Reply) -> list[str]:
    """The pressed message's notices and pings, which an edit must not wipe out: each begins with a mention."""
    pressed = reply.pressed
    return list(takewhile(lambda line: line.startswith("<@"), pressed.content.splitlines())) if pressed else []


async def public_part(db: Database, outcome: Outcome, actor_id: int | None, *, board: bool = True) -> Message:
    """What the channel sees: the turn, the board if a choice needs it and, at the end, a chart of the score."""
    message = turn_message(outcome, actor_id)
    await add_pictures(message, db, outcome.match.row.scope_id)
    await add_cards(message, outcome.match)
    if outcome.match.row.status == "finished":
        message.cards[-1].image, message.cards[-1].alt = "score.png", "A chart of each seat's score, round by round."
        message.files["score.png"] = await off_loop(score_chart, await looks.rounds(db, outcome.match.row))
    elif board and _needs_board(outcome.match):
        await add_picture(message, outcome.match)
    if add := face_of(outcome.match.game).add_to_turn:
        await add(db, outcome.match, message)
    if not outcome.match.row.open:
        message.rows.insert(0, after_the_game(outcome.match.row.id))
    return message


def private_part(reply: Reply, outcome: Outcome) -> Message | None:
    """The actor's refused entries and secrets, and their next move if the channel's message does not hold it.

    With nothing left to do, they are offered what can be decided ahead.
    """
    match = outcome.match
    cards = secret_cards(match, outcome.fresh, outcome.seat) if outcome.seat else []
    if refused := [escape(event.text) for event in outcome.fresh if event.kind == "refused"]:
        cards.append(Card("Not entered", refused))
    own, desk = own_call(match, reply.actor), desk_of(match, reply.actor)
    is_free = own is None or (own.seat and own.seat not in own.call.waiting)
    if desk and is_free and desk.seat == outcome.seat and offers_orders(match) and desk.has_use:
        message = orders_message(desk)
        message.cards[:0] = cards
        return message
    cards += why_asked(desk) if desk else []
    answered = outcome.public or (match.is_solo and (outcome.in_place or bool(cards)) and not reply.from_private)
    if own and (shown_call(match) is None or not answered or own.standing_in):
        message = private_message(match, *own)
        message.cards[:0] = cards
        return message
    return Message(cards=cards) if cards else None


async def play(interaction: discord.Interaction[Any], game: str, command: Command) -> None:
    """Send a command to the channel's game, and reply."""
    reply = Reply.to(interaction)
    name = interaction.command.qualified_name if interaction.command else command.name
    await show(reply, await moves.send(reply.db, reply.actor, game, command, f"used /{name}"))


async def public_view(interaction: discord.Interaction[Any], game: str) -> Any:
    """For autocomplete: the board of the channel's game, or None if that is not being played."""
    try:
        match = await looks.current(interaction.client.database, actor_of(interaction))
    except Refused:
        return None
    return match.game.view(match.scene.shown_state) if match.row.game == game else None
