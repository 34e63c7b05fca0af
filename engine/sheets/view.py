"""This module shows the board, which is what everyone may see of a sheet's game."""

from engine import api
from engine.api import _, n_
from engine.sheets.model.sheet import BOX, PLAYER, Sheet
from engine.sheets.model.state import Holder, SheetState
from engine.sheets.reading.source import sheet_of
from engine.sheets.values import id_of

LISTED = 40
"""Board names so many cards of one pile."""


class BoardPart(api.Struct, frozen=True):
    name: api.Words
    lines: list[api.Words]


class View(api.Struct, frozen=True):
    areas: list[BoardPart]
    automas: list[api.Words]
    counters: list[api.Words]
    piles: list[str]
    cards: list[api.Words]


def view_of(state: SheetState) -> View:
    sheet = sheet_of(state.pack)
    names = [sheet.languages.words(automa.name) for automa in state.automas]
    areas = [BoardPart(_("The game"), _progress(sheet, state) + _lines(sheet, state, state.table))]
    for name, automa in zip(names, state.automas, strict=True):
        areas.append(
            BoardPart(name, [_("It has passed.")] * (automa.id in state.passed) + _lines(sheet, state, automa))
        )
    return View(
        [area for area in areas if area.lines],
        names,
        [sheet.title("counters", name) for name in sheet.written.counters],
        [sheet.spelling("piles", name) for name in sheet.piles],
        list(map(sheet.card_name, sheet.cards)),
    )


def _line(name: api.Words, value: api.Words) -> api.Words:
    return _("{name}: {value}", name=name, value=value)


def _progress(sheet: Sheet, state: SheetState) -> list[api.Words]:
    words = sheet.languages.words
    lines: list[api.Words] = [_("{name}, version {version}", name=words(sheet.name), version=sheet.edition)]
    if state.round > 1 or (state.round and sheet.has_rounds):
        round, phase = _("Round {round}", round=state.round), sheet.phases[state.phase].name
        lines.append(api.in_turn([round, words(phase)]) if phase else round)
    if len(state.lap) > 1:
        seats = (_("You") if seat == PLAYER else words(state.name_of(seat)) for seat in state.lap)
        lines.append(_("Turn order: {seats}", seats=api.in_turn(seats)))
    return [*lines, _("You have passed.")] if PLAYER in state.passed else lines


def _lines(sheet: Sheet, state: SheetState, holder: Holder) -> list[api.Words]:
    written = sheet.written
    parts = dict.fromkeys(written.options, "options")
    parts |= {name: "counters" for name, counter in written.counters.items() if not counter.hidden}
    lines = [
        _line(sheet.title(part, name), sheet.shown(holder.values[name]))
        for name, part in parts.items()
        if name in holder.values
    ]
    for name, pile in sheet.piles.items():
        copies = holder.piles.get(name)
        if copies is None or name == BOX or not sheet.cards or not (copies or name in written.piles):
            continue
        cards = [_with_marks(sheet, state, copy) for copy in copies[: LISTED * pile.open]]
        listed = api.in_turn(cards + ["…"] * (len(copies) > LISTED))
        size = n_("{count} card", "{count} cards", len(copies))
        lines.append(_line(sheet.title("piles", name), listed if cards else size))
    return [*lines, _line(_("Last played"), sheet.card_name(holder.played))] if holder.played else lines


def _with_marks(sheet: Sheet, state: SheetState, copy: str) -> api.Words:
    card, marks = sheet.card_name(id_of(copy)), state.marks.get(copy, {})
    seen = [name for name in sorted(marks) if not sheet.written.counters[name].hidden]
    said = api.in_turn(_line(sheet.title("counters", name), sheet.shown(marks[name])) for name in seen)
    return _("{card} ({counters})", card=card, counters=said) if seen else card
