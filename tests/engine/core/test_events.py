from engine.core.decisions import reasons
from engine.core.events import Event, visible
from engine.core.sieve import Sieve, TriedCriterion
from engine.core.telling import transcript

TURN = [
    Event("automa", "Red plays Command", "red"),
    Event("skip", "Mine (one piece)", "red", "MINE-1"),
    Event("do", "Move a ship.", "red", "MOV-7", ruling=True),
    Event("tally", "", "red", tag="light:centre"),
    Event("note", "It arrives.", "red"),
    Event("do", "Fire.", "red"),
]


def test_a_turn_reads_as_numbered_instructions():
    assert transcript(TURN) == [
        "Red plays Command",
        "  1. Move a ship.",
        "  It arrives.",
        "  2. Fire.",
        "  Drew and put back: Mine (one piece).",
    ]


def test_reasons_cite_rules_and_mark_rulings():
    assert reasons(TURN) == [
        ("MINE-1", "Drew and put back: Mine (one piece)."),
        ("MOV-7", "Move a ship. (This is our ruling.)"),
    ]


def test_a_secret_is_shown_to_its_seat_alone():
    events = [Event("note", "You drew Lasers.", "red", secret=True), Event("refused", "No.", "red"), TURN[3]]
    assert visible(events) == visible(events, "blue") == []
    assert visible(events, "red") == events[:1]


def test_a_sieves_secret_lines_are_shown_to_nobody():
    record = Sieve(
        "id", "CON-4", "", ["A", "B"], [TriedCriterion("CON-4", "its colour", ["B"], secret=True)], chosen="A"
    )
    (shown,) = visible([Event("why", "", "red", "CON-4", sieve=record)], "red")
    assert shown.sieve.lines == []
