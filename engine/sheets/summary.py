"""The little of a sheet that a list or a start panel needs."""

from engine import api
from engine.sheets.options import RANDOM, choices_of, default_of, read_value
from engine.sheets.sheet import Sheet, spoken
from engine.sheets.values import Plain, show


class Offered(api.Struct, frozen=True):
    """An option that can be chosen from a list before the game starts."""

    name: str
    title: str
    values: list[tuple[Plain, str]]
    default: Plain


class Summary(api.Struct, frozen=True):
    name: str
    edition: str
    about: str
    game: str
    options: list[Offered]

    @classmethod
    def of(cls, sheet: Sheet) -> "Summary":
        written, offered = sheet.written, []
        for name, option in written.options.items():
            labels = choices_of(option) or [str(one) for one in range(option.min, (option.max or 0) + 1)[:25]]
            must_be_asked = option.ask and option.default is None and not option.random
            if not (option.if_ or option.per_automa or must_be_asked) and 1 < len(labels) < 25:
                values = [read_value(name, option, label) for label in labels] + [RANDOM] * option.random
                usual = RANDOM if option.random and option.default is None else default_of(name, option)
                offered.append(Offered(name, spoken(name), [(value, show(value)) for value in values], usual))
        return cls(sheet.name, sheet.edition, " ".join(written.about.split()), written.game or "", offered)
