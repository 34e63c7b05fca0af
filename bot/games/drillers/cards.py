"""The bot's card beside the row of its board that the card selects, and the icons of the minerals."""

from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, rgb
from bot.views.card_art import Art, Played
from bot.views.icons import Icons
from engine.core.words import plural
from engine.drillers.board import COLUMNS
from engine.drillers.reveal import Reading

ICONS = Icons(
    {
        r"(?:\d+ )?silver": "⚪",
        r"(?:\d+ )?gold": "🟨",
        r"(?:\d+ )?sapphires?": "🔷",
        r"(?:\d+ )?emeralds?": "🟢",
        r"(?:\d+ )?rub(?:y|ies)": "♦️",
    }
)
WIDTH, HEIGHT = 720, 200
LEFT, RIGHT = 216, WIDTH - 14
CHOSEN = 220
"""The width of the selected cell. The others share what is left."""


def _card(canvas: Canvas, fuel: int, played: Played) -> None:
    canvas.box((14, 12, 150, HEIGHT - 12), PANEL, rgb(played.colour), 6, 16)
    canvas.text((82, 78), str(fuel), 104, bold=True)
    canvas.text((82, 150), "fuel", 38)
    canvas.polygon([(168, 92), (200, 118), (168, 144)], INK)


def _row(canvas: Canvas, reading: Reading, played: Played) -> None:
    other, x = min(90, (RIGHT - LEFT - CHOSEN) / max(1, reading.columns - 1)), float(LEFT)
    for column in range(1, reading.columns + 1):
        width = CHOSEN if column == reading.column else other
        middle = x + width / 2 - 3
        if column == reading.column:
            canvas.text((middle, 28), f"column {column}", 32, bold=True)
            canvas.box((x, 52, x + width - 6, HEIGHT - 12), rgb(played.colour), radius=12)
            canvas.text((middle, 98), plural(reading.drills, "drill"), 54, BACKGROUND, bold=True)
            canvas.text((middle, 152), "then moves" if reading.moves else "no move", 36, BACKGROUND, bold=True)
        else:
            canvas.text((middle, 28), str(column), 30, MUTED)
            canvas.box((x, 52, x + width - 6, HEIGHT - 12), PANEL, radius=8)
        x += width


def draw(played: Played) -> Art | None:
    if len(played.card.numbers) != len(Reading._fields):
        return None
    reading = Reading(*played.card.numbers)
    if reading.columns not in COLUMNS:
        return None
    canvas = Canvas(WIDTH, HEIGHT)
    _card(canvas, reading.fuel, played)
    _row(canvas, reading, played)
    return Art(canvas.png(), wide=True)
