"""/sheet: a server's sheets, and correcting a game of one."""

import re
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.commands.play.showing import play, public_view
from bot.commands.replies.guard import Group
from bot.commands.replies.options import Short, read_upload, sheet_names
from bot.commands.replies.reply import Reply, suggestions
from bot.games.sheets import text
from bot.service.heavy import one_file_at_a_time
from bot.service.library import sheets
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Message
from engine.core.state import Command
from engine.core.words import fold
from engine.sheets import limits
from engine.sheets.corrections import CARD, COUNTER, PLACES, SHUFFLE
from engine.sheets.game import GAME

Interaction = discord.Interaction[Any]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
WHICH, WHOSE = "Which sheet", "Whose, if there are several automas"

group = Group(name="sheet", description="Automas that anyone can write, as one file")


def _file(name: str, source: str) -> dict[str, bytes]:
    stem = "-".join(re.findall("[a-z0-9]+", fold(name))) or "sheet"
    return {f"{stem}.toml": source.encode()}


@group.command(description="Add a sheet to this server, or a new version of one")
@app_commands.describe(file=f"A .toml sheet, at most {limits.BYTES // 1000} kB")
async def add(interaction: Interaction, file: discord.Attachment) -> None:
    reply = Reply.to(interaction)
    with one_file_at_a_time(reply.actor):
        added = await sheets.add(reply.db, reply.actor, await read_upload(file, limits.BYTES))
    reply.committed = True
    await reply.send(text.added_message(added, reply.actor.user_id))


@group.command(name="list", description="The sheets that can be played here")
async def list_sheets(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await reply.send(text.listing_message(await sheets.listing(reply.db, reply.actor)), private=True)


@group.command(description="A sheet's version and options, and its reports by card and rule")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=sheet_names)
async def show(interaction: Interaction, name: Short) -> None:
    reply = Reply.to(interaction)
    await reply.send(text.sheet_message(await sheets.show(reply.db, reply.actor, name)), private=True)


@group.command(description="Download a sheet, to edit or to share")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=sheet_names)
async def export(interaction: Interaction, name: Short) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    sheet = (await sheets.show(reply.db, reply.actor, name)).sheet
    message = Message(escape(f"{sheet.name}, version {sheet.edition}."), files=_file(sheet.name, sheet.source))
    await reply.send(message, private=True)


@group.command(description="Remove a sheet from this server. Games keep their own copies")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=sheet_names)
async def remove(interaction: Interaction, name: Short) -> None:
    reply = Reply.to(interaction)
    removed, source = await sheets.remove(reply.db, reply.actor, name)
    reply.committed = True
    told = Markdown(f"{mention(reply.actor.user_id)} removed **{escape(removed)}**. Games under way play on.")
    await reply.send(Message(told, files=_file(removed, source)))


# Corrections


def _named_in_view(part: str) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        view = await public_view(interaction, GAME.id)
        return suggestions(typed, getattr(view, part) if view else [])

    return suggest


_automas, _counters, _piles, _cards = map(_named_in_view, ("automas", "counters", "piles", "cards"))


async def _places(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, PLACES)


async def _send(interaction: Interaction, command: str, given: dict[str, str | None]) -> None:
    await play(interaction, GAME.id, Command(command, args={key: value for key, value in given.items() if value}))


@group.command(description="Correct a counter in this channel's game")
@app_commands.describe(name="Which counter", value="What it should be, or a change such as +2", automa=WHOSE)
@app_commands.autocomplete(name=_counters, automa=_automas)
async def counter(interaction: Interaction, name: Short, value: Short, automa: Short | None = None) -> None:
    await _send(interaction, COUNTER, {"name": name, "value": value, "automa": automa})


@group.command(description="Move a card to a pile in this channel's game")
@app_commands.describe(
    card="Which card",
    to="Which pile. The box is out of play",
    at="top (default), bottom, shuffled in, or a position from the top",
    source="The pile that it is in, if several have a copy",
    automa=WHOSE,
)
@app_commands.rename(source="from")
@app_commands.autocomplete(card=_cards, to=_piles, at=_places, source=_piles, automa=_automas)
async def card(
    interaction: Interaction,
    card: Short,
    to: Short,
    at: Short | None = None,
    source: Short | None = None,
    automa: Short | None = None,
) -> None:
    await _send(interaction, CARD, {"card": card, "to": to, "at": at, "source": source, "automa": automa})


@group.command(description="Shuffle a pile in this channel's game")
@app_commands.describe(pile="Which pile", other="Another pile, whose cards are shuffled in", automa=WHOSE)
@app_commands.rename(other="with")
@app_commands.autocomplete(pile=_piles, other=_piles, automa=_automas)
async def shuffle(
    interaction: Interaction, pile: Short, other: Short | None = None, automa: Short | None = None
) -> None:
    await _send(interaction, SHUFFLE, {"pile": pile, "with": other, "automa": automa})
