"""The human tells their turn as entries. Each entry checks all that it needs before it changes anything."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from engine.api import (
    MAX_BAG,
    Ambiguous,
    Illegal,
    Malformed,
    Problems,
    Refused,
    Text,
    Words,
    _,
    on_lines,
    one_of,
    quote,
    sentences,
    validate,
)
from engine.drillers import doubts, mine, track
from engine.drillers.entries import EXAMPLE, Kind, TurnEntry, TypedLine, readings, split_entries
from engine.drillers.pieces import MAX_LIST, MILESTONES, Mineral, Tile, without
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Floor
from engine.drillers.values import width_of
from engine.drillers.wording import MINERAL_NAMES, amounts

USUAL_ADDITION = 6
"""More minerals than this at once are likelier a slip than a card."""


def _floor(state: DrillersState, entry: TurnEntry, fitting: Sequence[Floor], lack: Words = "") -> Floor:
    """Return the floor that an entry names, or else the only floor that fits."""
    if entry.number is not None:
        return mine.open_floor(state, entry.number)
    if not fitting:
        raise Illegal(sentences(lack, mine.holdings(state.floors)))
    if len(fitting) > 1:
        which = _("Say which floor: {floors}.", floors=one_of(str(one.number) for one in fitting))
        raise Ambiguous(sentences(which, mine.holdings(fitting)))
    return fitting[0]


def _minerals(state: DrillersState, entry: TurnEntry) -> list[Mineral]:
    if not entry.minerals or not 1 <= entry.count * len(entry.minerals) <= MAX_BAG:
        there = state.floors if entry.number is None else [mine.open_floor(state, entry.number)]
        raise Malformed(
            sentences(_("Name a mineral, and a count from 1 to {most}.", most=MAX_BAG), mine.holdings(there))
        )
    return entry.minerals * entry.count


def _take(turn: DrillersTurn, entry: TurnEntry) -> None:
    state = turn.state
    wanted = _minerals(state, entry)
    lack = _("No open floor has {minerals}.", minerals=amounts(wanted))
    floor = _floor(state, entry, [one for one in state.floors if not without(wanted, one.minerals)], lack)
    if without(wanted, floor.minerals):
        hint = _("For the Jackpot emerald, write “take jackpot”.") if floor.jackpot and "emerald" in wanted else ""
        raise Illegal(
            sentences(_("You cannot take {minerals} there.", minerals=amounts(wanted)), mine.holdings([floor]), hint)
        )
    floor.minerals = without(floor.minerals, wanted)
    state.human.minerals += wanted
    turn.note(_("You take {minerals} from floor {floor}.", minerals=amounts(wanted), floor=floor.number))


def _add(turn: DrillersTurn, entry: TurnEntry) -> None:
    added = _minerals(turn.state, entry)
    floor = _floor(turn.state, entry, turn.state.floors)
    if len(floor.minerals) + len(added) > MAX_BAG:
        raise Illegal(sentences(_("A floor holds at most {most} minerals.", most=MAX_BAG), mine.holdings([floor])))
    doubt = _("That adds {minerals} to floor {floor} at once.", minerals=amounts(added), floor=floor.number)
    if len(added) > USUAL_ADDITION and not doubts.confirmed(turn, f"add {len(added)}", doubt):
        turn.note(_("Nothing was added."))
        return
    mine.open_floor(turn.state, floor.number).minerals += added
    turn.note(_("You add {minerals} to floor {floor}.", minerals=amounts(added), floor=floor.number))


def _corridor(turn: DrillersTurn, entry: TurnEntry) -> None:
    state = turn.state
    floor = _floor(
        state, entry, [one for one in state.floors if one.corridors], _("No open floor has a corridor tile left.")
    )
    minerals = mine.dig(turn, floor.number, entry.minerals or None)
    state.human.tiles.append(Tile("corridor", floor.number))
    text = _(
        "You dig a corridor on floor {floor}, which adds {minerals}.", floor=floor.number, minerals=amounts(minerals)
    )
    turn.note(text, reveals=state.stack_keeper == "bot")


def _barrier(turn: DrillersTurn, entry: TurnEntry) -> None:
    state = turn.state
    number = mine.next_barrier(state)
    if number is None:
        raise Illegal(_("Every floor is open, so no barrier is left."))
    if entry.number not in (None, number):
        raise Illegal(
            _(
                "The mine is open down to floor {deepest}, so the next barrier is floor {floor}'s.",
                deepest=state.deepest,
                floor=number,
            )
        )
    floor = mine.uncover(state)
    state.human.tiles.append(Tile("barrier", number))
    turn.note(
        _("You break the barrier and open floor {floor}, with {contents}.", floor=number, contents=mine.contents(floor))
    )
    mine.opened(turn, floor)


def _jackpot(turn: DrillersTurn, entry: TurnEntry) -> None:
    floor = _floor(turn.state, entry, turn.state.floors[-1:])
    if floor.jackpot:
        raise Illegal(sentences(_("Jackpot is already there."), mine.holdings([floor])))
    if (seen := doubts.jackpot_floor(turn.state)) is not None:
        raise Illegal(
            _("Jackpot has already come up, on floor {floor}.", floor=seen),
            advice=_("If that is wrong, use /drillers fix floor."),
        )
    floor.jackpot = True
    turn.note(_("Jackpot: floor {floor} gains an emerald that only you may take.", floor=floor.number), "FLR-1")


def _take_jackpot(turn: DrillersTurn, entry: TurnEntry) -> None:
    state = turn.state
    floor = _floor(
        state, entry, [one for one in state.floors if one.jackpot], _("No open floor has the Jackpot emerald.")
    )
    if not floor.jackpot:
        raise Illegal(sentences(_("The Jackpot emerald is not there."), mine.holdings([floor])))
    floor.jackpot, floor.jackpot_taken = False, True
    state.human.minerals.append("emerald")
    turn.note(_("You take the Jackpot emerald from floor {floor}.", floor=floor.number))


def _milestone(turn: DrillersTurn, entry: TurnEntry) -> None:
    if entry.number is None or entry.number not in MILESTONES:
        raise Malformed(_("Say which milestone: 1, 2, 3, or 4 for a completed track."))
    if turn.state.holder(entry.number) or _believed(turn, entry.number):
        track.human_reaches(turn, entry.number)
    else:
        turn.note(_("Milestone {number} stays free.", number=entry.number))


def _believed(turn: DrillersTurn, milestone: int) -> bool:
    """Return whether the human's tiles reach a milestone, or they stand by a claim that falls a little short."""
    state = turn.state
    width = width_of(state.pack, state.human.tiles)
    needed = doubts.width_needed(state, milestone, len(state.human.minerals))
    gap = _(
        "Milestone {number} needs tiles worth {needed} drills, and those that you told me of are worth {width}.",
        number=milestone,
        needed=needed,
        width=width,
    )
    if doubts.out_of_reach(state, milestone):
        raise Illegal(gap, advice=_("Enter your corridors and barriers first, or use /drillers fix tiles."))
    return width >= needed or doubts.confirmed(
        turn, f"milestone {milestone}", sentences(gap, _("You claim it all the same."))
    )


