"""A correction sets a tracked fact to what the table shows."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from engine.api import (
    Illegal,
    Malformed,
    Slot,
    Text,
    _,
    all_of,
    amended_bag,
    fold,
    match,
    read_number,
    sentences,
    signed_parts,
    split,
)
from engine.drillers import doubts, ending, mine, setup, shop, track, wording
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
from engine.drillers.wording import amounts

Given = Mapping[str, Any]
OFF = "off"
SEATS: tuple[Seat, ...] = (HUMAN, BOT)


def _needed(given: Given, name: str) -> Any:
    if name not in given:
        raise Malformed(_("This correction needs the option {name}.", name=name))
    return given[name]


def _whole(typed: Any) -> Any:
    """Refuse a sign in a list that can only be replaced, since the sign would be lost."""
    if isinstance(typed, str) and fold(typed) and signed_parts(typed):
        raise Malformed(_("Give the whole list as it is now, with no sign."))
    return typed


def _amended(before: list[Mineral], typed: object) -> list[Mineral]:
    return amended_bag(before, typed, read_minerals, amounts)


def _named_floor(turn: DrillersTurn, given: Given) -> Floor:
    return mine.open_floor(turn.state, read_number(_needed(given, "floor"), _("A floor"), -99, 99))


def _floor(turn: DrillersTurn, given: Given) -> None:
    floor = _named_floor(turn, given)
    if "minerals" not in given and "jackpot" not in given:
        raise Malformed(
            sentences(_("Give its minerals, or whether the Jackpot emerald is there."), mine.holdings([floor]))
        )
    before = mine.contents(floor)
    floor.minerals = _amended(floor.minerals, given.get("minerals", floor.minerals))
    if "jackpot" in given:
        _place_jackpot(turn, floor, there=bool(given["jackpot"]))
    turn.note(sentences(mine.holdings([floor]), _("Before: {contents}.", contents=before)))


def _place_jackpot(turn: DrillersTurn, floor: Floor, *, there: bool) -> None:
    """There is one Jackpot, so putting it on a floor takes it off any other."""
    for other in turn.state.floors if there else [floor]:
        if other.jackpot and other is not floor:
            turn.note(_("The Jackpot emerald leaves floor {floor}.", floor=other.number))
        if other.jackpot_taken:
            turn.note(
                _("The Jackpot emerald that you took is still among your minerals. /drillers fix haul removes it.")
            )
        other.jackpot = other.jackpot_taken = False
    floor.jackpot = there


def _stack(turn: DrillersTurn, given: Given) -> None:
    floor, tiles = _named_floor(turn, given), read_stack(_whole(_needed(given, "tiles")))
    mine.stack(turn.state, floor, tiles)
    turn.note(_("Corridor tiles left on floor {floor}: {tiles}.", floor=floor.number, tiles=wording.stack(tiles)))


def _open(turn: DrillersTurn, given: Given) -> None:
    state, deepest = turn.state, read_floor(_needed(given, "floor"))
    if state.bot.floor > deepest:
        raise Illegal(
            _("The bot's mech is on floor {floor}.", floor=state.bot.floor),
            advice=_("Move it first, with /drillers fix mech."),
        )
    del state.floors[FLOORS.index(deepest) + 1 :]
    while state.deepest < deepest:
        mine.uncover(state)
    turn.note(sentences(_("The mine is open down to floor {floor}.", floor=deepest), mine.holdings(state.floors)))


def _mech(turn: DrillersTurn, given: Given) -> None:
    surfaced = str(_needed(given, "floor")) == str(SURFACE)
    turn.state.bot.floor = SURFACE if surfaced else _named_floor(turn, given).number
    underground = _("The bot's mech is on floor {floor}.", floor=turn.state.bot.floor)
    turn.note(_("The bot's mech is on the surface.") if surfaced else underground)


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
        raise Illegal(_("Silver and gold fill slots in pairs. Give the odd one as the buffer."))
    return slots


def check_buffer(buffer: list[Mineral], settings: Settings = USUAL) -> list[Mineral]:
    if any(one not in PAIRING or track.partner(settings, one, buffer[:at]) for at, one in enumerate(buffer)):
        if settings.pairs_may_mix:
            raise Illegal(_("The buffer holds one silver or one gold, or nothing."))
        raise Illegal(_("The buffer holds one silver or one gold, both, or nothing."))
    return buffer


def _track(turn: DrillersTurn, given: Given) -> None:
    state, bot = turn.state, turn.state.bot
    if not given.keys() & {"slots", "buffer", "overflow"}:
        raise Malformed(_("Give the minerals in its slots, its buffer or its overflow."))
    if "slots" in given:
        # A slot is shown as “silver + gold”, so a plus with spaces between two words joins them.
        typed = re.sub(r"(?<=\w) \+ (?=[^\W\d])", " ", " ".join(split(given["slots"])))
        bot.slots = _in_slots(_amended([one for slot in bot.slots for one in slot], typed), state.settings)
    bot.buffer = check_buffer(_amended(bot.buffer, given.get("buffer", bot.buffer)), state.settings)
    bot.overflow = _amended(bot.overflow, given.get("overflow", bot.overflow))
    track.refit(state)
    turn.note(
        _(
            "The bot's slots: {slots}. Buffer: {buffer}. Overflow: {overflow}.",
            slots=wording.in_slots(bot.slots),
            buffer=amounts(bot.buffer),
            overflow=amounts(bot.overflow),
        )
    )
    track.claim_milestones(turn)


def _haul(turn: DrillersTurn, given: Given) -> None:
    turn.state.human.minerals = _amended(turn.state.human.minerals, _needed(given, "minerals"))
    turn.note(_("Your minerals: {minerals}.", minerals=amounts(turn.state.human.minerals)))


def _tiles(turn: DrillersTurn, given: Given) -> None:
    seat = match(str(_needed(given, "side")), SEATS, _("side"))
    tiles = turn.state.side(seat).tiles = read_tiles(_whole(_needed(given, "tiles")))
    for tile in tiles:
        stock = 1 if tile.kind == "barrier" else len(printed(turn.state.pack, STACK, tile.floor))
        if tiles.count(tile) > max(stock, 1):
            raise Illegal(
                _(
                    "The box has only {stock} of “{tile}”, and you gave {times}.",
                    tile=tile.label,
                    times=tiles.count(tile),
                    stock=stock,
                )
            )
    text = _("The bot's tiles: {tiles}.") if seat == BOT else _("Your tiles: {tiles}.")
    turn.note(text.filled(tiles=all_of(tile.label for tile in tiles) or wording.NONE))
    if seat == BOT:
        track.claim_milestones(turn)


def _milestone(turn: DrillersTurn, given: Given) -> None:
    state = turn.state
    number = read_number(_needed(given, "number"), _("A milestone"), MILESTONES[0], MILESTONES[-1])
    holder = match(str(_needed(given, "holder")), (*SEATS, "nobody"), _("side"))
    for seat in SEATS:
        side = state.side(seat)
        side.milestones = without(side.milestones, [number]) + [number] * (seat == holder)
    texts = {HUMAN: _("You hold milestone {number}."), BOT: _("The bot holds milestone {number}.")}
    turn.note(texts.get(holder, _("Milestone {number} is free.")).filled(number=number))
    turn.note(_("Only the token moved. /drillers fix track corrects the silver or ruby that came with it."))
    if number == TRACK_COMPLETE and (winner := state.holder(number)):
        ending.trigger(turn, winner, _("A progress track is complete."))


def _deck(turn: DrillersTurn, given: Given) -> None:
    cards = read_cards(_whole(_needed(given, "cards")))
    setup.deal(turn.state, cards)
    turn.note(_("Fuel costs left in the bot's deck: {costs}.", costs=wording.numbers(sorted(cards))))


def _ending(turn: DrillersTurn, given: Given) -> None:
    state = turn.state
    state.turns_left = read_number(given["turns"], _("The turns left"), 0, 3) if "turns" in given else None
    if state.turns_left == 0:
        state.phase = "scoring"
    elif state.phase == "scoring":
        state.phase = HUMAN
    if state.turns_left is None:
        turn.note(_("The end is not triggered."))
    else:
        turn.note(wording.turns_left(state.turns_left))


def _difficulty(turn: DrillersTurn, given: Given) -> None:
    turn.state.stars = read_stars(_needed(given, "stars"))
    track.refit(turn.state)
    turn.note(_("The bot plays its {stars}-star board from now on.", stars=turn.state.stars))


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
    fact = match(str(_needed(given, "fact")), FACTS, _("tracked fact"))
    if turn.state.phase == "setup" and fact != "difficulty":
        raise Illegal(_("Finish the set-up first."), advice=_("/game status shows its question."))
    turn.state.human.reporting = False
    turn.begin("", _("Correction"))
    known = doubts.loose_ends(turn.state)
    FACTS[fact](turn, given)
    for loose in doubts.loose_ends(turn.state):
        if (loose not in known or fact == "milestone") and not (fact == "ending" and loose == doubts.STILL_ENDING):
            turn.note(loose)


def set_shop(turn: DrillersTurn, typed: object | None) -> None:
    """Set the shop's prices as they are now, which starts tracking them; `off` stops it."""
    state = turn.state
    room = shop.size(state)

    def read(raw: object) -> Any:
        return OFF if fold(wording.english(raw)) == OFF else shop.read_prices(_whole(raw), room)

    if typed is None:
        field = Text(
            "shop:prices", _("Credit costs"), read, _("One number a card"), " ".join(map(str, state.shop or []))
        )
        typed = turn.ask(
            _("Which credit costs does the shop show now?"), field, seat=HUMAN, topic="shop", title=_("Shop")
        )
    if (prices := read(typed)) == OFF:
        state.shop = None
    elif shop.believed(turn, prices, room):
        state.shop = prices
    state.refill_due = state.human.reporting = False
    turn.begin("", _("Shop"))
    turn.note(
        _("Its prices are not tracked.")
        if state.shop is None
        else _("Prices: {prices}.", prices=wording.numbers(state.shop))
    )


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
