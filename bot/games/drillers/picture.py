"""This module draws the mine and the bot's tracks.

The picture shows at a third of its size, so no text is under 32 px.
"""

from collections import Counter
from math import ceil

from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, Point, measure, rgb, shrunk, towards
from bot.views.collage import Collage
from engine.core.phrases import Words, _, n_, p_
from engine.drillers.game import COLOURS
from engine.drillers.pieces import FLOORS, SURFACE, TRACK_COMPLETE, Mineral
from engine.drillers.state import BOT, Seat
from engine.drillers.view import View

WIDTH, MARGIN = 840, 16
RIGHT = WIDTH - MARGIN
ROW, SLOT, SLOTS_ACROSS = 74, 66, 12
EARTH, SHADED = "#4a3b2e", "#555a68"
GEMS: dict[Mineral, tuple[str, int, int]] = {
    "silver": ("#d5d9e0", 24, 0),
    "gold": ("#f5c431", 4, 45),
    "sapphire": ("#4d94ff", 3, -90),
    "emerald": ("#35cf7d", 6, 0),
    "ruby": ("#ff4d5e", 4, 0),
}
"""It holds each mineral's colour, corners and bearing, so each has a shape of its own as well."""
NAMES: dict[Mineral, Words] = {
    "silver": p_("key to the picture", "silver"),
    "gold": p_("key to the picture", "gold"),
    "sapphire": p_("key to the picture", "sapphire"),
    "emerald": p_("key to the picture", "emerald"),
    "ruby": p_("key to the picture", "ruby"),
}
PALETTE = frozenset([EARTH, SHADED, *map(rgb, COLOURS.values()), *(colour for colour, *_shape in GEMS.values())])
Heap = tuple[Mineral, ...]


def _gem(canvas: Canvas, mineral: Mineral, centre: Point, radius: float) -> None:
    colour, corners, bearing = GEMS[mineral]
    if corners == 3:
        centre, radius = (centre[0], centre[1] + radius / 4), radius * 1.1
    radius *= 0.88 if corners > 4 else 1
    canvas.polygon([towards(centre, radius, bearing + 360 * corner / corners) for corner in range(corners)], colour)


def _heap(canvas: Canvas, minerals: Heap, x: float, y: float) -> float:
    """Draw each kind once, with its count. Return where it ends."""
    for mineral, count in Counter(minerals).items():
        _gem(canvas, mineral, (x + 22, y), 23)
        canvas.text((x + 48, y), str(count), 42 if count < 10 else 32, anchor="lm", bold=True)
        x += 86
    return x


def _heading(canvas: Canvas, left: Words, right: Words) -> None:
    canvas.text((MARGIN, 36), left, 44, anchor="lm", bold=True)
    canvas.text((RIGHT, 36), right, shrunk(right, 44, 580), rgb(COLOURS[BOT]), "rm", bold=True)


def _level(canvas: Canvas, level: int, barrier: int | None) -> None:
    is_open, y = level != SURFACE and barrier is None, ROW / 2 - 3
    canvas.box((MARGIN, 0, RIGHT, ROW - 6), EARTH if is_open else PANEL, radius=10)
    if level == SURFACE:
        canvas.text((MARGIN + 14, y), _("Surface"), 38, anchor="lm")
    else:
        canvas.text((MARGIN + 26, y), str(level), 48, INK if is_open else MUTED, bold=True)
    if barrier is not None:
        canvas.text((80, y), n_("closed: {count} drill", "closed: {count} drills", barrier), 36, MUTED, "lm")


def _contents(canvas: Canvas, minerals: Heap, jackpot: bool, tiles: int) -> None:
    y = ROW / 2 - 3
    x = _heap(canvas, minerals, 76, y)
    if jackpot:
        _gem(canvas, "emerald", (x + 30, y), 30)
        canvas.text((x + 30, y), "J", 38, BACKGROUND, bold=True)
    elif not minerals:
        canvas.text((80, y), p_("a floor of the mine", "empty"), 36, MUTED, "lm")
    canvas.text((RIGHT - 106, y), n_("{count} tile", "{count} tiles", tiles), 36, anchor="rm")


def _mech(canvas: Canvas) -> None:
    canvas.box((0, 9, 84, 59), rgb(COLOURS[BOT]), radius=12)
    canvas.text((42, 34), p_("three letters on the bot's mech", "BOT"), 36, BACKGROUND, bold=True)


def _key(canvas: Canvas) -> None:
    size = min(33, int(33 * (RIGHT - 72 * len(NAMES) + 24) / sum(measure(name, 33) for name in NAMES.values())))
    x = MARGIN + 4.0
    for mineral, name in NAMES.items():
        _gem(canvas, mineral, (x + 16, 22), 17)
        canvas.text((x + 40, 20), name, size, MUTED, "lm")
        x += measure(name, size) + 72
    canvas.text((MARGIN, 80), _("The bot's minerals"), 38, anchor="lm", bold=True)


