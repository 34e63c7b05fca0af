"""The seats' light and holdings, and the key to the marks, at the foot of the picture."""

from math import ceil

from bot.games.last_light import marks
from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, rgb
from engine.core.words import plural
from engine.last_light.model.pieces import RESOURCES, SIZES, WINNING_LIGHT
from engine.last_light.view import SeatView, View

KEY_HEIGHT, ROW_HEIGHT, STRIP_HEIGHT = 56, 112, 84


def height(view: View) -> int:
    return KEY_HEIGHT + ROW_HEIGHT * ceil(len(view.seats) / 2) if view.seats else 0


def key(canvas: Canvas, view: View, y: float) -> None:
    x = 22.0
    for size in SIZES:
        marks.shape(canvas, (x, y), 15, size, MUTED)
        canvas.text((x + 24, y), size, 30, MUTED, "lm")
        x += canvas.measure(size, 30) + 50
    canvas.box((x - 13, y - 13, x + 13, y + 13), MUTED, radius=3)
    canvas.text((x + 22, y), "extractor", 30, MUTED, "lm")
    x += canvas.measure("extractor", 30) + 48
    marks.token(canvas, (x, y), 14)
    canvas.text((x + 22, y), "token", 30, MUTED, "lm")
    x += canvas.measure("token", 30) + 48
    marks.damage_mark(canvas, (x, y), 14, 1)
    canvas.text((x + 22, y), "damage", 30, MUTED, "lm")
    canvas.text((canvas.width - 12, y), f"Round {view.round}" if view.round else "Set-up", 30, INK, "rm", bold=True)


def _seat(canvas: Canvas, view: View, seat: SeatView, left: float, top: float) -> None:
    right, colour = left + canvas.width / 2 - 12, rgb(seat.colour)
    canvas.box((left, top, right, top + ROW_HEIGHT - 8), PANEL, INK if seat.id in view.winners else None, 4, 12)
    marks.ship(canvas, (left + 34, top + 30), 22, seat, "fleet")
    canvas.text((left + 66, top + 28), seat.name, 40, INK, "lm", bold=True)
    role = "wins" if seat.id in view.winners else "human" if seat.human else "automa"
    canvas.text((left + 78 + canvas.measure(seat.name, 40, bold=True), top + 31), role, 28, MUTED, "lm")
    canvas.text((right - 12, top + 42), str(seat.light), 76, marks.PIECE_COLOURS["light"], "rm", bold=True)
    x = left + 26
    for piece in RESOURCES if seat.resources is not None else ():
        count = str((seat.resources or ()).count(piece))
        canvas.circle((x, top + 70), 11, marks.PIECE_COLOURS[piece])
        canvas.text((x + 16, top + 69), count, 32, INK, "lm")
        x += canvas.measure(count, 32) + 42
    canvas.text(
        (x - 10 + 10 * (seat.resources is not None), top + 69), plural(len(seat.planets), "planet"), 32, INK, "lm"
    )
    start, end = left + 12, right - 12
    canvas.line([(start, top + 94), (end, top + 94)], BACKGROUND, 8)
    if seat.light:
        reached = start + (end - start) * min(seat.light / WINNING_LIGHT, 1)
        canvas.line([(start, top + 94), (reached, top + 94)], colour, 8)


def strip(canvas: Canvas, view: View, top: float) -> None:
    """Everybody's light on one line, from the first player."""
    start = next((number for number, seat in enumerate(view.seats) if seat.id == view.first), 0)
    width, y = canvas.width / len(view.seats), top + STRIP_HEIGHT / 2
    for number, seat in enumerate(view.seats[start:] + view.seats[:start]):
        left = width * number
        canvas.box((left + 4, top + 4, left + width - 4, top + STRIP_HEIGHT - 4), PANEL, radius=12)
        marks.ship(canvas, (left + 42, y), 28, seat, "fleet")
        canvas.text((left + 80, y - 3), str(seat.light), 68, marks.PIECE_COLOURS["light"], "lm", bold=True)
        x = left + 90 + canvas.measure(str(seat.light), 68, bold=True)
        canvas.text((x, y - 16 * (not number)), "light", 34, MUTED, "lm")
        if not number:
            canvas.text((x, y + 16), "first", 34, INK, "lm", bold=True)


def draw(canvas: Canvas, view: View, top: float) -> None:
    if view.seats:
        key(canvas, view, top + KEY_HEIGHT / 2)
    for number, seat in enumerate(view.seats):
        _seat(canvas, view, seat, 6 + canvas.width / 2 * (number % 2), top + KEY_HEIGHT + ROW_HEIGHT * (number // 2))
