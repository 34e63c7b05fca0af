"""The mine and the bot's tracks as a picture. It shows at a third of its size, so no text is under 32 px."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, Point, rgb, towards
from engine.core.words import plural
from engine.drillers.game import COLOURS
from engine.drillers.pieces import FLOORS, MINERALS, SURFACE, TRACK_COMPLETE, Mineral
from engine.drillers.state import BOT, Floor
from engine.drillers.view import View

WIDTH, MARGIN = 840, 16
RIGHT = WIDTH - MARGIN
ROW, SLOT, SLOTS_ACROSS = 74, 66, 12
EARTH = "#4a3b2e"
GEMS: dict[Mineral, tuple[str, int, int]] = {
    "silver": ("#d5d9e0", 24, 0),
    "gold": ("#f5c431", 4, 45),
    "sapphire": ("#4d94ff", 3, -90),
    "emerald": ("#35cf7d", 6, 0),
    "ruby": ("#ff4d5e", 4, 0),
}
"""Colour, corners and bearing: each mineral has a shape of its own as well."""


def _gem(canvas: Canvas, mineral: Mineral, centre: Point, radius: float) -> None:
    colour, corners, bearing = GEMS[mineral]
    if corners == 3:
        centre, radius = (centre[0], centre[1] + radius / 4), radius * 1.1
    radius *= 0.88 if corners > 4 else 1
    canvas.polygon([towards(centre, radius, bearing + 360 * corner / corners) for corner in range(corners)], colour)


def _heap(canvas: Canvas, minerals: Sequence[Mineral], x: float, y: float) -> float:
    """Each kind once, with its count. Returns where it ends."""
    for mineral, count in Counter(minerals).items():
        _gem(canvas, mineral, (x + 22, y), 23)
        canvas.text((x + 48, y), str(count), 42 if count < 10 else 32, anchor="lm", bold=True)
        x += 86
    return x


def _mech(canvas: Canvas, y: float) -> None:
    canvas.box((RIGHT - 92, y - 25, RIGHT - 8, y + 25), rgb(COLOURS[BOT]), radius=12)
    canvas.text((RIGHT - 50, y), "BOT", 36, BACKGROUND, bold=True)


def _open_floor(canvas: Canvas, floor: Floor, y: float) -> None:
    x = _heap(canvas, floor.minerals, 76, y)
    if floor.jackpot:
        _gem(canvas, "emerald", (x + 30, y), 30)
        canvas.text((x + 30, y), "J", 38, BACKGROUND, bold=True)
    elif not floor.minerals:
        canvas.text((80, y), "empty", 36, MUTED, "lm")
    canvas.text((RIGHT - 106, y), plural(len(floor.corridors), "tile"), 36, anchor="rm")


def _mine(canvas: Canvas, view: View, top: float) -> float:
    floors = {floor.number: floor for floor in view.floors}
    for level in (SURFACE, *FLOORS):
        y = top + ROW / 2 - 3
        canvas.box((MARGIN, top, RIGHT, top + ROW - 6), EARTH if level in floors else PANEL, radius=10)
        if level == SURFACE:
            canvas.text((MARGIN + 14, y), "Surface", 38, anchor="lm")
        else:
            canvas.text((MARGIN + 26, y), str(level), 48, INK if level in floors else MUTED, bold=True)
        if level in floors:
            _open_floor(canvas, floors[level], y)
        elif level != SURFACE:
            canvas.text((80, y), f"closed: {view.barriers[level]} drills", 36, MUTED, "lm")
        if level == view.mech:
            _mech(canvas, y)
        top += ROW
    x = MARGIN + 4.0
    for mineral in MINERALS:
        _gem(canvas, mineral, (x + 16, top + 22), 17)
        canvas.text((x + 40, top + 20), mineral, 33, MUTED, "lm")
        x += canvas.measure(mineral, 33) + 72
    return top + 56


def _slot_columns(view: View) -> list[int]:
    """The column of each slot. Until the table has counted them, only the filled slots are known."""
    columns = [number for number, slots in enumerate(view.columns or []) for _ in range(slots)]
    return columns + [0] * (len(view.slots) - len(columns))


def _mineral_track(canvas: Canvas, view: View, top: float) -> float:
    columns = _slot_columns(view)
    canvas.text((MARGIN, top + 24), "The bot's minerals", 38, anchor="lm", bold=True)
    top += 54
    for index, column in enumerate(columns):
        x, y = MARGIN + index % SLOTS_ACROSS * (SLOT + 1.5), top + index // SLOTS_ACROSS * SLOT
        canvas.box((x, y, x + SLOT - 4, y + SLOT - 4), "#555a68" if column % 2 else PANEL, radius=8)
        slot = view.slots[index] if index < len(view.slots) else []
        for place, mineral in zip([31] if len(slot) == 1 else [19, 43], slot, strict=False):
            _gem(canvas, mineral, (x + place, y + place), 25 if len(slot) == 1 else 17)
    y = top + ceil(len(columns) / SLOTS_ACROSS) * SLOT + 30
    for label, x, minerals in (("Buffer", MARGIN, view.buffer), ("Overflow", 240, view.overflow)):
        canvas.text((x, y), label, 36, MUTED, "lm")
        x += int(canvas.measure(label, 36)) + 14
        if _heap(canvas, minerals, x, y) == x:
            canvas.text((x + 6, y), "–", 36, MUTED, "lm")
    return y + 36


def _progress_track(canvas: Canvas, view: View, top: float) -> None:
    title = f"The bot's progress: {view.progress}" + (f" of {view.widths[-1]}" if view.widths else "")
    canvas.text((MARGIN, top + 24), title, 38, anchor="lm", bold=True)
    if view.widths:
        step = (RIGHT - MARGIN) / view.widths[-1]
        canvas.box((MARGIN, top + 56, RIGHT, top + 88), PANEL)
        if view.width:
            canvas.box((MARGIN, top + 56, min(RIGHT, MARGIN + view.width * step), top + 88), rgb(COLOURS[BOT]))
        if overflow := view.progress - view.width:  # It shortens the track from the far end.
            canvas.box((max(MARGIN, RIGHT - overflow * step), top + 56, RIGHT, top + 88), rgb(COLOURS[BOT]))
        for width in view.widths:
            canvas.line([(MARGIN + width * step, top + 50), (MARGIN + width * step, top + 94)], INK, 5)
    share = (RIGHT - MARGIN + 8) / len(view.holders)
    for index, (number, holder) in enumerate(view.holders.items()):
        x = MARGIN + index * share
        canvas.box((x, top + 104, x + share - 8, top + 158), rgb(COLOURS[holder]) if holder else PANEL, radius=12)
        name = "End" if number == TRACK_COMPLETE else f"M{number}"
        owner = "free" if holder is None else "bot" if holder == BOT else "you"
        canvas.text((x + share / 2 - 4, top + 130), f"{name}: {owner}", 36, BACKGROUND if holder else MUTED, bold=True)


def draw(view: View) -> bytes:
    canvas = Canvas(WIDTH, 864 + ceil(len(_slot_columns(view)) / SLOTS_ACROSS) * SLOT)
    canvas.text((MARGIN, 36), f"Round {view.round}", 44, anchor="lm", bold=True)
    standing = f"Bot: {plural(view.points.total, 'point')}, {plural(len(view.cards), 'card')}"
    canvas.text((RIGHT, 36), standing, 44, rgb(COLOURS[BOT]), "rm", bold=True)
    _progress_track(canvas, view, _mineral_track(canvas, view, _mine(canvas, view, 72)))
    return canvas.png()
