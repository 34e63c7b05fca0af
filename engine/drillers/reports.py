"""The human's reports. Each entry checks all that it needs before it changes anything."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from engine.core.errors import Ambiguous, Illegal, Malformed, Refused
from engine.core.files import Problems, validate
from engine.core.questions import Text
from engine.core.words import MAX_BAG, counted, listed, quote
from engine.drillers import doubts, mine, track
from engine.drillers.entries import EXAMPLE, Entry, Kind, readings, split_entries
from engine.drillers.pieces import MAX_LIST, MILESTONES, Mineral, Tile, without
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Floor
from engine.drillers.values import width_of

USUAL_ADDITION = 6
"""More minerals than this at once are likelier a slip than a card."""


def _floor(state: DrillersState, entry: Entry, fitting: Sequence[Floor], lack: str) -> Floor:
    """The floor that an entry names, or else the only one that fits."""
    if entry.number is not None:
        return mine.open_floor(state, entry.number)
    if not fitting:
        raise Illegal(f"No open floor has {lack}. {mine.holdings(state.floors)}")
    if len(fitting) > 1:
        raise Ambiguous(f"Say which floor: {listed((one.number for one in fitting), 'or')}. {mine.holdings(fitting)}")
    return fitting[0]


def _minerals(state: DrillersState, entry: Entry) -> list[Mineral]:
    if not entry.minerals or not 1 <= entry.count * len(entry.minerals) <= MAX_BAG:
        there = state.floors if entry.number is None else [mine.open_floor(state, entry.number)]
        raise Malformed(f"Name a mineral, and a count from 1 to {MAX_BAG}. {mine.holdings(there)}")
    return entry.minerals * entry.count


def _take(turn: DrillersTurn, entry: Entry) -> None:
    state = turn.state
    wanted = _minerals(state, entry)
    floor = _floor(state, entry, [one for one in state.floors if not without(wanted, one.minerals)], counted(wanted))
    if without(wanted, floor.minerals):
        hint = " The Jackpot emerald has an entry of its own." if floor.jackpot and "emerald" in wanted else ""
        raise Illegal(f"You cannot take {counted(wanted)} there. {mine.holdings([floor])}{hint}")
    floor.minerals = without(floor.minerals, wanted)
    state.human.minerals += wanted
    turn.note(f"You take {counted(wanted)} from floor {floor.number}.")


def _add(turn: DrillersTurn, entry: Entry) -> None:
    added = _minerals(turn.state, entry)
    floor = _floor(turn.state, entry, turn.state.floors, "room")
    if len(floor.minerals) + len(added) > MAX_BAG:
        raise Illegal(f"A floor holds at most {MAX_BAG} minerals. {mine.holdings([floor])}")
    doubt = f"That adds {counted(added)} to floor {floor.number} at once."
    if len(added) > USUAL_ADDITION and not doubts.confirmed(turn, f"add {len(added)}", doubt):
        turn.note("Nothing was added.")
        return
    floor.minerals += added
    turn.note(f"You add {counted(added)} to floor {floor.number}.")


def _corridor(turn: DrillersTurn, entry: Entry) -> None:
    state = turn.state
    floor = _floor(state, entry, [one for one in state.floors if one.corridors], "a corridor tile left")
    minerals = mine.dig(turn, floor, entry.minerals or None)
    state.human.tiles.append(Tile("corridor", floor.number))
    text = f"You dig a corridor on floor {floor.number}, which adds {counted(minerals)}."
    turn.note(text, reveals=state.stack_keeper == "bot")


def _barrier(turn: DrillersTurn, entry: Entry) -> None:
    state = turn.state
    number = mine.next_barrier(state)
    if number is None:
        raise Illegal("Every floor is open, so no barrier is left.")
    if entry.number not in (None, number):
        raise Illegal(f"The mine is open down to floor {state.deepest}, so the next barrier is floor {number}'s.")
    floor = mine.uncover(state)
    state.human.tiles.append(Tile("barrier", number))
    turn.note(f"You break the barrier and open floor {number}, with {mine.contents(floor)}.")
    mine.opened(turn, floor)


def _jackpot(turn: DrillersTurn, entry: Entry) -> None:
    floor = _floor(turn.state, entry, turn.state.floors[-1:], "a card")
    if floor.jackpot:
        raise Illegal(f"Jackpot is already there. {mine.holdings([floor])}")
    if (seen := doubts.jackpot_floor(turn.state)) is not None:
        raise Illegal(
            f"Jackpot has already come up, on floor {seen}.", advice="If that is wrong, use /drillers fix floor."
        )
    floor.jackpot = True
    turn.note(f"Jackpot: floor {floor.number} gains an emerald that only you may take.", "FLR-1")


def _take_jackpot(turn: DrillersTurn, entry: Entry) -> None:
    state = turn.state
    floor = _floor(state, entry, [one for one in state.floors if one.jackpot], "the Jackpot emerald")
    if not floor.jackpot:
        raise Illegal(f"The Jackpot emerald is not there. {mine.holdings([floor])}")
    floor.jackpot, floor.jackpot_taken = False, True
    state.human.minerals.append("emerald")
    turn.note(f"You take the Jackpot emerald from floor {floor.number}.")


def _milestone(turn: DrillersTurn, entry: Entry) -> None:
    if entry.number is None or entry.number not in MILESTONES:
        raise Malformed("Say which milestone: 1, 2, 3, or 4 for a completed track.")
    if turn.state.holder(entry.number) or _believed(turn, entry.number):
        track.human_reaches(turn, entry.number)
    else:
        turn.note(f"Milestone {entry.number} stays free.")


def _believed(turn: DrillersTurn, milestone: int) -> bool:
    """Whether the human's tiles reach a milestone, or they stand by a claim that falls a little short."""
    state = turn.state
    width = width_of(state.pack, state.human.tiles)
    needed = doubts.width_needed(state, milestone, len(state.human.minerals))
    gap = f"Milestone {milestone} needs tiles worth {needed} drills, and those you reported are worth {width}."
    if doubts.out_of_reach(state, milestone):
        raise Illegal(f"{gap}", advice="Report your corridors and barriers first, or use /drillers fix tiles.")
    return width >= needed or doubts.confirmed(turn, f"milestone {milestone}", f"{gap} You claim it all the same.")


