"""The questions about geometry, in words for someone who is looking at the board."""

from collections.abc import Sequence

from engine.core.words import listed


def planets_listed(planets: Sequence[str], last: str = "and") -> str:
    """`Planets 3 and 11`, `Planet 3 or 11`."""
    if not all(name.startswith("Planet ") for name in planets):
        return listed(planets, last)
    noun = "Planets" if last == "and" and len(planets) > 1 else "Planet"
    return f"{noun} {listed((name.removeprefix('Planet ') for name in planets), last)}"
