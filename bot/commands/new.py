"""/game new."""

import inspect
from typing import Any, cast

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.commands.game import Interaction, group
from bot.commands.game_options import DIFFICULTY, parameters, slash_options
from bot.commands.names import named
from bot.commands.options import GAME_CHOICES, Short, pack_names
from bot.commands.play import public_part, show
from bot.commands.post import open_thread
from bot.commands.reply import Reply, payloads, suggestions
from bot.service import lobby
from bot.service.lobby import Plan
from bot.store.games import GameRow
from bot.views.faces import face_of
from bot.views.looks import lobby_message
from bot.views.message import Message
from engine.core.errors import Illegal
from engine.core.options import read_options
from engine.core.packs import BOX
from engine.games import GAMES, find_game

MAX_OPTIONS = 25
DESCRIPTIONS = {
    "game": "Which game",
    "pack": "box: your real copy (default). practice: made-up values, no box needed",
    "wait": "Wait for others to join before starting",
    "thread": "Open a new thread for this game",
    "seed": "Fix the shuffles, for testing. The channel is told",
    "options": "Any of the game's options, typed: name: value, name: value",
}


async def new(
    interaction: Interaction,
    game: str,
    pack: Short = BOX,
    *,
    wait: bool | None = None,
    thread: bool = False,
    seed: app_commands.Range[int, 0, 2**31] | None = None,
    options: app_commands.Range[str, 1, 500] | None = None,
    **given: Any,
) -> None:
    chosen = read_options(options or "") | {name: value for name, value in given.items() if value is not None}
    reply, plan = Reply.to(interaction), Plan(find_game(game), pack, chosen, wait, seed)
    if thread:
        await _new_in_thread(reply, plan)
    else:
        await show(reply, await lobby.new(reply.db, reply.actor, plan))


async def _difficulties(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    games = [game] if (game := GAMES.get(interaction.namespace.game)) else GAMES.values()
    return suggestions(typed, [name for one in games for name in face_of(one).difficulties or one.difficulties])


async def _new_in_thread(reply: Reply, plan: Plan) -> None:
    channel = reply.interaction.channel
    if not reply.interaction.client.has_threads:
        raise Illegal("This page has no threads. Leave that option out to play here.")
    if not isinstance(channel, discord.TextChannel):
        raise Illegal("A thread can be opened only from a server's text channel. Leave that option out to play here.")
    await lobby.check(reply.db, reply.actor, plan)
    name = f"{plan.game.title}: {reply.interaction.user.display_name}"
    thread = await open_thread(reply, channel, name)
    begun = await lobby.new(reply.db, replace(reply.actor, channel_id=thread.id), plan)
    reply.committed = True
    await reply.send(Message(f"{plan.game.title} is on in {thread.mention}."))
    message = (
        lobby_message(begun) if isinstance(begun, GameRow) else await public_part(reply.db, begun, reply.actor.user_id)
    )
    for send in payloads(await named(message, reply.interaction.client, thread.guild.id), reply.permissions):
        await thread.send(**send)


def _register() -> None:
    """discord.py reads a command's options from its signature, so the games' own take the place of `**given`."""
    own = slash_options(GAMES.values(), MAX_OPTIONS - len(DESCRIPTIONS), [*DESCRIPTIONS, "lobby", "interaction"])
    interaction, game, pack, *shared, _ = inspect.signature(new).parameters.values()
    vars(new)["__signature__"] = inspect.Signature([interaction, game, pack, *parameters(own), *shared])
    choices = {
        name: [app_commands.Choice(name=one, value=one) for one in option.choices]
        for name, option in own.items()
        if option.choices
    }
    for decorate in (
        app_commands.describe(**DESCRIPTIONS, **{name: option.description() for name, option in own.items()}),
        app_commands.rename(wait="lobby"),
        app_commands.choices(game=GAME_CHOICES, **choices),
        app_commands.autocomplete(pack=pack_names, **{DIFFICULTY: _difficulties} if DIFFICULTY in own else {}),
    ):
        decorate(new)
    group.command(description="Start a game in this channel")(cast(Any, new))


_register()
