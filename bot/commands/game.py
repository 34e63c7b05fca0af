"""/game: starting, playing and looking at any game. Other modules add their own subcommands to the group."""

from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.commands.options import GAME_CHOICES, Short, pack_names
from bot.commands.overrule import show_choices
from bot.commands.play import public_part, show
from bot.commands.presses import own_message, show_end
from bot.commands.reply import Reply, payloads, suggestions
from bot.games import FACES
from bot.service import history, lobby, looks, play
from bot.service.lobby import Plan
from bot.service.overrule import choices
from bot.store.games import GameRow
from bot.views.board import board_message
from bot.views.looks import lobby_message, log_message, why_message
from bot.views.message import Message
from bot.views.turns import shown_call
from engine.core.errors import Illegal
from engine.core.packs import BOX
from engine.games import GAMES, find_game

Interaction = discord.Interaction[Any]
Turn = app_commands.Range[int, 1, 1_000_000]

group = app_commands.Group(name="game", description="Play a game against an automa")


@group.command(description="Start a game in this channel")
@app_commands.describe(
    game="Which game",
    pack="box: your real copy (default). practice: made-up values, no box needed",
    difficulty="Drillers: 1 to 4 stars. Last Light: easy, normal or hard",
    humans="Last Light: human seats (default 1). More than one opens a lobby",
    automas="Last Light: automa seats (default: enough for four seats)",
    team="Last Light: the humans win together (our option)",
    dice="Last Light: who rolls the dice",
    crowding_limits_attacks="Last Light: the other reading of rule MOV-10",
    deck="Drillers: who shuffles and reveals the bot's cards",
    shop="Drillers: track the shop's prices",
    ties="Who settles the automa's ties (default: a draw)",
    wait="Wait for others to join before starting",
    thread="Open a new thread for this game",
    seed="Fix the shuffles, for testing. The channel is told",
)
@app_commands.rename(wait="lobby")
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names)
async def new(
    interaction: Interaction,
    game: str,
    pack: Short = BOX,
    difficulty: Short | None = None,
    humans: app_commands.Range[int, 0, 8] | None = None,
    automas: app_commands.Range[int, 0, 8] | None = None,
    team: bool | None = None,
    dice: Literal["bot", "table"] | None = None,
    crowding_limits_attacks: bool | None = None,
    deck: Literal["bot", "table"] | None = None,
    shop: bool | None = None,
    ties: Literal["draw", "table"] | None = None,
    wait: bool | None = None,
    thread: bool = False,
    seed: app_commands.Range[int, 0, 2**31] | None = None,
) -> None:
    given = {
        "difficulty": difficulty,
        "humans": humans,
        "automas": automas,
        "team": team,
        "dice": dice,
        "crowding_limits_attacks": crowding_limits_attacks,
        "deck": deck,
        "shop": shop,
        "ties": ties,
    }
    options = {name: value for name, value in given.items() if value is not None}
    reply = Reply.to(interaction)
    wait = (humans or 1) > 1 and interaction.guild_id is not None if wait is None else wait
    plan = Plan(find_game(game), pack, options, wait, seed)
    if thread:
        await _new_in_thread(reply, plan)
    else:
        await show(reply, await lobby.new(reply.db, reply.actor, plan))


@new.autocomplete("difficulty")
async def _difficulties(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = GAMES.get(interaction.namespace.game)
    return suggestions(
        typed, [name for one in ([game] if game else GAMES.values()) for name in FACES[one.id].difficulties]
    )


async def _new_in_thread(reply: Reply, plan: Plan) -> None:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Illegal("A thread can be opened only from a server's text channel. Leave that option out to play here.")
    await lobby.check(reply.db, reply.actor, plan)
    name = f"{plan.game.title}: {reply.interaction.user.display_name}"
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.Forbidden:
        raise Illegal("I need the Create Public Threads permission for that. Or open a thread yourself.") from None
    begun = await lobby.new(reply.db, replace(reply.actor, channel_id=thread.id), plan)
    reply.committed = True
    await reply.send(Message(f"{plan.game.title} is on in {thread.mention}."))
    message = (
        lobby_message(begun) if isinstance(begun, GameRow) else await public_part(reply.db, begun, reply.actor.user_id)
    )
    for send in payloads(message, reply.interaction.app_permissions):
        await thread.send(**send)


@group.command(name="next", description="Finish your turn and let the automas play")
async def go_on(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await show(reply, await play.go_on(reply.db, reply.actor))


@group.command(description="What happened since you last acted, the board, and your buttons")
async def status(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    outcome = await looks.status(reply.db, reply.actor)
    if isinstance(outcome, GameRow):
        await reply.send(lobby_message(outcome))
        return
    match = outcome.match
    message, board_now = await public_part(reply.db, outcome, None, board=False), await board_message(match)
    message.cards[-1:-1] = [replace(card, header="") for card in board_now.cards]
    message.files |= board_now.files
    # One person's catching up would bury a shared channel.
    await reply.send(message, private=[player.user_id for player in match.row.seated] != [reply.actor.user_id])
    if own := own_message(reply, match, with_call=shown_call(match) is None):
        await reply.send(own, private=True)


@group.command(description="Show the board, as a picture and as text")
async def board(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await reply.send(await board_message(await looks.current(reply.db, reply.actor)))


@group.command(description="Which rules decided the automa's turn")
@app_commands.describe(turn="A number from /game log (default: the latest decision)")
async def why(interaction: Interaction, turn: Turn | None = None) -> None:
    reply = Reply.to(interaction)
    await reply.send(why_message(await looks.why(reply.db, reply.actor, last=turn)), private=True)


@group.command(description="Who did what, latest first by page")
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
