"""Effects in plain words, for players who have not learnt the vocabulary."""

from engine.core.words import counted, listed, plural
from engine.last_light.cards.effects import Effect, Trigger, powers_of
from engine.last_light.model.pieces import CARDS

WHEN: dict[Trigger, str] = {
    "always": "Always",
    **{card: f"With {card.capitalize()}" for card in CARDS},
    "built": "Once, when it enters play",
    "exhaust": "Exhaust",
    "symbol": "On each die symbol",
    "destroy": "For each ship destroyed",
    "rotation": "At each rotation",
}
_PLAIN = {
    "return": "take an action card back",
    "jump": "a ship jumps",
    "trade": "make one trade",
    "build": "build a tech from hand",
}


def effect_in_words(effect: Effect) -> str:
    ships = f" for {effect.unit} ships" * bool(effect.unit)
    match effect.kind:
        case "gain":
            return f"gain {counted(effect.pieces)}"
        case "speed" | "health" | "dice":
            return f"+{effect.amount} {'die' if (effect.kind, effect.amount) == ('dice', 1) else effect.kind}{ships}"
        case "bombard":
            return f"bombardment{ships}"
        case "hits":
            return f"+{plural(effect.amount, 'hit')}"
        case "free":
            return "a free extractor" if effect.unit == "extractor" else f"a free {effect.unit} ship"
        case "text":
            return f"only a reminder of “{effect.text}”"
    return _PLAIN[effect.kind]


def in_words(text: str, default: Trigger = "always") -> str:
    """Any stored effect, for players: `mine: gain 1 grey; speed 1 small` as `With Mine: gain 1 grey; …`."""
    said = []
    for trigger, effects in powers_of(text, default):
        when = "" if trigger in (default, "always") else f"{WHEN[trigger]}: "
        said.append(when + listed(map(effect_in_words, effects)))
    return "; ".join(said) or "no effect"
