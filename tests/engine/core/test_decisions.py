import pytest

from engine.core.decisions import decisions
from engine.core.events import Event
from engine.core.phrases import _
from engine.core.sieve import Sieve, TriedCriterion

LINES = [
    TriedCriterion("R-1", "Not short", ["ox"]),
    TriedCriterion("R-1", "Flies far", []),
    TriedCriterion("R-2", "Shortest", ["wasp"], ruling=True),
]


def choice(**record):
    sieve = Sieve(**{"id": "", "rule": "R-1", "subject": "Pet", "options": ["ox", "bee", "wasp"]} | record)
    return Event("why", "Pet", rule="R-1", sieve=sieve)


def said(events):
    return [str(one.text) for one in decisions(events)]


def test_the_explanation_starts_from_what_was_seen_and_names_the_ruling():
    events = [
        choice(lines=LINES, chosen="bee", lead=_("It keeps {choice}."), labels={"bee": _("the bee")}),
        Event("why", "It goes in the hive.", rule="R-3", minor=True),
        Event("do", "Red takes the bee.", rule="R-3", because="It needs a pet."),
    ]
    (one,) = decisions(events)
    assert str(one.text) == (
        "Red takes the bee. It needs a pet. It keeps the bee. "
        "These priorities decided, in this order: “Not short” and “Shortest”."
    )
    assert (one.rules, one.rulings) == (("R-3", "R-1", "R-2"), ("R-2",))


def test_a_ruling_that_removed_nothing_is_not_named():
    (one,) = decisions([choice(lines=[TriedCriterion("R-2", "Shortest", [], ruling=True), LINES[0]], chosen="bee")])
    assert (str(one.text), one.rulings) == ("Pet: It chooses bee. This priority decided: “Not short”.", ())


@pytest.mark.parametrize(
    ("record", "ending"),
    [
        ({"settled": "draw", "tied": ["bee", "wasp"]}, "tie between bee and wasp, and a random draw gave bee."),
        ({"settled": "overruled"}, "The players overruled the rules, and chose bee."),
        ({"settled": "secret"}, "The reason for choosing bee is still a secret."),
    ],
)
def test_it_says_how_a_choice_was_settled(record, ending):
    assert said([choice(lines=LINES[:1], chosen="bee", **record)])[0].endswith(ending)


def test_a_step_with_no_choice_is_its_own_decision_and_is_told_once():
    step = Event("do", "Build a ship.", rule="R-4")
    assert said([choice(options=["bee"], chosen="bee"), step, step, Event("do", "Shuffle.")]) == [
        "Build a ship. (This happens 2 times.)"
    ]
