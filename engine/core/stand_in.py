"""A stand-in plays the human seats where there is no human: in self-play and in tests."""

from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from engine.core.prompts import Prompt
from engine.core.questions import Answers, Choice, Field, Number, Question, Several
from engine.core.random import Random
from engine.core.state import Command

PURPOSE = "stand-in"


class StandIn(Protocol):
    """A StandIn is an object or a module.

    `random` is its own, so that its choices do not disturb the game's shuffles.
    """

    def act(self, state: Any, random: Random) -> Command:
        """Return a legal command, when no follow-up is due."""

    def answer(self, state: Any, question: Question, random: Random) -> Answers: ...


class RandomStandIn(Struct):
    """This stand-in presses anything that is offered."""

    prompts: Callable[[Any], list[Prompt]]

    def act(self, state: Any, random: Random) -> Command:
        prompt = next(prompt for prompt in self.prompts(state) if prompt.waiting or not prompt.seats)
        return replace(random.choice(PURPOSE, prompt.commands()), seat=next(iter(prompt.waiting), ""))

    def answer(self, state: Any, question: Question, random: Random) -> Answers:
        return random_answers(question, random)


def random_answers(question: Question, random: Random) -> Answers:
    """Make any choice, and leave what is typed as it is offered."""
    return {field.id: _reply(field, random) for field in question.fields}


def _reply(field: Field, random: Random) -> object:
    if isinstance(field, Choice):
        return random.choice(PURPOSE, field.options).id
    if isinstance(field, Several):
        count = max(field.least, min(1, field.limit))
        return [option.id for option in random.shuffled(PURPOSE, field.options)[:count]]
    if isinstance(field, Number):
        if field.default is not None:
            return field.default
        return field.low + random.below(PURPOSE, (field.high - field.low) // 2 + 1)
    return field.default or (random.choice(PURPOSE, field.options).id if field.options else "")
