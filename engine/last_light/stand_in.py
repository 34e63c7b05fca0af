"""Random legal play in a human seat, and random answers for the table: a baseline, and a driver for tests."""

from msgspec.structs import replace

from engine.core.questions import Answers, Choice, Field, Number, Question, Several
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.last_light.game import GAME
from engine.last_light.state import LastLight

PURPOSE = "stand-in"


def act(state: LastLight, random: Random) -> Command:
    """Any of the presses open to the first human who is waited on."""
    prompt = next(prompt for prompt in GAME.prompts(state) if prompt.waiting or not prompt.seats)
    seat = prompt.waiting[0] if prompt.seats else ""
    playable = state.playable(state.seat(seat)) if seat else []
    commands = [one for one in prompt.commands() if one.name != PICK or one.args["card"] in playable]
    return replace(random.choice(PURPOSE, commands), seat=seat)


def answer(state: LastLight, question: Question, random: Random) -> Answers:
    """Any choice, and what is typed left as it is offered. That serves a practice game; a box needs a real table."""
    return {field.id: _reply(field, random) for field in question.fields}


def _reply(field: Field, random: Random) -> object:
    if isinstance(field, Choice):
        return random.choice(PURPOSE, field.options).id
    if isinstance(field, Several):
        return [
            option.id for option in random.shuffled(PURPOSE, field.options)[: max(field.least, min(1, field.limit))]
        ]
    if isinstance(field, Number):
        return (
            field.low + random.below(PURPOSE, (field.high - field.low) // 2 + 1)
            if field.default is None
            else field.default
        )
    return field.default or (random.choice(PURPOSE, field.options).id if field.options else "")
