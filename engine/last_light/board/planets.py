"""This module reads the planets of a game without a map, as the table gives them at set-up."""

import re
from collections import Counter
from typing import Any
from unicodedata import normalize

from engine.core.errors import Malformed
from engine.core.phrases import _, all_of
from engine.core.questions import Text
from engine.core.turn import Turn
from engine.core.values import read_name
from engine.core.words import fold, means_nothing, quote, split
from engine.last_light.model.pieces import RINGS
from engine.last_light.model.state import LastLight, Sector

MAX_PLANETS = 40
HINT = _("Each planet's number and colour, such as: 3 jade, 7 rust")
_LABELS = {
    1: _("Planets on the inner ring"),
    2: _("Planets on the outer ring"),
    3: _("Distant planets, outside the rings"),
}


def read_colour(folded: list[str], typed: str) -> str:
    """Return a colour from its folded words, in lower case and with the accents that it was typed with."""
    accented = {fold(word): word.lower() for word in re.findall(r"\w+", normalize("NFC", typed)) if not word.isascii()}
    return read_name(" ".join(accented.get(word, word) for word in folded))


def read_planet(typed: str) -> tuple[str, str]:
    words = [word for word in fold(typed).split() if word not in ("planet", "and")]
    words = re.sub(r"^(\d+)(?=[^\W\d]{3})", r"\1 ", " ".join(words)).split()
    if len(words) > 1 and words[-1].isdecimal() and not words[0].isdecimal():
        words = [words[-1], *words[:-1]]
    if len(words) < 2 or any(word.isdecimal() for word in words[1:]):
        raise Malformed(
            _(
                "I cannot read {entry}. Give each planet's number and colour, with commas between: 3 jade, 7 rust.",
                entry=quote(typed),
            )
        )
    token = words[0].lstrip("0") or "0"
    return read_name(f"Planet {token.capitalize()}").removeprefix("Planet "), read_colour(words[1:], typed)


def read_planets(typed: Any) -> list[str]:
    """Read `3 Jade, 7 rust` as `["3 jade", "7 rust"]`."""
    entries = [] if means_nothing(" ".join(split(typed))) else split(typed)
    if len(entries) == 1 and re.match(r"\d", entries[0]):
        entries = re.split(r"\s+(?=\d)", entries[0])
    if len(entries) > MAX_PLANETS:
        raise Malformed(_("A game has at most {most} planets.", most=MAX_PLANETS))
    return [" ".join(read_planet(entry)) for entry in entries]


def ask_planets(turn: Turn[LastLight]) -> dict[str, Sector]:
    fields = [
        Text(f"planets:{RINGS[depth]}", label, read_planets, HINT, required=False) for depth, label in _LABELS.items()
    ]
    text = _("Put a numbered id token beside each planet, so that we can name it. Which planets are in play?")
    answers = turn.form(text, fields, title=_("Your planets"), topic="planets")
    entries = [(depth, entry.partition(" ")) for depth in _LABELS for entry in answers[f"planets:{RINGS[depth]}"]]
    found = [(depth, token, colour) for depth, (token, _space, colour) in entries]
    if twice := [token for token, count in Counter(token for _depth, token, _colour in found).items() if count > 1]:
        raise Malformed(
            _("Each planet needs a number of its own, but you gave {numbers} more than once.", numbers=all_of(twice))
        )
    if not 1 <= len(found) <= MAX_PLANETS:
        raise Malformed(_("A game has 1 to {most} planets, not {number}.", most=MAX_PLANETS, number=len(found)))
    return {f"Planet {token}": Sector(depth, colour, token=True) for depth, token, colour in found}
