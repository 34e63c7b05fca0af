"""This module gives places round the board as the hour hand of a clock shows them: an hour is 30 degrees."""

import re

from engine.core.errors import Ambiguous, Malformed
from engine.core.phrases import _
from engine.core.words import quote
from engine.last_light.board.layout import CIRCLE

HOUR = 30
TIME = r"\d{1,4}(?:[:.,h]\d{1,2})?(?!:?\d)"


def read_time(typed: str) -> float:
    """Read `1:30`, `1.30`, `130` or `1.5` as 45 degrees."""
    found = re.fullmatch(r"(\d{1,2})(?:[:.,h]?(\d\d))?", re.sub(r"\.0$", "", re.sub(r"\.5$", ":30", typed)))
    if not found and re.fullmatch(r"\d{1,2}\D\d", typed):
        raise Ambiguous(_("Give the minutes of {time} as two figures, as in 1:05 or 1:30.", time=quote(typed)))
    if not found or int(found[1]) > 12 or int(found[2] or 0) > 59:
        raise Malformed(_("{time} is not on a clock face. Hours run to 12, and minutes to 59.", time=quote(typed)))
    return int(found[1]) % 12 * HOUR + int(found[2] or 0) * HOUR / 60


def say_time(degrees: float) -> str:
    hour, minutes = divmod(round(degrees % CIRCLE * 60 / HOUR), 60)
    return f"{hour % 12 or 12}" + f":{minutes:02}" * bool(minutes)
