"""This module turns the games' own options into options of a slash command."""

from collections.abc import Iterable, Mapping
from inspect import Parameter
from typing import Any

from discord import app_commands
from msgspec import Struct

from bot.commands.replies.options import Short
from bot.commands.translator import MAX_DESCRIPTION
from bot.views.message import clip
from engine.core.game import AnyGame
from engine.core.options import DIFFICULTY, GameOption, declared_options
from engine.core.phrases import all_of

MAX_CHOICES = 25


class SlashOption(Struct):
    type: Any
    choices: list[str]
    texts: dict[str, list[str]] = {}
    """It holds each description, with the titles of the games that give it."""

    def description(self) -> str:
        """Each game's text follows its title, if there is room for the titles."""
        titled = ". ".join(f"{all_of(titles)}: {text}" for text, titles in self.texts.items())
        return titled if len(titled) <= MAX_DESCRIPTION else clip(". ".join(self.texts), MAX_DESCRIPTION)


def slash_options(games: Iterable[AnyGame], room: int, taken: Iterable[str]) -> dict[str, SlashOption]:
    """Games share an option of the same name and type. What clashes, or finds no room, is typed under `options`."""
    found: dict[str, SlashOption] = {}
    for game in games:
        for one in declared_options(game.options):
            choices = [] if one.name == DIFFICULTY or len(one.choices) > MAX_CHOICES else list(one.choices)
            if one.name not in found and one.name not in taken and one.name.islower() and len(found) < room:
                found[one.name] = SlashOption(str if choices else _annotation(one), choices)
            if (shared := found.get(one.name)) and bool(shared.choices) == bool(choices):
                shared.choices = list(dict.fromkeys(shared.choices + choices))[:MAX_CHOICES]
                shared.texts.setdefault(one.description, []).append(game.title)
    return found


def _annotation(option: GameOption) -> Any:
    if option.type is str or option.name == DIFFICULTY:
        return Short
    return option.type if option.low is option.high is None else app_commands.Range[int, option.low, option.high]


def parameters(options: Mapping[str, SlashOption]) -> list[Parameter]:
    return [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=one.type | None)
        for name, one in options.items()
    ]
