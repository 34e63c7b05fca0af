"""This module defines /variant, which manages named changes to an automa's rules."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import Group
from bot.commands.replies.options import GAME_CHOICES, Short, read_upload
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.service.heavy import in_a_worker, one_file_at_a_time
from bot.service.library import variants
from bot.views.message import Message
from bot.views.variants import list_message, settings_message, variant_message
from engine.core.game import AnyGame
from engine.core.phrases import _
from engine.core.settings import Variant, said, shown
from engine.core.variant_files import MAX_BYTES, read_variant, write_variant
from engine.core.words import spelt
from engine.games import GAMES, find_game

Interaction = discord.Interaction[Any]
THIS_GAMES = "Which variant (default: the one that this channel's game plays)"

group = Group(name="variant", description="Change the automa's rules, and share the change")


async def variant_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    kept, game = await variants.listing(interaction.client.database, actor_of(interaction)), interaction.namespace.game
    return suggestions(typed, [one.name for one in kept.values() if game not in GAMES or one.game == game])


async def _games(interaction: Interaction) -> list[AnyGame]:
    """Return the games that the options filled in so far could be about."""
    chosen = interaction.namespace
    kept = await variants.listing(interaction.client.database, actor_of(interaction))
    named = kept[name].game if (name := spelt(chosen.name or "", kept)) else chosen.game
    return [GAMES[named]] if named in GAMES else list(GAMES.listed())


async def _settings(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = [one for game in await _games(interaction) for one in game.settings.declared().values()]
    return suggestions(typed, {one.name: f"{one.name} ({one.about.rule}): {one.about.text}" for one in known})


async def _values(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = {one.name: one for game in await _games(interaction) for one in game.settings.declared().values()}
    setting = (interaction.namespace.setting or "").partition(" (")[0]
    if (name := spelt(setting, known)) is None:
        return []
    labels = {said(value): str(shown(value)) for value in known[name].samples()}
    labels[said(known[name].usual)] = str(_("{value} (usual)", value=shown(known[name].usual)))
    return suggestions(typed, {value: label for value, label in labels.items() if label.startswith(typed.strip())})


def _saved(game: AnyGame, variant: Variant) -> Message:
    how = _("Saved. To play it, use /game new variant:{name}. Games under way keep their own rules.", name=variant.name)
    return variant_message(game, variant, how)


@group.command(name="set", description="Change one setting in a variant. A new name makes a new variant")
@app_commands.describe(
    name="The variant's name",
    setting="What to change",
    value="Its new value. Leave it out for the usual rule",
    game="Which game (default: the one with that setting)",
)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(name=variant_names, setting=_settings, value=_values)
async def set_one(
    interaction: Interaction, name: Short, setting: Short, value: Short | None = None, game: str | None = None
) -> None:
    reply = Reply.to(interaction)
    done = await variants.set_one(reply.db, reply.actor, GAMES.get(game or ""), name, setting, value)
    await reply.send(_saved(*done), private=True)


@group.command(description="List what a variant can change")
@app_commands.describe(game="Which game", about="Only those with this in their rule, name or description")
@app_commands.choices(game=GAME_CHOICES)
async def settings(interaction: Interaction, game: str | None = None, about: Short | None = None) -> None:
    games = [find_game(game)] if game else GAMES.listed()
    await Reply.to(interaction).send(settings_message(games, about or ""), private=True)


@group.command(description="Show how a variant differs from the usual rules")
@app_commands.describe(name=THIS_GAMES)
@app_commands.autocomplete(name=variant_names)
async def show(interaction: Interaction, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    await reply.send(variant_message(*await variants.show(reply.db, reply.actor, name)), private=True)


@group.command(name="list", description="List this server's variants")
async def list_variants(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await reply.send(list_message(await variants.listing(reply.db, reply.actor)), private=True)


@group.command(description="Download a variant, for another server or for automa simulate")
@app_commands.describe(name=THIS_GAMES)
@app_commands.autocomplete(name=variant_names)
async def export(interaction: Interaction, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    game, variant = await variants.show(reply.db, reply.actor, name)
    files = {f"{game.id}-variant.toml": write_variant(game, variant).encode()}
    content = _("Here is the variant {name}. /variant import adds it to another server.", name=variant.name)
    await reply.send(Message(content, files=files), private=True)


@group.command(name="import", description="Add a variant from its file")
@app_commands.describe(file="A .toml variant, at most 100 kB", name="Keep it under this name")
async def import_variant(interaction: Interaction, file: discord.Attachment, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    with one_file_at_a_time(reply.actor):
        game, variant = await in_a_worker(read_variant, await read_upload(file, MAX_BYTES), find_game)
    await reply.send(_saved(game, await variants.bring(reply.db, reply.actor, game, variant, name)), private=True)


@group.command(description="Delete one of this server's variants. Games keep their own copies")
@app_commands.describe(name="Which variant")
@app_commands.autocomplete(name=variant_names)
async def remove(interaction: Interaction, name: Short) -> None:
    reply = Reply.to(interaction)
    await reply.tell(_("Removed the variant {name}.", name=await variants.remove(reply.db, reply.actor, name)))
