"""Cards that the bot cannot follow, and reminders that were stored before it could."""

import pytest

from engine.core.state import SET_VALUE, Command
from engine.core.values import EACH_TIME
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.model.state import Task
from engine.last_light.players import automa, deck
from tests.support.last_light_games import Session

PLAIN = "When you Mine, gain 1 additional grey resource."
CONDITIONAL = "When you Mine, gain 1 purple for each moon."


class Holder:
    """An automa with one grey extractor and one stored effect. Its questions are answered in order."""

    def __init__(self, effect, *replies):
        self.state = (
            Session(automas=2, values={"techs.Lens.effect": effect, "techs.Lens.kind": "civilization"}).plain().state
        )
        self.blue = self.state.seat("blue")
        self.blue.techs, self.blue.resources, self.blue.hand = {"Lens": "civilization"}, [], []
        self.replies, self.asked = list(replies), []

    def turn(self):
        def answer(question):
            self.asked.append(question)
            return {question.id: self.replies.pop(0)}

        return GAME.turn_type(self.state, answerer=answer)

    def skips(self, card="mine"):
        return deck.SKIP_RULES[card][1](self.turn(), self.blue) is not None

    def plays(self, card):
        turn = self.turn()
        automa.play(turn, self.blue, Task(card, "blue"))
        return " ".join(event.text for event in turn.events)


def test_a_sentence_that_is_typed_is_followed_and_said_back():
    holder = Holder("none")
    done = GAME.step(holder.state, Command(SET_VALUE, "", {"key": "techs.Lens.effect", "value": PLAIN}))
    assert "With Mine: gain 1 grey" in done.events[-1].text
    holder.state, holder.blue = done.state, done.state.seat("blue")
    assert not holder.skips()


def test_a_stored_reminder_is_followed_only_once_the_table_confirms_it():
    holder = Holder(PLAIN, "follow")
    assert holder.state.pack.get(values.TECH_EFFECT, "Lens") == PLAIN
    assert not holder.skips()
    assert "With Mine: gain 1 grey" in holder.asked[0].text
    holder.plays("mine")
    assert (holder.blue.resources, len(holder.asked)) == (["grey", "grey"], 1)


def test_a_stored_reminder_that_the_table_keeps_stays_one():
    holder = Holder(PLAIN, "keep", "pass")
    assert holder.skips()
    assert holder.skips()
    assert holder.state.pack.get(values.TECH_EFFECT, "Lens") == PLAIN


@pytest.mark.parametrize(
    ("text", "card"),
    [(CONDITIONAL, "mine"), ("Techs cost 1 less", "research"), ("Your ships cost 1 grey less", "construct")],
)
@pytest.mark.parametrize(("reply", "skipped"), [("play", False), ("pass", True)])
def test_a_reminder_that_could_change_a_skip_rule_is_asked_about_once(text, card, reply, skipped):
    holder = Holder(text, reply)
    holder.blue.colony = ["grey", "purple"] if card == "construct" else ["grey"]
    assert [holder.skips(card), holder.skips(card), len(holder.asked)] == [skipped, skipped, 1]


def test_the_table_may_choose_to_be_asked_each_time():
    holder = Holder(CONDITIONAL, EACH_TIME, "pass", "play")
    assert [holder.skips(), holder.skips()] == [True, False]


def test_a_reminder_about_something_else_asks_nothing():
    assert Holder(CONDITIONAL).skips("research")
    assert "moon" not in Holder(CONDITIONAL).plays("trade")
    assert "asteroids" in Holder("Your ships ignore asteroids").plays("trade")


def test_a_reminder_comes_at_its_trigger_with_results_to_press():
    holder = Holder(CONDITIONAL, "gain 2 purple")
    holder.plays("mine")
    (question,) = holder.asked
    assert "Reminder" in question.text
    assert "+2 purple" in [option.label for option in question.fields[0].options]
    assert holder.blue.resources == ["grey", "purple", "purple"]


@pytest.mark.parametrize(("reply", "exhausted", "light"), [("not now", [], 0), ("gain 1 light", ["Lens"], 1)])
def test_a_reminder_to_exhaust_is_asked_once_a_turn_and_may_wait(reply, exhausted, light):
    holder = Holder("Exhaust to gain 1 light if you hold a moon", reply)
    holder.plays("mine")
    assert (holder.blue.exhausted, holder.blue.light, len(holder.asked)) == (exhausted, light, 1)
