"""Each game deals the planets' colours afresh on a saved map, and may move its planets and asteroids."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import _, p_, wordings
from engine.core.values import read_name
from engine.core.words import fold, means_nothing, quote, spelt, split
from engine.last_light.board.band_lines import EMPTY_NAMES
from engine.last_light.board.layout import ASK, ASTEROID, Band, Layout, Link, Ring, split_entry
from engine.last_light.board.planets import read_colour, read_planet
from engine.last_light.board.sketch import Sketch, free_name, pairs_of
from engine.last_light.model.names import sector, sector_id, sectors
from engine.last_light.model.pieces import CENTRE

TO, GONE = p_("typed in “Planet 3 to Inner 2”", "to"), p_("typed in “Asteroid 2 gone”", "gone")
MAX_CHANGES = 80
Relocation = tuple[str, str]
"""A Relocation is a planet or asteroid, and the place where it stands now. That is empty if it has left the board."""


def write_colours(layout: Layout) -> str:
    """Return what `read_colours` reads, with a question mark for each colour that the map leaves open."""
    labels = {name: re.sub(r"^Planet (\w+):", r"\1", f"{name}:") for name in layout.colours}
    by_number = sorted(layout.colours, key=lambda name: (len(name), name))
    return ", ".join(
        f"{labels[name]} {'?' if layout.colours[name] == ASK else layout.colours[name]}" for name in by_number
    )


def read_colours(typed: Any) -> list[str]:
    """Read `3 Jade, Old Gate: rust` as `["Planet 3: jade", "Old Gate: rust"]`. An entry with `?` says nothing."""
    found = []
    for entry in (entry for entry in split(typed) if not entry.endswith("?")):
        name, colon, colour = entry.partition(":")
        if not colon:
            name, colour = read_planet(entry)
            name = f"Planet {name}"
        found.append(f"{read_name(name)}: {read_colour(fold(colour).split(), colour)}")
    return found


def read_changes(typed: Any) -> list[str]:
    """Read `Planet 3 to Inner 2, Asteroid 1 gone` as `["Planet 3 > Inner 2", "Asteroid 1 >"]`."""
    entries = [] if means_nothing(" ".join(split(typed))) else split(typed)
    if len(entries) > MAX_CHANGES:
        raise Malformed(_("Give at most {most} changes of place.", most=MAX_CHANGES))
    to, gone = ("|".join(map(re.escape, wordings(word))) for word in (TO, GONE))
    change = re.compile(
        rf"(.+?)(?: *(?:-*>|→) *| (?:is )?(?:in|on|at|{to}) | (?:is )?(?:{gone})\.?$)(.*)", re.IGNORECASE
    )
    found = []
    for entry in entries:
        if not (parts := change.fullmatch(" ".join(entry.split()))):
            raise Malformed(_("I cannot read {entry}. Write it like “Planet 3 to Inner 2”.", entry=quote(entry)))
        found.append(f"{sector_id(parts[1])} > {sector_id(parts[2])}".strip())
    return found


def _places(layout: Layout) -> list[list[str]]:
    """Return each band's entries by name. Asteroids are numbered as on the picture, from the centre outwards."""
    numbers = count(1)
    named = [[layout.spelt(name) for name, _start, _width in band.spans()] for band in layout.bands]
    return [[f"Asteroid {next(numbers)}" if name == ASTEROID else name for name in band] for band in named]


def renamed(layout: Layout, names: Mapping[str, str]) -> dict[str, Any]:
    """Return the stored map with other names for some places. What touches a place goes on touching it."""

    def name_of(old: str) -> str:
        return names.get(layout.spelt(old), layout.spelt(old))

    def entry(typed: str, place: str) -> str:
        old, width = split_entry(typed)
        return names.get(place, old) + (f": {width:g}" if width else "")

    def links(chains: list[Link]) -> list[Link]:
        pairs = [
            Link(sectors=list(map(name_of, one.sectors)), rotations=one.rotations) for one in pairs_of(layout, chains)
        ]
        return [pair for pair in pairs if ASTEROID not in pair.sectors]

    return Sketch(
        bands=[
            Band(ring=band.ring, start=band.start, sectors=list(map(entry, band.sectors, places)))
            for band, places in zip(layout.bands, _places(layout), strict=True)
        ],
        extra={name_of(name): ring for name, ring in layout.extra.items() if name_of(name) != ASTEROID},
        links=links(layout.links),
        walls=links(layout.walls),
        homes=list(map(name_of, layout.homes)),
        planets=layout.planets,
        tokens=layout.tokens,
        outer_carries_inner=layout.outer_carries_inner,
    ).stored()


