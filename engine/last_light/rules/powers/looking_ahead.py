"""Skip rules, the expert and a human's previews see what cards would add to an action (CARD-4)."""

from typing import Any

from engine.core.phrases import Words, _, on_lines
from engine.core.values import EACH_TIME, Slot
from engine.last_light.cards import using
from engine.last_light.cards.kinds import effects, events
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.values import REMINDER_ADDS, REMINDER_SKIP
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, Card, Yield
from engine.last_light.model.state import Seat
from engine.last_light.model.values import read_yield
from engine.last_light.rules import card_words
from engine.last_light.rules.happening import Happening
from engine.last_light.rules.powers import acting, moments
from engine.last_light.rules.powers.scene import PowerScene
from engine.last_light.rules.powers.stage import MAX_AMOUNT
from engine.last_light.rules.turn import Turn

TOPIC = "skip"
_AROUND: dict[Card, list[events.CardEvent]] = {card: [moments.BEFORE[card], moments.AFTER[card]] for card in CARDS}
_AROUND["command"].insert(1, moments.AFTER_MOVES)


def _scenes(turn: Turn, seat: Seat, card: Card) -> list[PowerScene]:
    kit, scenes = turn.kit(seat), []
    for event in _AROUND[card]:
        for held in kit.at.get(type(event), ()):
            is_readied = card == "refresh" and held.exhausts
            if held.power.acts_at(event) and (is_readied or acting.is_available(turn, seat, held)):
                scenes.append(PowerScene(turn, held, Happening(seat, event)))
    return scenes


def foreseen(turn: Turn, seat: Seat, card: Card) -> list[tuple[Effect, PowerScene]]:
    """Return the effects that would follow the action, if it were played with the seat's books as they are now."""
    return [
        (effect, scene)
        for scene in _scenes(turn, seat, card)
        if not scene.held.power.at_table
        for effect in using.automa_choice(scene.held.power, scene) or ()
    ]


def extra_gains(turn: Turn, seat: Seat, card: Card) -> list[Yield]:
    """Return the resources and light that cards would add to the action."""
    gains: list[Yield] = []
    for effect, scene in foreseen(turn, seat, card):
        if isinstance(effect, effects.Gain):
            piece: Yield = "orange" if effect.piece == "any" else effect.piece
            gains += [piece] * min(effect.scale(effect.number, scene), MAX_AMOUNT)
        elif isinstance(effect, effects.Steal):
            gains += scene.loot(effect.rival, effect.piece, effect.number)
    return gains + [piece for scene in _at_the_table(turn, seat, card) for piece in _usual_gain(scene, card)]


def _at_the_table(turn: Turn, seat: Seat, card: Card) -> list[PowerScene]:
    """Return the powers that the table would be asked to carry out with this action."""
    if not turn.kit(seat).needs_the_table:
        return []
    scenes = [scene for scene in _scenes(turn, seat, card) if scene.held.power.at_table]
    return [one for one in scenes if using.price_of(one.held.power, one) is not None and one.held.power.holds(one)]


def _once(scene: PowerScene, slot: Slot, card: Card, text: Words) -> Any:
    """Return the table's answer, which is kept with the card unless the table wants to be asked each time."""
    turn, state = scene.turn, scene.state
    asked: dict[str, Any] = {"about": {"seat": scene.seat.id, "card": scene.held.name, "action": card}, "topic": TOPIC}
    text = on_lines(text, card_words.quoted(scene.held.reading))
    if slot.key not in state.pack.values:
        answer = turn.ask(text, slot.field(), title=slot.label, **asked)
        state.pack = state.pack.with_values({slot.key: slot.spec.read(answer)})
    if state.pack.values[slot.key] == EACH_TIME:
        return turn.ask(text, slot.field(f"once:{scene.seat.id}:{card}:"), title=slot.label, **asked)
    return state.pack.values[slot.key]


def _usual_gain(scene: PowerScene, card: Card) -> list[Yield]:
    """Only an automa's skip rules ask for this, and only where the table has not already said whether to skip."""
    seat, name, pack = scene.seat, scene.held.name, scene.state.pack
    if seat.human or seat.difficulty == "expert" or REMINDER_SKIP.key(name) in pack.values:
        return pack.get(REMINDER_ADDS, name) or []
    text = _(
        "If {seat} played {card}, which extra resources or light would {tech} give it? Your answer helps me "
        "choose {seat}'s card.",
        tech=name,
        seat=seat.label,
        card=names.card(card),
    )
    return read_yield(_once(scene, REMINDER_ADDS(name), card, text))


def unless_a_card_helps(turn: Turn, seat: Seat, card: Card, reason: Words | None) -> Words | None:
    """Return a skip rule's reason, unless the table says that a power of its own makes the action worth playing.

    Mine and Research count gains, so this is asked for them only where an earlier release has asked it.
    """
    for scene in _at_the_table(turn, seat, card) if reason else ():
        slot = REMINDER_SKIP(scene.held.name)
        if card != "construct" and slot.key not in turn.state.pack.values:
            continue
        text = _("Does {tech} make {card} worth playing for {seat}? Without it, {seat} would skip {card}: {reason}.")
        text = text.filled(tech=scene.held.name, card=names.card(card), seat=seat.label, reason=reason or "")
        if _once(scene, slot, card, text) == "play":
            text = _("The players say that {tech} makes {card} worth playing.")
            turn.why("CARD-4", text.filled(tech=scene.held.name, card=names.card(card)), ruling=True)
            return None
    return reason
