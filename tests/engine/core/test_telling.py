from engine.core.events import blocks
from engine.core.packs import Pack
from engine.core.phrases import _, n_
from engine.core.random import Random
from engine.core.state import State
from engine.core.telling import instructions, transcript
from engine.core.turn import Turn


def new_turn(**answers):
    return Turn(State(pack=Pack("toy", "box"), random=Random(1)), answers)


def builds(turn, size="small"):
    ships = n_("{count} {size} ship", "{count} {size} ships", 1, size=size)
    turn.do(_("{seat} builds {ships}.", seat="Red", ships=ships), adds=True)


def test_neighbours_that_differ_only_in_their_counts_are_added_up():
    turn = new_turn()
    for size in ("small", "small", "large", "small"):
        builds(turn, size)
    assert instructions(blocks(turn.events)[0], numbered=False) == [
        "Red builds 2 small ships.",
        "Red builds 1 large ship.",
        "Red builds 1 small ship.",
    ]


def test_a_line_that_was_shown_before_a_question_is_never_changed():
    turn = new_turn(go="yes")
    builds(turn)
    turn.choose("go", "Go on?", ["yes", "no"])
    builds(turn)
    assert transcript(turn.events) == ["  1. Red builds 1 small ship.", "  2. Red builds 1 small ship."]


def test_a_repeated_line_says_how_often_it_happens():
    turn = new_turn()
    turn.do("Red takes 1 grey.")
    turn.do("Red takes 1 grey.")
    assert transcript(turn.events) == ["  1. Red takes 1 grey. (This happens 2 times.)"]


def test_a_turn_that_goes_on_after_another_seats_has_its_lines_under_its_own_heading():
    first, second, third = new_turn(), new_turn(), new_turn()
    first.begin("red", "Red plays Construct")
    second.begin("white", "White plays Construct", automa=True)
    second.do("White builds.")
    third.resume("red", "Red plays Construct")
    third.do("Red builds.")
    third.resume("white", "White plays Construct")
    third.resume("red", "Red plays Construct")
    third.do("Red digs.")
    third.resume("white", "White plays Construct")
    third.do("White digs.")
    assert transcript(first.events + second.events + third.events) == [
        *("White plays Construct", "  1. White builds."),
        *("Red plays Construct", "  1. Red builds.", "  2. Red digs."),
        *("White plays Construct", "  1. White digs."),
    ]


def test_a_line_of_no_turn_does_not_stand_under_the_last_heading():
    first, second = new_turn(), new_turn()
    first.begin("white", "White plays Mine", automa=True)
    second.note("You take the ruby.")
    assert [block.head for block in blocks(first.events + second.events)] == [first.events[0], None]
