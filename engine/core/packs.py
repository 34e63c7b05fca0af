"""A pack is a game's data, each value with where it came from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

from engine.core.values import EACH_TIME, Slot, Spec, slot_of
from engine.core.words import spelt

T = TypeVar("T")

Source = Literal["official", "reported", "inferred", "entered", "made up"]
PRACTICE = "practice"
BOX = "box"


@dataclass(frozen=True)
class Pack:
    """A Pack is never changed in place, so states share it and what is derived from it can be kept."""

    game: str
    name: str
    values: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)

    @cached_property
    def practice(self) -> bool:
        """Its values are made up, and must be labelled so."""
        return self.name == PRACTICE

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def known(self) -> dict[tuple[Spec[Any], tuple[object, ...]], Any]:
        """Return the values that `get` has read so far, by their spec and names."""
        return {}

    def get(self, spec: Spec[T], *names: object) -> T | None:
        """Return a value, or None if it is missing or marked `ask each time`. Treat the result as read-only."""
        try:
            found: T | None = self.known[spec, names]
        except KeyError:
            stored = self.values.get(spec.key(*names), EACH_TIME)
            found = self.known[spec, names] = None if stored == EACH_TIME else spec.adapter.validate_python(stored)
        return found

    def derive(self, build: Callable[["Pack"], T]) -> T:
        """Return `build(pack)`, which is worked out once."""
        if build not in self._derived:
            self._derived[build] = build(self)
        built: T = self._derived[build]
        return built

    def names(self, spec: Spec[Any]) -> list[str]:
        """Return the names, sorted, that fill a spec's first star in this pack."""
        if spec not in self._derived:
            self._derived[spec] = sorted({found[1] for key in self.values if (found := spec.regex.fullmatch(key))})
        return list(self._derived[spec])

    def find(self, specs: Iterable[Spec[Any]], key: str) -> Slot:
        """Return the slot of a typed key, with its names spelt as this pack already spells them."""
        specs = list(specs)
        slot = slot_of(specs, key)
        if not slot.names:
            return slot
        stem = slot.spec.pattern.partition("*")[0]
        known = [name for spec in specs if spec.pattern.startswith(f"{stem}*") for name in self.names(spec)]
        return Slot(slot.spec, (spelt(slot.names[0], known) or slot.names[0], *slot.names[1:]))

    def with_values(self, values: Mapping[str, Any], source: Source = "entered") -> "Pack":
        if not values:
            return self
        return Pack(self.game, self.name, {**self.values, **values}, self.sources | dict.fromkeys(values, source))

    def without(self, key: str) -> "Pack":
        values = {name: value for name, value in self.values.items() if name != key}
        return Pack(self.game, self.name, values, {name: self.sources[name] for name in values if name in self.sources})

    def __deepcopy__(self, memo: object) -> "Pack":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Pack, (self.game, self.name, self.values, self.sources)
