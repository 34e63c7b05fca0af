"""These phrases say in one paragraph what a card does."""

from engine.core.phrases import Words, sentences
from engine.last_light.cards import stored
from engine.last_light.cards.power import CardKind, Reading
from engine.last_light.cards.values import spec_for
from engine.last_light.model.state import LastLight
from engine.last_light.model.values import TECH_KIND


def quoted(reading: Reading) -> Words:
    """Return the card's own words, if the bot was given them."""
    return reading.quoted if reading.text else ""


def summary(reading: Reading, kind: CardKind) -> Words:
    """Return how the bot plays a card. If the table carries any of it out, its own words come first."""
    if not reading.powers:
        return reading.words()
    own = "" if reading.followed else quoted(reading)
    return sentences(own, *(power.words(kind) for power in reading.powers))


def _of(state: LastLight, name: str, kind: CardKind) -> Words:
    text = state.pack.get(spec_for(kind), name)
    return "" if text is None else summary(stored.reading_of(text, kind), kind)


def of_tech(state: LastLight, name: str) -> Words:
    """Return nothing for a card that the pack lacks."""
    return _of(state, name, state.pack.get(TECH_KIND, name) or "civilization")


def of_faction(state: LastLight, name: str) -> Words:
    return _of(state, name, "faction")


def of_card(state: LastLight, name: str) -> Words:
    return of_tech(state, name) or of_faction(state, name)
