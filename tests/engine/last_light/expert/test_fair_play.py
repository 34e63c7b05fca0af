"""The expert wins by its play: it is given nothing, sees no secret, and asks no more than the automa."""

import pytest

from benchmarks import strength
from benchmarks.boxes import HELD_OUT, TUNED_ON, setting_for
from engine.core.random import Random
from engine.core.telling import transcript
from engine.last_light.game import GAME
from engine.last_light.players import deck, stand_in
from engine.last_light.rules.movement import fleet
from engine.simulation.batch import play_many
from engine.simulation.play import commands, play, run
from engine.simulation.tables import open_table
from tests.support.scripted.table import ScriptedTable, learnt_pack


def first_option(question):
    return {question.id: question.fields[0].options[0].id}


def decided(state, seat, decide):
    """Ties go to the table, since a draw is chance and no decision."""
    state.ties, turn = "table", GAME.turn_type(state, answerer=first_option)
    decide(turn, state.seat(seat))
    return (
        state.seat(seat).card,
        [ship.sector for ship in state.seat(seat).ships],
        list(transcript(turn.events, why=True)),
    )


def with_other_secrets(state):
    other = GAME.saves.copy(state)
    GAME.change_secrets(other)
    other.random = Random(state.random.seed + 1)
    return other


@pytest.mark.parametrize("number", [1, 2, 3])
def test_it_decides_the_same_whatever_the_secrets_and_the_dice_to_come(number):
    table = open_table(setting_for("practice", "expert,random,expert,normal", 1), number)
    state, compared = table.state, 0
    experts = [seat for seat, player in table.players().items() if player == "expert"]
    for due in commands(table):
        task = due.args.get("task")
        for seat in experts if task == "pick" else [due.seat] if task == "move" and due.seat in experts else ():
            one, other = GAME.saves.copy(state), with_other_secrets(state)
            assert GAME.saves.dump(one) != GAME.saves.dump(other)
            if task == "move":  # Command shows its own achievement before any ship moves.
                other.seat(seat).achievement = one.seat(seat).achievement
            decide = deck.reveal if task == "pick" else fleet.move_fleet
            assert decided(one, seat, decide) == decided(other, seat, decide)
            compared += 1
        run(table, due)
    assert compared > 30


def test_it_does_not_see_the_cards_that_are_revealed_with_its_own():
    table = open_table(setting_for("practice", "expert,random,random,normal", 1), 4)
    for due in commands(table):
        if due.args.get("task") != "pick":
            run(table, due)
            continue
        other = with_other_secrets(table.state)
        GAME.run(GAME.turn_type(other), due)
        run(table, due)
        assert other.seat("yellow").card == table.state.seat("yellow").card
    assert table.players()["yellow"] == "expert"


def test_it_is_given_no_light_and_plays_a_seed_the_same_way_twice():
    setting = setting_for("practice", "expert,expert,expert,expert", 1)
    record = play(setting, 1)
    assert record.tags["rotation:"]
    assert not record.tags["light:handicap"]
    assert record.digest == play(setting, 1).digest


def first_player_wins(seats):
    records = [record for box in TUNED_ON | HELD_OUT for record in play_many(setting_for(box, seats, 2), 3)]
    return sum(next(iter(record.players)) in record.standing.winners for record in records) / len(records)


def test_it_beats_the_automa_and_the_greedy_player_across_boxes():
    assert first_player_wins("expert,normal,normal,normal") >= 0.6
    assert first_player_wins("greedy,expert,expert,expert") <= 0.25


def test_a_box_game_asks_no_more_than_with_the_automa():
    assert strength.questions("expert", 1)[0] <= strength.questions("normal", 1)[0]


@pytest.mark.parametrize("seats", [2, 4])
def test_it_chooses_its_cards_in_a_box_game_without_a_question(seats):
    state = GAME.new(learnt_pack(), 1, {"humans": 0, "automas": seats, "difficulty": "expert", "moves": "eye"})
    table = ScriptedTable(1, seats)
    while not state.winners:
        due = GAME.follow_up(state) or stand_in.act(state, Random(1))
        turn = GAME.turn_type(state, answerer=lambda question: table.answer(state, question))
        GAME.run(turn, due)
        assert not (due.args.get("task") == "pick" and turn.used)