def _add_mine(collage: Collage, view: View, top: float) -> float:
    floors, row = {floor.number: floor for floor in view.floors}, (0, 0, WIDTH, ROW)
    for level in (SURFACE, *FLOORS):
        collage.add((0, top), row, _level, level, view.barriers.get(level))
        if floor := floors.get(level):
            collage.add((0, top), row, _contents, tuple(floor.minerals), floor.jackpot, len(floor.corridors))
        if level == view.mech:
            collage.add((RIGHT - 92, top), (0, 0, 86, ROW), _mech)
        top += ROW
    return top


def _slot_columns(view: View) -> list[int]:
    """Return the column of each slot. Until the table has counted them, only the filled slots are known."""
    columns = [number for number, slots in enumerate(view.columns or []) for _slot in range(slots)]
    return columns + [0] * (len(view.slots) - len(columns))


def _slot(canvas: Canvas, shaded: bool, minerals: Heap) -> None:
    canvas.box((0, 0, SLOT - 4, SLOT - 4), SHADED if shaded else PANEL, radius=8)
    for place, mineral in zip([31] if len(minerals) == 1 else [19, 43], minerals, strict=False):
        _gem(canvas, mineral, (place, place), 25 if len(minerals) == 1 else 17)


def _spares(canvas: Canvas, buffer: Heap, overflow: Heap) -> None:
    for label, left, minerals in ((_("Buffer"), MARGIN, buffer), (_("Overflow"), 240, overflow)):
        canvas.text((left, 30), label, 36, MUTED, "lm")
        x = left + measure(label, 36) + 14
        if _heap(canvas, minerals, x, 30) == x:
            canvas.text((x + 6, 30), "–", 36, MUTED, "lm")


def _add_mineral_track(collage: Collage, view: View, top: float) -> float:
    columns = _slot_columns(view)
    for index, column in enumerate(columns):
        at = MARGIN + index % SLOTS_ACROSS * (SLOT + 1.5), top + index // SLOTS_ACROSS * SLOT
        minerals = tuple(view.slots[index]) if index < len(view.slots) else ()
        collage.add(at, (0, 0, SLOT, SLOT), _slot, bool(column % 2), minerals)
    top += ceil(len(columns) / SLOTS_ACROSS) * SLOT
    collage.add((0, top), (0, 0, WIDTH, 66), _spares, tuple(view.buffer), tuple(view.overflow))
    return top + 66


def _progress(canvas: Canvas, progress: int, width: int, marks: tuple[int, ...]) -> None:
    title = (
        _("The bot's progress: {progress} of {end}", end=marks[-1]) if marks else _("The bot's progress: {progress}")
    )
    canvas.text((MARGIN, 24), title.filled(progress=progress), 38, anchor="lm", bold=True)
    if not marks:
        return
    step = (RIGHT - MARGIN) / marks[-1]
    canvas.box((MARGIN, 56, RIGHT, 88), PANEL)
    if width:
        canvas.box((MARGIN, 56, min(RIGHT, MARGIN + width * step), 88), rgb(COLOURS[BOT]))
    if overflow := progress - width:  # It shortens the track from the far end.
        canvas.box((max(MARGIN, RIGHT - overflow * step), 56, RIGHT, 88), rgb(COLOURS[BOT]))
    for mark in marks:
        canvas.line([(MARGIN + mark * step, 50), (MARGIN + mark * step, 94)], INK, 5)


def _milestones(canvas: Canvas, holders: tuple[tuple[int, Seat | None], ...]) -> None:
    share = (RIGHT - MARGIN + 8) / len(holders)
    for index, (number, holder) in enumerate(holders):
        x = MARGIN + index * share
        canvas.box((x, 0, x + share - 8, 54), rgb(COLOURS[holder]) if holder else PANEL, radius=12)
        name = (
            p_("the last milestone", "End")
            if number == TRACK_COMPLETE
            else p_("a milestone", "M{number}", number=number)
        )
        held = (
            _("{milestone}: free")
            if holder is None
            else _("{milestone}: bot")
            if holder == BOT
            else _("{milestone}: you")
        )
        label = held.filled(milestone=name)
        canvas.text(
            (x + share / 2 - 4, 26), label, shrunk(label, 36, share - 16), BACKGROUND if holder else MUTED, bold=True
        )


def draw(view: View) -> bytes:
    collage = Collage((0, 0, WIDTH, 864 + ceil(len(_slot_columns(view)) / SLOTS_ACROSS) * SLOT), PALETTE)
    points, cards = (
        n_("{count} point", "{count} points", view.points.total),
        n_("{count} card", "{count} cards", len(view.cards)),
    )
    standing = _("Bot: {points}, {cards}", points=points, cards=cards)
    collage.add((0, 0), (0, 0, WIDTH, 72), _heading, _("Round {number}", number=view.round), standing)
    top = _add_mine(collage, view, 72)
    collage.add((0, top), (0, 0, WIDTH, 110), _key)
    top = _add_mineral_track(collage, view, top + 110)
    collage.add((0, top), (0, 0, WIDTH, 100), _progress, view.progress, view.width, tuple(view.widths or ()))
    collage.add((0, top + 104), (0, 0, WIDTH, 56), _milestones, tuple(view.holders.items()))
    return collage.png()
