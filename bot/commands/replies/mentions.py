"""This module turns command names into mentions, which fill in the command when pressed."""

import re

from bot.commands.replies.client import Client
from bot.views.markdown import Markdown
from engine.core.phrases import Words

_NAMED = re.compile(r"(?<![\w`/<])(`?)/([a-z]+(?: [a-z]+){0,2})\b(`?)")


def linked(client: Client, own_words: Words) -> Markdown:
    """Link the commands in the bot's own words, never in a user's text. A command with no known id stays as it is."""

    def link(found: re.Match[str]) -> str:
        if found[1] != found[3]:  # It is part of a longer piece of code.
            return found[0]
        words = found[2].split()
        names = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        name = next((one for one in names if one in client.command_ids), None)
        return f"</{name}:{client.command_ids[name]}>{found[2].removeprefix(name)}" if name else found[0]

    return Markdown(_NAMED.sub(link, str(own_words)))