def with_homes_renumbered(sketch: Sketch) -> Sketch:
    """Return the map with its numbered homes counted afresh, as is needed once one was added or taken away."""
    names = {sketch.spelt(home): f"Home {number}" for number, home in enumerate(sketch.homes, 1)}
    numbered = {name for name in sketch.depths if re.fullmatch(r"Home \d+", name)}
    if numbered != names.keys() or list(names) == list(names.values()):
        return sketch
    return sketch.but(**renamed(sketch, names))


class _Board:
    """This holds a map's places, each known by the name of what stood there when the map was saved."""

    def __init__(self, layout: Layout) -> None:
        banded = {name: band.ring for band, names in zip(layout.bands, _places(layout), strict=True) for name in names}
        rings: dict[str, Ring] = banded | {layout.spelt(name): ring for name, ring in layout.extra.items()}
        self.asteroids = [name for name in rings if name.startswith("Asteroid") and name not in layout.depths]
        self.rings = {name: ring for name, ring in rings.items() if name in layout.depths or name in self.asteroids}
        self.pieces = [*layout.colours, *self.asteroids]
        self.fixed = [CENTRE, *map(layout.spelt, layout.homes)]

    def piece(self, typed: str) -> str:
        """Return a planet or asteroid, which may be new to the board."""
        typed = re.sub(r"(?i)^(?:a )?(?:new )?", "", typed.strip())
        if known := spelt(typed, self.pieces) or spelt(f"Planet {typed}", self.pieces):
            return known
        if fold(typed) == ASTEROID:
            self.asteroids.append(free_name("Asteroid", set(map(fold, self.asteroids))))
            return self.asteroids[-1]
        if token := re.fullmatch(r"(?:planet ?)?(\d{1,3})", fold(typed)):
            return f"Planet {int(token[1])}"
        raise Malformed(_("{name} is no planet or asteroid in the picture.", name=quote(typed)))

    def place(self, typed: str) -> str:
        if (place := spelt(typed, [*self.rings, CENTRE])) is None:
            raise Malformed(_("{name} is no sector in the picture.", name=quote(typed.strip())))
        if place in self.fixed:
            raise Illegal(_("No planet or asteroid can stand in {sector}.", sector=sector(place)))
        return place

    def after(self, changes: list[Relocation]) -> dict[str, str]:
        """Return the piece in each place. One that was not mentioned swaps with the piece that takes its place."""
        moved = [piece for piece, _place in changes]
        standing = {piece: piece for piece in self.pieces if piece not in moved}
        arrivals = [(piece, place) for piece, place in changes if place]
        arrivals += [(place, piece) for piece, place in arrivals if standing.pop(place, None)]
        for piece, place in arrivals:
            if moved.count(piece) > 1:
                raise Malformed(_("You give more than one place for {piece}.", piece=sector(piece)))
            if place not in self.rings:
                raise Malformed(_("Say where {piece} stands now, or that it is gone.", piece=sector(piece)))
            if standing.setdefault(place, piece) != piece:
                both = sectors([standing[place], piece])
                raise Malformed(_("{pieces} cannot both stand in the same sector.", pieces=both))
        return standing


def _coloured(layout: Layout, planets: list[str], entries: list[str]) -> dict[str, str]:
    colours = {name: layout.colours.get(name, ASK) for name in planets}
    for name, _colon, colour in (entry.partition(": ") for entry in entries):
        known = [*planets, *layout.colours]
        if (planet := spelt(name, known) or spelt(f"Planet {name}", known)) is None:
            raise Malformed(_("{planet} is not on the map. Say where it stands too.", planet=name))
        if planet in colours:
            colours[planet] = colour
    if unknown := [name for name, colour in colours.items() if colour == ASK]:
        raise Malformed(_("Give a colour for {planets}, as in “3 jade”.", planets=sectors(unknown)))
    return colours


def dealt(layout: Layout, colours: list[str], changes: list[str]) -> dict[str, Any] | None:
    """Return the map as it lies in this game, in the form that a pack stores, or None if it lies as it was saved."""
    board, halves = _Board(layout), (change.partition(">") for change in changes)
    standing = board.after([(board.piece(piece), place and board.place(place)) for piece, _arrow, place in halves])
    planets = _coloured(layout, [piece for piece in standing.values() if piece not in board.asteroids], colours)
    if not changes and planets == layout.colours:
        return None
    names = {place: ASTEROID if piece in board.asteroids else piece for place, piece in standing.items()}
    taken = {fold(name) for name in [*layout.depths, *planets]}
    vacated = {place: board.rings[place] for place in board.pieces if place not in standing}
    for place, ring in vacated.items():
        names[place] = free_name(EMPTY_NAMES[ring], taken)
        taken.add(fold(names[place]))
    tokens = [name for name in layout.deep_space_tokens if name not in standing]
    tokens += [names[place] for place, ring in vacated.items() if ring != "fixed"]
    return renamed(layout, names) | {"planets": planets} | ({} if layout.tokens is None else {"tokens": tokens})
