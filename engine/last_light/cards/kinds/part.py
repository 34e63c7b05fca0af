"""This module defines what every kind of part has, and how a kind enters the table."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, dataclass_transform

from engine.core.phrases import Phrase


class Part(ABC):
    """A Part is one part of a power. Its fields are its blanks, and each has a default."""

    id: ClassVar[str]
    """This is its name in the grammar and in stored cards, which must never change."""
    title: ClassVar[Phrase]
    """This is its name in a menu."""
    readings: ClassVar[dict[str, str]]
    """This says how cards word it: for each rule of english/sentence.lark that it joins, its alternatives in Lark's
    notation. They must use the words that english/vocabulary.toml leaves, which drops "the", for example.
    """
    phrases: ClassVar[dict[str, str]] = {}
    """These are the further rules that its readings use."""

    @property
    def speaks_of_here(self) -> bool:
        """It makes sense only at an event that has a sector."""
        return any(one == "here" or (isinstance(one, Part) and one.speaks_of_here) for one in vars(self).values())

    @abstractmethod
    def words(self) -> Phrase:
        """Return it as whole sentences about the card and its owner, or for a count as a noun."""


P = TypeVar("P", bound=Part)
KINDS: dict[str, type[Part]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
def kind(id: str, title: Phrase) -> Callable[[type[P]], type[P]]:
    def enter(new: type[P]) -> type[P]:
        if inspect.isabstract(new):
            raise TypeError(f"The kind {id} lacks {', '.join(sorted(new.__abstractmethods__))}.")
        if not vars(new).get("readings"):
            raise TypeError(f"The kind {id} lacks readings.")
        if id in KINDS:
            raise TypeError(f"Two kinds are called {id}.")
        new.id, new.title = id, title
        KINDS[id] = dataclass(frozen=True, kw_only=True)(new)
        return new

    return enter


def kinds_of(family: Any) -> list[Any]:
    """Return the kinds of one abstract family, such as `Effect`, in the order of their menu."""
    return [one for one in KINDS.values() if issubclass(one, family)]