_APPLY: dict[Kind, Callable[[DrillersTurn, Entry], None]] = {
    "take": _take,
    "add": _add,
    "corridor": _corridor,
    "barrier": _barrier,
    "jackpot": _jackpot,
    "take jackpot": _take_jackpot,
    "milestone": _milestone,
}


def _possible(state: DrillersState, entry: Entry) -> bool:
    try:
        _APPLY[entry.kind](DrillersTurn(deepcopy(state), answerer=lambda asked: {asked.id: "yes"}), entry)
    except Refused as error:
        return isinstance(error, Ambiguous)
    return True


def _meant(state: DrillersState, line: str) -> Entry:
    """The one reading of a line that the mine allows."""
    entries = readings(line)
    possible = entries if len(entries) == 1 else [entry for entry in entries if _possible(state, entry)]
    if len(possible) > 1:
        verb, (mineral,), number = entries[0].kind, entries[0].minerals, entries[0].number
        raise Ambiguous(
            f"{number} could be a floor or a count. Write “{verb} {mineral} {'from' if verb == 'take' else 'to'} "
            f"{number}” or “{verb} {number} {mineral}”."
        )
    return (possible or entries)[0]


def _begin(turn: DrillersTurn) -> None:
    state = turn.state
    if state.phase == "setup":
        raise Illegal("Finish the set-up first.", advice="/game status shows its question.")
    if state.phase not in (HUMAN, BOT):
        raise Illegal(
            "The last turn is over.", advice="Use /game undo to go back to it, or /drillers fix to correct a fact."
        )
    turn.acting = HUMAN
    if not state.human.reporting:
        turn.begin(HUMAN, f"Round {state.round}: your report")
    state.human.reporting = True


def enter(turn: DrillersTurn, given: Mapping[str, Any]) -> None:
    """Apply one entry, given by its fields."""
    _begin(turn)
    try:
        entry = validate(Entry, dict(given))
    except Problems as error:
        faults = " ".join(message for _, message in error.found)
        raise Malformed(f"{faults} {mine.holdings(turn.state.floors)}") from None
    _APPLY[entry.kind](turn, entry)


def report(turn: DrillersTurn, typed: object | None) -> None:
    """Apply entries in order. A refused one keeps the others; if all are refused, so is the report."""
    _begin(turn)
    if typed is None:
        text = (
            "What did you do? Write one entry a line, in order: take or add minerals, corridor, barrier, jackpot, "
            "take jackpot, milestone, track complete."
        )
        typed = turn.ask(text, Text("entries", "Your turn", hint=EXAMPLE, long=True), seat=HUMAN, topic="report")
    lines = split_entries(typed)
    if not 1 <= len(lines) <= MAX_LIST:
        raise Malformed(f"Give 1 to {MAX_LIST} entries, like these: {EXAMPLE}.")
    refusals = []
    for line in lines:
        try:
            entry = _meant(turn.state, line)
            _APPLY[entry.kind](turn, entry)
        except Refused as error:
            refusals.append(f"{quote(line)}: {error}" if len(lines) > 1 else str(error))
    if len(refusals) == len(lines):
        raise Illegal("\n".join(refusals))
    for refusal in refusals:
        turn.say("refused", refusal)
