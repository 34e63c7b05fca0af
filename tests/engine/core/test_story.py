"""A turn told as a story."""

from engine.core.events import Block, Event, instructions, keep_apart, transcript
from engine.core.story import UNTOLD, Story


def move(size, goal="to Planet 8"):
    return Event("do", f"Move a {size} ship.", story=Story("Blue moves", {size: 1}, "ship", goal))


def test_sentences_that_differ_only_in_their_counts_are_one():
    events = [move("large"), move("small", "home"), move("small"), move("small"), Event("note", "Hm.", story=UNTOLD)]
    assert instructions(Block(None, events)) == [
        "Blue moves 1 large and 2 small ships to Planet 8; 1 small home.",
    ]


def test_a_line_that_may_have_been_shown_is_never_added_to():
    events = [move("small"), Event("note", "A token."), move("small")]
    keep_apart(events, [1])
    line = "Blue moves 1 small ship to Planet 8."
    assert instructions(Block(None, events)) == [line, "A token.", line]


def test_the_record_keeps_the_orders():
    assert transcript([move("small")]) == ["  1. Move a small ship."]
