"""The screen of /pack map, and its forms."""

import json
from functools import cached_property
from string import ascii_uppercase
from typing import Any
from zlib import crc32

import discord
from msgspec import Struct

from bot.games.last_light.sketch_picture import draw_sketch
from bot.service.library.workbench import Work
from bot.views.forms import labelled, modal
from bot.views.markdown import escape
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.packs import Pack
from engine.core.words import plural
from engine.last_light.board.board import MAPS, is_mapped
from engine.last_light.board.layout import ROTATIONS, Ring
from engine.last_light.board.sketch import Sketch, pairs_of
from engine.last_light.board.touch_checks import CHECKS, Check, checks
from engine.last_light.model.state import LastLight

PICTURE = "map.png"
MAX_LINE = 4000
ALWAYS = range(ROTATIONS)
RINGS: dict[Ring, str] = {"inner": "inner ring", "outer": "outer ring", "fixed": "off the rings"}
ADD: dict[Ring, str] = {"inner": "Add inner band", "outer": "Add outer band", "fixed": "Add homes band"}
NONE_TOUCH = CHECKS
"""The number of the option after the pairs."""
INTRO = (
    "Look at your board as a clock face, with the first player's home near 12. Describe it in **bands**, circles one "
    "sector deep, from the centre outwards. A ring may have several; homes and distant planets come last."
)
HOW = """Going clockwise, say where each sector **begins** and what it is, with commas between. A made-up example:
`12 empty, 1:30 planet 3 jade, 2:10 asteroid, 4-7 empty, 7 planet 8`
• `planet` takes its id token and colour. With no colour, I ask at each set-up.
"""
ON_A_RING = "• `same` continues the sector of the band inside.\n• `empty no token` starts without a deep space token."
OFF_THE_RINGS = "• `home`: give the first player's first.\n• `gap` is no sector, nor is what a range leaves out."


def stand(rotations: int) -> str:
    return f"after {plural(rotations, 'rotation')}" if rotations else "as at set-up"


class Bench(Struct, dict=True):
    """A server's map for so many seats, seen with the rings turned so often."""

    seats: int
    rotations: int
    work: Work

    @cached_property
    def sketch(self) -> Sketch:
        return Sketch.model_validate(self.work.latest or {})

    @cached_property
    def lacking(self) -> list[str]:
        return self.sketch.lacking(self.seats)

    @cached_property
    def checks(self) -> list[Check]:
        return [] if self.lacking else checks(self.sketch, self.rotations)

    @property
    def mark(self) -> int:
        """Tells this map from the one that an outdated control was drawn for."""
        return crc32(json.dumps(self.work.latest, sort_keys=True).encode())

    def band_name(self, number: int) -> str:
        return f"Band {number + 1}, {RINGS[self.sketch.bands[number].ring]}"


def _options(labels: dict[int, str]) -> list[discord.SelectOption]:
    return [discord.SelectOption(label=clip(label, 100), value=str(number)) for number, label in labels.items()]


def _pairs(bench: Bench) -> dict[int, str]:
    return {n: f"{ascii_uppercase[n]}: {check.one} and {check.other}" for n, check in enumerate(bench.checks)}


def _rows(bench: Bench, *, asking: bool, for_game: bool) -> list[list[Item]]:
    at, sketch, work = (bench.seats, bench.rotations), bench.sketch, bench.work
    turns = _options({number: f"Rings {stand(number)}" for number in range(ROTATIONS)})
    rows = [[select("Turn the rings", turns, "map_turn", bench.seats)]]
    last = [button("Use it in this game", "map_use", *at, bench.mark, primary=True)] * for_game
    if not work.may_change:
        return [*rows, last]
    if sketch.bands:
        bands = _options({number: bench.band_name(number) for number in range(len(sketch.bands))})
        rows.insert(0, [select("Change a band", bands, "map_pick", *at, bench.mark)])
    missing = next((ring for ring in RINGS if all(band.ring != ring for band in sketch.bands)), None)
    rows.insert(0, [button(label, "map_band", *at, ring, primary=ring == missing) for ring, label in ADD.items()])
    if asking:
        pairs = _options(_pairs(bench) | {NONE_TOUCH: "None of these"})
        rows.insert(0, [select("Tick the pairs that touch", pairs, "map_touch", *at, bench.mark, most=CHECKS)])
    if work.draft is not None and not bench.lacking:
        last.append(button("Save", "map_save", *at, bench.mark, primary=not asking))
    if not bench.lacking:
        last.append(button("Correct a pair", "map_band", *at, "pair"))
    if work.draft is not None:
        last.append(button("Discard…", "map_discard", *at))
    return [*rows, last]


