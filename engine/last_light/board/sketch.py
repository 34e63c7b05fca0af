"""This module holds a map in the making, which is changed one band at a time."""

from collections.abc import Iterable
from itertools import count, pairwise
from typing import Any

from msgspec.structs import replace
from pydantic import Field

from engine.core.errors import Illegal, Malformed
from engine.core.files import validate
from engine.core.phrases import Words, _, n_, sentences
from engine.core.words import fold, quote
from engine.last_light.board.band_lines import EMPTY_NAMES, Piece, read_line, turned, write_line
from engine.last_light.board.clock import say_time
from engine.last_light.board.layout import ASTEROID, CIRCLE, DEPTHS, GAP, Arc, Band, Layout, Link, Name, Ring
from engine.last_light.board.layout_check import map_problems
from engine.last_light.board.planets import MAX_PLANETS

MAX_BANDS = 12


class Sketch(Layout):
    """A Sketch is a map that may still lack its homes and planets. It is kept as at set-up, however the rings stand
    when typed.
    """

    homes: list[Name] = Field([])
    planets: dict[Name, Name] = Field({})

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    def but(self, **parts: Any) -> "Sketch":
        return validate(Sketch, self.stored() | parts)

    def piece(self, name: str, start: float, ring: Ring) -> Piece:
        """Return what the map says of one of its sectors."""
        if name in (ASTEROID, GAP):
            return Piece(start, "gap" if name == GAP else "asteroid")
        if name in self.colours:
            return Piece(start, "planet", name, self.colours[name])
        if name in map(self.spelt, self.homes):
            return Piece(start, "home", name)
        token = name in self.deep_space_tokens
        return Piece(start, "empty", name, token=None if token == (ring != "fixed") else token)

    def pieces(self, number: int) -> list[Piece]:
        band = self.bands[number]
        return [self.piece(self.spelt(name), start, band.ring) for name, start, _width in band.spans()]

    def line(self, number: int, rotations: int) -> str:
        return write_line(turned(self.pieces(number), self.turn(DEPTHS[self.bands[number].ring], rotations)))

    def lacking(self, seats: int) -> list[Words]:
        """Return what keeps the sketch from being a map for so many seats."""
        if len(self.homes) != seats:
            return [
                n_(
                    "The map has {count} home, and needs {seats}.",
                    "The map has {count} homes, and needs {seats}.",
                    len(self.homes),
                    seats=seats,
                )
            ]
        if not self.planets:
            return [_("The map has no planet yet. Change a band to put one in.")]
        return [message for _place, message in map_problems(self)]


Bands = list[tuple[Band, list[Piece]]]


def _widths(pieces: list[Piece]) -> list[float]:
    return [(after.start - one.start) % CIRCLE or CIRCLE for one, after in pairwise([*pieces, pieces[0]])]


def _mostly_over(piece: Piece, width: float, others: list[Piece]) -> Piece | None:
    """Return the piece of another band that this piece shares most with, if that is most of either."""
    own = Arc("", 0, 0, piece.start, width)
    shares = [
        (own.overlap(Arc("", 0, 0, other.start, its)), its, other)
        for other, its in zip(others, _widths(others) if others else [], strict=True)
    ]
    shared, its, other = max(shares, key=lambda share: share[0], default=(0, 0, None))
    return other if shared > min(width, its) / 2 else None


def free_name(stem: str, taken: set[str]) -> str:
    """Return the stem with the lowest number that none of these folded names has."""
    return next(name for number in count(1) if fold(name := f"{stem} {number}") not in taken)


def _named(pieces: list[Piece], ring: Ring, old: list[Piece], inside: list[Piece], taken: set[str]) -> list[Piece]:
    """A sector that was typed again keeps its name. A new one takes the lowest free number."""
    used, named = {fold(piece.name) for piece in pieces}, []
    for typed, width in zip(pieces, _widths(pieces), strict=True):
        piece, before = typed, _mostly_over(typed, width, old)
        if piece.kind == "same":
            if (continued := _mostly_over(piece, width, inside)) is None:
                raise Malformed(
                    _(
                        "“Same” at {time} must lie over one sector of the band inside, in the same ring.",
                        time=say_time(piece.start),
                    )
                )
            piece = replace(continued, start=piece.start)
        elif not piece.name and before and before.kind == piece.kind and fold(before.name) not in used:
            piece = replace(piece, name=before.name)
        used.add(fold(piece.name))
        named.append(piece)
    for number, piece in enumerate(named):
        if not piece.name and piece.kind not in (ASTEROID, GAP):
            name = free_name(EMPTY_NAMES[ring] if piece.kind == "empty" else piece.kind.capitalize(), used | taken)
            named[number] = replace(piece, name=name)
            used.add(fold(name))
    return named


def _band(ring: Ring, pieces: list[Piece]) -> Band:
    sectors = [f"{piece.name or piece.kind}: {width:g}" for piece, width in zip(pieces, _widths(pieces), strict=True)]
    return Band(ring=ring, start=pieces[0].start, sectors=sectors)


