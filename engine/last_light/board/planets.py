"""The planets of a box game, as the table gives them at set-up."""

import re
from collections import Counter
from typing import Any

from engine.core.errors import Malformed
from engine.core.questions import Text
from engine.core.turn import Turn
from engine.core.values import read_name
from engine.core.words import NOTHING, fold, listed, quote, split
from engine.last_light.board.geometry import by_name
from engine.last_light.board.layout import ASK, Layout
from engine.last_light.model.pieces import RINGS
from engine.last_light.model.state import LastLight, Sector

MAX_PLANETS = 40
HINT = "id token and colour, such as: 3 jade, 7 rust"
_LABELS = {1: "Planets on the inner ring", 2: "Planets on the outer ring", 3: "Distant planets, off the rings"}


def _read_planet(typed: str) -> tuple[str, str]:
    words = [word for word in fold(typed).split() if word not in ("planet", "and")]
    words = re.sub(r"^(\d+)(?=[^\W\d]{3})", r"\1 ", " ".join(words)).split()
    if len(words) > 1 and words[-1].isdecimal() and not words[0].isdecimal():
        words = [words[-1], *words[:-1]]
    if len(words) < 2 or any(word.isdecimal() for word in words[1:]):
        raise Malformed(f"Give each planet's id token and colour, with commas between planets, not {quote(typed)}.")
    token = words[0].lstrip("0") or "0"
    return read_name(f"Planet {token.capitalize()}").removeprefix("Planet "), read_name(" ".join(words[1:]))


def read_planets(typed: Any) -> list[str]:
    """`3 Jade, 7 rust` as `["3 jade", "7 rust"]`."""
    entries = [] if fold(" ".join(split(typed))) in NOTHING else split(typed)
    if len(entries) == 1 and re.match(r"\d", entries[0]):
        entries = re.split(r"\s+(?=\d)", entries[0])
    if len(entries) > MAX_PLANETS:
        raise Malformed(f"A game has at most {MAX_PLANETS} planets.")
    return [" ".join(_read_planet(entry)) for entry in entries]


def ask_planets(turn: Turn[LastLight]) -> dict[str, Sector]:
    fields = [
        Text(f"planets:{RINGS[depth]}", label, read_planets, HINT, required=False) for depth, label in _LABELS.items()
    ]
    text = "Put an id token by each planet. Which planets are in play?"
    answers = turn.form(text, fields, topic="planets", about={"ask": "planets"})
    entries = [(depth, entry.partition(" ")) for depth in _LABELS for entry in answers[f"planets:{RINGS[depth]}"]]
    found = [(depth, token, colour) for depth, (token, _, colour) in entries]
    if twice := [token for token, count in Counter(token for _, token, _ in found).items() if count > 1]:
        raise Malformed(f"Each id token marks one planet, but {listed(twice)} came up more than once.")
    if not 1 <= len(found) <= MAX_PLANETS:
        raise Malformed(f"A game has 1 to {MAX_PLANETS} planets, not {len(found)}.")
    return {f"Planet {token}": Sector(depth, colour, token=True) for depth, token, colour in found}


def colours_on(turn: Turn[LastLight], layout: Layout) -> dict[str, str]:
    """The colour of each planet of a map, asking for those that it leaves open."""
    colours = {layout.spelt(name): fold(colour) for name, colour in layout.planets.items()}
    unknown = by_name(name for name, colour in colours.items() if colour == ASK)
    if not unknown:
        return colours

    def read(typed: Any) -> list[str]:
        given = split(typed)
        given = given[0].split() if len(given) == 1 < len(unknown) else given
        if len(given) != len(unknown):
            raise Malformed(f"Give {len(unknown)} colours, one for each planet, not {len(given)}.")
        return [fold(read_name(colour)) for colour in given]

    text = f"Which colours are these planets, in this order? {listed(unknown)}."
    field = Text("planets:colours", "Colours, with commas", read, "such as: jade, rust, jade", long=True)
    answer = turn.ask(text, field, topic="planets", about={"ask": "colours", "planets": unknown})
    return colours | dict(zip(unknown, answer, strict=True))
