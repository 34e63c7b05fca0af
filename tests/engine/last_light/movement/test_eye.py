"""Moves by eye: what a hint says, how much is asked, and what the answers do."""

from random import Random

import pytest

from benchmarks import eye
from engine.core.decisions import reasons
from engine.core.questions import Several, Unanswered, options_of
from engine.core.telling import transcript
from engine.core.turn import OVERRULE_PREFIX
from engine.last_light.board import board
from engine.last_light.board.glance import Glance
from engine.last_light.board.state import Space
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from engine.last_light.players import deck
from engine.last_light.rules import tokens
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.movement.eye.moves import move_fleet
from engine.last_light.rules.movement.warp import link_warp
from engine.last_light.rules.turn import Turn
from engine.last_light.scripted_table.table import learnt_pack

P1, P2, P3, P4, P5 = (f"Planet {number}" for number in range(1, 6))
PLANETS = {"planets:inner": "1 jade, 2 rust", "planets:outer": "3 amber, 4 rust", "planets:distant": "5 jade"}


class Box:
    """Red's ships by eye. Replies are the beginnings of labels; a question past the last reply fails the test."""

    def __init__(self, red, blue=(), colour=""):
        self.state = GAME.new(learnt_pack(), 1, {"humans": 0, "automas": 2, "detail": "full"})
        self.state.space = Space("eye")
        board.set_up(Turn(self.state, PLANETS))
        self.red, self.blue = self.state.seats
        self.red.achievement, self.red.shown, self.red.colony = colour, True, ["grey"]
        for seat, ships in ((self.red, red), (self.blue, blue)):
            seat.ships = [Ship(*ship) if isinstance(ship, tuple) else Ship("small", ship) for ship in ships]
        self.asked = []

    def play(self, action, *replies, answers=None):
        left = list(replies)

        def answer(question):
            self.asked.append(question)
            if not left:
                raise Unanswered(question)
            (field,), reply = question.fields, left.pop(0)
            if isinstance(field, Several):
                return {field.id: reply}
            fits = [one for one in options_of(field) if one.label.startswith(reply)]
            return {field.id: min(fits, key=lambda one: one.label != reply).id}

        self.turn = Turn(self.state, answers, answer)
        self.turn.acting = "red"
        result = action(self.turn, self.red)
        assert not left
        return result

    def move(self, *replies, **more):
        self.play(move_fleet, *replies, **more)
        return [ship.sector for ship in self.red.ships]

    @property
    def hint(self):
        return self.asked[0].text.splitlines()[0]

    @property
    def why(self):
        return " ".join(text for _, text in reasons(self.turn.events))


def test_a_hint_leaves_only_distance_to_the_player():
    box = Box([("medium", P3)], [P4], "jade")
    assert box.move(P4) == [P4]
    assert box.hint == (
        "Red's medium at Planet 3: attack Planet 4 if it can reach it. "
        "Otherwise head for the nearer of Planets 1, 5 (jade)."
    )
    assert "The table judged that it ends in Planet 4" in box.why


def test_likely_stops_come_first_and_impossible_ones_not_at_all():
    box = Box([P3], [P4], "jade")
    box.move(P1)
    labels = [option.label for option in box.asked[0].fields[0].options]
    assert (labels[:2], labels[-1]) == ([P4, P1], "Work it out")
    assert "Centre" not in labels


def test_a_hopeless_fight_is_left_out_and_a_joint_one_names_its_helper():
    box = Box([P3], [("large", P4)])
    box.move(P1)
    assert "attack" not in box.hint
    assert "Stop short of enemies." in box.asked[0].text
    box = Box([P3, P2], [("large", P4)])
    assert box.move("Planet 4 (small at Planet 2)") == [P4, P4]
    assert "attack Planet 4 if it can reach it (if its small at Planet 3 can too)" in box.hint


def test_among_several_targets_a_star_marks_those_that_need_a_helper():
    box = Box([P3, P2], [("large", P4), P1])
    with pytest.raises(Unanswered):
        box.move()
    assert "attack the first in reach of Planet 1, Planet 4* (* if its small at Planet 3 can too)" in box.hint


@pytest.mark.parametrize(("sector", "blue", "colour"), [("Centre", [], ""), (P1, [], "jade"), (P5, [P5], "")])
def test_a_ship_that_stays_needs_no_answer(sector, blue, colour):
    assert Box([sector], blue, colour).move() == [sector]


def test_a_defender_needs_no_answer_whatever_is_near():
    box = Box([P3], [P3, P4])
    box.red.planets = [P3]
    assert box.move() == [P3]


def test_a_ship_that_must_hold_is_told_so():
    box = Box([P3])
    box.red.colony = ["grey", "purple"]
    assert box.move("It stays") == [P3]
    assert "It stays unless that stop is a free planet." in box.hint
    assert box.asked[0].fields[0].options[0].label == "It stays"


def test_a_stack_takes_one_answer_and_empty_space_only_its_ring():
    box = Box(["red-home"] * 2)
    assert box.move("Empty outer space, no token") == ["Outer space"] * 2
    box.play(tokens.flip_all)
    assert len(box.asked) == 1


def test_a_stack_may_part():
    box = Box(["red-home"] * 3)
    assert box.move("Planet 3 (only 2 small", P5) == [P3, P3, P5]


