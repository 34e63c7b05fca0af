"""This module handles packs as TOML files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Annotated, Any, get_args

import tomli_w
from pydantic import Field

from engine.core.errors import Malformed, Refused
from engine.core.files import Model, Place, Problems, key_of, read_toml, reading, validate
from engine.core.packs import BOX, PRACTICE, Pack, Source
from engine.core.values import Spec, read_author, read_name, slot_of
from engine.core.words import fold, match, spelling, suggest

FORMAT = 1
MAX_VALUES = 2000


class PackHeader(Model):
    game: str
    name: Annotated[str, reading(read_name)] = BOX
    format: int = Field(FORMAT, ge=1)
    about: str = ""
    author: Annotated[str, reading(read_author)] = ""
    sources: dict[str, Annotated[Source, reading(lambda raw: match(str(raw), get_args(Source), "source"))]] = {}
    """It holds sources by key, or by the beginning of a key; the longest that fits counts, and `all` fits every key."""


def _leaves(
    specs: Sequence[Spec[Any]], table: Mapping[str, Any], place: tuple[str, ...], found: list[tuple[Place, str]]
) -> Iterator[tuple[Spec[Any], tuple[str, ...], Any]]:
    depth = len(place)
    for typed, value in table.items():
        here = (*place, typed)
        fitting = [spec for spec in specs if spec.parts[depth] == key_of(typed)]
        fitting = fitting or [spec for spec in specs if spec.parts[depth] == "*"]
        if not fitting:
            known = [spec.parts[depth] for spec in specs] + ([] if place else list(PackHeader.model_fields))
            found.append((here, f"Unknown key. {suggest(typed, dict.fromkeys(known))}"))
        elif leaf := next((spec for spec in fitting if len(spec.parts) == depth + 1), None):
            yield leaf, here, value
        elif isinstance(value, dict):
            yield from _leaves(fitting, value, here, found)
        else:
            found.append((here, "This must be a table of values."))
        if len(found) > 100:
            return


def _told_apart(names: Iterable[tuple[str, str]]) -> set[str]:
    """Of (pattern, name) pairs, return the folded names that stand for several cards, since their accents differ.

    A spelling with no accents is the same card as one with them, unless both give the same value.
    """
    seen: defaultdict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)
    for pattern, name in names:
        folded, _signs, accents = spelling(name)
        for where in (pattern, "anywhere") if accents else (pattern,):
            seen[folded, where].add(accents)
    return {folded for (folded, _), spellings in seen.items() if len(spellings) > 1}


def _starred(spec: Spec[Any], place: Place) -> list[Any]:
    return [name for part, name in zip(spec.parts, place, strict=True) if part == "*"]


def read_values(
    specs: Sequence[Spec[Any]], document: Mapping[str, Any], source: str = "", under: Place = ()
) -> dict[str, Any]:
    """Return a nested document as stored values by key, or raise Problems that lists every fault."""
    found: list[tuple[Place, str]] = []
    leaves = list(_leaves(specs, document, (), found))
    if len(leaves) > MAX_VALUES:
        raise Malformed(f"A pack holds at most {MAX_VALUES:,} values.")
    values: dict[str, Any] = {}
    spelt: dict[object, str] = {}
    apart = _told_apart((spec.pattern, str(name)) for spec, place, _ in leaves for name in _starred(spec, place))

    def as_first_spelt(kind: str, name: str) -> str:
        folded, signs, accents = spelling(name)
        return spelt.setdefault((kind, folded, signs, folded in apart and accents), name)

    for spec, place, raw in leaves:
        try:
            names = [spec.name(star, name) for star, name in enumerate(_starred(spec, place))]
            key = spec.key(*(as_first_spelt(spec.parts[0], name) for name in names))
            if key in values:
                raise Malformed("This is given twice.")
            values[key] = spec.read(raw)
        except Problems as error:
            found += [((*place, *inner), message) for inner, message in error.found]
        except Refused as error:
            found.append((place, str(error)))
    if found:
        raise Problems([((*under, *place), message) for place, message in found[:100]], source)
    return values


def read_pack(game: str, specs: Sequence[Spec[Any]], document: Mapping[str, Any], source: str = "") -> Pack:
    """Return the pack in a file's document."""
    head = {key: value for key, value in document.items() if key_of(key) in PackHeader.model_fields}
    header = validate(PackHeader, head, source)
    if header.format > FORMAT:
        raise Malformed(f"This pack has format {header.format}; this release reads up to {FORMAT}. Upgrade the bot.")
    values = read_values(specs, {key: value for key, value in document.items() if key not in head}, source)
    starts = {"" if fold(start) == "all" else fold(start): origin for start, origin in header.sources.items()}
    sources: dict[str, Source] = {}
    for key in values:
        words = fold(key).split()
        fits = (" ".join(words[:length]) for length in range(len(words), -1, -1))
        sources[key] = header.sources.get(key) or next((starts[start] for start in fits if start in starts), "entered")
    return Pack(game, header.name, values, sources)


def shipped_packs(package: str, game: str, specs: Sequence[Spec[Any]]) -> dict[str, Pack]:
    """Return the two packs in a package's `packs` folder."""
    contents = {name: (files(package) / "packs" / f"{name}.toml").read_bytes() for name in (BOX, PRACTICE)}
    return {name: read_pack(game, specs, *read_toml(content)) for name, content in contents.items()}


def nest(specs: Sequence[Spec[Any]], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return stored values as the nested document of a file."""
    document: dict[str, Any] = {}
    for key, value in values.items():
        *parents, last = slot_of(specs, key).path
        table = document
        for parent in parents:
            table = table.setdefault(parent, {})
        table[last] = value
    return document


def write_pack(specs: Sequence[Spec[Any]], pack: Pack) -> str:
    # `entered` goes without saying, unless a sourced key would be read as the beginning of this one.
    starts = tuple(f"{fold(key)} " for key, source in pack.sources.items() if source != "entered")
    sources = {key: source for key, source in pack.sources.items() if f"{fold(key)} ".startswith(starts)}
    head = {"game": pack.game, "name": pack.name, "format": FORMAT}
    return tomli_w.dumps(head | nest(specs, pack.values) | {"sources": sources})
