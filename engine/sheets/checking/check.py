"""This module runs the whole check of a readable sheet: its examples, its likely slips, and some games on random
answers.
"""

from engine import api
from engine.sheets.checking.doubts import doubts_of
from engine.sheets.checking.examiner import failures
from engine.sheets.checking.trial import try_out
from engine.sheets.model.sheet import Sheet
from engine.sheets.reading.bundle import read_bundle

MAX_WARNINGS = 30
UPLOAD_GAMES, UPLOAD_PRESSES = 5, 150


class Check(api.Struct, frozen=True):
    """Each finding is a line that begins with its place."""

    failed: list[str]
    dead_ends: list[str]
    warnings: list[str]
    examples: int


def check(sheet: Sheet, games: int, presses: int | None = None) -> Check:
    """`presses` bounds the games in all, for a caller that cannot wait."""
    trial, lines = try_out(sheet, games, presses), sheet.lines
    doubts = doubts_of(sheet)
    for id in trial.silent:
        turn = f"A turn on {sheet.cards[id].name}" if id else "A turn"
        place: api.Place = (
            ("cards", id) if id else sheet.phases[0].turn[0].where_written if sheet.phases[0].turn else ("phases",)
        )
        doubts.append((place, f"{turn} told the player nothing. Give it a text, a say or a note."))
    doubts.sort(key=lambda doubt: lines.order(doubt[0]))
    warnings = list(dict.fromkeys(f"{lines.name(place)}: {text}" for place, text in doubts))
    if len(warnings) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [f"There are {len(warnings) - MAX_WARNINGS} more warnings."]
    if trial.unseen and presses is None:
        warnings += [f"{lines.name(('cards', id))}: {sheet.cards[id].name} never came up." for id in trial.unseen]
    return Check(
        [f"{lines.name(place)}: {text}" for place, text in failures(sheet)],
        [f"{place}: {text}" for place, text in trial.dead_ends.items()],
        warnings,
        len(sheet.written.examples),
    )


def must_have_own_name(sheet: Sheet) -> None:
    if api.fold(sheet.name) in (api.BOX, api.PRACTICE):
        raise api.Malformed(f"{sheet.name} is the name of a pack. Give the sheet another.")


def check_upload(content: bytes) -> tuple[str, dict[str, bytes], Check]:
    """Return the source of an uploaded sheet, its files, and what a short check finds."""
    bundle = read_bundle(content)
    must_have_own_name(bundle.sheet)
    return bundle.sheet.source, bundle.files, check(bundle.sheet, UPLOAD_GAMES, UPLOAD_PRESSES)