def test_the_attacks_of_a_fleet_take_one_answer_and_the_bot_does_the_sums():
    box = Box([P1, P2, P3], [P4])
    ticks = [f"Small at {planet} → Planet 4" for planet in (P1, P2, P3)]
    assert box.move(ticks, P1) == [P4, P4, P1]
    assert "Move a small ship from Planet 1 to Planet 4 (attacks Blue)." in "\n".join(transcript(box.turn.events))
    assert "attack" not in box.asked[1].text


def test_ticks_are_kept_until_one_contradicts_them():
    state = Box([]).state
    Glance(state).keep({(P1, 1, P2): True, (P2, 1, P4): True})
    assert Glance(state).reaches(P1, 2, P4) is True
    (later := Glance(state)).keep({(P1, 2, P4): False})
    assert (later.reaches(P1, 2, P4), Glance(state).reaches(P1, 1, P2)) == (False, None)


def test_work_it_out_asks_exact_questions_for_that_ship_alone():
    box = Box([("large", P3), P4])
    assert box.move("Work it out", [], [P1], P2) == [P1, P2]
    assert [question.about["ask"] for question in box.asked] == ["ended", "reach", "stops", "ended"]


def test_a_move_by_eye_can_be_overruled():
    box = Box([P3])
    box.move(P1)
    (choice,) = (event.sieve for event in box.turn.events if event.sieve)
    assert Box([P3]).move(P1, answers={OVERRULE_PREFIX + choice.id: "Empty inner space"}) == ["Inner space"]


def test_link_warp_takes_one_answer_and_none_while_it_waits():
    box = Box(["red-home"], [P3], "rust")
    assert box.play(lambda turn, seat: link_warp(turn, seat, "Link Warp"), P1)
    assert "the first of Planet 2, Planet 1 that touches an enemy" in box.hint
    assert not box.play(lambda turn, seat: link_warp(turn, seat, "Link Warp"))
    assert box.red.ships[0].sector == P1


def reveal(box, cards, *replies):
    box.red.deck, box.red.resources = cards, ["grey", "grey", "purple"]
    box.play(deck.reveal, *replies)
    return box.red.card


@pytest.mark.parametrize(("reply", "card"), [("Yes", "command"), ("No", "research")])
def test_a_reveal_asks_one_yes_or_no_where_it_changes_the_card(reply, card):
    box = Box(["red-home"] * 3, [P3])
    assert reveal(box, ["research", "command", "trade"], reply) == card
    assert f"judged by eye whether Red has a target in reach: {reply.lower()}" in box.why


@pytest.mark.parametrize("cards", [["research", "trade", "command"], ["command", "research"]])
def test_a_reveal_asks_nothing_where_the_card_is_the_same(cards):
    assert reveal(Box(["red-home"] * 3, [P3]), list(cards)) == cards[0]


@pytest.mark.parametrize(("reply", "card"), [("Yes", "command"), ("No", "research")])
def test_whether_any_ship_would_move_is_asked_only_if_all_might_stay(reply, card):
    assert reveal(Box(["Centre"], [P1]), ["command", "research"], reply) == card
    assert reveal(Box(["Centre"], [P3]), ["command", "research"]) == "research"


def test_a_reveal_does_not_betray_a_secret_colour():
    def asked(colour):
        box = Box(["Centre"], [P1], colour)
        box.red.shown = False
        reveal(box, ["command", "research"], "No")
        return box.asked[0].text

    assert asked("jade") == asked("rust")


@pytest.mark.parametrize("seed", range(20))
def test_any_answers_place_every_ship_and_fit_one_message(seed):
    random = Random(seed)
    places = [P1, P2, P3, P4, P5, "Centre", "red-home"]
    ships = [(random.choice(["small", "medium", "large"]), random.choice(places)) for _ in range(random.randint(1, 7))]
    box = Box(ships, random.choices(places, k=3), "jade")

    def anything(question):
        (field,) = question.fields
        if isinstance(field, Several):
            return {field.id: [option.id for option in field.options if random.random() < 0.3]}
        groups = [option.group for option in field.options]
        assert len(set(groups) - {""}) <= 4
        assert max(map(groups.count, groups)) <= 25
        return {field.id: random.choice([one.id for one in field.options if "work" not in one.id])}

    for _ in range(3):
        move_fleet(turn := Turn(box.state, answerer=anything), box.red)
        assert sum(event.kind in ("do", "note") for event in turn.events) == len(ships)
        assert all(ship.sector in box.state.sectors for ship in box.red.ships)


def test_following_the_hints_gives_the_mapped_moves():
    assert eye.agreement(range(3)) >= 0.95


@pytest.mark.parametrize(("brisk", "origin"), [(False, "red-home"), (True, P3)])
def test_a_stored_game_asks_what_its_posted_buttons_answer(brisk, origin):
    box = Box([("medium", P3), "red-home"], colour="jade")
    box.state.space.source, box.state.brisk = "table", brisk
    box.state.sectors[P5].depth = 2
    with pytest.raises(Unanswered):
        box.play(fleet.move_fleet)
    assert (box.asked[0].about["ask"], box.asked[0].about["origin"]) == ("nearest", origin)


def test_a_move_is_remembered_and_what_it_passed_over_is_not():
    box = Box([("large", P3)], [P1])
    box.move(P4)
    assert (Glance(box.state).reaches(P3, 1, P4), Glance(box.state).reaches(P3, 1, P1)) == (True, None)
