"""This module builds the screen on which a board is described, and its forms."""

import json
from functools import cached_property
from string import ascii_uppercase
from typing import Any
from zlib import crc32

import discord
from msgspec import Struct

from bot.games.last_light.sketch_picture import draw_example, draw_sketch
from bot.service.library.workbench import Work
from bot.views.forms import labelled, modal
from bot.views.markdown import code, joined, small
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.phrases import Phrase, Words, _, n_, p_, sentences
from engine.last_light.board.layout import ROTATIONS, Ring
from engine.last_light.board.sketch import Sketch, pairs_of
from engine.last_light.board.touch_checks import CHECKS, ClosePair, checks
from engine.last_light.model import names

PICTURE = "map.png"
MAX_LINE = 4000
ALWAYS = range(ROTATIONS)
NONE_TOUCH = CHECKS
"""This is the number of the option after the pairs."""
ADD: dict[Ring, Phrase] = {"inner": _("Add inner band"), "outer": _("Add outer band"), "fixed": _("Add homes band")}
NEW_BAND: dict[Ring, Phrase] = {
    "inner": _("A band of the inner ring"),
    "outer": _("A band of the outer ring"),
    "fixed": _("The band with the homes"),
}
BAND: dict[Ring, Phrase] = {
    "inner": _("Band {number}, inner ring"),
    "outer": _("Band {number}, outer ring"),
    "fixed": _("Band {number}, outside the rings"),
}
EXAMPLE = p_("a map's line, in the words to type", "12 empty, 1:30 planet 3 jade, 4 asteroid, 6 empty, 9 planet 8 rust")
EVEN_EXAMPLE = p_("a map's line, in the words to type", "11 empty, planet 3 jade, asteroid, empty")
HOMES_EXAMPLE = p_("a map's line, in the words to type", "11 home, 1 planet 13 jade, 2 gap, 5 home, 7 gap")
FIRST_STEP = (
    _(
        "Look down on your board as on a clock face, with the first player's home at 12. "
        "Put a numbered id token beside each planet."
    ),
    _(
        "You describe one band at a time, from the centre outwards. A band is one full circle of sectors. "
        "Press “Add inner band” for the circle that touches the centre."
    ),
)
NEXT_STEP: dict[Ring, Phrase] = {
    "inner": _(
        "Then add the next circle of sectors outwards. Press “Add inner band” if it still turns with the inner ring, "
        "or else “Add outer band”."
    ),
    "outer": _(
        "Then add the next circle of sectors outwards. Press “Add outer band” if it still turns with the outer ring. "
        "Press “Add homes band” for what never turns: the homes and the distant planets."
    ),
    "fixed": _("Then use “Change a band”, or add another band for what lies further out."),
}
"""It holds the next step, by the ring of the outermost band so far."""
HOW = _(
    "Go once round, clockwise. For each sector, type the time on the clock at which it begins, and what is in it. "
    "Equally wide sectors need no times. For example:"
)
EVEN = _("Without times, the first sector begins at 12. You may also give a time for the first alone:")
HOMES = _(
    "Change this line so that it has {seats} homes. Where no colony ship stands, replace the home and its number with "
    "“empty”, or with “gap” if the board has no sector there. Add a home with the time on the clock at which it "
    "begins, as in “4:30 home”."
)
PLANETS = _("A planet takes the number on its id token, and its colour. Without a colour, I ask at each set-up.")
ON_A_RING = (
    _("Type “same” where a sector of the band inside reaches out into this band."),
    _("Type “empty no token” for a sector that starts without a deep space token."),
)
OFF_THE_RINGS = (
    _("Type “home” for each colony ship, beginning with the first player's."),
    _("Type “gap” where the board has no sector, and “empty” for space that ships can enter."),
    _("Type “empty token” if a deep space token starts there."),
)


class Bench(Struct, dict=True):
    """A Bench is a server's map for so many seats, seen with the rings turned so often."""

    seats: int
    rotations: int
    work: Work
    borrowed: Any = None
    """With no map for this number of seats yet, it starts from one that was saved for another."""

    @cached_property
    def sketch(self) -> Sketch:
        return Sketch.model_validate(self.work.latest or self.borrowed or {})

    @cached_property
    def lacking(self) -> list[Words]:
        return self.sketch.lacking(self.seats)

    @cached_property
    def checks(self) -> list[ClosePair]:
        return [] if self.lacking else checks(self.sketch, self.rotations)

    @property
    def mark(self) -> int:
        """Return a mark that tells this map from the map that an outdated control was drawn for."""
        return crc32(json.dumps(self.work.latest or self.borrowed, sort_keys=True).encode())

    @property
    def homes_band(self) -> int | None:
        """Return the band to change, if the map has homes but not as many as it needs."""
        homes = set(map(self.sketch.spelt, self.sketch.homes))
        bands = (arc.band for arc in self.sketch.arcs(0) if arc.name in homes)
        return next(bands, None) if len(homes) != self.seats else None

    def band_name(self, number: int) -> Phrase:
        return BAND[self.sketch.bands[number].ring].filled(number=number + 1)


