"""This module handles the bot's mineral track and progress track, and the race to the milestones."""

from itertools import accumulate
from typing import Any

from engine.api import Illegal, Phrase, Spec, _, on_lines, sentences
from engine.drillers import ending, wording
from engine.drillers.pieces import MILESTONES, PAIRING, TRACK_COMPLETE, Mineral, Tile
from engine.drillers.settings import Settings
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn
from engine.drillers.values import (
    BOT_WIDTHS,
    COLUMNS,
    GRID,
    MILESTONE_POINTS,
    OVERFLOW_LIMIT,
    PRIORITIES,
    REWARD,
    RUBIES,
    printed,
    width_of,
)

WHOLE_BOARD: tuple[Spec[Any], ...] = (PRIORITIES, COLUMNS, GRID, BOT_WIDTHS, RUBIES)


def read_board(turn: DrillersTurn, *needed: Spec[Any]) -> None:
    """If one of these parts of the bot's board is not known yet, ask in one form for all that are not."""
    state = turn.state
    if any(state.pack.get(spec, state.stars) is None for spec in needed):
        missing = [spec(state.stars) for spec in WHOLE_BOARD if state.pack.get(spec, state.stars) is None]
        heading = _("Copy the bot's {stars}-star board for me. I will remember it.", stars=state.stars)
        text = on_lines(heading if len(missing) > 1 else "", *(slot.question for slot in missing))
        turn.learn(text, missing, _("The bot's {stars}-star board", stars=state.stars))


def column(turn: DrillersTurn) -> tuple[int, bool]:
    """Return the leftmost column with an empty slot, from 1, or else the last; and whether the track is full."""
    ends = list(accumulate(turn.value(COLUMNS, turn.state.stars)))
    filled = len(turn.state.bot.slots)
    return next(((number, False) for number, end in enumerate(ends, 1) if filled < end), (len(ends), True))


def partner(settings: Settings, mineral: Mineral, waiting: list[Mineral]) -> Mineral | None:
    """Return the mineral that a silver or gold would share a slot with (TRK-1)."""
    return next((other for other in waiting if settings.pairs_may_mix or other == mineral), None)


def _stow(state: DrillersState, mineral: Mineral, capacity: int) -> tuple[Phrase, Phrase]:
    """Put a mineral on the track (TRK-1 and TRK-2). Return where it went, and why."""
    bot, settings = state.bot, state.settings
    if len(bot.slots) >= capacity:
        along, bot.buffer = ([], bot.buffer) if settings.buffer_stays else (bot.buffer, [])
        bot.overflow += [*along, mineral]
        place = _("That goes to its overflow, with all in its buffer.") if along else _("That goes to its overflow.")
        return place, _("Every slot of its track is full.")
    if mineral not in PAIRING:
        bot.slots.append([mineral])
        return _("That goes to slot {slot}.", slot=len(bot.slots)), _("A gem fills a slot by itself.")
    if not (waiting := partner(settings, mineral, bot.buffer)):
        bot.buffer.append(mineral)
        return _("That goes to its buffer."), _("Silver and gold wait there until they make a pair.")
    bot.buffer.remove(waiting)
    bot.slots.append([waiting, mineral])
    place = _("That goes to slot {slot}, with {mineral} from its buffer.", slot=len(bot.slots))
    return place.filled(mineral=wording.amount(waiting)), _("Silver and gold fill slots in pairs.")


def store(turn: DrillersTurn, mineral: Mineral, taken: Phrase, rule: str, reason: Phrase, tag: str = "") -> bool:
    """Tell that the bot takes a mineral, and where that goes. Return whether it overflows."""
    state = turn.state
    read_board(turn, COLUMNS)
    capacity = sum(turn.value(COLUMNS, state.stars))
    overflows = len(state.bot.slots) >= capacity
    place, why_there = _stow(state, mineral, capacity)
    turn.do(sentences(taken, place), rule, because=reason, tag=tag)
    turn.why("TRK-2" if overflows else "TRK-1", why_there, minor=not overflows)
    return overflows


def collect(turn: DrillersTurn, mineral: Mineral, taken: Phrase, rule: str, reason: Phrase, tag: str = "") -> None:
    """Store a mineral, and claim a milestone that its overflow reaches."""
    if store(turn, mineral, taken, rule, reason, tag):
        claim_milestones(turn)


