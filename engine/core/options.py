"""This module lists the options that a game's model declares, and reads them as people type them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from engine.core.errors import Malformed
from engine.core.files import Model, key_of
from engine.core.packs import Pack
from engine.core.phrases import Words, _, p_
from engine.core.words import quote, spelling, split

DIFFICULTY = "difficulty"
"""This option sets the level. Each game has its own levels, so a slash command only suggests them."""
HUMANS = "humans"
"""This option says how many people play."""
AUTOMAS = "automas"
"""This option says how many automas play."""
SWITCHES = {
    p_("typed", "yes").template: True,
    "true": True,
    "on": True,
    p_("typed", "no").template: False,
    "false": False,
    p_("typed", "off").template: False,
}


class GameOption(Struct, frozen=True):
    name: str
    description: str
    type: type[str] | type[int] | type[bool]
    default: Any
    choices: tuple[str, ...]
    low: int | None
    high: int | None


class Preset(Struct, frozen=True):
    """A Preset is a way to play that the start panel offers. An option that any preset sets is not offered apart."""

    label: Words
    about: Words
    pack: str
    options: dict[str, Any] = {}


class Start(Struct, frozen=True):
    """This says how a game is offered and started."""

    rank: int = 100
    """Games are listed by this, and then by id."""
    listed: bool = True
    """Players choose it by name. Only the game that plays sheets is not listed: they choose a sheet."""
    presets: Sequence[Preset] = ()
    """The start panel offers these ways to play, a newcomer's first. With none, it offers Practice and I own it."""
    difficulties: tuple[str, ...] = ()
    """The option `difficulty` may be one of these."""
    max_seats: int = 2
    usual_automas: Callable[[int], int] = lambda _humans: 1
    """So many automas play against so many humans, if the option `automas` has no value."""
    options_for: Callable[[Pack, int, Mapping[str, Any]], Mapping[str, Any]] = lambda _pack, _players, options: options
    """It gives the options for a channel: a seat for each player, and the defaults that suit people."""


def declared_options(model: type[Model]) -> list[GameOption]:
    options = []
    for name, schema in model.model_json_schema().get("properties", {}).items():
        shape = schema.get("anyOf", [schema])[0]
        kind = {"boolean": bool, "integer": int}.get(shape.get("type"), str)
        choices = tuple(shape.get("enum", ())) if kind is str else ()
        about = schema.get("description", name.replace("_", " "))
        bounds = shape.get("minimum"), shape.get("maximum")
        options.append(GameOption(name, about, kind, schema.get("default"), choices, *bounds))
    return options


def read_option(typed: str) -> str | int | bool:
    """Return a value as the type that it looks like. The game's model then checks it."""
    if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", typed):
        return int(typed)
    folded, signs, accents = spelling(typed)
    return typed.strip() if signs or accents else SWITCHES.get(folded, folded)


def read_options(typed: str) -> dict[str, str | int | bool]:
    """Read options that are typed like `level: hard, rounds = 5`."""
    options = {}
    for item in split(typed):
        if not (found := re.fullmatch(r"([^:=]+)[:=](.+)", item)):
            raise Malformed(
                _("Write each option as name: value, with commas between them, not {typed}.", typed=quote(item))
            )
        options[key_of(found[1])] = read_option(found[2])
    return options
