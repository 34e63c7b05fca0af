"""This module holds the little of a sheet that a list or a start panel needs."""

from engine import api
from engine.sheets import limits
from engine.sheets.model.languages import changed
from engine.sheets.model.options import RANDOM, default_of, labels_of, read_value
from engine.sheets.model.sheet import Sheet
from engine.sheets.values import Plain


class StartOption(api.Struct, frozen=True):
    """This is an option that can be chosen from a list before the game starts."""

    name: str
    title: api.Words
    values: list[tuple[Plain, api.Words]]
    default: Plain


class Synopsis(api.Struct, frozen=True):
    name: str
    edition: str
    about: api.Words
    game: str
    options: list[StartOption]
    author: str = ""

    @classmethod
    def of(cls, sheet: Sheet) -> "Synopsis":
        written, offered = sheet.written, []
        for name, option in written.options.items():
            labels = labels_of(sheet, option)
            must_be_asked = option.ask and option.default is None and not option.random
            fits_a_list = 1 < len(labels) - option.random < limits.CHOICES
            if fits_a_list and not (option.if_ or option.per_automa or must_be_asked):
                values = [
                    (RANDOM if id == RANDOM and option.random else read_value(name, option, id), words)
                    for id, words in labels.items()
                ]
                usual = RANDOM if option.random and option.default is None else default_of(name, option)
                offered.append(StartOption(name, sheet.title("options", name), values, usual))
        about = changed(sheet.languages.words(written.about), lambda text: " ".join(text.split()))
        return cls(sheet.name, sheet.edition, about, written.game or "", offered, written.author or "")