_APPLY: dict[Kind, Callable[[DrillersTurn, TurnEntry], None]] = {
    "take": _take,
    "add": _add,
    "corridor": _corridor,
    "barrier": _barrier,
    "jackpot": _jackpot,
    "take jackpot": _take_jackpot,
    "milestone": _milestone,
}


def _possible(state: DrillersState, entry: TurnEntry) -> bool:
    try:
        _APPLY[entry.kind](DrillersTurn(deepcopy(state), answerer=lambda asked: {asked.id: "yes"}), entry)
    except Refused as error:
        return isinstance(error, Ambiguous)
    return True


def _meant(state: DrillersState, line: TypedLine) -> TurnEntry:
    """Return the one reading of a line that the mine allows."""
    entries = readings(line)
    possible = entries if len(entries) == 1 else [entry for entry in entries if _possible(state, entry)]
    if len(possible) > 1:
        doubt = _(
            "{number} could be a floor or a count. Write “take {mineral} from {number}” or “take {number} {mineral}”."
        )
        if entries[0].kind == "add":
            doubt = _(
                "{number} could be a floor or a count. Write “add {mineral} to {number}” or “add {number} {mineral}”."
            )
        raise Ambiguous(doubt.filled(number=str(entries[0].number), mineral=MINERAL_NAMES[entries[0].minerals[0]]))
    return (possible or entries)[0]


def _begin(turn: DrillersTurn) -> None:
    state = turn.state
    if state.phase == "setup":
        raise Illegal(_("Finish the set-up first."), advice=_("/game status shows its question."))
    if state.phase not in (HUMAN, BOT):
        raise Illegal(
            _("The last turn is over."),
            advice=_("Use /game undo to go back to it, or /drillers fix to correct a fact."),
        )
    (turn.resume if state.human.reporting else turn.begin)(HUMAN, _("Round {round}: your turn", round=state.round))
    state.human.reporting = True


def enter(turn: DrillersTurn, given: Mapping[str, Any]) -> None:
    """Apply one entry, given by its fields."""
    _begin(turn)
    try:
        entry = validate(TurnEntry, dict(given))
    except Problems as error:
        raise Malformed(
            sentences(*(fault for _place, fault in error.found), mine.holdings(turn.state.floors))
        ) from None
    _APPLY[entry.kind](turn, entry)


def enter_all(turn: DrillersTurn, typed: object | None) -> None:
    """Apply entries in order. A refused one keeps the others; if all are refused, so is the command."""
    _begin(turn)
    if typed is None:
        text = _(
            "Write what you did in the mine, one thing a line and in order. Begin each line with take, add, corridor, "
            "barrier, jackpot, take jackpot, milestone or track complete."
        )
        field = Text("entries", _("What you did"), hint=EXAMPLE, long=True)
        typed = turn.ask(text, field, seat=HUMAN, topic="report", title=_("Your turn"))
    lines = split_entries(typed)
    if not 1 <= len(lines) <= MAX_LIST:
        raise Malformed(_("Give 1 to {most} entries, like these: {example}.", most=MAX_LIST, example=EXAMPLE))
    refusals = []
    for line in lines:
        try:
            entry = _meant(turn.state, line)
            _APPLY[entry.kind](turn, entry)
        except Refused as error:
            named = _("{typed}: {problem}", typed=quote(line.typed), problem=error.words)
            refusals.append(named if len(lines) > 1 else error.words)
    if len(refusals) == len(lines):
        raise Illegal(on_lines(*refusals))
    for refusal in refusals:
        turn.say("refused", refusal)
