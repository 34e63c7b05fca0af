"""Cards that the bot cannot follow: reminding the table, and asking it what they come to."""

import re
from collections.abc import Callable

from engine.core.questions import Option, Text
from engine.core.values import EACH_TIME, Slot
from engine.last_light.cards.effect_entry import reading_of, understand_token
from engine.last_light.cards.effect_words import in_words
from engine.last_light.cards.effects import Effect, powers_of
from engine.last_light.cards.sentences import pieces_in
from engine.last_light.model import values
from engine.last_light.model.pieces import YIELDS, Card
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

TOPIC = "reminder"
"""The first option of each such question leaves the game as it is."""
NOT_NOW = "not now"
_BEARS_ON: dict[Card, str] = {
    "mine": r"\bmin(e|es|ing)\b|\bextractors? (give|yield|produce)",
    "research": r"research|\btech",
    "construct": r"construct|\bbuild.*\b(ship|extractor)|\b(ship|extractor)s? cost",
}
"""The skip rules that count what a card would give or cost, and the words that suggest a change to that."""


def _has_a_table(turn: Turn) -> bool:
    """A position has no agenda, and nobody to ask. A game's is empty only at the end of a round."""
    return bool(turn.state.agenda or turn.state.rotations)


def _ask_once(turn: Turn, slot: Slot, text: str) -> str:
    """The table's word on a reminder, which is kept as a pack value."""
    state = turn.state
    if slot.key not in state.pack.values:
        state.pack = state.pack.with_values({slot.key: turn.ask(text, slot.field(), topic=TOPIC)})
    if state.pack.values[slot.key] == EACH_TIME:
        return str(turn.ask(text, slot.field("once:"), topic=TOPIC))
    return str(state.pack.values[slot.key])


def confirm_readings(turn: Turn, seat: Seat) -> None:
    """A reminder from a file or an earlier release may be one that can be followed. The table says whether it is."""
    for name in dict.fromkeys(name for name, _ in turn.kit(seat).reminders) if _has_a_table(turn) else ():
        spec = values.TECH_EFFECT if name in seat.techs else values.FACTION_EFFECT
        stored = turn.value(spec, name)
        if reading := reading_of(stored):
            text = f"{name} is a reminder: “{stored}”. I can play it myself, as: {in_words(reading)}. Shall I?"
            if _ask_once(turn, values.REMINDER_READING(name), text) == "follow":
                turn.state.pack = turn.state.pack.with_values({spec.key(name): reading})
                turn.forget_kits()
                turn.note(f"{name}: {in_words(reading)}.")


def skip(turn: Turn, seat: Seat, card: Card, rule: Callable[[Turn, Seat], str | None]) -> str | None:
    """A skip rule's reason, unless the table says that a reminder makes the card worth playing."""
    if (reason := rule(turn, seat)) is None or not turn.kit(seat).reminders or not _has_a_table(turn):
        return reason
    confirm_readings(turn, seat)
    if (reason := rule(turn, seat)) is None:
        return None
    for name, (when, (effect, *_)) in turn.kit(seat).reminders:
        applies = when in ("always", "exhaust") and name not in seat.exhausted
        if when == card or (applies and re.search(_BEARS_ON[card], effect.text, re.IGNORECASE)):
            text = (
                f"{seat.name} would pass over {card.capitalize()} ({reason}), but I cannot count {name}: "
                f"“{effect.text}”. Does that make {card.capitalize()} worth playing?"
            )
            if _ask_once(turn, values.REMINDER_SKIP(name), text) == "play":
                turn.why("DECK-2", f"The table says that {name} makes {card.capitalize()} worth playing.", ruling=True)
                return None
    return reason


def _results(text: str) -> list[Option]:
    """The likely gains: a few amounts of what the card names, or else one of anything."""
    named = pieces_in(text)
    amounts = range(1, {1: 5, 2: 3}.get(len(named), 2))
    return [Option(f"gain {count} {piece}", f"+{count} {piece}") for piece in named or YIELDS for count in amounts]


def _read_result(typed: object) -> str:
    return NOT_NOW if typed == NOT_NOW else understand_token(typed)


def remind(
    turn: Turn, seat: Seat, name: str, text: str, *, ask: bool = True, optional: bool = False
) -> list[Effect] | None:
    """What the table says that it gives. None if the card is optional, and is not used now."""
    said, stem = f"Reminder for {seat.name}, from {name}: “{text}”.", f"{TOPIC}:{seat.id}:{name}"
    if not ask or not _has_a_table(turn):
        turn.tell(seat, f"{said} Report any result with /lastlight.")
        return []
    if any(reply == NOT_NOW for id, reply in turn.used.items() if id.partition("#")[0] == stem):
        return None
    options = (*[Option(NOT_NOW, "Not now")] * optional, Option("none", "Nothing to add"), *_results(text))
    field = Text(turn.unique(stem), "Result", _read_result, "such as: 2 grey and 1 light", options=options)
    result = turn.ask(f"{said} What does it give now?", field, seat=seat.id if seat.human else None, topic=TOPIC)
    if result == NOT_NOW:
        return None
    effects = [effect for power in powers_of(result, "built") for effect in power.effects]
    for effect in effects:
        if effect.kind == "text":
            turn.note(f"I cannot book “{effect.text}” for {seat.name}. Report it with /lastlight.")
    return [effect for effect in effects if effect.kind != "text"]
