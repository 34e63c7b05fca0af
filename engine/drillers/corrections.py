"""Setting any tracked fact to what the table shows."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from engine.core.errors import Illegal, Malformed
from engine.core.questions import Text
from engine.core.values import Slot
from engine.core.words import amended_bag, counted, fold, listed, match, plural, read_number, signed_parts, split
from engine.drillers import doubts, mine, order, setup, shop, track
from engine.drillers.board import read_cards, read_stars
from engine.drillers.pieces import (
    FLOORS,
    MILESTONES,
    PAIRING,
    SURFACE,
    TRACK_COMPLETE,
    Mineral,
    bag,
    read_floor,
    read_minerals,
    read_stack,
    read_tiles,
    without,
)
from engine.drillers.settings import USUAL, Settings
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Floor, Seat
from engine.drillers.values import COLUMNS, DECK, STACK, printed

Given = Mapping[str, Any]
OFF = "off"
SEATS: tuple[Seat, ...] = (HUMAN, BOT)


def _needed(given: Given, name: str) -> Any:
    if name not in given:
        raise Malformed(f"This correction needs its {name}.")
    return given[name]


def _whole(typed: Any) -> Any:
    """A list that can only be replaced, so that a sign in it would be lost."""
    if isinstance(typed, str) and fold(typed) and signed_parts(typed):
        raise Malformed("Give the whole list as it is now, with no sign.")
    return typed


def _named_floor(turn: DrillersTurn, given: Given) -> Floor:
    return mine.open_floor(turn.state, read_number(_needed(given, "floor"), "A floor", -99, 99))


def _floor(turn: DrillersTurn, given: Given) -> None:
    floor = _named_floor(turn, given)
    if "minerals" not in given and "jackpot" not in given:
        raise Malformed(f"Give its minerals, or whether the Jackpot emerald is there. {mine.holdings([floor])}")
    before = mine.contents(floor)
    floor.minerals = amended_bag(floor.minerals, given.get("minerals", floor.minerals), read_minerals)
    if "jackpot" in given:
        _place_jackpot(turn, floor, there=bool(given["jackpot"]))
    turn.note(f"{mine.holdings([floor])} Before: {before}.")


def _place_jackpot(turn: DrillersTurn, floor: Floor, *, there: bool) -> None:
    """There is one Jackpot, so putting it on a floor takes it off any other."""
    for other in turn.state.floors if there else [floor]:
        if other.jackpot and other is not floor:
            turn.note(f"The Jackpot emerald leaves floor {other.number}.")
        if other.jackpot_taken:
            turn.note("The Jackpot emerald that you took is still among your minerals. /drillers fix haul removes it.")
        other.jackpot = other.jackpot_taken = False
    floor.jackpot = there


def _stack(turn: DrillersTurn, given: Given) -> None:
    floor, tiles = _named_floor(turn, given), read_stack(_whole(_needed(given, "tiles")))
    mine.stack(turn.state, floor, tiles)
    turn.note(f"Corridor tiles left on floor {floor.number}: {'; '.join(map(counted, tiles)) or 'none'}.")


def _open(turn: DrillersTurn, given: Given) -> None:
    state, deepest = turn.state, read_floor(_needed(given, "floor"))
    if state.bot.floor > deepest:
        raise Illegal(
            f"The bot's mech is on floor {state.bot.floor}.", advice="Move it first, with /drillers fix mech."
        )
    del state.floors[FLOORS.index(deepest) + 1 :]
    while state.deepest < deepest:
        mine.uncover(state)
    turn.note(f"The mine is open down to floor {deepest}. {mine.holdings(state.floors)}")


def _mech(turn: DrillersTurn, given: Given) -> None:
    surfaced = str(_needed(given, "floor")) == str(SURFACE)
    turn.state.bot.floor = SURFACE if surfaced else _named_floor(turn, given).number
    turn.note(f"The bot's mech is on {'the surface' if surfaced else f'floor {turn.state.bot.floor}'}.")


def _in_slots(minerals: list[Mineral], settings: Settings) -> list[list[Mineral]]:
    slots: list[list[Mineral]] = []
    half: list[Mineral] = []
    for mineral in minerals:
        if mineral not in PAIRING:
            slots.append([mineral])
        elif other := track.partner(settings, mineral, half):
            half.remove(other)
            slots.append([other, mineral])
        else:
            half.append(mineral)
    if half:
        raise Illegal("Silver and gold fill slots in pairs. Give the odd one as the buffer.")
    return slots


def check_buffer(buffer: list[Mineral], settings: Settings = USUAL) -> list[Mineral]:
    if any(one not in PAIRING or track.partner(settings, one, buffer[:at]) for at, one in enumerate(buffer)):
        raise Illegal(f"The buffer holds one silver or one gold, {'both, ' * (not settings.pairs_may_mix)}or nothing.")
    return buffer


def _track(turn: DrillersTurn, given: Given) -> None:
    state, bot = turn.state, turn.state.bot
    if not given.keys() & {"slots", "buffer", "overflow"}:
        raise Malformed("Give the minerals in its slots, its buffer or its overflow.")
    if "slots" in given:
        # A slot is shown as “silver + gold”, so a plus with spaces between two words joins them.
        typed = re.sub(r"(?<=\w) \+ (?=[^\W\d])", " ", " ".join(split(given["slots"])))
        bot.slots = _in_slots(
            amended_bag([one for slot in bot.slots for one in slot], typed, read_minerals), state.settings
        )
    bot.buffer = check_buffer(amended_bag(bot.buffer, given.get("buffer", bot.buffer), read_minerals), state.settings)
    bot.overflow = amended_bag(bot.overflow, given.get("overflow", bot.overflow), read_minerals)
    track.refit(state)
    slots = ", ".join(" + ".join(slot) for slot in bot.slots) or "none"
    turn.note(f"The bot's slots: {slots}. Buffer: {counted(bot.buffer)}. Overflow: {counted(bot.overflow)}.")
    track.claim_milestones(turn)


def _haul(turn: DrillersTurn, given: Given) -> None:
    turn.state.human.minerals = amended_bag(turn.state.human.minerals, _needed(given, "minerals"), read_minerals)
    turn.note(f"Your minerals: {counted(turn.state.human.minerals)}.")


def _tiles(turn: DrillersTurn, given: Given) -> None:
    seat = match(str(_needed(given, "side")), SEATS, "side")
    tiles = turn.state.side(seat).tiles = read_tiles(_whole(_needed(given, "tiles")))
    for tile in tiles:
        stock = 1 if tile.kind == "barrier" else len(printed(turn.state.pack, STACK, tile.floor))
        if tiles.count(tile) > max(stock, 1):
            raise Illegal(f"Floor {tile.floor} has {plural(stock, f'{tile.kind} tile')}, not {tiles.count(tile)}.")
    turn.note(f"The {seat}'s tiles: {listed(tiles) or 'none'}.")
    if seat == BOT:
        track.claim_milestones(turn)


def _milestone(turn: DrillersTurn, given: Given) -> None:
    state = turn.state
    number = read_number(_needed(given, "number"), "A milestone", MILESTONES[0], MILESTONES[-1])
    holder = match(str(_needed(given, "holder")), (*SEATS, "nobody"), "side")
    for seat in SEATS:
        side = state.side(seat)
        side.milestones = without(side.milestones, [number]) + [number] * (seat == holder)
    turn.note(f"Milestone {number} is {'free' if holder == 'nobody' else f'with the {holder}'}.")
    turn.note("Only the token moved. /drillers fix track corrects the silver or ruby that came with it.")
    if number == TRACK_COMPLETE and (winner := state.holder(number)):
        order.trigger_end(turn, winner, "A progress track is complete")


def _deck(turn: DrillersTurn, given: Given) -> None:
    cards = read_cards(_whole(_needed(given, "cards")))
    setup.deal(turn.state, cards)
    turn.note(f"Fuel costs left in the bot's deck: {shop.shown(sorted(cards))}.")


def _ending(turn: DrillersTurn, given: Given) -> None:
    state = turn.state
    state.turns_left = read_number(given["turns"], "The turns left", 0, 3) if "turns" in given else None
    if state.turns_left == 0:
        state.phase = "scoring"
    elif state.phase == "scoring":
        state.phase = HUMAN
    if state.turns_left is None:
        turn.note("The end is not triggered.")
    else:
        turn.note(f"{plural(state.turns_left, 'turn')} left, counting the current one.")


def _difficulty(turn: DrillersTurn, given: Given) -> None:
    turn.state.stars = read_stars(_needed(given, "stars"))
    track.refit(turn.state)
    turn.note(f"The bot plays its {turn.state.stars}-star board from now on.")


FACTS: dict[str, Callable[[DrillersTurn, Given], None]] = {
    "floor": _floor,
    "stack": _stack,
    "open": _open,
    "mech": _mech,
    "track": _track,
    "haul": _haul,
    "tiles": _tiles,
    "milestone": _milestone,
    "deck": _deck,
    "ending": _ending,
    "difficulty": _difficulty,
}


def correct(turn: DrillersTurn, given: Given) -> None:
    """Set the fact that `given["fact"]` names."""
    fact = match(str(_needed(given, "fact")), FACTS, "tracked fact")
    if turn.state.phase == "setup" and fact != "difficulty":
        raise Illegal("Finish the set-up first.", advice="/game status shows its question.")
    turn.state.human.reporting = False
    turn.begin("", "Correction")
    known = doubts.loose_ends(turn.state)
    FACTS[fact](turn, given)
    for loose in doubts.loose_ends(turn.state):
        if (loose not in known or fact == "milestone") and not (fact == "ending" and loose == doubts.STILL_ENDING):
            turn.note(loose)


def set_shop(turn: DrillersTurn, typed: object | None) -> None:
    """The shop's prices as they are now, which starts tracking them; `off` stops it."""
    state = turn.state
    room = shop.size(state)

    def read(raw: object) -> Any:
        return OFF if fold(str(raw)) == OFF else shop.read_prices(_whole(raw), room)

    if typed is None:
        field = Text("shop:prices", "Credit costs", read, "One number a card", " ".join(map(str, state.shop or [])))
        typed = turn.ask("Which credit costs does the shop show now?", field, seat=HUMAN, topic="shop")
    if (prices := read(typed)) == OFF:
        state.shop = None
    elif shop.believed(turn, prices, room):
        state.shop = prices
    state.refill_due = state.human.reporting = False
    turn.begin("", "Shop")
    turn.note("Its prices are not tracked." if state.shop is None else f"Prices: {shop.shown(state.shop)}.")


def follow_value(state: DrillersState, slot: Slot, old: Any) -> None:
    """Mend what was laid out from a pack value that has just been corrected. `old` is its stored form, if any."""
    new = state.pack.values.get(slot.key)
    if new is None or new == old:
        return
    if slot.spec is COLUMNS:
        track.refit(state)
    elif slot.spec is DECK and state.phase != "setup":
        setup.deal(state, without(new, state.bot.revealed))
    elif slot.spec is STACK and int(slot.names[0]) <= state.deepest:
        floor = mine.open_floor(state, int(slot.names[0]))
        dug = without(map(bag, old or []), map(bag, floor.corridors))
        mine.stack(state, floor, read_stack(without(map(bag, new), dug)))
