"""Reports made while an automa's Command stands at a question, by eye and by exact questions."""

import pytest
from tests.engine.last_light.movement.test_eye import P1, P2, P3, P4, Box

from engine.core.asides import Aside, Standstill, with_asides
from engine.core.game import Ask
from engine.core.questions import Several, options_of
from engine.core.state import Command
from engine.core.telling import transcript
from engine.last_light.game import GAME
from engine.last_light.model.state import Task


class Commanding:
    """Red's Command. Every ship reaches all that it is asked about, and ends at the first stop on offer."""

    def __init__(self, source, red, blue):
        self.state = Box(red, blue).state
        self.state.space.source, self.state.round = source, 1
        self.state.agenda = [Task("move", "red"), Task("end")]
        for sector in self.state.sectors.values():
            sector.token, sector.yields = False, ["grey"] if sector.planet else None
        self.command, self.answers = GAME.follow_up(self.state), {}
        assert isinstance(self.step(), Ask)

    def step(self):
        return GAME.step(self.state, self.command, self.answers)

    def report(self, at_the_question, **args):
        """A report runs at the question only if it can run no earlier, so both places are tried."""
        still = Standstill(GAME, self.state, self.command, self.answers)
        command = Command("fix_ships", args=args)
        aside = Aside(command, {}, still.shown, still.shown, still.question * at_the_question)
        self.answers = with_asides(self.answers, [aside])

    def finish(self):
        while isinstance(step := self.step(), Ask):
            (field,) = step.question.fields
            ids = [option.id for option in options_of(field)]
            ticked = ids if step.question.about["ask"] in ("reach", "attacks") else ids[:1]
            self.answers |= {field.id: ticked if isinstance(field, Several) else ids[0]}
        return step.state.seat("red").ships, "\n".join(transcript(step.events))


pytestmark = [
    pytest.mark.parametrize("source", ["eye", "table"]),
    pytest.mark.parametrize("at_the_question", [True, False]),
]


@pytest.mark.parametrize("others", [[], [P2], [P3, P3]])
def test_the_ship_that_is_asked_about_gets_no_move_once_it_is_reported_gone(source, at_the_question, others):
    red = Commanding(source, [("large", P3), *others], [P1])
    red.report(at_the_question, seat="red", sector=P3, ships="-1 large")
    ships, told = red.finish()
    assert [ship.size for ship in ships] == ["small"] * len(others)
    assert "1 large)." in told
    assert not any(words in told for words in ("Large:", "large ship"))


def test_an_enemy_that_is_reported_gone_is_not_attacked(source, at_the_question):
    red = Commanding(source, [("large", P3), ("medium", P2), ("medium", P4)], [P1])
    red.report(at_the_question, seat="blue", sector=P1, ships="none")
    _, told = red.finish()
    assert "none (was 1 small)" in told
    assert "attacks" not in told


def test_an_enemy_that_is_reported_stronger_is_feared(source, at_the_question):
    red = Commanding(source, [P3, P2, P4], [P1])
    red.report(at_the_question, seat="blue", sector=P1, ships="2 large, 3 medium")
    _, told = red.finish()
    assert "(was 1 small)" in told
    assert "attacks" not in told
