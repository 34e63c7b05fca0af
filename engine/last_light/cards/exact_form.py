"""This module handles a reading as one line of JSON. A pack keeps it so, and no later change to the grammar can alter
its meaning.
"""

import dataclasses
import json
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from engine.core.errors import Malformed
from engine.core.phrases import _
from engine.core.values import read_name
from engine.last_light.cards.blanks import Blank
from engine.last_light.cards.kinds import KINDS
from engine.last_light.cards.kinds.part import Part
from engine.last_light.cards.power import Reading

MAX_TEXT = 300
MAX_LENGTH = 4000
MAX_PARTS = 8
"""A card holds at most so many powers, and a power so many parts of one sort."""


@cache
def hints_of(holder: type) -> dict[str, Any]:
    hints = get_type_hints(holder, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(holder)}


def blank_of(hint: Any) -> Blank | None:
    return next((one for one in get_args(hint) if isinstance(one, Blank)), None)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(one) for one in value]
    if not dataclasses.is_dataclass(value):
        return value
    given = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    changed = {f.name: _plain(given[f.name]) for f in dataclasses.fields(value) if given[f.name] != f.default}
    return {"kind": value.id, **changed} if isinstance(value, Part) else changed


def written(reading: Reading) -> str:
    return json.dumps(_plain(reading), ensure_ascii=False)


def is_exact(stored: str) -> bool:
    return stored.startswith("{") and stored.endswith("}") and (stored == "{}" or stored[1:].lstrip().startswith('"'))


def _built(hint: Any, plain: Any) -> Any:
    """Return the value of that type, or raise a ValueError, a TypeError or a LookupError."""
    if blank := blank_of(hint):
        if type(plain) not in map(type, blank.choices) or not (blank.open or plain in blank.choices):
            raise ValueError(plain)
        return read_name(plain) if blank.open else plain
    if get_origin(hint) is tuple:
        if not isinstance(plain, list) or len(plain) > MAX_PARTS:
            raise ValueError(plain)
        return tuple(_built(get_args(hint)[0], one) for one in plain)
    holder = next(iter(get_args(hint)), hint)
    if holder in (str, bool):
        if not isinstance(plain, holder) or len(str(plain)) > MAX_TEXT:
            raise ValueError(plain)
        return plain
    given = {**plain}
    made = KINDS[given.pop("kind")] if issubclass(holder, Part) else holder
    if not issubclass(made, holder):
        raise ValueError(plain)
    return made(**{name: _built(hints_of(made)[name], one) for name, one in given.items()})


def read(stored: str) -> Reading:
    try:
        if len(stored) > MAX_LENGTH:
            raise ValueError(len(stored))
        reading: Reading = _built(Reading, json.loads(stored))
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise Malformed(_("That is not a card as I save one. Type the card's own words instead.")) from error
    return reading
