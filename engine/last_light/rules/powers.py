"""Carrying out the effects of techs, factions and tokens."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from engine.core.sieve import Criterion, most
from engine.last_light.cards.effects import Effect, Power, Trigger
from engine.last_light.cards.sentences import pieces_in, triggers_of
from engine.last_light.model.pieces import BIGNESS, KEY_CARDS, SIZES, Card, Size, Yield, place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import building, choices, gift, reminders, story, techs, trading
from engine.last_light.rules.movement import by_table
from engine.last_light.rules.movement.warp import link_warp
from engine.last_light.rules.player import Ask
from engine.last_light.rules.turn import Turn

MAX_EFFECTS = 40
"""In one step. Dice multiply a symbol's effects, so mistyped cards could set off thousands."""


class Source(Struct, frozen=True):
    """The card that an effect is on, or the token with its sector."""

    name: str
    sector: str = ""
    optional: bool = False


def _gain(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    pieces = list(effect.pieces)
    turn.gain(seat, pieces, "tokens" if source.sector else "powers")
    if turn.tells:
        turn.tell_gain(seat, pieces, source.name, story=story.gain(turn, seat, pieces, source.name, source.sector))
    return True


def _returnable(seat: Seat, source: Source) -> list[Card]:
    wanted = ("command",) if source.sector else KEY_CARDS
    return [card for card in seat.discard if card != "refresh" and (seat.human or card in wanted)]


def _return_card(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    """RES-6 for a power, EXP-3 for a token."""
    if not (cards := _returnable(seat, source)):
        return False
    card = turn.player(seat).decide(lambda: cards[-1], lambda ask: choices.card_to_return(ask, seat, cards))
    seat.discard.remove(card)
    turn.shuffle_in(seat, [card])
    rule = "" if seat.human else "EXP-3" if source.sector else "RES-6"
    text = f"{seat.name} takes {card.capitalize()} back, with {source.name}."
    turn.book_note(text, rule, turn.story(text))
    if not seat.human:
        turn.why("DECK-5", f"{card.capitalize()} is shuffled into its deck.")
    return True


def _jump(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    def by_hand(ask: Ask) -> bool:
        return (
            choices.jump(turn, ask, seat, [source.sector])
            if source.sector
            else choices.jump_to_a_planet(turn, ask, seat)
        )

    return turn.player(seat).decide(lambda: _jump_by_rules(turn, seat, source), by_hand)


def _jump_by_rules(turn: Turn, seat: Seat, source: Source) -> bool:
    """RES-7 for a power, EXP-2 for a token."""
    if not source.sector:
        return link_warp(turn, seat, source.name)
    if not turn.state.has_map:
        return by_table.wormhole(turn, seat)
    if source.sector == seat.home or not (ships := seat.ships_at(seat.home)):
        return False
    biggest: Criterion[Ship] = most("Biggest", lambda ship: BIGNESS[ship.size])
    ship = turn.sieve("EXP-2", ships, biggest, subject="Ship at home", name=lambda ship: ship.size)
    text = f"Move a {ship.size} ship from {place(seat.home)} to {place(source.sector)}."
    turn.do(text, "EXP-2", ruling=True, story=story.move(turn, seat, ship, source.sector))
    turn.move_ship(seat, ship, source.sector)
    return True


def _free_sizes(turn: Turn, seat: Seat, effect: Effect) -> list[Size]:
    return [size for size in SIZES if BIGNESS[size] <= BIGNESS[effect.unit] and turn.state.supply(seat, size) > 0]


def _free_unit(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    """EXP-4."""
    if effect.unit != "extractor":
        if sizes := _free_sizes(turn, seat, effect):
            seat.ships.append(Ship(sizes[-1], seat.home))
            text = f"{turn.says(seat, 'place')} a free {sizes[-1]} ship at {place(seat.home)}, from {source.name}."
            told = turn.story(f"{seat.name} gets a free {sizes[-1]} ship from {source.name}.")
            turn.tell(seat, text, "EXP-4", ruling=True, story=told)
        return bool(sizes)
    if not (sites := building.sites(turn, seat)):
        return False
    site = turn.player(seat).decide(
        lambda: building.choose_site(turn, seat, sites), lambda ask: choices.site(ask, seat, sites)
    )
    building.place_extractor(turn, seat, site, "EXP-4")
    return True


def _trade(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    def by_rules() -> None:
        gift.confirm(turn)
        turn.why("EXP-4", f"The trade from {source.name} follows TRD-2.", ruling=True)
        trading.trade_as_automa(turn, seat, 1)

    turn.player(seat).decide(by_rules, lambda ask: choices.trade(turn, ask, seat))
    return True


def _build(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    if seat.hand:
        gift.confirm(turn)
    name = turn.player(seat).decide(lambda: techs.build_best(turn, seat), lambda ask: choices.any_tech(turn, ask, seat))
    if not name:
        return False
    if not seat.human:
        turn.why("EXP-1", f"The tech from {source.name} follows RES-3.")
    trigger(turn, seat, "built", only=name)
    return True


def _remind(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    result = reminders.remind(turn, seat, source.name, effect.text, ask=not source.sector, optional=source.optional)
    apply(turn, seat, result or (), source)
    return result is not None


_EFFECTS: dict[str, Callable[[Turn, Seat, Effect, Source], bool]] = {
    "gain": _gain, "return": _return_card, "jump": _jump, "free": _free_unit,
    "trade": _trade, "build": _build, "text": _remind,
}  # fmt: skip


def apply(turn: Turn, seat: Seat, effects: Iterable[Effect], source: Source) -> bool:
    """Whether any of them did anything."""
    done = False
    for effect in (effect for effect in effects if effect.kind in _EFFECTS):
        turn.effects_begun += 1
        if turn.effects_begun == MAX_EFFECTS + 1:
            turn.note(f"I carry out {MAX_EFFECTS} effects at a time, and no more. Check {source.name} with /pack show.")
        if turn.effects_begun > MAX_EFFECTS:
            break
        done |= _EFFECTS[effect.kind](turn, seat, effect, source)
    return done


def with_trigger(turn: Turn, seat: Seat, when: Trigger, size: Size | None = None) -> list[tuple[str, Power]]:
    """Its powers with this trigger; given a size, less those fitted to other ships."""
    if not turn.state.keeps_books(seat):
        return []
    found = turn.kit(seat).powers.get(when, [])
    return found if size is None else [one for one in found if seat.techs.get(one[0], size) in ("civilization", size)]


def trigger(turn: Turn, seat: Seat, when: Trigger, size: Size | None = None, only: str = "") -> None:
    for name, power in with_trigger(turn, seat, when, size):
        if only in ("", name):
            apply(turn, seat, power.effects, Source(name))


def extra_gains(turn: Turn, seat: Seat, when: Trigger) -> list[Yield]:
    """What its powers would add to an action."""
    effects = (effect for _, power in with_trigger(turn, seat, when) for effect in power.effects)
    return [piece for effect in effects for piece in effect.pieces]


def remind_of_texts(turn: Turn, seat: Seat, card: Card) -> None:
    """A text with no trigger may apply to any action, or if it is on ships or names Command, to that."""
    if not turn.kit(seat).reminders:
        return
    reminders.confirm_readings(turn, seat)
    for name, power in with_trigger(turn, seat, "always"):
        text = power.effects[0].text
        on_ships = seat.techs.get(name, "civilization") != "civilization"
        if text and (card == "command" or not (on_ships or triggers_of(text))):
            apply(turn, seat, reminders.remind(turn, seat, name, text, ask=bool(pieces_in(text))) or (), Source(name))


def _could_help(turn: Turn, seat: Seat, effect: Effect, source: Source) -> bool:
    if effect.kind == "return":
        return bool(_returnable(seat, source))
    if effect.kind == "free":
        return bool(building.sites(turn, seat) if effect.unit == "extractor" else _free_sizes(turn, seat, effect))
    # Whether a human could build depends on their secret hand, so that is always offered.
    return bool(seat.ships) if effect.kind == "jump" else True


def ready(turn: Turn, seat: Seat) -> list[str]:
    """The cards that it could exhaust to some effect. Those that return a card come first (RES-7's ruling)."""
    if not (cards := with_trigger(turn, seat, "exhaust")):
        return []
    found = [
        (not any(effect.kind == "return" for effect in power.effects), name)
        for name, power in cards
        if name not in seat.exhausted and any(_could_help(turn, seat, effect, Source(name)) for effect in power.effects)
    ]
    return list(dict.fromkeys(name for _, name in sorted(found))) if found else []


def exhaust(turn: Turn, seat: Seat, name: str) -> bool:
    """Use a card. One that turns out to do nothing stays ready, so it is told last."""
    effects = [
        effect for card, power in with_trigger(turn, seat, "exhaust") if card == name for effect in power.effects
    ]
    if not apply(turn, seat, effects, Source(name, optional=not seat.human)):
        return False
    if turn.tells:
        told = story.minor(turn, f"{seat.name} exhausts {name}.")
        turn.book(seat, f"{turn.says(seat, 'exhaust')} {name}.", "DECK-6", told)
    seat.exhausted.append(name)
    return True


def use_all(turn: Turn, seat: Seat) -> None:
    """DECK-6. One power may give another its chance."""
    while (names := ready(turn, seat)) and any(exhaust(turn, seat, name) for name in names):
        pass