class Use(Struct, frozen=True):
    """A Use says what the channel's game can do with the map."""

    waits: bool = False
    """Its set-up goes on once there is one."""
    first_seat: Words = ""
    """It is under way and could take up the saved map, with this seat at the first home."""


def _stand(rotations: int) -> Phrase:
    if not rotations:
        return _("The rings stand as at set-up.")
    return n_("The rings stand as after {count} rotation.", "The rings stand as after {count} rotations.", rotations)


def _options(labels: dict[int, Phrase]) -> list[discord.SelectOption]:
    return [discord.SelectOption(label=clip(label, 100), value=str(number)) for number, label in labels.items()]


def _pairs(bench: Bench) -> dict[int, Phrase]:
    return {
        number: _(
            "{letter}: {one} and {other}",
            letter=ascii_uppercase[number],
            one=names.sector(check.one),
            other=names.sector(check.other),
        )
        for number, check in enumerate(bench.checks)
    }


def _editing_rows(bench: Bench) -> list[list[Item]]:
    at, sketch = (bench.seats, bench.rotations), bench.sketch
    missing = next((ring for ring in ADD if all(band.ring != ring for band in sketch.bands)), None)
    rows = [[button(label, "map_band", *at, ring, primary=ring == missing) for ring, label in ADD.items()]]
    if not sketch.bands:
        return [rows[0][:1]]
    if bench.homes_band is not None:
        rows[0].insert(
            0, button(_("Change the homes"), "map_band", *at, f"{bench.homes_band}.{bench.mark}", primary=True)
        )
    bands = _options({number: bench.band_name(number) for number in range(len(sketch.bands))})
    return [*rows, [select(_("Change a band"), bands, "map_pick", *at, bench.mark)]]


def _last_row(bench: Bench, use: Use, *, asking: bool) -> list[Item]:
    at, unsaved, row = (bench.seats, bench.rotations), bench.work.draft is not None, []
    if not bench.lacking and use.waits:
        label = _("Save and play") if unsaved else _("Play with this map")
        row.append(button(label, "map_save", *at, bench.mark, primary=not asking))
    elif not bench.lacking and unsaved:
        row.append(button(_("Save"), "map_save", *at, bench.mark, primary=not asking))
    elif use.first_seat and not unsaved:
        row.append(button(_("Use it in this game"), "map_use", *at, bench.mark, primary=True))
    if bench.work.may_change:
        row += [button(_("Correct a pair"), "map_band", *at, "pair")] * (not bench.lacking)
        row += [button(_("Discard…"), "map_discard", *at)] * unsaved
    return row + [button(_("Play without a map"), "map_none", bench.seats)] * use.waits


def _rows(bench: Bench, use: Use, *, asking: bool) -> list[list[Item]]:
    rows = []
    if asking:
        pairs = _options(_pairs(bench) | {NONE_TOUCH: _("None of these")})
        place = ("map_touch", bench.seats, bench.rotations, bench.mark)
        rows.append([select(_("Tick the pairs that touch"), pairs, *place, most=CHECKS)])
    rows += _editing_rows(bench) if bench.work.may_change else []
    if not use.waits:
        turns = _options({number: _stand(number) for number in range(ROTATIONS)})
        rows.append([select(_("Turn the rings"), turns, "map_turn", bench.seats)])
    return [*rows, _last_row(bench, use, asking=asking)]


def _corrections(bench: Bench) -> list[Words]:
    """Return what holds in this position although the picture does not show it."""
    lines: list[Words] = []
    for line, chains in (
        (_("Whatever the picture shows, these touch: {pairs}."), bench.sketch.links),
        (_("Whatever the picture shows, these do not touch: {pairs}."), bench.sketch.walls),
    ):
        links = [link for link in pairs_of(bench.sketch, chains) if bench.rotations in (link.rotations or ALWAYS)]
        pairs = clip("; ".join(str(names.sectors(link.sectors)) for link in links), 300)
        lines += [line.filled(pairs=pairs)] * bool(links)
    return lines