def _corrections(bench: Bench) -> list[str]:
    """What holds in this position although the picture does not show it."""
    lines = []
    for words, chains in (("touch", bench.sketch.links), ("do not touch", bench.sketch.walls)):
        links = [link for link in pairs_of(bench.sketch, chains) if bench.rotations in (link.rotations or ALWAYS)]
        pairs = "; ".join(" and ".join(link.sectors) for link in links)
        lines += [f"-# Whatever the picture shows, these {words}: {escape(clip(pairs, 300))}"] * bool(links)
    return lines


def screen(bench: Bench, photo: bytes | None, said: str, first_seat: str, ask: bool) -> Message:
    """`first_seat` is that of the channel's game, if it could take up the saved map. It draws: use a thread."""
    sketch, work = bench.sketch, bench.work
    asking, for_game = ask and work.may_change and bool(bench.checks), bool(first_seat) and work.draft is None
    status = "not saved yet" if work.draft is not None else "saved" if work.saved else "new"
    todo = [escape(clip(said, 800))] * bool(said) + [f"The rings stand **{stand(bench.rotations)}**."]
    if not sketch.bands:
        todo += [INTRO] + ["-# To draw over a photo from above, cropped to the board: /pack map photo"] * (not photo)
    elif bench.lacking:
        todo += map(escape, bench.lacking[:3])
    todo += _corrections(bench)
    if asking:
        todo += ["**Do these touch** on your board? A corner does not count.", *map(escape, _pairs(bench).values())]
    if for_game:
        home = escape(sketch.homes[0])
        todo.append(f"This channel's game can use it, if {escape(first_seat)}'s home is {home}.")
    if not work.may_change:
        todo.append("Someone else entered this map. Changing it needs the Manage Server permission.")
    card = Card(
        f"Map for {bench.seats} seats ({status})",
        todo,
        image=PICTURE,
        alt="The map so far: its bands, sectors and planets.",
    )
    picture = draw_sketch(sketch, bench.rotations, bench.checks if asking else [], photo)
    return Message("", [card], _rows(bench, asking=asking, for_game=for_game), {PICTURE: picture})


def _box(name: str, default: str = "", *, required: bool = False, long: bool = False) -> discord.ui.TextInput[Any]:
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=name, default=default[:MAX_LINE] or None, required=required, max_length=MAX_LINE, style=style
    )


def band_form(bench: Bench, ring: Ring, number: int | None, *parts: object) -> discord.ui.Modal:
    """For a new band of a ring, or for the band with this number."""
    new = number is None
    line = "" if number is None else bench.sketch.line(number, bench.rotations)
    hint = f"With the rings {stand(bench.rotations)}." + " Clear it to remove the band." * (not new)
    items: list[discord.ui.Item[Any]] = [
        discord.ui.TextDisplay(HOW + (OFF_THE_RINGS if ring == "fixed" else ON_A_RING)),
        labelled("Sectors, clockwise", _box("line", line, required=new, long=True), hint),
    ]
    return modal(f"New band, {RINGS[ring]}" if number is None else bench.band_name(number), items, *parts)


def pair_form(bench: Bench, *parts: object) -> discord.ui.Modal:
    hint = f"Two names from the picture, with a comma between. The rings stand {stand(bench.rotations)}."
    items = [labelled("These two touch", _box("touch"), hint), labelled("These two do not touch", _box("apart"))]
    return modal("Correct a pair", items, *parts)


def offer(state: LastLight, box: Pack) -> Message | None:
    """After a first game, whose board is still on the table."""
    seats = len(state.seats)
    if is_mapped(state) or MAPS.key(seats) in box.values:
        return None
    words = "Describe your board once, a line for each band, and I will work out every move myself. It is /pack map."
    start = button("Map my board", "map_open", seats, state.rotations % ROTATIONS)
    return Message(cards=[Card(lines=[words])], rows=[[start]])
