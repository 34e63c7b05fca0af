from io import BytesIO

import pytest
from PIL import Image

from bot.views.chart import score_chart
from engine.core.prompts import SeatStanding, Standing

COLOURS = {"a": 0xFF0000, "b": 0x00FF00}


def rounds(*scores):
    return [
        Standing(number, (SeatStanding("a", "A", True, a), SeatStanding("b", "B" * 40, False, b)), "", colours=COLOURS)
        for number, (a, b) in enumerate(scores, 1)
    ]


def highest(picture, channel):
    """The topmost row with a seat's colour."""
    pixels = Image.open(BytesIO(picture)).convert("RGB")
    dots = ((y, pixels.getpixel((x, y))) for y in range(0, pixels.height, 2) for x in range(680, 700, 2))
    return next(y for y, colour in dots if colour[channel] > 220 and sum(colour) < 320)


@pytest.mark.parametrize("scores", [[(0, 0), (3, 9), (20, 12)], [(None, 4), (230, 41)], [(1, -7)], [(0, 0), (1, 0)]])
def test_the_higher_score_ends_higher(scores):
    picture = score_chart(rounds(*scores))
    assert highest(picture, 0) < highest(picture, 1)
