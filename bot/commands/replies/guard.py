"""A refusal is an answer, not a fault, so it is kept from discord.py's error hooks."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.commands.replies.departures import despite_departures
from bot.commands.replies.errors import EXPECTED, explain
from bot.commands.replies.reply import Reply

F = TypeVar("F", bound=Callable[..., Any])


def guarded(run: F) -> F:
    @functools.wraps(run)
    async def answer(interaction: discord.Interaction[Any], *target: Any, **options: Any) -> None:
        reply = Reply.to(interaction)
        try:
            await despite_departures(reply, lambda: run(interaction, *target, **options))
        except EXPECTED as error:
            await explain(reply, error)

    return cast(F, answer)


class Group(app_commands.Group):
    """This is a group whose commands are `guarded`."""

    def command(self, **named: Any) -> Callable[[F], app_commands.Command[Any, ..., Any]]:  # type: ignore[override]
        register = super().command(**named)
        return lambda run: register(guarded(run))
