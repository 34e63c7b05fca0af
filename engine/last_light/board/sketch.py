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
from engine.last_light.board.band_lines import EMPTY_NAMES, Span, read_line, turned, write_line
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

    def span(self, name: str, start: float, ring: Ring) -> Span:
        """Return what the map says of one of its sectors."""
        if name in (ASTEROID, GAP):
            return Span(start, "gap" if name == GAP else "asteroid")
        if name in self.colours:
            return Span(start, "planet", name, self.colours[name])
        if name in map(self.spelt, self.homes):
            return Span(start, "home", name)
        token = name in self.deep_space_tokens
        return Span(start, "empty", name, token=None if token == (ring != "fixed") else token)

    def spans(self, number: int) -> list[Span]:
        band = self.bands[number]
        return [self.span(self.spelt(name), start, band.ring) for name, start, _width in band.spans()]

    def line(self, number: int, rotations: int) -> str:
        return write_line(turned(self.spans(number), self.turn(DEPTHS[self.bands[number].ring], rotations)))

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


Bands = list[tuple[Band, list[Span]]]


def _widths(spans: list[Span]) -> list[float]:
    return [(after.start - one.start) % CIRCLE or CIRCLE for one, after in pairwise([*spans, spans[0]])]


def _mostly_over(span: Span, width: float, others: list[Span]) -> Span | None:
    """Return the span of another band that this span shares most with, if that is most of either."""
    own = Arc("", 0, 0, span.start, width)
    shares = [
        (own.overlap(Arc("", 0, 0, other.start, its)), its, other)
        for other, its in zip(others, _widths(others) if others else [], strict=True)
    ]
    shared, its, other = max(shares, key=lambda share: share[0], default=(0, 0, None))
    return other if shared > min(width, its) / 2 else None


def free_name(stem: str, taken: set[str]) -> str:
    """Return the stem with the lowest number that none of these folded names has."""
    return next(name for number in count(1) if fold(name := f"{stem} {number}") not in taken)


def _named(spans: list[Span], ring: Ring, old: list[Span], inside: list[Span], taken: set[str]) -> list[Span]:
    """A sector that was typed again keeps its name. A new one takes the lowest free number."""
    used, named = {fold(span.name) for span in spans}, []
    for typed, width in zip(spans, _widths(spans), strict=True):
        span, before = typed, _mostly_over(typed, width, old)
        if span.kind == "same":
            if (continued := _mostly_over(span, width, inside)) is None:
                raise Malformed(
                    _(
                        "“Same” at {time} must lie over one sector of the band inside, in the same ring.",
                        time=say_time(span.start),
                    )
                )
            span = replace(continued, start=span.start)
        elif not span.name and before and before.kind == span.kind and fold(before.name) not in used:
            span = replace(span, name=before.name)
        used.add(fold(span.name))
        named.append(span)
    for number, span in enumerate(named):
        if not span.name and span.kind not in (ASTEROID, GAP):
            name = free_name(EMPTY_NAMES[ring] if span.kind == "empty" else span.kind.capitalize(), used | taken)
            named[number] = replace(span, name=name)
            used.add(fold(name))
    return named


def _band(ring: Ring, spans: list[Span]) -> Band:
    sectors = [f"{span.name or span.kind}: {width:g}" for span, width in zip(spans, _widths(spans), strict=True)]
    return Band(ring=ring, start=spans[0].start, sectors=sectors)


def _shapes(sketch: Sketch) -> dict[str, list[tuple[float, float]]]:
    return {name: [(arc.start, arc.width) for arc in sketch.arcs(0) if arc.name == name] for name in sketch.depths}


def pairs_of(layout: Layout, links: Iterable[Link]) -> list[Link]:
    """Split chains into their single links."""
    return [
        Link(sectors=list(pair), rotations=link.rotations)
        for link in links
        for pair in pairwise(map(layout.spelt, link.sectors))
    ]


def _homes(sketch: Sketch, spans: list[Span], newest: list[Span]) -> list[str]:
    """Return the homes, clockwise from the first player's."""
    starts = {span.name: span.start for span in spans if span.kind == "home"}
    known = list(map(sketch.spelt, sketch.homes))
    if set(known) == set(starts) and all(span.kind != "home" for span in newest):
        return known
    first = next((starts[name] for name in [*known[:1], "Home 1", *starts] if name in starts), 0)
    return sorted(starts, key=lambda name: (starts[name] - first) % CIRCLE)


def _rebuilt(sketch: Sketch, bands: Bands, newest: list[Span]) -> Sketch:
    """What was said to touch, or not to, is forgotten for a sector that has gone or changed its shape."""
    placed = [(band.ring, span) for band, spans in bands for span in spans if span.name]
    placed += [(ring, sketch.span(sketch.spelt(name), 0, ring)) for name, ring in sketch.extra.items()]
    placed.sort(key=lambda one: one[1] in newest)
    latest = {span.name: (ring, span) for ring, span in placed}
    planets = {name: span.colour for name, (_ring, span) in latest.items() if span.kind == "planet"}
    if len(planets) > MAX_PLANETS:
        raise Illegal(_("A map holds at most {most} planets.", most=MAX_PLANETS))
    empties = [(ring, span) for ring, span in latest.values() if span.kind == "empty"]
    tokens = [span.name for ring, span in empties if (ring != "fixed" if span.token is None else span.token)]
    new = sketch.but(
        bands=[band for band, _spans in bands],
        planets=planets,
        homes=_homes(sketch, [span for _ring, span in latest.values()], newest),
        tokens=tokens if any(span.token is not None for _ring, span in empties) else None,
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
    return [(band, sketch.spans(number)) for number, band in enumerate(sketch.bands)]


def _placed(sketch: Sketch, others: Bands, number: int, ring: Ring, typed: list[Span], old: list[Span]) -> Sketch:
    inside = others[number - 1][1] if number and others[number - 1][0].ring == ring else []
    taken = {fold(span.name) for _band, spans in others for span in spans} | set(map(fold, sketch.extra))
    spans = _named(typed, ring, old, inside, taken)
    new = _rebuilt(sketch, [*others[:number], (_band(ring, spans), spans), *others[number:]], spans)
    for own in (arc for arc in new.arcs(0) if arc.band == number and arc.name != ASTEROID):
        parts = [arc for arc in new.arcs(0) if arc.name == own.name and arc.band != number]
        if parts and not any(abs(arc.band - number) == 1 and arc.overlap(own) for arc in parts):
            raise Illegal(
                _("{sector} is already in another band, and the two parts do not meet.", sector=quote(own.name))
            )
    return new


def _as_at_set_up(sketch: Sketch, line: str, ring: Ring, rotations: int) -> list[Span]:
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
