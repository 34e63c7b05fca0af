"""/game starts, plays and looks at any game. Other modules add their own subcommands to the group."""

from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.commands.play.buttons import explanation, own_message, show_end
from bot.commands.play.overrule import show_choices
from bot.commands.play.owed import owing
from bot.commands.play.public import illustrated_turn
from bot.commands.play.showing import show
from bot.commands.replies.guard import Group
from bot.commands.replies.reply import Reply
from bot.service.play import history, looks, moves, owed
from bot.service.reports.overrule import choices
from bot.store.games import GameRow
from bot.views.board import board_message
from bot.views.lobby import lobby_message
from bot.views.log import log_message
from bot.views.turns import shown_call
from engine.core.languages import speaking

Interaction = discord.Interaction[Any]
Turn = app_commands.Range[int, 1, 1_000_000]

group = Group(name="game", description="Play a game against an automa")


@group.command(name="next", description="Finish your turn and let the automas play")
async def go_on(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await show(reply, await moves.go_on(reply.db, reply.actor))


@group.command(description="What happened since you last acted, the board, and your buttons")
async def status(interaction: Interaction) -> None:
    await show_status(Reply.to(interaction))


async def show_status(reply: Reply) -> None:
    outcome = await looks.status(reply.db, reply.actor)
    if isinstance(outcome, GameRow):
        await reply.send(lobby_message(outcome))
        return
    match = outcome.match
    # One person's catching up would bury a shared channel.
    private = [player.user_id for player in match.row.seated] != [reply.actor.user_id]
    with speaking(reply.actor.language if private else match.row.language):
        message = await illustrated_turn(reply.db, outcome, None, board=False)
        board_now = await board_message(match, with_turn=True)
    message.cards[-1:-1] = [replace(card, header="") for card in board_now.cards]
    message.files |= board_now.files
    # A public status shows the channel all that it is owed.
    missed = await owed.collect(reply.db, match.row.id, reply.actor.now) if match.row.owes and not private else None
    async with owing(reply.client, missed or outcome) as receipt:
        await reply.send(message, private=private)
        receipt.delivered = True
    if own := own_message(reply, match, with_call=shown_call(match) is None):
        await reply.send(own, private=True)


@group.command(description="Show the board, as a picture and as text")
async def board(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    async with reply.client.boards_in_hand:
        match = await looks.current(reply.db, reply.actor)
        with speaking(match.row.language):
            message = await board_message(match)
    await reply.send(message)


@group.command(description="Which rules decided the automa's turn")
@app_commands.describe(turn="A number from /game log (default: the latest decision)")
async def why(interaction: Interaction, turn: Turn | None = None) -> None:
    reply = Reply.to(interaction)
    await reply.send(await explanation(reply, None, None, turn, full=False), private=True)


@group.command(description="Show who did what in this game. Page 1 has the latest moves")
@app_commands.describe(page="1 is the latest")
async def log(interaction: Interaction, page: Turn = 1) -> None:
    reply = Reply.to(interaction)
    await reply.send(log_message(await looks.log_page(reply.db, reply.actor, page)), private=True)


@group.command(description="Take back the last action or answer")
@app_commands.describe(whole_turn="Take back all its answers and the action itself")
async def undo(interaction: Interaction, whole_turn: bool = False) -> None:
    reply = Reply.to(interaction)
    await show(reply, await history.undo(reply.db, reply.actor, whole_turn=whole_turn))


@group.command(description="Change one of an automa's choices, and play on from there")
@app_commands.describe(turn="A number from /game log (default: choose among the recent turns)")
async def overrule(interaction: Interaction, turn: Turn | None = None) -> None:
    reply = Reply.to(interaction)
    await show_choices(reply, await choices(reply.db, reply.actor, None, turn or 1, turn))


@group.command(description="Put back what was just undone")
async def redo(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await show(reply, await history.redo(reply.db, reply.actor))


@group.command(description="Stop this channel's game")
async def end(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await show_end(reply, await history.end(reply.db, reply.actor), reply.actor.user_id)
