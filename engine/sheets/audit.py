"""This module finds what is wrong with a state from a file."""

import msgspec

from engine import api
from engine.sheets import limits
from engine.sheets.model.options import read_options
from engine.sheets.model.sheet import PLAYER, Sheet
from engine.sheets.model.state import Holder, SheetState
from engine.sheets.reading.source import sheet_of
from engine.sheets.values import plain


def audit(state: SheetState) -> list[str]:
    try:
        sheet = sheet_of(state.pack)
        read_options(sheet, state.given)
    except api.Refused as error:
        return [str(error)]
    holders, copies = state.holders, state.copies
    seats = sorted([PLAYER, *(automa.id for automa in state.automas)])
    named = {copy for holder in holders for copy in holder.named.values() if copy}
    playing = [name for name in sheet.automas if any(one.name == name for one in state.automas)]
    expected = [(f"automa{number}", name) for number, name in enumerate(playing, 1)]
    begun, waits = state.stage != "set-up", state.stage in ("turns", "between rounds")
    checks = {
        "Its automas are not the sheet's.": [(one.id, one.name) for one in state.automas] == expected
        and bool(state.automas) == begun,
        "Its turn order is not of its seats.": (not begun or sorted(state.order) == seats)
        and {*state.lap, *state.passed, *state.passed_before, *state.winners, *state.scores, *state.turns} <= set(seats)
        and max(len(state.lap), len(state.passed), len(state.passed_before), len(state.winners)) <= len(seats),
        "It is at no turn of the sheet.": 0 <= state.phase < len(sheet.phases)
        and 0 <= state.round <= limits.NUMBER
        and (state.stage != "turns" or 0 <= state.up < len(state.lap)),
        "Its cards are not the sheet's.": len(set(copies)) == len(copies) <= limits.CARDS * len(holders)
        and all(len(copy) < 50 and sheet.card(copy) for copy in copies)
        and named <= set(copies),
        "Its piles or counters are not the sheet's.": all(_fits(sheet, holder) for holder in holders)
        and state.marks.keys() <= set(copies)
        and all(one.keys() <= sheet.card_counters and _fits(sheet, Holder(values=one)) for one in state.marks.values()),
        "What it offers cannot be shown.": bool(state.offers) == waits
        and len(state.offers) <= limits.BUTTONS + 3
        and _is_within(state.prompt, 2 * limits.TEXT)
        and all(label and _is_within(label, limits.LABEL) for _offer, label in state.offers),
    }
    return [problem for problem, holds in checks.items() if not holds]


def _is_within(words: api.Words, length: int) -> bool:
    """A character takes at most six bytes of JSON."""
    if isinstance(words, str):
        return len(words) <= length
    return len(msgspec.json.encode(words)) <= 6 * (length + 30) * (limits.LANGUAGES + 1)


def _fits(sheet: Sheet, holder: Holder) -> bool:
    written = sheet.written
    for name, value in holder.values.items():
        counter = written.counters.get(name)
        if len(value) > 2 * limits.TEXT if isinstance(value, str) else abs(value) > limits.NUMBER:
            return False
        if counter and not (value in map(plain, counter.choices) if counter.choices else isinstance(value, int)):
            return False
    return (
        holder.piles.keys() <= sheet.piles.keys()
        and holder.named.keys() <= sheet.card_names.keys()
        and holder.values.keys() <= {*written.options, *written.counters, *sheet.answer_names}
        and holder.played in ("", *sheet.cards)
    )
