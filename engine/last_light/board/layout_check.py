"""This module finds what the parts of a map get wrong about each other, each problem with its place in the file."""

from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Annotated, Any

from pydantic import TypeAdapter, WrapValidator

from engine.core.files import Place, Problems, key_of, validate
from engine.core.phrases import Words, _, all_of
from engine.core.words import plural, quote, suggest
from engine.last_light.board.distances import Chart
from engine.last_light.board.layout import (
    ASTEROID,
    CIRCLE,
    CORNER,
    DEPTHS,
    GAP,
    ROTATIONS,
    Band,
    Layout,
    split_entry,
)
from engine.last_light.model.pieces import CENTRE

Found = Iterator[tuple[Place, Words]]
MAX_SECTORS = 200
_LAYOUT = TypeAdapter(Layout)


def map_problems(layout: Layout, *, routes: bool = True) -> list[tuple[Place, Words]]:
    """Problems that a typed line can cause are phrases, and problems that only a file can have are plain English."""
    if (size := len(layout.depths)) > MAX_SECTORS or sum(len(band.sectors) for band in layout.bands) > 2 * MAX_SECTORS:
        limits = {"most": MAX_SECTORS, "arcs": 2 * MAX_SECTORS, "size": size}
        return [(("bands",), _("A map holds at most {most} sectors in {arcs} arcs; this has {size}.", **limits))]
    return [*_bands(layout), *_names(layout), *_roles(layout), *(_routes(layout) if routes else ())]


def _widths(band: Band) -> Iterator[str]:
    widths = [split_entry(entry)[1] for entry in band.sectors]
    total, unsized = sum(width or 0 for width in widths), widths.count(None)
    if unsized and total + unsized > CIRCLE:
        yield f"The widths add up to {total:g} degrees, which leaves no room for {plural(unsized, 'sector')} with none."
    elif not unsized and abs(total - CIRCLE) >= CORNER:
        yield f"The widths add up to {total:g} degrees, not 360. Leave one out, and that sector takes the rest."


def _bands(layout: Layout) -> Found:
    last_band: dict[str, int] = {}
    for number, band in enumerate(layout.bands):
        if number and DEPTHS[band.ring] < DEPTHS[layout.bands[number - 1].ring]:
            yield ("bands", number, "ring"), "List the bands from the centre outwards: inner, outer, then fixed."
        place = ("bands", number, "sectors")
        yield from ((place, message) for message in _widths(band))
        for name in (layout.spelt(name) for name, _start, _width in band.spans()):
            before = last_band.get(name)
            if name == CENTRE:
                yield place, _("{sector} is the centre, which lies in no band.", sector=quote(name))
            elif name in (ASTEROID, GAP):
                continue
            elif before == number:
                yield place, _("{sector} is in this band twice.", sector=quote(name))
            elif before is not None and layout.bands[before].ring != band.ring:
                yield place, _("{sector} is in two rings, which turn apart.", sector=quote(name))
            last_band[name] = number
    for name in layout.extra:
        if layout.spelt(name) in (*last_band, CENTRE, ASTEROID, GAP):
            yield ("extra", name), "This name is taken. List here only sectors that lie in no band."


def _names(layout: Layout) -> Found:
    named: list[tuple[Place, str]] = [(("homes",), name) for name in layout.homes]
    named += [(("planets", name), name) for name in layout.planets]
    named += [(("tokens",), name) for name in layout.tokens or ()]
    for key, links in (("links", layout.links), ("walls", layout.walls)):
        named += [((key, number), name) for number, link in enumerate(links) for name in link.sectors]
    for name in layout.depths:
        if name.endswith("-home"):
            yield (
                ("bands",),
                _("{sector}: names that end in “-home” are kept for the seats. Try “Home 1”.", sector=quote(name)),
            )
    unknown = [(place, name) for place, name in named if layout.spelt(name) not in layout.depths]
    for place, name in unknown[:100]:
        yield place, f"{quote(name)} is no sector of this map. {suggest(name, layout.depths)}"


def _roles(layout: Layout) -> Found:
    roles = {CENTRE: "the centre"}
    claims: list[tuple[Place, str, str]] = [(("homes",), name, "a home") for name in layout.homes]
    claims += [(("planets", name), name, "a planet") for name in layout.planets]
    claims += [(("tokens",), name, "a deep space token's sector") for name in layout.tokens or ()]
    for place, typed, role in claims:
        name = layout.spelt(typed)
        if name in roles:
            yield place, f"{quote(name)} is already {roles[name]}."
        elif role == "a home" and layout.depths.get(name, DEPTHS["fixed"]) != DEPTHS["fixed"]:
            yield (
                place,
                _(
                    "{sector} is on a ring that turns. A home belongs in a fixed band, outside the rings.",
                    sector=quote(name),
                ),
            )
        roles.setdefault(name, role)


def _routes(layout: Layout) -> Found:
    """A sector may be cut off for a while, but one that can never be reached is a slip of the pen."""
    cut_off = set(layout.depths)
    for rotations in range(ROTATIONS):
        if cut_off:
            cut_off -= Chart(layout.touching(rotations))[CENTRE].keys()
    if names := [name for name in layout.depths if name in cut_off]:
        shown = all_of([*names[:8], _("{number} more", number=len(names) - 8)] if len(names) > 8 else names)
        yield (
            ("bands",),
            _("No route ever leads from the centre to {sectors}. Check the asteroids, gaps and links.", sectors=shown),
        )


def _worded(found: list[tuple[Place, Words]]) -> list[tuple[Place, str]]:
    return [(place, str(message)) for place, message in found]


@lru_cache(maxsize=32)
def _sound(stored: str) -> Layout:
    """Equal maps become one object, so every pack and game that holds a map shares its checks and distances."""
    layout = Layout.model_validate_json(stored)
    if found := map_problems(layout):
        raise Problems(_worded(found))
    return layout


def _patch(data: Any, place: Place) -> None:
    """Make a faulty entry readable: a sector loses its width, and any other entry goes."""
    for depth, part in enumerate(place, 1):
        key = part if isinstance(part, int) else next(typed for typed in data if key_of(typed) == key_of(part))
        if depth < len(place):
            data = data[key]
        elif isinstance(key, int):
            data[key] = str(data[key]).partition(":")[0]
        else:
            del data[key]


def _behind(data: Any, faults: list[tuple[Place, str]]) -> list[tuple[Place, str]]:
    """Find the problems in the rest of a map some of whose entries cannot be read, if enough of it is left."""
    rest = deepcopy(data)
    try:
        for place, _message in faults:
            _patch(rest, place)
        return _worded(map_problems(validate(_LAYOUT, rest), routes=False))
    except (Problems, LookupError, StopIteration, TypeError):
        return []


def _read(data: Any) -> Layout:
    try:
        layout = validate(_LAYOUT, data)
    except Problems as error:
        raise Problems(error.found + _behind(data, error.found)) from None
    return _sound(layout.model_dump_json())


SoundLayout = Annotated[Layout, WrapValidator(lambda data, _handler: _read(data))]
