"""A seat's kit: what its faction and its built techs add up to."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain

from engine.core.packs import Pack
from engine.core.values import Spec
from engine.last_light.cards.effects import Effect, Power, Trigger, powers_of
from engine.last_light.cards.sentences import pieces_in, triggers_of
from engine.last_light.model import values
from engine.last_light.model.pieces import SIZES, Size, TechPlace

Fitted = tuple[tuple[str, TechPlace], ...]
"""The built techs, each with its place."""
MAX_BONUS = 20
"""To one stat of one ship. Cards that add more were mistyped."""


@lru_cache(maxsize=1024)
def _powers(stored: str) -> tuple[Power, ...]:
    return tuple(chain.from_iterable(map(_at_its_triggers, powers_of(stored))))


def _at_its_triggers(power: Power) -> list[Power]:
    """A reminder with no trigger comes up when its words say. One about Command that gains nothing comes before it."""
    text = power.effects[0].text
    if power.trigger != "always" or not text:
        return [power]
    return [
        Power("always" if when == "command" and not pieces_in(text) else when, power.effects)
        for when in triggers_of(text)
    ] or [power]


class Kit:
    def __init__(self, faction: str, techs: Fitted, effect_of: Callable[[Spec[str], str], str]) -> None:
        places = dict(techs)
        cards = [(faction, values.FACTION_EFFECT)] * bool(faction)
        cards += [(name, values.TECH_EFFECT) for name in sorted(places)]
        self.powers: dict[Trigger, list[tuple[str, Power]]] = {}
        """(card, power): its faction's, then its techs' by name."""
        self.reminders: list[tuple[str, Power]] = []
        """Those of them that the bot cannot follow."""
        for name, spec in cards:
            for power in _powers(effect_of(spec, name)):
                self.powers.setdefault(power.trigger, []).append((name, power))
                self.reminders += [(name, power)] * (power.effects[0].kind == "text")
        self._places = places
        self._bonuses: dict[tuple[str, str], int] = {}
        for name, power in self.powers.get("always", ()):
            for effect in power.effects:
                fitted = _fitted_to(places, name, effect)
                for size in [fitted] if fitted else SIZES:
                    self._bonuses[effect.kind, size] = self._bonuses.get((effect.kind, size), 0) + effect.amount

    def bonus(self, stat: str, size: Size) -> int:
        return min(self._bonuses[stat, size], MAX_BONUS) if (stat, size) in self._bonuses else 0

    def raisers(self, stat: str, size: Size) -> list[tuple[str, int]]:
        """The cards that make up a bonus, each with what it adds."""
        return [
            (name, effect.amount)
            for name, power in self.powers.get("always", ())
            for effect in power.effects
            if effect.kind == stat and _fitted_to(self._places, name, effect) in (size, "")
        ]


def _fitted_to(places: dict[str, TechPlace], name: str, effect: Effect) -> str:
    """The size of ship that an effect is for, or "" for all."""
    place = places.get(name, "civilization")
    return effect.unit if place == "civilization" else place


def known_kits(pack: Pack) -> Callable[[str, Fitted], Kit]:
    """For `Pack.derive`. Its result raises KeyError for a card whose effect the table must be asked for."""

    def effect_of(spec: Spec[str], name: str) -> str:
        if (effect := pack.get(spec, name)) is None:
            raise KeyError(name)
        return effect

    return lru_cache(maxsize=256)(partial(Kit, effect_of=effect_of))
