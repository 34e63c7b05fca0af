"""The four-seat practice board as its owner would type it."""

from engine.last_light.board.sketch import Sketch, add_band

PRACTICE_BANDS = [
    (
        "inner",
        "11:10, 12:50 planet 1 jade, 2:10, 3:50 planet 2 rust, 5:10, 6:50 planet 3 amber, 8:10, 9:50 planet 4 azure",
    ),
    (
        "outer",
        "11:30, 12:30 p5 rust, 1:40, 2:30, 3:30 p7 amber, 4:40, 5:30, 6:30 p9 azure, 7:40, 8:30, 9:30 p11 jade, 10:40",
    ),
    (
        "outer",
        "11:30 same, 12:30 asteroid, 1:10 p6 amber, 2:30 same, 3:30 asteroid, 4:10 p8 azure, "
        "5:30 same, 6:30 asteroid, 7:10 p10 jade, 8:30 same, 9:30 asteroid, 10:10 p12 rust",
    ),
    (
        "fixed",
        "11:10 home, 12:50-1:40 p13 azure, 2:10 home, 3:50-4:40 p14 jade, "
        "5:10 home, 6:50-7:40 p15 rust, 8:10 home, 9:50-10:40 p16 amber",
    ),
]


def sketch_of(bands=PRACTICE_BANDS, rotations=0):
    sketch = Sketch()
    for ring, line in bands:
        sketch = add_band(sketch, ring, line, rotations)
    return sketch


def as_played(layout):
    """All of a map that a game reads."""
    touching = [{frozenset(pair) for pair in layout.touching(rotations)} for rotations in range(8)]
    return layout.depths, layout.homes, layout.planets, set(layout.deep_space_tokens), touching
