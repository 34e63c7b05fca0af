"""A sheet's [stand_in] table says how a typical player answers its questions, for the lab."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator

from engine import api

PURPOSE = "stand-in"
MOST = 100
_RANGE = re.compile(r"(-?[0-9]{1,6}) *(?:\.\.|to) *(-?[0-9]{1,6})")
_CHANCE = re.compile(r"([0-9]{1,3}) *%")


def _checked(raw: Any) -> list[str]:
    given = raw if isinstance(raw, list) else [raw]
    if not 1 <= len(given) <= MOST or not all(isinstance(one, str | int) for one in given):
        raise ValueError(f'Give an answer, a range such as "20..40", a chance such as "70%", or a list of 1 to {MOST}.')
    answers = [api.show(one).strip()[:MOST] for one in given]
    for one in answers:
        if (found := _RANGE.fullmatch(one)) and int(found[1]) > int(found[2]):
            raise ValueError(f"A range begins with its lower number: not {api.quote(one)}.")
        if (found := _CHANCE.fullmatch(one)) and int(found[1]) > 100:
            raise ValueError(f"A chance is at most 100%: not {api.quote(one)}.")
    return answers


Answers = Annotated[Any, AfterValidator(_checked)]
"""Each of these is as likely as the others."""


def _holds(text: str, pieces: list[str]) -> bool:
    at = 0
    for piece in pieces:
        if (at := text.find(f" {piece} ", at)) < 0:
            return False
        at += len(piece) + 1
    return True


def drawn_for(table: dict[str, list[str]], asked: str, random: api.Random) -> str | None:
    """Return an answer from the longest key whose words are in what is asked. Braces in a key stand for any words."""
    text = f" {api.fold(asked)} "
    words = {key: [piece for part in re.split(r"\{[^{}]*\}", key) if (piece := api.fold(part))] for key in table}
    fitting = [key for key, pieces in words.items() if _holds(text, pieces)]
    if not fitting:
        return None
    answer: str = random.choice(PURPOSE, table[max(fitting, key=lambda key: len("".join(words[key])))])
    if found := _RANGE.fullmatch(answer):
        return str(int(found[1]) + random.below(PURPOSE, int(found[2]) - int(found[1]) + 1))
    if found := _CHANCE.fullmatch(answer):
        return "yes" if random.below(PURPOSE, 100) < int(found[1]) else "no"
    return answer
