"""Skip rules, the expert and a human's previews see what cards would add to an action (CARD-4)."""

from collections.abc import Iterator

from engine.core.phrases import Words, _
from engine.core.values import EACH_TIME
from engine.last_light.cards import using
from engine.last_light.cards.kinds import effects, events
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.values import REMINDER_SKIP
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, Card, Yield
from engine.last_light.model.state import Seat
from engine.last_light.rules.happening import Happening
from engine.last_light.rules.powers import acting, moments
from engine.last_light.rules.powers.scene import Scene
from engine.last_light.rules.powers.stage import MAX_AMOUNT
from engine.last_light.rules.turn import Turn

TOPIC = "skip"
_AROUND: dict[Card, list[events.Event]] = {card: [moments.BEFORE[card], moments.AFTER[card]] for card in CARDS}
_AROUND["command"].insert(1, moments.AFTER_MOVES)


def _scenes(turn: Turn, seat: Seat, card: Card) -> Iterator[Scene]:
    kit = turn.kit(seat)
    for event in _AROUND[card]:
        for held in kit.at.get(type(event), ()):
            is_readied = card == "refresh" and held.exhausts
            if held.power.acts_at(event) and (is_readied or acting.is_available(turn, seat, held)):
                yield Scene(turn, held, Happening(seat, event))


def foreseen(turn: Turn, seat: Seat, card: Card) -> list[tuple[Effect, Scene]]:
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
    return gains


def _says_play(scene: Scene, card: Card, reason: Words) -> bool:
    """The table's answer is kept with the card, unless it wants to be asked each time."""
    turn, state, slot = scene.turn, scene.state, REMINDER_SKIP(scene.held.name)
    text = _(
        "Does {tech} make {card} worth playing for {seat}? It would pass over {card} ({reason}), but I cannot count"
        " what this card adds: “{text}”",
        tech=scene.held.name,
        card=names.card(card),
        seat=scene.seat.label,
        reason=reason,
        text=scene.held.reading.text or scene.held.power.words(),
    )
    about = {"seat": scene.seat.id, "card": scene.held.name, "action": card}
    if slot.key not in state.pack.values:
        state.pack = state.pack.with_values({slot.key: turn.ask(text, slot.field(), topic=TOPIC, about=about)})
    if (answer := state.pack.values[slot.key]) == EACH_TIME:
        answer = turn.ask(text, slot.field(f"once:{scene.seat.id}:{card}:"), topic=TOPIC, about=about)
    return bool(answer == "play")


def unless_a_card_helps(turn: Turn, seat: Seat, card: Card, reason: Words | None) -> Words | None:
    """Return a skip rule's reason, unless a card that the table carries out makes the action worth playing."""
    for scene in _scenes(turn, seat, card) if reason else ():
        power = scene.held.power
        is_usable = power.at_table and using.price_of(power, scene) is not None and power.holds(scene)
        if reason and is_usable and _says_play(scene, card, reason):
            text = _("The players say that {tech} makes {card} worth playing.")
            turn.why("CARD-4", text.filled(tech=scene.held.name, card=names.card(card)), ruling=True)
            return None
    return reason
