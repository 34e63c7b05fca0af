"""The board: what everyone may see of a sheet's game."""

from engine import api
from engine.sheets.reading import sheet_of
from engine.sheets.sheet import BOX, PLAYER, Sheet, spoken
from engine.sheets.state import Holder, SheetState
from engine.sheets.values import show


class Area(api.Struct, frozen=True):
    name: str
    lines: list[str]


class View(api.Struct, frozen=True):
    areas: list[Area]
    automas: list[str]
    counters: list[str]
    piles: list[str]
    cards: list[str]


def view_of(state: SheetState) -> View:
    sheet = sheet_of(state.pack)
    areas = [Area("The game", _progress(sheet, state) + _lines(sheet, state.table))]
    areas += [Area(one.name, ["Has passed"] * (one.id in state.passed) + _lines(sheet, one)) for one in state.automas]
    return View(
        [area for area in areas if area.lines],
        [automa.name for automa in state.automas],
        [counter.name or spoken(name) for name, counter in sheet.written.counters.items()],
        [spoken(name) for name in sheet.piles],
        [card.name for card in sheet.cards.values()],
    )


def _progress(sheet: Sheet, state: SheetState) -> list[str]:
    lines = [f"{sheet.name}, version {sheet.edition}"]
    if state.round > 1 or (state.round and sheet.has_rounds):
        lines.append(", ".join(filter(None, [f"Round {state.round}", sheet.phases[state.phase].name])))
    if len(state.lap) > 1:
        lines.append(f"Turn order: {', '.join('you' if one == PLAYER else state.name_of(one) for one in state.lap)}")
    return lines + ["You have passed"] * (PLAYER in state.passed)


def _lines(sheet: Sheet, holder: Holder) -> list[str]:
    written = sheet.written
    labels = {name: spoken(name) for name in written.options}
    labels |= {name: counter.name or spoken(name) for name, counter in written.counters.items() if not counter.hidden}
    lines = [f"{label}: {show(holder.values[name])}" for name, label in labels.items() if name in holder.values]
    for name, pile in sheet.piles.items():
        copies = holder.piles.get(name)
        if copies is None or name == BOX or not sheet.cards or not (copies or name in written.piles):
            continue
        listed = ", ".join(sheet.card(copy).name for copy in copies[:40]) + "…" * (len(copies) > 40)
        lines.append(f"{spoken(name)}: {listed if pile.open and copies else api.plural(len(copies), 'card')}")
    return lines + ([f"Last played: {sheet.cards[holder.played].name}"] if holder.played else [])
