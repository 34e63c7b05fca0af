"""Playing a sheet on random answers, to find where it sticks and which cards never come up."""

from functools import partial

from engine import api
from engine.sheets import stand_in
from engine.sheets.game import GAME, Stuck
from engine.sheets.rounds import SILENT
from engine.sheets.sheet import Sheet
from engine.sheets.state import SheetState
from engine.sheets.view import view_of

PRESSES = 1_000
"""A game that is not over by then is taken to have no end."""


class Trial(api.Struct):
    games: int = 0
    finished: int = 0
    dead_ends: dict[str, str] = {}
    """By place in the file, what went wrong there and with which options."""
    unseen: list[str] = []
    """The cards that were never drawn, played or named."""
    silent: list[str] = []
    """A turn told nothing on each of these cards. The empty id stands for a turn with no card."""


def try_out(sheet: Sheet, games: int, presses: int | None = None) -> Trial:
    """`presses` bounds the whole trial, for a caller that cannot wait."""
    trial, seen, left = Trial(), set[str](), presses or games * PRESSES
    for seed in range(games):
        state, random = GAME.new(GAME.pack_of(sheet), seed, {}), api.Random(seed)
        try:
            for _ in range(PRESSES):
                if state.stage == "over" or (left := left - 1) < 0:
                    break
                _press(state, random, seen, trial)
            else:
                trial.dead_ends["the end"] = _endless(sheet, state)
                return trial  # Each further such game would take as long, and tell no more.
        except Stuck as stuck:
            when = f"in round {state.round}" if state.round else "at set-up"
            found = f"{stuck.fault} It happened {when}{_chosen(sheet, state)}."
            trial.dead_ends.setdefault(sheet.lines.name(stuck.place), found)
        if left < 0:
            return trial
        trial.games += 1
        trial.finished += state.stage == "over"
    trial.unseen = [id for id in sheet.cards if id not in seen]
    return trial


def _press(state: SheetState, random: api.Random, seen: set[str], trial: Trial) -> None:
    turn = api.Turn(state, answerer=partial(stand_in.answer, state, random=random), explain=False)
    GAME.run(turn, GAME.follow_up(state) or stand_in.act(state, random))
    tags = [event.tag.partition(":") for event in turn.events]
    seen |= {id for _group, _colon, id in tags}
    trial.silent = list(dict.fromkeys([*trial.silent, *(id for group, _colon, id in tags if group == SILENT)]))
    seen |= {copy.partition("#")[0] for holder in (state.table, *state.automas) for copy in holder.named.values()}


def _endless(sheet: Sheet, state: SheetState) -> str:
    """Where it stands shows which counter or pile never got there."""
    board = " ".join(f"{area.name}: {'; '.join(map(str, area.lines))}." for area in view_of(state).areas[1:])
    told = f"A game was not over after {PRESSES:,} presses{_chosen(sheet, state)}. It was in round {state.round}."
    return f"{told} {board[:600]}".rstrip()


def _chosen(sheet: Sheet, state: SheetState) -> str:
    values = state.table.values
    chosen = [f"{name} {api.show(values[name])}" for name in sheet.written.options if name in values]
    return f", with {api.all_of(chosen)}" if chosen else ""
