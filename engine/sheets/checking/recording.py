"""This module turns a tester's report into an example, which the designer pastes into the sheet."""

from collections import Counter
from contextlib import suppress
from typing import Any

import tomli_w

from engine import api
from engine.sheets.checking.examiner import MOMENT, RECORDED, OutOfAnswers
from engine.sheets.game import GAME
from engine.sheets.model.languages import original
from engine.sheets.model.state import Holder, SheetState
from engine.sheets.play.rounds import BUTTON
from engine.sheets.reading.source import sheet_of
from engine.sheets.values import id_of

_ADVICE = (
    "# Paste this at the end of the sheet. It expects what the tester saw,\n"
    "# so change [examples.expect] to what should have happened.\n"
)


def as_example(before: SheetState, command: api.Command, answers: api.Answers, about: str) -> str:
    """Return the example that plays this press again, and expects what it did."""
    sheet, after, given = sheet_of(before.pack), GAME.saves.copy(before), list[Any]()
    recorded = {id: answer for id, answer in answers.items() if id == "asides" or id.startswith("overrule:")}

    def answer(question: api.Question) -> api.Answers:
        if any(field.id not in answers for field in question.fields):
            raise OutOfAnswers(question)
        given.extend(answers[field.id] for field in question.fields)
        return answers

    turn = api.Turn(after, recorded, answer)
    with suppress(OutOfAnswers):
        GAME.run(turn, command)
    says = [text for event in turn.events if event.kind in ("do", "note") and (text := original(event.text))]
    options = {name: value for name, value in before.table.values.items() if name in sheet.written.options}
    moment = {name: part for name, part in GAME.saves.write(before).items() if name in MOMENT}
    example = {
        "name": " ".join(about.split())[:500] or "A tester's report",
        "round": before.round,
        "press": BUTTON + command.args["name"] if command.name == "button" else command.name,
        "answers": given,
        "options": options,
        **_table(before, [_things(before, automa) for automa in before.automas]),
        "moment": moment | _filled({"automas": [automa.name for automa in before.automas], RECORDED: recorded}),
        "expect": {"says": says} | _table(after, _changed_counters(before, after)),
    }
    return _ADVICE + tomli_w.dumps({"examples": _filled(example)}).replace("[examples]", "[[examples]]", 1)


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if value}


def _table(state: SheetState, things: list[dict[str, Any]]) -> dict[str, Any]:
    others = {automa.name: own for automa, own in zip(state.automas[1:], things[1:], strict=True)}
    return things[0] | _filled({"automas": _filled(others)})


def _values(state: SheetState, automa: Holder) -> dict[str, Any]:
    options = sheet_of(state.pack).written.options
    return {name: value for name, value in state.table.values.items() if name not in options} | automa.values


def _changed_counters(before: SheetState, after: SheetState) -> list[dict[str, Any]]:
    counters, changes = sheet_of(before.pack).written.counters, []
    for old, new in zip(before.automas, after.automas, strict=True):
        was = _values(before, old)
        now = {name: value for name, value in _values(after, new).items() if name in counters and value != was[name]}
        changes.append(_filled({"counters": now}))
    return changes


def _things(state: SheetState, automa: Holder) -> dict[str, Any]:
    """A card is written by its id alone, unless it matters which of its copies is meant."""
    copies = Counter(map(id_of, state.copies))
    singled_out = {*state.marks, *(copy for holder in state.holders for copy in holder.named.values())}

    def card(copy: str) -> str:
        return copy if copies[id_of(copy)] > 1 and copy in singled_out else id_of(copy)

    piles = (state.table.piles if automa is state.automas[0] else {}) | automa.piles
    held = [copy for pile in piles.values() for copy in pile]
    marks = {f"{card(copy)}.{name}": value for copy in held for name, value in state.marks.get(copy, {}).items()}
    return _filled(
        {
            "piles": {name: list(map(card, pile)) for name, pile in piles.items()} if copies else {},
            "counters": _values(state, automa) | marks,
            "named": {name: card(copy) for name, copy in (state.table.named | automa.named).items() if copy},
        }
    )
