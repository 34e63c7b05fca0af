"""Asking what a card does: from a list, from menus, or in its own words."""

from dataclasses import replace
from functools import partial

from engine.core.errors import Malformed
from engine.core.phrases import Words
from engine.core.questions import Answers, Choice, Field, Option, Text, as_options
from engine.core.turn import Turn
from engine.core.values import ANSWER_PREFIX, Slot, Spec
from engine.last_light.cards.effect_words import WHEN, in_words
from engine.last_light.cards.effects import STATS, TRIGGERS, read_effect
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, SIZES, YIELDS, TechKind
from engine.last_light.model.state import LastLight

MENUS, NOTHING_ELSE = "menus", "-"
_GAINS = [f"gain 1 {piece}" for piece in YIELDS]
_DEEDS = ["trade", "return card", "jump ship", "build tech", "free small", "free extractor"]
_BONUSES = ("speed", "dice", "health")
_LIKELY: dict[TechKind, dict[str, list[str]]] = {
    "mod": {"": [*(f"{stat} {amount}" for stat in _BONUSES for amount in (1, 2)), "bombard"]},
    "ability": {"": [f"symbol: {effect}" for effect in ["hits 1", "hits 2", *_GAINS, "free small"]]},
    "civilization": {
        "With an action card": [*(f"{card}: {gain}" for card in CARDS for gain in _GAINS), "construct: free small"],
        "Exhaust, or always": [
            *(f"exhaust: {effect}" for effect in _GAINS + _DEEDS),
            *(f"{stat} 1 {size}" for stat in _BONUSES for size in SIZES),
            *(f"bombard {size}" for size in SIZES),
        ],
        "Once, each rotation, or each kill": [
            *(f"built: gain {amount} {piece}" for piece in YIELDS for amount in (1, 2)),
            *(f"built: free {unit}" for unit in (*SIZES, "extractor")),
            *(f"{moment}: {gain}" for moment in ("rotation", "destroy") for gain in _GAINS),
        ],
    },
}
"""Shortcuts by their list's title, in the kinds of effect that the bot can follow.
They claim nothing about the real cards."""
_PARTS = {
    **{f"gain {{}} {piece}": f"Gain {piece}" for piece in YIELDS},
    "speed {}": "More speed", "dice {}": "More dice", "health {}": "More health", "bombard": "Bombardment",
    "hits {}": "More hits",
    **{deed: in_words(deed, "built").capitalize() for deed in [*_DEEDS, "free medium", "free large"]},
}  # fmt: skip


def _sentence(effect: str) -> str:
    words = in_words(effect)
    return words[0].upper() + words[1:]


def _field(slot: Slot, likely: dict[str, list[str]]) -> Field:
    field = slot.field()
    if not isinstance(field, Text) or slot.spec not in (values.TECH_EFFECT, values.FACTION_EFFECT):
        return field
    ready = [Option(effect, _sentence(effect), group=title) for title, effects in likely.items() for effect in effects]
    return replace(
        field,
        parse=lambda typed: MENUS if typed in ("", MENUS) else slot.spec.read_typed(typed),
        hint="Its own words, or empty for menus",
        options=(*ready, *field.options, Option(MENUS, "Something else: build it from menus")),
        required=False,
    )


def _defer_to_menus(given: Answers) -> Answers:
    """Asking for the menus is no value, so it is kept under another id."""
    return {f"{MENUS}:{id}" if reply == MENUS else id: reply for id, reply in given.items()}


def _menus(id: str, kind: TechKind) -> list[Choice]:
    whens = {"mod": ["always"], "ability": ["symbol"]}.get(kind, TRIGGERS)
    parts = {part: label for part, label in _PARTS.items() if kind == "civilization" or (kind == "mod") == _lasts(part)}
    ships = {"": "All"} | {size: size.capitalize() for size in SIZES if kind == "civilization"}
    return [
        Choice(f"when:{id}", "When", tuple(Option(when, label) for when, label in WHEN.items() if when in whens)),
        Choice(f"what:{id}", "What", as_options(parts)),
        Choice(f"amount:{id}", "How many", as_options(map(str, range(1, 6))), "1"),
        Choice(f"also:{id}", "And also one of", as_options({NOTHING_ELSE: "Nothing else"} | parts), NOTHING_ELSE),
        Choice(
            f"ships:{id}", "For which ships", as_options({size or "all": name for size, name in ships.items()}), "all"
        ),
    ]


def _lasts(part: str) -> bool:
    return part.split()[0] in STATS


def _put_together(id: str, menus: list[Choice], given: Answers) -> Answers:
    when, what, amount, also, ships = (given.get(menu.id, menu.options[0].id) for menu in menus)
    chosen = [(what, int(amount))] + [(also, 1)] * (also != NOTHING_ELSE)
    for part, count in chosen:
        if _lasts(part) != (when == "always"):
            wanted = "always holds: choose Always" if _lasts(part) else "happens at some moment: choose when"
            raise Malformed(f"“{_PARTS[part]}” {wanted}.")
        if part.startswith("hits") and when != "symbol":
            raise Malformed(f"More hits come from a die: choose “{WHEN['symbol']}”.")
        if count > 1 and part == "bombard":
            raise Malformed("A ship has bombardment or not: choose 1.")
    if ships != "all" and when != "always":
        raise Malformed("I can limit only speed, dice, health and bombardment to one size. Type the card's words.")
    parts = [one for part, count in chosen for one in ([part.format(count)] if "{}" in part else [part] * count)]
    effect = f"{when}: " * (when != "always") + ", ".join(part + f" {ships}" * (ships != "all") for part in parts)
    return given | {id: read_effect(effect)}


def _answered(turn: Turn[LastLight], id: str) -> bool:
    if id in turn.answers:
        turn.used.setdefault(id, turn.answers[id])
    return id in turn.used


def learn(turn: Turn[LastLight], text: Words, slots: list[Slot], kind: TechKind = "civilization") -> None:
    """`turn.learn`, with a list and menus for the effects among the values."""
    state = turn.state
    missing = {ANSWER_PREFIX + slot.key: slot for slot in slots if slot.key not in state.pack.values}
    if state.brisk:
        unasked = [
            slot for id, slot in missing.items() if not (_answered(turn, id) or _answered(turn, f"{MENUS}:{id}"))
        ]
        text = str(unasked[0].question if len(unasked) == 1 else text)
        given = turn.form(text, [_field(slot, _LIKELY[kind]) for slot in unasked], topic="value", then=_defer_to_menus)
        for id, slot in missing.items():
            if given.get(id) == MENUS or (_answered(turn, f"{MENUS}:{id}") and not _answered(turn, id)):
                menus = _menus(id, kind)
                compose = partial(_put_together, id, menus)
                chosen = turn.form(f"What does {slot.names[0]} do?", menus, topic="effect", then=compose)
                state.pack = state.pack.with_values({slot.key: compose(chosen)[id]})
    turn.learn(text, slots)


def effect_of(turn: Turn[LastLight], spec: Spec[str], name: str) -> str:
    """A card's effect. If it is new, it is asked for and said back."""
    if turn.state.pack.get(spec, name) is None:
        kind = turn.state.pack.get(values.TECH_KIND, name) if spec is values.TECH_EFFECT else None
        learn(turn, str(spec(name).question), [spec(name)], kind or "civilization")
        turn.note(f"{name}: {in_words(turn.value(spec, name))}.")
    return turn.value(spec, name)
