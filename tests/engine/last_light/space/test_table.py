"""Geometry without a map: what is asked, what is deduced, and what is refused."""

from random import Random

import pytest

from engine.core.errors import Refused
from engine.core.questions import Unanswered, options_of
from engine.last_light.board import board, empties
from engine.last_light.board.facts import Contradiction
from engine.last_light.board.geometry import Crowd
from engine.last_light.board.planets import read_planets
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.turn import Turn
from engine.last_light.scripted_table.table import ScriptedTable, learnt_pack

P1, P2, P3, P4, P5 = (f"Planet {number}" for number in range(1, 6))
PLANETS = {"planets:inner": "1 jade, 2 rust", "planets:outer": "3 jade, 4 rust", "planets:distant": "5 jade"}
NEAR_3 = "Outer near Planet 3"


class Box:
    """A mapless board. `say` gives the ticks for the next questions; any further question fails the test."""

    def __init__(self, planets=PLANETS, **ships):
        self.state = GAME.new(learnt_pack(), 1, {"humans": 0, "automas": 2, "detail": "full"})
        board.set_up(Turn(self.state, planets))
        self.red, self.blue = self.state.seats
        for seat in self.state.seats:
            seat.ships = [Ship("small", sector) for sector in ships.get(seat.id, ())]
        self.asked, self.replies = [], []

    def _answer(self, question):
        self.asked.append(question)
        if not self.replies:
            raise Unanswered(question)
        return {question.id: self.replies.pop(0)}

    def turn(self, *replies):
        assert not self.replies
        self.replies = list(replies)
        return Turn(self.state, answerer=self._answer)

    def say(self, *replies):
        return board.geometry(self.turn(*replies))

    def offered(self):
        return [option.id for field in self.asked[-1].fields for option in options_of(field)]


@pytest.mark.parametrize(
    "typed", ["3 jade, 12 dark red", "3 Jade\r\n12  Dark Red", "Planet 03: jade; dark red 12", "3jade 12 dark red"]
)
def test_planets_are_read_as_people_type_them(typed):
    assert read_planets(typed) == read_planets(read_planets(typed)) == ["3 jade", "12 dark red"]


@pytest.mark.parametrize(
    ("inner", "outer", "said"),
    [("1 jade", "1 rust", "more than once"), ("jade", "", "id token and colour"), ("", "none", "1 to 40 planets")],
)
def test_impossible_planets_are_refused(inner, outer, said):
    state = GAME.new(learnt_pack(), 1, {})
    with pytest.raises(Refused, match=said):
        board.set_up(Turn(state, answerer=lambda _: {"planets:inner": inner, "planets:outer": outer}))


def test_depth_rules_out_sectors_without_a_question():
    box = Box()
    assert box.say().in_reach("red-home", 1, [P1, "Centre"]) == []
    assert box.say([P3]).in_reach("red-home", 1, [P1, P3]) == [P3]
    assert P1 not in box.offered()


def test_an_answer_serves_both_directions_and_other_questions():
    box = Box()
    box.say([P1, P5]).in_reach(P3, 1, [P1])
    space = box.say()
    assert space.in_reach(P1, 1, [P3]) == [P3]
    assert space.in_reach(P1, 2, [P5]) == [P5]
    assert space.nearest(P3, [P1, P2, P4]) == [P1]
    assert space.stops(P3, P1, 1) == [P1]
    assert space.first_uncrowded(P3, [[P1]], Crowd((P2, P4))) == [P1]
    assert space.first_uncrowded(P3, [[P2]], Crowd((P2, P2))) == []


def test_answers_are_kept_over_a_save_until_the_rings_turn():
    box = Box()
    box.say([P1, P4]).in_reach(P3, 1, [P1])
    box.say([P2]).nearest(P5, [P1, P2])
    box.say([P1]).beside([P1], [P2, P4])
    box.state = GAME.load(GAME.dump(box.state), box.state.pack)
    assert box.say().nearest(P5, [P1, P2]) == [P2]
    assert box.say().beside([P1], [P2, P4]) == [P1]
    board.rotate(box.turn())
    assert box.say().in_reach(P3, 1, [P4]) == [P4], "A ring turns as one piece."
    assert box.say([]).in_reach(P3, 1, [P1]) == []
    board.forget_answers(box.state)
    assert box.say([]).in_reach(P3, 1, [P4]) == []


def test_contradictory_answers_are_refused_with_a_way_out():
    box = Box()
    box.say([P1]).nearest(P3, [P1, P2])
    with pytest.raises(Contradiction, match=r"how far Planet \d is from Planet 3.*Undo"):
        box.say([P2]).in_reach(P3, 2, [P1, P2])


