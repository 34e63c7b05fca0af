"""Discord's clients sometimes send a suggestion's label in place of its value. Every command takes either."""

import re
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.errors import EXPECTED


def _given(options: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the options under any subcommands."""
    return _given(options[0]["options"]) if options and "options" in options[0] else options


async def read_labels(interaction: discord.Interaction[Any]) -> None:
    """Ask each option's autocomplete whether its text is a label, and put the value in its place if so.

    The option being typed is left alone, but the others decide what is suggested for it, so they are read then too.
    """
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    data: dict[str, Any] = dict(interaction.data or {})
    given = {option["name"]: option for option in _given(data.get("options", [])) if not option.get("focused")}
    for parameter in command._params.values():
        option = given.get(parameter.display_name)
        if parameter.autocomplete is None or option is None or not isinstance(text := option.get("value"), str):
            continue
        if parameter.type is discord.AppCommandOptionType.integer and (number := re.search("[0-9]{1,9}", text)):
            # The label of a number begins with it. The rest may be out of date by now.
            option["value"] = vars(interaction.namespace)[parameter.display_name] = int(number[0])
            continue
        with suppress(*EXPECTED):  # The command itself meets the same trouble, and explains it.
            offered = await parameter.autocomplete(interaction, text)
            values = [choice.value for choice in offered if choice.name.strip() == text.strip()]
            if values and all(choice.value != text for choice in offered):
                option["value"] = vars(interaction.namespace)[parameter.display_name] = values[0]
