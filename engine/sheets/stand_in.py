"""This stand-in for the player mostly presses Next, and gives any answer."""

from engine import api
from engine.sheets.model.state import SheetState
from engine.sheets.play.rounds import BUTTON, FINISH, PASS

PURPOSE = "stand-in"
LONG_ENOUGH = 40
"""After so many presses, the stand-in ends a game that only the player can end."""


def command_for(offer: str) -> api.Command:
    if offer.startswith(BUTTON):
        return api.Command("button", args={"name": offer.removeprefix(BUTTON)})
    return api.Command(offer)


def press(state: SheetState, offers: list[str], random: api.Random) -> api.Command:
    weights = {api.NEXT: 24, PASS: 4, FINISH: 8 * (state.presses >= LONG_ENOUGH)}
    return command_for(
        random.choice(PURPOSE, [one for one in offers for _time in range(weights.get(one, 1))] or offers)
    )


def act(state: SheetState, random: api.Random) -> api.Command:
    return press(state, [offer for offer, _label in state.offers], random)


def answer(state: SheetState, question: api.Question, random: api.Random) -> api.Answers:
    answers = api.random_answers(question, random)
    for field in question.fields:
        if isinstance(field, api.Number):
            low = max(field.low, min(0, field.high))
            answers[field.id] = low + random.below(PURPOSE, min(field.high - low, 30) + 1)
    return answers