def _next_step(bench: Bench, use: Use, *, asking: bool) -> list[Words]:
    sketch = bench.sketch
    if not bench.work.may_change:
        return [_("Someone else entered this map. Changing it needs the Manage Server permission.")]
    if not sketch.bands:
        return list(FIRST_STEP)
    if bench.homes_band is not None:
        start = _("I have started from your map for {seats} seats.", seats=len(sketch.homes))
        press = _("Press “Change the homes” to say where the colony ships stand.")
        return [sentences(start if bench.work.latest is None else "", *bench.lacking, press)]
    if not sketch.homes:
        return [sentences(_("Compare the picture with your board."), NEXT_STEP[sketch.bands[-1].ring])]
    if asking:
        text = _(
            "One last check. Find each letter in the picture, and look at that spot on your board. Do the two sectors "
            "share an edge there? A corner does not count. Tick the pairs that do, in the list below."
        )
        return [text]
    if not bench.lacking and bench.work.draft is not None:
        save = _("If the picture matches your board, press “Save and play”.") if use.waits else ""
        return [save or _("If the picture matches your board, press “Save”.")]
    return bench.lacking[:3]


def screen(bench: Bench, use: Use, photo: bytes | None, said: Words, ask: bool) -> Message:
    """`said` is the result of the last press. This draws a picture, so it is called in a thread."""
    sketch, work = bench.sketch, bench.work
    asking = ask and work.may_change and bool(bench.checks)
    told = [clip(said, 800), *_next_step(bench, use, asking=asking), *_corrections(bench)]
    told += [_stand(bench.rotations)] * bool(bench.rotations)
    if use.first_seat and work.draft is None:
        home = names.sector(sketch.homes[0])
        told.append(_("This channel's game can use the map, if {seat} sits at {home}.", seat=use.first_seat, home=home))
    lines = list(filter(None, told))
    if sketch.bands or photo:
        picture = draw_sketch(sketch, bench.rotations, bench.checks if asking else [], photo)
    else:
        picture = draw_example(str(EXAMPLE))
        lines += ["", _("The picture is only an example. It shows the band that this line describes:"), code(EXAMPLE)]
        lines += [small(_("I can draw over a photo of your board from above: /pack map photo"))] * (not use.waits)
    if work.draft is not None:
        title = _("Your board for {seats} seats (not saved yet)", seats=bench.seats)
    else:
        title = (
            _("Your board for {seats} seats (saved)") if work.saved else _("Describe your board for {seats} seats")
        ).filled(seats=bench.seats)
    card = Card(title, lines, image=PICTURE, alt=_("The map so far: its bands, sectors and planets."))
    return Message("", [card], _rows(bench, use, asking=asking), {PICTURE: picture})


def _box(name: str, default: str = "", *, required: bool = False, long: bool = False) -> discord.ui.TextInput[Any]:
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=name, default=default[:MAX_LINE] or None, required=required, max_length=MAX_LINE, style=style
    )


def _explanation(bench: Bench, ring: Ring, number: int | None) -> tuple[list[Words], list[Words]]:
    """Return what stands above the box, and the finer points, which would push it off a phone's screen."""
    tips = [joined(["•", tip]) for tip in (PLANETS, *(OFF_THE_RINGS if ring == "fixed" else ON_A_RING))]
    if number is not None and number == bench.homes_band:
        return [HOMES.filled(seats=bench.seats)], [*tips]
    if ring == "fixed":
        return [HOW, code(HOMES_EXAMPLE)], [*tips]
    return [HOW, code(EXAMPLE)], [EVEN, code(EVEN_EXAMPLE), *tips]


def band_form(bench: Bench, ring: Ring, number: int | None, *parts: object) -> discord.ui.Modal:
    """Return the form for a new band of a ring, or for the band with this number."""
    line = "" if number is None else bench.sketch.line(number, bench.rotations)
    hint = sentences(
        _stand(bench.rotations) if bench.rotations else "", line and _("Clear the line to remove the band.")
    )
    above, below = _explanation(bench, ring, number)
    items: list[discord.ui.Item[Any]] = [
        discord.ui.TextDisplay(str(joined(above, "\n"))),
        labelled(_("Sectors, clockwise"), _box("line", line, required=number is None, long=True), hint),
        discord.ui.TextDisplay(str(joined(below, "\n"))),
    ]
    return modal(NEW_BAND[ring] if number is None else bench.band_name(number), items, *parts)


def pair_form(bench: Bench, *parts: object) -> discord.ui.Modal:
    how = _(
        "If the picture is wrong about whether two sectors share an edge, name the two as the picture does, "
        "with a comma between: Inner 1, Planet 3."
    )
    items: list[discord.ui.Item[Any]] = [
        discord.ui.TextDisplay(str(sentences(how, _stand(bench.rotations)))),
        labelled(_("These two touch"), _box("touch")),
        labelled(_("These two do not touch"), _box("apart")),
    ]
    return modal(_("Correct a pair"), items, *parts)
