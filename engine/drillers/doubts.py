"""This module tells what an entry cannot be, what is only unlikely, and what a correction leaves at odds."""

from collections.abc import Iterator

from engine.api import Choice, Phrase, _, as_options, sentences
from engine.drillers import track
from engine.drillers.pieces import FLOORS, TRACK_COMPLETE, Tile
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Seat
from engine.drillers.values import BOT_WIDTHS, HUMAN_WIDTH, OVERFLOW_LIMIT, STACK, printed, width_of

STILL_ENDING = _("The end is still triggered. /drillers fix ending calls it off.")
_SURE = as_options({"yes": _("Yes, that is right"), "no": _("No")})


def confirmed(turn: DrillersTurn, what: str, doubt: Phrase) -> bool:
    """Put an unlikely entry to the player."""
    field = Choice(turn.unique(f"sure:{what}"), _("Is that right?"), _SURE, "yes")
    return bool(turn.ask(sentences(doubt, field.label), field, seat=HUMAN, topic="confirm") == "yes")


def width_needed(state: DrillersState, milestone: int, overflow: int | None = None) -> int:
    """Return the tiles that the human needs for a milestone, with so many minerals in overflow, or all that count."""
    limit = printed(state.pack, OVERFLOW_LIMIT) * (milestone == TRACK_COMPLETE)
    return printed(state.pack, HUMAN_WIDTH, milestone) - (limit if overflow is None else min(overflow, limit))


def out_of_reach(state: DrillersState, milestone: int) -> bool:
    """The places were measured from a photo, but no such error explains tiles that are not halfway there."""
    return 2 * width_of(state.pack, state.human.tiles) < width_needed(state, milestone)


def jackpot_floor(state: DrillersState) -> int | None:
    """Return where the Jackpot card came up, if it has."""
    return next((floor.number for floor in state.floors if floor.jackpot or floor.jackpot_taken), None)


def _reaches(state: DrillersState, seat: Seat, milestone: int) -> bool:
    if seat == HUMAN:
        return width_of(state.pack, state.human.tiles) >= width_needed(state, milestone)
    if milestone == TRACK_COMPLETE and state.settings.last_card_earns_token and not state.bot.deck:
        return True
    places = state.pack.get(BOT_WIDTHS, state.stars)
    return places is None or track.progress(state, milestone) >= places[milestone - 1]


def _tokens(state: DrillersState) -> Iterator[Phrase]:
    sides: dict[Seat, Phrase] = {
        HUMAN: _("You still hold milestone {number}, which your tiles do not reach."),
        BOT: _("The bot still holds milestone {number}, which its tiles do not reach."),
    }
    for seat, holds in sides.items():
        for milestone in sorted(state.side(seat).milestones):
            if not _reaches(state, seat, milestone):
                yield sentences(holds.filled(number=milestone), _("/drillers fix milestone moves it."))


def _ending(state: DrillersState) -> Iterator[Phrase]:
    holder = state.holder(TRACK_COMPLETE)
    if state.turns_left is not None and state.bot.deck and not (holder and _reaches(state, holder, TRACK_COMPLETE)):
        yield STILL_ENDING
    if state.turns_left is None and holder:
        yield _("The token for a completed track is still taken. /drillers fix milestone frees it.")
    if state.turns_left is None and not state.bot.deck and state.phase != "setup":
        yield _("The bot's deck is empty, so its next turn would trigger the end. /drillers fix deck refills it.")


def _tiles(state: DrillersState) -> Iterator[Phrase]:
    held = state.bot.tiles + state.human.tiles
    for number in FLOORS:
        if number > state.deepest and any(tile.floor == number for tile in held):
            yield _(
                "Floor {floor} is closed, but a tile of it is still on a track. /drillers fix tiles corrects that.",
                floor=number,
            )
        if held.count(Tile("barrier", number)) > 1:
            yield _("Both sides hold floor {floor}'s barrier. /drillers fix tiles takes it from one.", floor=number)
    for floor in state.floors:
        stock = len(printed(state.pack, STACK, floor.number))
        if len(floor.corridors) + held.count(Tile("corridor", floor.number)) > stock:
            yield _(
                "Floor {floor}'s stack and the tracks hold more corridor tiles than its {stock}. "
                "/drillers fix stack or /drillers fix tiles corrects that.",
                floor=floor.number,
                stock=stock,
            )


def loose_ends(state: DrillersState) -> list[Phrase]:
    """Return the facts that stand although what caused them is gone."""
    return [*_tokens(state), *_ending(state), *_tiles(state)]
