import pytest

from engine.core.decisions import Decided, decisions
from engine.core.events import Event
from engine.core.sieve import Line, Sieve

LINES = [
    Line("R-1", "Not short", ["ox"]),
    Line("R-1", "Flies far", []),
    Line("R-2", "Shortest", ["wasp"], ruling=True),
]


def choice(**record):
    sieve = Sieve(**{"id": "", "rule": "R-1", "subject": "Pet", "options": ["ox", "bee", "wasp"]} | record)
    return Event("why", "Pet", rule="R-1", sieve=sieve)


def test_a_choice_and_its_step_are_one_sentence_that_names_the_ruling():
    events = [
        choice(lines=LINES, chosen="bee", lead="It keeps the"),
        Event("why", "It goes in the hive.", rule="R-3", minor=True),
        Event("do", "Take the bee.", rule="R-3"),
    ]
    assert decisions(events) == [Decided(("R-1", "R-2"), "It keeps the bee: not short, then shortest.", ("R-2",))]


@pytest.mark.parametrize("kind", ["do", "why"])
def test_a_step_that_a_brief_game_hides_is_not_told_twice_either(kind):
    assert len(decisions([choice(lines=LINES, chosen="bee"), Event(kind, "Take the bee.", rule="R-1")])) == 1


def test_a_ruling_that_removed_nothing_is_not_named():
    (one,) = decisions([choice(lines=[Line("R-2", "Shortest", [], ruling=True), LINES[0]], chosen="bee")])
    assert one == Decided(("R-1",), "Pet: it picks bee: not short.")


@pytest.mark.parametrize(
    ("record", "ending"),
    [
        ({"settled": "draw", "tied": ["bee", "wasp"]}, "not short, then a draw between bee and wasp."),
        ({"settled": "overruled"}, "bee, because the table overruled the rules."),
        ({"settled": "secret"}, "not short, then a reason that is secret."),
        ({"options": ["bee"]}, "bee, the only option."),
    ],
)
def test_it_says_how_a_choice_was_settled(record, ending):
    assert decisions([choice(lines=LINES[:1], chosen="bee", **record)])[0].text.endswith(ending)


def test_a_step_with_no_choice_is_its_own_decision_and_is_told_once():
    step = Event("do", "Build a ship.", rule="R-4")
    assert decisions([step, step, Event("do", "Shuffle.")]) == [Decided(("R-4",), "Build a ship.")]
