"""This module draws a sweep: for each measure, a row for each value, against the baseline."""

from bot.views.canvas import INK, MUTED, PANEL, Canvas
from bot.views.lab_plot import BAR, EVEN, MARGIN, ROW, TEXT, WIDTH
from bot.views.message import clip
from engine.simulation.compare import Difference
from engine.simulation.sweep import Sweep

HEAD, PANEL_EXTRA, LEFT, RIGHT = 150, 100, 250, 840


def _panel(canvas: Canvas, top: int, measure: str, rows: dict[str, Difference]) -> None:
    """A value's interval is that of its difference from the baseline, so it is drawn from there."""
    base = next(iter(rows.values())).a
    ends = [base, *(base + end for one in rows.values() for end in (one.change.low, one.change.high))]
    low, span = min(ends), max(ends) - min(ends) or 1

    def across(value: float) -> float:
        return LEFT + (value - low) / span * (RIGHT - LEFT)

    canvas.text((MARGIN, top + 16), f"{measure.capitalize()}, a game", 26, INK, "lm", bold=True)
    first, bottom = top + 42, top + 42 + ROW * len(rows)
    for tick in (low + span * quarter / 4 for quarter in range(5)):
        canvas.line([(across(tick), first), (across(tick), bottom)], PANEL)
        canvas.text((across(tick), bottom + 18), f"{tick:.{1 if span >= 2 else 2}f}", TEXT, MUTED)
    canvas.line([(across(base), first), (across(base), bottom)], EVEN, 3)
    for index, (value, one) in enumerate(rows.items()):
        middle = first + ROW * (index + 0.5)
        canvas.text((LEFT - 20, middle), clip(value, 18), TEXT, INK, "rm")
        line = [(across(base + one.change.low), middle), (across(base + one.change.high), middle)]
        canvas.line(line, BAR if one.beyond_noise else MUTED, 6)
        canvas.circle((across(one.b), middle), 8, INK)
        canvas.text((WIDTH - MARGIN, middle), f"{one.b:.2f}", TEXT, INK, "rm", bold=one.beyond_noise)


def sweep_plot(title: str, sweep: Sweep) -> bytes:
    panels = {measure: sweep.rows(measure) for measure in sweep.measures}
    canvas = Canvas(WIDTH, HEAD + sum(PANEL_EXTRA + ROW * len(rows) for rows in panels.values()))
    games = next(iter(sweep.comparisons.values())).games
    canvas.text((MARGIN, 40), f"{sweep.key}: {games} games a value", 34, INK, "lm", bold=True)
    canvas.text((MARGIN, 82), f"{title}.", TEXT, MUTED, "lm")
    canvas.text(
        (MARGIN, 112),
        "Yellow: the baseline. Bars: 95% intervals of the change, blue if beyond noise.",
        TEXT,
        MUTED,
        "lm",
    )
    top = HEAD
    for measure, rows in panels.items():
        _panel(canvas, top, measure, rows)
        top += PANEL_EXTRA + ROW * len(rows)
    return canvas.png()
