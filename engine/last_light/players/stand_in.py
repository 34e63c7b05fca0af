"""This module gives random legal play in a human seat, and random answers for the table. It is a baseline, and a driver
for tests.
"""

from msgspec.structs import replace

from engine.core.questions import Answers, Question, Several, options_of
from engine.core.random import Random
from engine.core.stand_in import random_answers
from engine.core.state import PICK, Command
from engine.last_light.model.state import LastLight
from engine.last_light.players.human import prompts, stacks, without_map
from engine.last_light.rules.actions import attack, fight
from engine.last_light.rules.powers import at_table, looking_ahead
from engine.last_light.rules.turn import Turn

PURPOSE = "stand-in"
SHORTCUTS = (stacks.MOVE_STACK, stacks.STAY_STACK, without_map.WRITE)
"""Single presses do the same, so these would only weight the draw."""


def act(state: LastLight, random: Random) -> Command:
    """Return any of the presses open to the first human who is waited on."""
    prompt = next(prompt for _task, prompt in prompts.waiting(Turn(state)) if prompt.waiting or not prompt.seats)
    seat = prompt.waiting[0] if prompt.seats else ""
    playable = state.playable(state.seat(seat)) if seat else []
    commands = [one for one in prompt.commands() if one.name != PICK or one.args["card"] in playable]
    commands = [one for one in commands if one.name not in SHORTCUTS]
    return replace(random.choice(PURPOSE, commands), seat=seat)


def answer(state: LastLight, question: Question, random: Random) -> Answers:
    """That serves a practice game; a box needs a real table."""
    if question.id.endswith(attack.FIRE):
        return {question.id: attack.ALL}
    if question.topic in (at_table.TOPIC, looking_ahead.TOPIC):
        return {question.id: options_of(question.fields[0])[0].id}
    if question.topic == fight.TOPIC:  # Ships that are ticked at random seldom make a fight.
        return {one.id: [] if isinstance(one, Several) else options_of(one)[-1].id for one in question.fields}
    return random_answers(question, random)
