"""This module handles a variant as a TOML file."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

import tomli_w
from pydantic import Field

from engine.core import values
from engine.core.errors import Malformed, Refused
from engine.core.files import Model, Place, Problems, read_toml, reading, validate
from engine.core.settings import Settings, Variant

FORMAT = 1
MAX_BYTES = 100_000
MAX_NAME = 32
MAX_PROBLEMS = 20


class HasSettings(Protocol):
    """This stands for a Game, which itself reads variants with this module."""

    id: ClassVar[str]
    settings: ClassVar[type[Settings]]


G = TypeVar("G", bound=HasSettings)


def read_name(typed: object) -> str:
    return values.read_name(typed, MAX_NAME)


class VariantTable(Model):
    """A VariantTable is a variant as a position holds it."""

    name: Annotated[str, reading(read_name)]
    settings: dict[str, Any] = {}

    def read(self, kind: type[Settings], source: str = "", within: Place = ()) -> Variant:
        return _with_settings(Variant(self.name), kind, self.settings, source, (*within, "settings"))


class VariantFile(VariantTable):
    game: str
    author: Annotated[str, reading(values.read_author)] = ""
    format: int = Field(FORMAT, ge=1)


def _with_settings(
    variant: Variant, kind: type[Settings], given: Mapping[str, Any], source: str, within: Place
) -> Variant:
    found: list[tuple[Place, str]] = []
    seen = set()
    for typed, value in given.items():
        try:
            if (name := kind.find(typed).name) in seen:
                raise Malformed(f"{name} is given twice.")
            seen.add(name)
            variant = variant.with_setting(kind, name, value)
        except Refused as error:
            found.append(((*within, typed), str(error)))
        if len(found) == MAX_PROBLEMS:
            break
    if found:
        raise Problems(found, source)
    return variant


def read_variant(content: bytes, find_game: Callable[[str], G]) -> tuple[G, Variant]:
    if len(content) > MAX_BYTES:
        raise Malformed(f"The file is over the limit of {MAX_BYTES // 1000} kB.")
    document, source = read_toml(content)
    if not document:
        raise Malformed("The file is empty. A variant has a game, a name and a table of settings.")
    file = validate(VariantFile, document, source)
    if file.format > FORMAT:
        raise Malformed(f"This variant has format {file.format}; this release reads up to {FORMAT}.")
    game = find_game(file.game)
    return game, file.read(game.settings, source)


def write_variant(game: HasSettings, variant: Variant) -> str:
    return tomli_w.dumps({"game": game.id, "name": variant.name, "format": FORMAT, "settings": variant.settings})
