"""This module draws the score by round."""

from collections.abc import Sequence

from bot.views.canvas import INK, MUTED, PANEL, Canvas, Point, rgb, shrunk
from bot.views.lettering import legible
from bot.views.message import clip
from engine.core.phrases import _
from engine.core.prompts import Standing

WIDTH, HEIGHT = 1000, 720
LEFT, TOP, RIGHT, BOTTOM = 110, 110, 690, 600
LABEL = 44
"""This size can still be read on a phone."""
SPARE_COLOURS = (0x5AA9FF, 0xFF7A59, 0x57D38C, 0xF5D547, 0xC58BFF, 0x4DD9D9, 0xFF8FC7, 0xC9CDD6)


def _ticks(low: int, high: int) -> range:
    """Return at most seven round numbers that span the range."""
    steps = (digit * 10**power for power in range(len(str(high - low)) + 1) for digit in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= high - low)
    return range(low // step * step, max(high, low + 1) + step, step)


def _spread(heights: list[float]) -> list[float]:
    """Return ascending heights, moved as little as it takes for their labels not to overlap."""
    gap, placed = LABEL + 6, list(heights)
    for index in range(1, len(placed)):
        placed[index] = max(placed[index], placed[index - 1] + gap)
    return [min(height, BOTTOM - gap * (len(placed) - 1 - index)) for index, height in enumerate(placed)]


def score_chart(rounds: Sequence[Standing]) -> bytes:
    """Draw a line for each seat, named at its end. A score that is known only at the end is a single dot."""
    final = rounds[-1]
    scores = {
        seat.id: [(one.round, same.score) for one in rounds for same in one.seats if same.id == seat.id]
        for seat in final.seats
    }
    known = {seat: [(x, y) for x, y in line if y is not None] for seat, line in scores.items()}
    values = [0, *(score for line in known.values() for _round, score in line)]
    ticks, first = _ticks(min(values), max(values)), rounds[0].round

    def at(number: int, score: int) -> Point:
        across = (number - first) / (final.round - first) if final.round > first else 1
        return LEFT + across * (RIGHT - LEFT), BOTTOM - (score - ticks[0]) / (ticks[-1] - ticks[0]) * (BOTTOM - TOP)

    canvas = Canvas(WIDTH, HEIGHT)
    canvas.text((30, 48), _("Score by round, in {unit}", unit=final.unit), 52, INK, "lm", bold=True)
    for tick in ticks:
        height = at(first, tick)[1]
        canvas.line([(LEFT, height), (RIGHT, height)], PANEL, 3)
        canvas.text((LEFT - 20, height), str(tick), LABEL, MUTED, "rm")
    for number in _ticks(first, final.round):
        if first <= number <= final.round:
            canvas.text((at(number, 0)[0], BOTTOM + 50), str(number), LABEL, MUTED)

    ranked = sorted((seat for seat in final.seats if known[seat.id]), key=lambda seat: -known[seat.id][-1][1])
    heights = _spread([at(*known[seat.id][-1])[1] for seat in ranked])
    for seat, height in reversed(list(zip(ranked, heights, strict=True))):
        colour = rgb(final.colours.get(seat.id, SPARE_COLOURS[final.seats.index(seat) % len(SPARE_COLOURS)]))
        points = [at(*point) for point in known[seat.id]]
        canvas.line(points, colour, 8)
        canvas.line([points[-1], (RIGHT + 44, height)], colour, 3)
        canvas.circle(points[-1], 13, colour)
        label = f"{clip(legible(seat.name), 13)} {known[seat.id][-1][1]}"
        bold = seat.id in final.winners
        size = shrunk(label, LABEL, WIDTH - RIGHT - 64, bold=bold)
        canvas.text((RIGHT + 52, height), label, size, INK, "lm", bold=bold)
    return canvas.png()
