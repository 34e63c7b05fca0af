"""This module plays a sheet on random answers, to find where it sticks and which cards never come up."""

from functools import partial
from itertools import pairwise

from engine import api
from engine.sheets import stand_in
from engine.sheets.game import GAME, Stuck
from engine.sheets.model.sheet import Sheet
from engine.sheets.model.state import SheetState
from engine.sheets.play.voice import BLANK, EMPTY
from engine.sheets.values import id_of
from engine.sheets.view import view_of

PRESSES = 1_000
"""A game that is not over by then is taken to have no end."""


class Trial(api.Struct):
    finished: int = 0
    dead_ends: dict[str, str] = {}
    """It holds, by place in the file, what went wrong there and with which options."""
    unseen: list[str] = []
    """These cards were never drawn, played or named."""
    blank: set[str] = set()
    """A turn had no line at all on each of these cards. The empty id stands for a turn with no card."""
    has_spoken: dict[str, bool] = {}
    """For each card, this says whether any turn on it told more than its name."""

    @property
    def silent(self) -> list[str]:
        return sorted(self.blank | {id for id, spoke in self.has_spoken.items() if id and not spoke})

    def listen(self, state: SheetState, turn: list[api.Event]) -> None:
        """A turn's card is the one that its automa then calls `card`."""
        tags = {event.tag for event in turn}
        held = id_of(next(one.named.get("card", "") for one in state.automas if one.id == turn[0].seat))
        if EMPTY in tags or state.stage == "over":
            return
        if any(event.card and event.card.picture for event in turn):
            self.has_spoken[held] = True
        elif BLANK in tags:
            self.blank.add(held)
        else:
            spoke = any(event.kind in ("do", "note") and not event.tag for event in turn)
            self.has_spoken[held] = spoke or self.has_spoken.get(held, False)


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
        trial.finished += state.stage == "over"
    trial.unseen = [id for id in sheet.cards if id not in seen]
    return trial


def _press(state: SheetState, random: api.Random, seen: set[str], trial: Trial) -> None:
    turn = api.Turn(state, answerer=partial(stand_in.answer, state, random=random))
    GAME.run(turn, GAME.follow_up(state) or stand_in.act(state, random))
    seen |= {event.tag.partition(":")[2] for event in turn.events}
    heads = [at for at, event in enumerate(turn.events) if event.kind in ("automa", "heading")]
    for start, end in pairwise([*heads, len(turn.events)]):
        if turn.events[start].kind == "automa":
            trial.listen(state, turn.events[start:end])
    seen |= {id_of(copy) for holder in state.holders for copy in holder.named.values()}


def _endless(sheet: Sheet, state: SheetState) -> str:
    """Where it stands shows which counter or pile never got there."""
    board = " ".join(f"{area.name}: {'; '.join(map(str, area.lines))}." for area in view_of(state).areas[1:])
    told = f"A game was not over after {PRESSES:,} presses{_chosen(sheet, state)}. It was in round {state.round}."
    return f"{told} {board[:600]}".rstrip()


def _chosen(sheet: Sheet, state: SheetState) -> str:
    values = state.table.values
    chosen = [f"{name} {api.show(values[name])}" for name in sheet.written.options if name in values]
    return f", with {api.all_of(chosen)}" if chosen else ""
