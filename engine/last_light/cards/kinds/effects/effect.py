"""An effect is what a power does at its event."""

from abc import abstractmethod
from typing import ClassVar, Literal

from engine.core.phrases import Phrase
from engine.last_light.cards.kinds.part import Part
from engine.last_light.cards.kinds.worth import (
    Worth,
)
from engine.last_light.cards.scene import Scene


class Effect(Part):
    needs: ClassVar[Literal["", "attack", "defence"]] = ""
    """The effect can act only on this side of a battle."""

    @abstractmethod
    def worth(self, scene: Scene) -> Worth:
        """Return what it would bring its owner now: nothing if it would do nothing, and less for a harm."""

    @abstractmethod
    def do(self, scene: Scene) -> None: ...

    def button(self) -> Phrase:
        """Return it in a few words, as a choice for its owner."""
        return self.title
