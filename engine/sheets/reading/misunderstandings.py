"""This module finds steps that are well formed, and surely do not do what their designer meant."""

import re
from collections.abc import Iterator

from engine.sheets.model.lines import Finding
from engine.sheets.model.sheet import DECK, Sheet
from engine.sheets.model.step import SheetStep

_MAY_NOT_HAPPEN = {"if", "if_yes", "if_no", "repeat", "while", "each"}
_MAY_FIND_NOTHING = {"draw", "find", "move", "remove", "first", "choices", "from", "play"}


def misunderstandings(sheet: Sheet) -> Iterator[Finding]:
    for step in sheet.steps:
        yield from _never_tried(step)
        yield from _wrong_question(step)
    yield from _mixed_decks(sheet)


def _never_tried(step: SheetStep) -> Iterator[Finding]:
    for number, one in enumerate(step.first[:-1], 1):
        if one.else_ or not (one.only_runs or {*one.written} & (_MAY_NOT_HAPPEN | _MAY_FIND_NOTHING)):
            mend = "Take its `else` away." if one.else_ else "Give it an `if` or an `if_yes`."
            yield one.where_written, f"Step {number} of `first` always happens, so the rest are never tried. {mend}"
            return


def _wrong_question(step: SheetStep) -> Iterator[Finding]:
    is_yes_or_no = not (step.min or step.max or step.choices or step.from_ or step.form)
    if is_yes_or_no and re.match(r"(?i)how (many|much)\b", step.ask or ""):
        yield (*step.where_written, "ask"), "This would be asked as a yes or no. For a number, give it a `max`."


def _mixed_decks(sheet: Sheet) -> Iterator[Finding]:
    """Left as it is, a second deck that runs out would take the first one's discards."""
    drawn = {name for step in sheet.steps for name in (step.draw, step.play)}
    for name, pile in sheet.written.piles.items():
        is_left_so = not {"discard", "empty", "when_empty"} & pile.model_fields_set
        shares = name not in (DECK, pile.discard) and pile.discard == sheet.piles[DECK].discard
        if {name, DECK} <= drawn and shares and is_left_so:
            mend = f'Give it discard = "{name}_discard", or empty = "nothing".'
            yield ("piles", name), f"When this pile runs out, it would take the deck's discards. {mend}"
