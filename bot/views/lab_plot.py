"""This module draws a run of self-play: win rates with their intervals, and the lengths of the games."""

from collections import Counter
from math import ceil

from bot.views.canvas import INK, MUTED, PANEL, Canvas, shrunk
from engine.core.words import plural
from engine.simulation.summary import GROUPS, Summary, Wins

WIDTH, MARGIN, LEFT, RIGHT = 1000, 30, 270, 860
HEAD, ROW, PANEL_EXTRA, HISTOGRAM = 120, 36, 100, 300
TEXT, MAX_BARS = 22, 40
BAR, EVEN = "#5aa9ff", "#f5d547"


def _across(rate: float) -> float:
    return LEFT + rate * (RIGHT - LEFT)


def _win_rates(canvas: Canvas, top: int, group: str, rows: list[tuple[str, Wins]]) -> None:
    canvas.text((MARGIN, top + 16), f"Wins by {group}", 26, INK, "lm", bold=True)
    first, bottom = top + 42, top + 42 + ROW * len(rows)
    for quarter in range(5):
        canvas.line([(_across(quarter / 4), first), (_across(quarter / 4), bottom)], PANEL)
        canvas.text((_across(quarter / 4), bottom + 18), f"{quarter * 25}%", TEXT, MUTED)
    for index, (name, wins) in enumerate(rows):
        middle = first + ROW * (index + 0.5)
        rate, low, high = wins.rate
        size = shrunk(name, TEXT, LEFT - MARGIN - 20, bold=False)
        canvas.text((LEFT - 20, middle), name, size, INK, "rm")
        canvas.line([(_across(wins.even), middle - 14), (_across(wins.even), middle + 14)], EVEN, 3)
        canvas.line([(_across(low), middle), (_across(high), middle)], BAR, 6)
        canvas.circle((_across(rate), middle), 8, INK)
        canvas.text((WIDTH - MARGIN, middle), f"{rate:.1%}", TEXT, INK, "rm")


def _lengths(canvas: Canvas, top: int, lengths: Counter[int]) -> None:
    canvas.text((MARGIN, top + 16), "Games by length in rounds", 26, INK, "lm", bold=True)
    shortest, left = min(lengths), MARGIN + 70
    span = ceil((max(lengths) - shortest + 1) / MAX_BARS)
    bars = Counter((rounds - shortest) // span for rounds in lengths.elements())
    count, tallest, floor = max(bars) + 1, max(bars.values()), top + HISTOGRAM - 50
    width, height = (WIDTH - MARGIN - left) / count, HISTOGRAM - 110
    for games in (0, tallest):
        level = floor - height * games / tallest
        canvas.line([(left, level), (WIDTH - MARGIN, level)], PANEL)
        canvas.text((left - 12, level), str(games), TEXT, MUTED, "rm")
    for index, games in bars.items():
        canvas.box(
            (left + index * width + 2, floor - height * games / tallest, left + (index + 1) * width - 2, floor), BAR
        )
    for index in range(0, count, ceil(count / 14)):
        canvas.text((left + (index + 0.5) * width, floor + 20), str(shortest + index * span), TEXT, MUTED)


def lab_plot(title: str, summary: Summary) -> bytes:
    panels = [(group, rows) for group in GROUPS if len(rows := summary.ranked(group)) > 1]
    canvas = Canvas(WIDTH, HEAD + sum(PANEL_EXTRA + ROW * len(rows) for _, rows in panels) + HISTOGRAM)
    canvas.text((MARGIN, 40), f"{title}: {plural(summary.finished, 'finished game')}", 34, INK, "lm", bold=True)
    key = "Practice values only. Blue: the 95% interval. Yellow: the rate if all seats were as strong."
    canvas.text((MARGIN, 82), key, TEXT, MUTED, "lm")
    top = HEAD
    for group, rows in panels:
        _win_rates(canvas, top, group, rows)
        top += PANEL_EXTRA + ROW * len(rows)
    if summary.lengths:
        _lengths(canvas, top, summary.lengths)
    return canvas.png()