def refit(state: DrillersState) -> None:
    """Lay the minerals out again, after the number of slots was corrected."""
    if (columns := state.pack.get(COLUMNS, state.stars)) is None:
        return
    bot, capacity = state.bot, sum(columns)
    loose = [*(mineral for slot in bot.slots[capacity:] for mineral in slot), *bot.overflow]
    bot.slots, bot.overflow = bot.slots[:capacity], []
    for mineral in loose:
        _stow(state, mineral, capacity)


def progress(state: DrillersState, milestone: int) -> int:
    """Return how far the bot has come towards a milestone. Overflow counts for the last alone."""
    width = width_of(state.pack, state.bot.tiles)
    if milestone < TRACK_COMPLETE or not state.settings.overflow_shortens_track:
        return width
    halves = 0 if state.settings.overflow_counts_singly else sum(one in PAIRING for one in state.bot.overflow)
    return width + min(len(state.bot.overflow) - halves + halves // 2, printed(state.pack, OVERFLOW_LIMIT))


def lay(turn: DrillersTurn, tile: Tile) -> None:
    state = turn.state
    before = width_of(state.pack, state.bot.tiles)
    state.bot.tiles.append(tile)
    for milestone, width in zip(MILESTONES, state.pack.get(BOT_WIDTHS, state.stars) or [], strict=False):
        if state.holder(milestone) == HUMAN and before < width <= width_of(state.pack, state.bot.tiles):
            if state.settings.second_gets_ruby:
                _take_ruby(turn, milestone)
            else:
                second = _("It is second to milestone {number}, which earns nothing.", number=milestone)
                turn.why("MIL-1", second, ruling=True)


def claim_milestones(turn: DrillersTurn) -> None:
    """MIL-1: The bot takes every free milestone that it has reached."""
    state = turn.state
    for milestone in MILESTONES:
        if state.holder(milestone) or not progress(state, milestone):
            continue
        read_board(turn, BOT_WIDTHS, RUBIES)
        place, reached = turn.value(BOT_WIDTHS, state.stars)[milestone - 1], progress(state, milestone)
        if state.holder(milestone) or reached < place:  # The human may have taken it at the question.
            continue
        reason = _("Its progress is {progress}, and that milestone lies at {place}.", progress=reached, place=place)
        award(turn, milestone, reason)
        if milestone == TRACK_COMPLETE:
            ending.trigger(turn, BOT, _("The bot's progress track is complete."))
        if _take_ruby(turn, milestone):
            claim_milestones(turn)


def award(turn: DrillersTurn, milestone: int, reason: Phrase) -> None:
    state = turn.state
    state.bot.milestones.append(milestone)
    text = _(
        "The bot is first to milestone {number}, and takes its token for {points}. You get {reward}.",
        number=milestone,
        points=wording.points(printed(state.pack, MILESTONE_POINTS, milestone)),
        reward=wording.reward(printed(state.pack, REWARD, milestone)),
    )
    turn.do(text, "MIL-1", because=reason, tag="milestone:bot")


def _take_ruby(turn: DrillersTurn, milestone: int) -> bool:
    """Return whether the bot took a ruby that overflowed."""
    taken, reason = _("The bot takes the milestone's ruby."), _("Its board shows a ruby at that milestone.")
    return milestone in turn.value(RUBIES, turn.state.stars) and store(turn, "ruby", taken, "MIL-1", reason)


def human_reaches(turn: DrillersTurn, milestone: int) -> None:
    """MIL-2: The human takes the token, and the bot a silver."""
    state = turn.state
    if holder := state.holder(milestone):
        taken = _("The bot has milestone {number}, and arriving second earns nothing.")
        taken = _("You already have milestone {number}.") if holder == HUMAN else taken
        free = wording.numbers(other for other in MILESTONES if not state.holder(other))
        raise Illegal(sentences(taken.filled(number=milestone), _("Still free: {milestones}.", milestones=free)))
    state.human.milestones.append(milestone)
    text = _("You are first to milestone {number}, and take its token for {points}.", number=milestone)
    points = wording.points(printed(state.pack, MILESTONE_POINTS, milestone))
    turn.note(text.filled(points=points), tag="milestone:human")
    if milestone == TRACK_COMPLETE:
        ending.trigger(turn, HUMAN, _("Your progress track is complete."))
    reason = _("When you are first to a milestone, it gets a silver in place of a player's reward.")
    collect(turn, "silver", _("The bot takes 1 silver from the supply."), "MIL-2", reason)
