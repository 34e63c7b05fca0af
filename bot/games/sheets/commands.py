"""This module defines /sheet, which manages a server's sheets and corrects a game of a sheet."""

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
from bot.service.heavy import off_the_loop, one_file_at_a_time
from bot.service.library import sheets
from bot.views.markdown import bold, mention
from bot.views.message import Message
from engine.core.phrases import _
from engine.core.state import Command
from engine.core.words import fold
from engine.sheets import limits
from engine.sheets.game import GAME
from engine.sheets.play.corrections import CARD, COUNTER, PLACES, SHUFFLE
from engine.sheets.reading.bundle import Bundle, zipped

Interaction = discord.Interaction[Any]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
WHICH, WHOSE = "Which sheet", "Whose, if there are several automas"

group = Group(name="sheet", description="Automas that anyone can write, with no programming")


async def file_of(bundle: Bundle) -> dict[str, bytes]:
    """A sheet with files is one zip."""
    stem, text = "-".join(re.findall("[a-z0-9]+", fold(bundle.sheet.name))) or "sheet", bundle.sheet.text
    if bundle.files:
        return {f"{stem}.zip": await off_the_loop(zipped, stem, text, bundle.files)}
    return {f"{stem}.toml": text.encode()}


@group.command(description="Add a sheet to this server, or a new version of one")
@app_commands.describe(file="A .toml sheet, or a .zip of it with its spreadsheet and pictures (at most 8 MB)")
async def add(interaction: Interaction, file: discord.Attachment) -> None:
    reply = Reply.to(interaction)
    with one_file_at_a_time(reply.actor):
        added = await sheets.add(reply.db, reply.actor, await read_upload(file, limits.ZIP))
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
    bundle = await sheets.export(reply.db, reply.actor, name)
    told = _("{name}, version {version}.", name=bundle.sheet.name, version=bundle.sheet.edition)
    await reply.send(Message(told, files=await file_of(bundle)), private=True)


@group.command(description="Remove a sheet from this server. Games keep their own copies")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=sheet_names)
async def remove(interaction: Interaction, name: Short) -> None:
    reply = Reply.to(interaction)
    bundle = await sheets.remove(reply.db, reply.actor, name)
    reply.committed = True
    who, removed = mention(reply.actor.user_id), bold(bundle.sheet.name)
    told = _("{who} removed {name}. Games under way play on.", who=who, name=removed)
    await reply.send(Message(told, files=await file_of(bundle)))


# Corrections


def _named_in_view(part: str) -> Suggester:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        view = await public_view(interaction, GAME.id)
        return suggestions(typed, list(map(str, getattr(view, part))) if view else [])

    return suggest


_automas, _counters, _piles, _cards = map(_named_in_view, ("automas", "counters", "piles", "cards"))


async def _places(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, {id: str(words) for id, words in PLACES.items()})


async def _send(interaction: Interaction, command: str, given: dict[str, str | None]) -> None:
    await play(interaction, GAME.id, Command(command, args={key: value for key, value in given.items() if value}))


@group.command(description="Correct a counter in this channel's game")
@app_commands.describe(
    name="Which counter",
    value="What it should be, or a change such as +2",
    automa=WHOSE,
    card="Which card, if each card has this counter",
)
@app_commands.autocomplete(name=_counters, automa=_automas, card=_cards)
async def counter(
    interaction: Interaction, name: Short, value: Short, automa: Short | None = None, card: Short | None = None
) -> None:
    await _send(interaction, COUNTER, {"name": name, "value": value, "automa": automa, "card": card})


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
