"""This module reads a sheet's set-up options as people type them."""

from collections.abc import Mapping
from typing import Any

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.model.sheet import Sheet, spoken
from engine.sheets.model.written import SheetOption
from engine.sheets.values import Plain, among, key, plain, show

RANDOM = "Random"


def choices_of(option: SheetOption) -> list[str]:
    """Return an option's choices, which are empty for a number."""
    return option.choices or (["Yes", "No"] if option.max is None else [])


def labels_of(sheet: Sheet, option: SheetOption) -> dict[str, api.Words]:
    """Return what may be chosen, each with its words. Of a range of numbers, it gives no more than fit a list."""
    labels: dict[str, api.Words] = {"Yes": _("Yes"), "No": _("No")}
    if option.choices or option.max is not None:
        numbers = map(str, range(option.min, (option.max or 0) + 1)[: limits.CHOICES])
        labels = {label: sheet.shown(label) for label in option.choices or numbers}
    return labels | {RANDOM: _("Random")} if option.random else labels


def read_switch(typed: object, what: api.Words) -> bool:
    return api.SWITCHES[api.match(show(typed), api.SWITCHES, _("answer for {name}", name=what))]


def read_value(name: str, option: SheetOption, typed: object) -> Plain:
    if option.choices:
        what = _("choice of {name}", name=name)
        return plain(among(typed, option.choices) or api.match(show(typed), option.choices, what))
    if option.max is None:
        return read_switch(typed, name)
    return api.read_number(typed, spoken(name), option.min, option.max)


def default_of(name: str, option: SheetOption) -> Plain:
    if option.default is not None:
        return read_value(name, option, option.default)
    return plain(option.choices[0]) if option.choices else False if option.max is None else option.min


def read_options(sheet: Sheet, given: Mapping[str, Any]) -> dict[str, Plain]:
    """Read the options that were named at the start. `difficulty` stands for a sheet's `level`."""
    options, chosen = sheet.written.options, {}
    for typed, value in given.items():
        name = "level" if key(typed) == "difficulty" and "difficulty" not in options else key(typed)
        if name not in options:
            hint = api.suggest(typed, options) if options else _("It has none.")
            unknown = _("{sheet} has no option {option}.", sheet=sheet.name, option=api.quote(typed))
            raise api.Malformed(api.sentences(unknown, hint))
        is_random = options[name].random and key(show(value)) == key(RANDOM)
        chosen[name] = RANDOM if is_random else read_value(name, options[name], value)
    return chosen
