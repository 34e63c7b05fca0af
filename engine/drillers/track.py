"""The bot's mineral track and progress track, and the race to the milestones."""

from itertools import accumulate
from typing import Any

from engine.core.errors import Illegal
from engine.core.values import Spec
from engine.core.words import listed
from engine.drillers import order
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
        parts = needed if state.first_edition else WHOLE_BOARD
        missing = [spec(state.stars) for spec in parts if state.pack.get(spec, state.stars) is None]
        heading = [f"Copy the bot's {state.stars}-star board, once"] * (len(missing) > 1)
        turn.learn("\n".join([*heading, *(str(slot.question) for slot in missing)]), missing)


def column(turn: DrillersTurn) -> tuple[int, bool]:
    """The leftmost column with an empty slot, from 1, or else the last; and whether the track is full."""
    ends = list(accumulate(turn.value(COLUMNS, turn.state.stars)))
    filled = len(turn.state.bot.slots)
    return next(((number, False) for number, end in enumerate(ends, 1) if filled < end), (len(ends), True))


def partner(settings: Settings, mineral: Mineral, waiting: list[Mineral]) -> Mineral | None:
    """TRK-1: the one that a silver or gold would share a slot with."""
    return next((other for other in waiting if settings.pairs_may_mix or other == mineral), None)


def _stow(state: DrillersState, mineral: Mineral, capacity: int) -> tuple[str, str, str]:
    """Put a mineral on the track. Returns where it went, and the rule's id and reason."""
    bot, settings = state.bot, state.settings
    pair = "silver or gold" if settings.pairs_may_mix else mineral
    if len(bot.slots) >= capacity:
        along, bot.buffer = ([], bot.buffer) if settings.buffer_stays else (bot.buffer, [])
        bot.overflow += [*along, mineral]
        place = "to the overflow" + (f", with the buffer's {listed(along)}" if along else "")
        return place, "TRK-2", f"The track is full, so the {mineral} overflows."
    if mineral not in PAIRING:
        bot.slots.append([mineral])
        return f"to slot {len(bot.slots)}", "TRK-1", f"The {mineral} fills a slot by itself."
    if not (waiting := partner(settings, mineral, bot.buffer)):
        bot.buffer.append(mineral)
        return "to the buffer", "TRK-1", f"The {mineral} waits for a second {pair}."
    bot.buffer.remove(waiting)
    bot.slots.append([waiting, mineral])
    reason = f"Two of {'silver and gold' if settings.pairs_may_mix else mineral} share a slot."
    return f"to slot {len(bot.slots)}, with the buffer's {waiting}", "TRK-1", reason


def collect(turn: DrillersTurn, mineral: Mineral, taken: str, rule: str, tag: str = "", paid: str = "") -> None:
    """TRK-1 and TRK-2. `taken` is `a ruby from floor 5`, and `paid` is `2 drills` or `Free pickup`."""
    state = turn.state
    read_board(turn, COLUMNS)
    place, track_rule, reason = _stow(state, mineral, sum(turn.value(COLUMNS, state.stars)))
    told = turn.story(f"The bot takes {taken}{f' ({paid.lower()})' * bool(paid)}. It goes {place}.")
    turn.do(f"{f'{paid}: move' if paid else 'Move'} {taken} {place}.", rule, tag=tag, story=told)
    turn.why(track_rule, reason, minor=True)
    if track_rule == "TRK-2":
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
    """How far the bot has come towards a milestone. Overflow counts for the last alone."""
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
            if turn.settings.second_gets_ruby:
                _take_ruby(turn, milestone)
            else:
                turn.why("MIL-1", f"It is second to milestone {milestone}, which earns nothing.", ruling=True)
    claim_milestones(turn)


def claim_milestones(turn: DrillersTurn) -> None:
    """MIL-1: the bot takes every free milestone that it has reached."""
    state = turn.state
    for milestone in () if turn.defers_milestones else MILESTONES:
        if state.holder(milestone) or not progress(state, milestone):
            continue
        read_board(turn, BOT_WIDTHS, RUBIES)
        if progress(state, milestone) < turn.value(BOT_WIDTHS, state.stars)[milestone - 1]:
            continue
        award(turn, milestone)
        if milestone == TRACK_COMPLETE:
            order.trigger_end(turn, BOT, "The bot's progress track is complete")
        _take_ruby(turn, milestone)


def award(turn: DrillersTurn, milestone: int) -> None:
    state = turn.state
    state.bot.milestones.append(milestone)
    points, reward = printed(state.pack, MILESTONE_POINTS, milestone), printed(state.pack, REWARD, milestone)
    text = f"The bot is first to milestone {milestone}: give it the {points}-point token. You get {reward}."
    told = turn.story(f"The bot is first to milestone {milestone}, for {points} points. You get {reward}.")
    turn.do(text, "MIL-1", tag="milestone:bot", story=told)


def _take_ruby(turn: DrillersTurn, milestone: int) -> None:
    if milestone in turn.value(RUBIES, turn.state.stars):
        collect(turn, "ruby", "the milestone's ruby", "MIL-1")


def human_reaches(turn: DrillersTurn, milestone: int) -> None:
    """MIL-2: the human takes the token, and the bot a silver."""
    state = turn.state
    if holder := state.holder(milestone):
        free = ", ".join(str(other) for other in MILESTONES if not state.holder(other)) or "none"
        won = "You already have" if holder == HUMAN else "Arriving second earns nothing, and the bot has"
        raise Illegal(f"{won} milestone {milestone}. Still free: {free}.")
    state.human.milestones.append(milestone)
    points = printed(state.pack, MILESTONE_POINTS, milestone)
    turn.note(f"You are first to milestone {milestone}, and take its {points}-point token.", tag="milestone:human")
    if milestone == TRACK_COMPLETE:
        order.trigger_end(turn, HUMAN, "Your progress track is complete")
    collect(turn, "silver", "For the bot, move a silver from the supply", "MIL-2")
