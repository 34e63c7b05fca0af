"""This module draws the seats' light and holdings, and the key to the marks, at the foot of the picture."""

from math import ceil

from bot.games.last_light import marks
from bot.games.last_light.colours import PIECE_COLOURS
from bot.games.last_light.marks import Badge
from bot.games.last_light.rings import WIDTH
from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, measure, shrunk
from bot.views.collage import Collage
from engine.core.phrases import Words, _, n_, p_
from engine.last_light.model import names
from engine.last_light.model.pieces import RESOURCES, SIZES, WINNING_LIGHT
from engine.last_light.view import SeatView, View

KEY_HEIGHT, ROW_HEIGHT, STRIP_HEIGHT = 56, 112, 84
KEY_WIDTH, SEAT_WIDTH = 840, WIDTH / 2 - 12
LIGHT = PIECE_COLOURS["light"]


def height(view: View) -> int:
    return KEY_HEIGHT + ROW_HEIGHT * ceil(len(view.seats) / 2) if view.seats else 0


def _draw_key(canvas: Canvas) -> None:
    labels = [*map(names.size, SIZES), p_("key", "extractor"), p_("key", "token"), p_("key", "damage")]
    room = KEY_WIDTH - 49 * len(labels)
    size = min(30, int(30 * room / sum(measure(label, 30) for label in labels)))
    starts, y = [22.0], KEY_HEIGHT / 2
    for label in labels:
        canvas.text((starts[-1] + 23, y), label, size, MUTED, "lm")
        starts.append(starts[-1] + measure(label, size) + 49)
    for ship, x in zip(SIZES, starts, strict=False):
        marks.shape(canvas, (x, y), 15, ship, MUTED)
    extractor, token, damage = starts[len(SIZES) : -1]
    canvas.box((extractor - 13, y - 13, extractor + 13, y + 13), MUTED, radius=3)
    marks.token(canvas, (token, y), 14)
    marks.damage_mark(canvas, (damage, y), 12, 1)


def _draw_round(canvas: Canvas, number: int, is_over: bool) -> None:
    numbered = _("After round {number}") if is_over else _("Round {number}")
    label = numbered.filled(number=number) if number else _("Set-up")
    canvas.text((WIDTH - 12, KEY_HEIGHT / 2), label, shrunk(label, 30, WIDTH - KEY_WIDTH - 14), INK, "rm", bold=True)


def add_key(collage: Collage, view: View, top: float) -> None:
    collage.add((0, top), (0, 0, KEY_WIDTH, KEY_HEIGHT), _draw_key)
    collage.add((0, top), (KEY_WIDTH, 0, WIDTH, KEY_HEIGHT), _draw_round, view.round, view.round_is_over)


def _draw_seat(canvas: Canvas, badge: Badge, name: Words, role: Words, light: int, wins: bool) -> None:
    canvas.box((0, 0, SEAT_WIDTH, ROW_HEIGHT - 8), PANEL, INK if wins else None, 4, 12)
    marks.ship(canvas, (34, 30), 22, badge, "fleet", 1, 0)
    canvas.text((66, 28), name, 40, INK, "lm", bold=True)
    canvas.text((78 + measure(name, 40, bold=True), 31), role, 28, MUTED, "lm")
    canvas.text((SEAT_WIDTH - 12, 42), str(light), 76, LIGHT, "rm", bold=True)
    start, end = 12, SEAT_WIDTH - 12
    canvas.line([(start, 94), (end, 94)], BACKGROUND, 8)
    if light:
        canvas.line([(start, 94), (start + (end - start) * min(light / WINNING_LIGHT, 1), 94)], badge.colour, 8)


def _draw_holdings(canvas: Canvas, counts: tuple[int, ...], planets: int) -> None:
    x = 26.0
    for piece, count in zip(RESOURCES, counts, strict=False):
        canvas.circle((x, 70), 11, PIECE_COLOURS[piece])
        canvas.text((x + 16, 69), str(count), 32, INK, "lm")
        x += measure(str(count), 32) + 42
    canvas.text((x if counts else x - 10, 69), n_("{count} planet", "{count} planets", planets), 32, INK, "lm")


def _add_seat(collage: Collage, view: View, seat: SeatView, left: float, top: float) -> None:
    wins = seat.id in view.winners
    role = p_("seat", "wins") if wins else p_("seat", "human") if seat.human else p_("seat", "automa")
    box = (0, 0, SEAT_WIDTH + 1, ROW_HEIGHT)
    collage.add((left, top), box, _draw_seat, marks.badge(seat), names.seat(seat.id), role, seat.light, wins)
    counts = () if seat.resources is None else tuple(map(seat.resources.count, RESOURCES))
    collage.add((left, top), (0, 50, SEAT_WIDTH, 90), _draw_holdings, counts, len(seat.planets))


def add(collage: Collage, view: View, top: float) -> None:
    if view.seats:
        add_key(collage, view, top)
    for number, seat in enumerate(view.seats):
        _add_seat(collage, view, seat, 6 + WIDTH / 2 * (number % 2), top + KEY_HEIGHT + ROW_HEIGHT * (number // 2))


def _draw_light(canvas: Canvas, badge: Badge, light: int, first: bool, width: float) -> None:
    y, narrow = STRIP_HEIGHT / 2, width < 200
    canvas.box((4, 4, width - 4, STRIP_HEIGHT - 4), PANEL, radius=12)
    marks.ship(canvas, (30 if narrow else 42, y), 22 if narrow else 28, badge, "fleet", 1, 0)
    x, size = (58, 54) if narrow else (80, 68)
    canvas.text((x, y - 3), str(light), size, LIGHT, "lm", bold=True)
    left = x + 10 + measure(str(light), size, bold=True)
    unit, starts = p_("after a seat's score", "light"), p_("the first player", "first")
    if not narrow:
        canvas.text((left, y - 16 * first), unit, shrunk(unit, 34, width - left - 6, bold=False), MUTED, "lm")
    if first and not narrow:
        canvas.text((left, y + 16), starts, shrunk(starts, 34, width - left - 6), INK, "lm", bold=True)


def add_strip(collage: Collage, view: View, top: float) -> None:
    """Add everybody's light on one line, from the first player."""
    start = next((number for number, seat in enumerate(view.seats) if seat.id == view.first), 0)
    width = WIDTH / len(view.seats)
    for number, seat in enumerate(view.seats[start:] + view.seats[:start]):
        box = (0, 0, width, STRIP_HEIGHT)
        collage.add((width * number, top), box, _draw_light, marks.badge(seat), seat.light, not number, width)