def test_a_destination_in_reach_is_the_only_stop():
    with pytest.raises(Refused, match="choose it alone"):
        Box().say([P1, P4]).stops(P3, P1, 1)


def test_an_empty_stop_is_picked_by_ring_and_planet_and_asked_once_for_a_stack():
    box = Box(red=["red-home", "red-home"])
    turn = box.turn([board.EMPTY + NEAR_3], [P5])
    fleet.move_fleet(turn, box.red)
    assert [question.about["ask"] for question in box.asked] == ["stops", "reach"]
    assert [ship.sector for ship in box.red.ships] == [NEAR_3] * 2
    assert box.state.sectors[NEAR_3].depth == 2
    told = [event.text for event in turn.events if event.kind == "do"]
    assert told == [f"Move a small ship from Red's home to {NEAR_3} (heading for the centre)."] * 2


def test_tokens_are_asked_about_only_between_several_stops():
    box = Box(red=["red-home"])
    near_4 = "Outer near Planet 4"
    fleet.move_fleet(box.turn([board.EMPTY + NEAR_3, board.EMPTY + near_4], [near_4]), box.red)
    assert [question.about["ask"] for question in box.asked] == ["stops", "face down"]
    assert box.red.ships[0].sector == near_4
    assert NEAR_3 not in empties.known_places(box.state)


def test_two_sectors_with_one_description_stay_apart():
    box = Box(red=["red-home"], blue=["blue-home"])
    box.blue.ships[0].sector = board.destination(box.turn(board.EMPTY + NEAR_3), "to", board.EMPTY, "blue")
    fleet.move_fleet(box.turn([], [board.EMPTY + NEAR_3]), box.red)
    assert (box.blue.ships[0].sector, box.red.ships[0].sector) == (NEAR_3, f"{NEAR_3} (2)")


def test_a_destination_with_no_route_gives_way_to_the_next():
    box = Box(red=[P3])
    fleet.move_fleet(box.turn([], [P1], [P1]), box.red)
    assert box.red.ships[0].sector == P1


def test_a_ship_that_must_hold_its_site_costs_no_question_about_its_goal():
    box = Box(red=[P4])
    box.red.colony, box.red.achievement, box.red.shown = ["grey", "purple"], "jade", True
    fleet.move_fleet(box.turn([]), box.red)
    assert [question.about["ask"] for question in box.asked] == ["reach"]
    assert not box.state.moves


def test_the_questions_of_a_reveal_do_not_betray_a_secret_colour():
    def asked(colour):
        state, table, questions = GAME.new(learnt_pack(), 1, {"humans": 0}), ScriptedTable(1), []

        def answer(question):
            questions.append((question.text, question.fields) if question.topic == "geometry" else None)
            return table.answer(state, question)

        board.set_up(Turn(state, answerer=answer))
        red = state.seat("red")
        red.achievement, red.ships = colour, [Ship("small", "Planet 6")]
        fleet.would_move(Turn(state, answerer=answer), red)
        return list(filter(None, questions))

    assert asked("jade") == asked("rust") == asked("amber") != []


def test_no_list_is_longer_than_discord_allows():
    many = {"planets:outer": ", ".join(f"{number} jade" for number in range(1, 41))}
    box = Box(PLANETS | dict.fromkeys(PLANETS, "") | many)
    with pytest.raises(Unanswered):
        box.say().nearest("Centre", [f"Planet {number}" for number in range(1, 41)])
    assert [len(field.options) for field in box.asked[0].fields] == [25, 15]
    field = board.destination_field(box.turn(), "to", "Ship", "red-home")
    assert [option.id for option in (*field.options[:2], *field.options[24:])] == [
        "red-home",
        board.EMPTY,
        board.ELSEWHERE,
    ]
    assert board.destination(box.turn("Planet 40"), "to", board.ELSEWHERE, "red") == "Planet 40"


@pytest.mark.parametrize("seed", range(30))
def test_any_answers_give_moves_or_a_refusal(seed):
    random = Random(seed)
    places = [P1, P2, P3, P4, P5, "Centre", "red-home"]
    box = Box(red=random.choices(places, k=5), blue=random.choices(places, k=3))
    box.red.achievement = "jade"

    def anything(question):
        (field,) = question.fields
        count = min(len(field.options), max(field.least, random.choice([0, 1, 1, 2])))
        return {field.id: [option.id for option in random.sample(field.options, count)]}

    for _ in range(4):
        turn = Turn(GAME.load(GAME.dump(box.state), box.state.pack), answerer=anything)
        try:
            fleet.move_fleet(turn, turn.state.seat("red"))
        except Refused:
            continue
        box.state = turn.state
        assert sum(event.kind in ("do", "note") for event in turn.events) == 5
        assert all(ship.sector in box.state.sectors for ship in box.state.seat("red").ships)
