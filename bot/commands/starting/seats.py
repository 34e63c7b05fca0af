"""This module holds the /game subcommands for several players: seats, roles and secret picks."""

import discord
from discord import app_commands

from bot.commands.play.buttons import take_seat
from bot.commands.play.game import Interaction, group
from bot.commands.play.showing import show
from bot.commands.replies.options import LANGUAGE_CHOICES, Short, seat_names
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.service.play import looks, moves
from bot.service.starting import lobby, seats
from bot.views.markdown import mention
from bot.views.message import Message
from engine.core.errors import Illegal, Refused
from engine.core.languages import language_name
from engine.core.phrases import _


def _person(user: discord.User) -> int:
    if user.bot:
        raise Illegal(_("That is a bot. Name a person."))
    return user.id


@group.command(description="Join this channel's game, or take your seat back from an automa")
@app_commands.describe(seat="Which seat (default: yours, or the free one)")
@app_commands.autocomplete(seat=seat_names)
async def join(interaction: Interaction, seat: Short | None = None) -> None:
    reply = Reply.to(interaction)
    await take_seat(reply, None, seat)


@group.command(description="Leave the game. An automa takes over a seat that was yours alone")
async def leave(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await show(reply, await seats.leave(reply.db, reply.actor))


@group.command(description="Give a player's seat to someone else, or to an automa")
@app_commands.describe(
    player="Who leaves", by="Who takes over (default: an automa)", seat="A seat, instead of a player"
)
@app_commands.autocomplete(seat=seat_names)
async def replace(
    interaction: Interaction,
    player: discord.User | None = None,
    by: discord.User | None = None,
    seat: Short | None = None,
) -> None:
    reply = Reply.to(interaction)
    leaving, coming = player.id if player else None, _person(by) if by else None
    await show(reply, await seats.replace(reply.db, reply.actor, leaving, seat, coming))


@group.command(description="Pick your card in secret. The host may pick for an absent player")
@app_commands.describe(card="The card to play", seat="Host only: the seat to pick for")
@app_commands.autocomplete(seat=seat_names)
async def pick(interaction: Interaction, card: Short, seat: Short | None = None) -> None:
    reply = Reply.to(interaction)
    await show(reply, await moves.pick(reply.db, reply.actor, card, seat))


@pick.autocomplete("card")
async def _cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        match = await looks.current(interaction.client.database, actor_of(interaction))
    except Refused:
        return []
    return suggestions(typed, {card: offer.label for card, (_call, offer) in moves.picks(match).items()})


@group.command(description="Hand the host's role to someone else")
@app_commands.describe(user="The new host")
async def host(interaction: Interaction, user: discord.User) -> None:
    reply = Reply.to(interaction)
    await show(reply, await seats.appoint(reply.db, reply.actor, _person(user), keeper=False))


@group.command(description="Say who has the real board. I ask that player about the map, tokens and dice")
@app_commands.describe(user="The new table keeper")
async def keeper(interaction: Interaction, user: discord.User) -> None:
    reply = Reply.to(interaction)
    await show(reply, await seats.appoint(reply.db, reply.actor, _person(user), keeper=True))


@group.command(name="language", description="Change the language of what everybody sees of this game")
@app_commands.describe(language="Replies that only you see follow your own Discord language")
@app_commands.choices(language=LANGUAGE_CHOICES)
async def set_language(interaction: Interaction, language: str) -> None:
    reply = Reply.to(interaction)
    await lobby.set_language(reply.db, reply.actor, language)
    changed = _("{player} changed this game's language to {language}.", language=language_name(language))
    await reply.send(Message(changed.filled(player=mention(reply.actor.user_id))))