def _shapes(sketch: Sketch) -> dict[str, list[tuple[float, float]]]:
    return {name: [(arc.start, arc.width) for arc in sketch.arcs(0) if arc.name == name] for name in sketch.depths}


def pairs_of(layout: Layout, links: Iterable[Link]) -> list[Link]:
    """Split chains into their single links."""
    return [
        Link(sectors=list(pair), rotations=link.rotations)
        for link in links
        for pair in pairwise(map(layout.spelt, link.sectors))
    ]


def _homes(sketch: Sketch, pieces: list[Piece], newest: list[Piece]) -> list[str]:
    """Return the homes, clockwise from the first player's."""
    starts = {piece.name: piece.start for piece in pieces if piece.kind == "home"}
    known = list(map(sketch.spelt, sketch.homes))
    if set(known) == set(starts) and all(piece.kind != "home" for piece in newest):
        return known
    first = next((starts[name] for name in [*known[:1], "Home 1", *starts] if name in starts), 0)
    return sorted(starts, key=lambda name: (starts[name] - first) % CIRCLE)


def _rebuilt(sketch: Sketch, bands: Bands, newest: list[Piece]) -> Sketch:
    """What was said to touch, or not to, is forgotten for a sector that has gone or changed its shape."""
    placed = [(band.ring, piece) for band, pieces in bands for piece in pieces if piece.name]
    placed += [(ring, sketch.piece(sketch.spelt(name), 0, ring)) for name, ring in sketch.extra.items()]
    placed.sort(key=lambda one: one[1] in newest)
    latest = {piece.name: (ring, piece) for ring, piece in placed}
    planets = {name: piece.colour for name, (_ring, piece) in latest.items() if piece.kind == "planet"}
    if len(planets) > MAX_PLANETS:
        raise Illegal(_("A map holds at most {most} planets.", most=MAX_PLANETS))
    empties = [(ring, piece) for ring, piece in latest.values() if piece.kind == "empty"]
    tokens = [piece.name for ring, piece in empties if (ring != "fixed" if piece.token is None else piece.token)]
    new = sketch.but(
        bands=[band for band, _pieces in bands],
        planets=planets,
        homes=_homes(sketch, [piece for _ring, piece in latest.values()], newest),
        tokens=tokens if any(piece.token is not None for _ring, piece in empties) else None,
    )
    before = _shapes(sketch)
    kept = {name for name, shape in _shapes(new).items() if before.get(name) == shape}
    links, walls = (
        [link for link in pairs_of(sketch, chains) if kept.issuperset(link.sectors)]
        for chains in (sketch.links, sketch.walls)
    )
    new = new.but(links=links, walls=walls)
    if problems := map_problems(new, routes=False):
        raise Illegal(sentences(*dict.fromkeys(message for _place, message in problems[:5])))
    return new


def _bands(sketch: Sketch) -> Bands:
    return [(band, sketch.pieces(number)) for number, band in enumerate(sketch.bands)]


def _placed(sketch: Sketch, others: Bands, number: int, ring: Ring, typed: list[Piece], old: list[Piece]) -> Sketch:
    inside = others[number - 1][1] if number and others[number - 1][0].ring == ring else []
    taken = {fold(piece.name) for _band, pieces in others for piece in pieces} | set(map(fold, sketch.extra))
    pieces = _named(typed, ring, old, inside, taken)
    new = _rebuilt(sketch, [*others[:number], (_band(ring, pieces), pieces), *others[number:]], pieces)
    for own in (arc for arc in new.arcs(0) if arc.band == number and arc.name != ASTEROID):
        parts = [arc for arc in new.arcs(0) if arc.name == own.name and arc.band != number]
        if parts and not any(abs(arc.band - number) == 1 and arc.overlap(own) for arc in parts):
            raise Illegal(
                _("{sector} is already in another band, and the two parts do not meet.", sector=quote(own.name))
            )
    return new


def _as_at_set_up(sketch: Sketch, line: str, ring: Ring, rotations: int) -> list[Piece]:
    return turned(read_line(line, ring), -sketch.turn(DEPTHS[ring], rotations))


def add_band(sketch: Sketch, ring: Ring, line: str, rotations: int = 0) -> Sketch:
    """The new band is its ring's outermost."""
    if len(sketch.bands) >= MAX_BANDS:
        raise Illegal(_("A map holds at most {most} bands.", most=MAX_BANDS))
    number = sum(DEPTHS[band.ring] <= DEPTHS[ring] for band in sketch.bands)
    return _placed(sketch, _bands(sketch), number, ring, _as_at_set_up(sketch, line, ring, rotations), [])


def change_band(sketch: Sketch, number: int, line: str, rotations: int = 0) -> Sketch:
    """An empty line removes the band."""
    if line.strip() == sketch.line(number, rotations):
        return sketch
    others = _bands(sketch)
    band, old = others.pop(number)
    if not line.strip():
        return _rebuilt(sketch, others, [])
    return _placed(sketch, others, number, band.ring, _as_at_set_up(sketch, line, band.ring, rotations), old)
