"""This module defines one game's table: its state, and who stands in for the humans."""

from typing import Any, NamedTuple

from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.questions import Answers, Question, Unanswered
from engine.core.random import Random
from engine.core.state import Command
from engine.simulation.setting import Setting

STAND_IN = "stand-in"


class Suspicion(NamedTuple):
    """Play that a person should look at. It may well be what the rules say."""

    kind: str
    seat: str
    text: str


class Table:
    """A Table serves any game. A game's `lab` may name a subclass, to seat others or to watch."""

    suspicions: tuple[str, ...] = ()
    """These are the kinds of suspicion that `watch` can raise."""
    compares_lines = False
    """Its turns can differ in what they say alone, with every count and score the same."""
    blind = False
    """Nothing says how the stand-in should play, so it is meaningless who wins."""

    def __init__(self, setting: Setting, number: int) -> None:
        self.game = setting.game
        self.random = Random(setting.seed_of(number))
        """The stand-ins have their own generator, so that their choices do not disturb the game's shuffles."""
        self.guessed: set[str] = set()
        """The stand-in answered these questions at random, which also makes the winner meaningless."""
        self.state = self.set_up(setting, number)

    def set_up(self, setting: Setting, number: int) -> Any:
        if setting.seats:
            raise Illegal(f"{self.game.title} has no choice of seats.")
        return self.game.new(setting.pack, setting.seed_of(number), setting.options)

    def players(self) -> dict[str, str]:
        """Return, by seat, an automa's difficulty or a baseline player's name. First is the seat that comparisons
        follow.
        """
        standing = self.game.standing(self.state)
        seats = sorted(standing.seats, key=lambda seat: seat.human)
        return {seat.id: STAND_IN if seat.human else standing.difficulty for seat in seats}

    def act(self) -> Command:
        """Return the next press, when no follow-up is due."""
        return self.game.stand_in.act(self.state, self.random)

    def answer(self, question: Question) -> Answers:
        if question.topic in ("value", "once", "dice") and self.state.pack.practice:
            # A stand-in's guess would pass for a printed value or a fair roll in the results.
            raise Unanswered(question)
        return self.game.stand_in.answer(self.state, question, self.random)

    @classmethod
    def changed_rules(cls, first: Setting, second: Setting) -> list[str]:
        """Return the ids of the rules that are known to differ between two settings."""
        a, b = ({**one.options, **(one.variant.settings if one.variant else {})} for one in (first, second))
        declared = first.game.settings.declared().values()
        return list(dict.fromkeys(one.about.rule for one in declared if a.get(one.name) != b.get(one.name)))

    def watch(self, events: list[Event]) -> list[Suspicion]:
        """Return what looks wrong in the step that has just been run. Count only on its tagged events."""
        return []
