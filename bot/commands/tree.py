"""This module holds the command tree, and syncs it only when it has changed."""

import hashlib
import json
from typing import Any

import discord
from discord import app_commands

from bot.commands import exports, help, privacy, storage  # noqa: F401

# Some of these only register with /game or the router.
from bot.commands.by_post import deadlines, orders, slow_games  # noqa: F401
from bot.commands.library import pack, rules, variant
from bot.commands.play import agreeing, game  # noqa: F401
from bot.commands.replies.errors import explain
from bot.commands.replies.labels import read_labels
from bot.commands.replies.reply import Reply
from bot.commands.reports import filing, reading, triage  # noqa: F401
from bot.commands.reports.group import group as report_group
from bot.commands.requests import attend
from bot.commands.starting import new, seats  # noqa: F401
from bot.commands.translator import Translator
from bot.store import settings
from bot.store.database import Database
from bot.views.faces import face_of
from engine.core.errors import Malformed
from engine.core.languages import CATALOGUES
from engine.core.phrases import _
from engine.games import GAMES


class Tree(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client) -> None:
        contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        # Installed for a user, the commands would be offered in servers where the bot can neither remind nor post.
        installs = app_commands.AppInstallationType(guild=True, user=False)
        super().__init__(client, allowed_contexts=contexts, allowed_installs=installs)
        for added in (added for one in GAMES.values() for added in face_of(one).pack_commands):
            pack.group.add_command(added, override=True)
        own = filter(None, (face_of(one).commands() for one in GAMES.values()))
        for group in (game.group, pack.group, report_group, variant.group, *own):
            self.add_command(group)
        self.add_command(rules.rules)
        self.add_command(help.show_help)
        self.add_command(filing.report_this_move)
        self.add_command(privacy.show_privacy)
        self.add_command(storage.show_storage)

    async def _call(self, interaction: discord.Interaction[Any]) -> None:
        await attend(interaction, super()._call)

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        await read_labels(interaction)
        return True

    async def on_error(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /) -> None:
        if interaction.type is not discord.InteractionType.application_command:
            return
        cause: BaseException = Malformed(_("I could not read that command. It may have changed: type it again."))
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        await explain(Reply.to(interaction), cause)

    async def sync_if_changed(self, database: Database, *, always: bool = False) -> None:
        """Discord allows few command creations a day, so a restart must not use one."""
        definitions = json.dumps([command.to_dict(self) for command in self.get_commands()], sort_keys=True)
        catalogues = [CATALOGUES[language].read_bytes() for language in sorted(CATALOGUES)]
        digest = hashlib.sha256(b"".join([definitions.encode(), *catalogues])).hexdigest()
        key, ids_key = (f"{name}:{self.client.application_id}" for name in ("commands", "command ids"))
        async with database.reading() as tx:
            if not always and await settings.get(tx, key) == digest:
                self._note_ids(json.loads(await settings.get(tx, ids_key) or "{}"))
                return
        await self.set_translator(Translator())
        try:
            ids = {command.name: command.id for command in await self.sync()}
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            raise Malformed(
                f"Discord rejected the slash commands ({' '.join(str(error).split())[:400]}). A restart will not help: "
                "remove a game that you added, or go back to the release that worked."
            ) from None
        async with database.writing() as tx:
            await settings.put(tx, key, digest)
            await settings.put(tx, ids_key, json.dumps(ids))
        self._note_ids(ids)

    def _note_ids(self, ids: dict[str, int]) -> None:
        """A subcommand is mentioned by the id of its top-level command."""
        self.client.command_ids = {
            command.qualified_name: ids[top]
            for command in self.walk_commands()
            if isinstance(command, app_commands.Command) and (top := (command.root_parent or command).name) in ids
        }
