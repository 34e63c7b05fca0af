"""A running game takes up a map."""

import pytest

from engine.core.errors import Refused
from engine.core.random import Random
from engine.core.state import Command
from engine.last_light.board.sketch import change_band
from engine.last_light.game import GAME
from engine.last_light.rules.actions import fight
from tests.support.maps import PRACTICE_BANDS, sketch_of
from tests.support.scripted.table import ScriptedTable


def play(state, table, until):
    asked = []

    def answer(question):
        asked.append(question)
        return table.answer(state, question)

    while not until(state):
        GAME.run(GAME.turn_type(state, answerer=answer), GAME.follow_up(state) or GAME.stand_in.act(state, Random(1)))
    return asked


def begun(until=lambda state: state.agenda[0].kind == "pick", seed=3):
    state, table = GAME.new(GAME.packs["box"], seed, {"humans": 0, "automas": 4, "moves": "eye"}), ScriptedTable(seed)
    play(state, table, until)
    return state, table


def take_up(state, sketch=None, answer=None):
    """The new state, and the fields that were asked."""
    asked = []

    def reply(question):
        asked.extend(question.fields)
        return {field.id: answer(field) for field in question.fields}

    done = GAME.step(state, Command("fix_map", args={"map": (sketch or sketch_of()).stored()}), answerer=reply)
    assert GAME.saves.audit(done.state) == []
    return done.state, asked


def test_nothing_is_asked_before_a_ship_has_moved():
    state, asked = take_up(begun()[0])
    assert asked == []
    assert state.sectors == ScriptedTable(3).real.sectors


def test_ships_of_unknown_place_are_asked_for_and_the_bot_then_moves_them():
    before, table = begun(lambda state: state.rotations and state.agenda[0].kind == "pick")
    seen = table.pieces.look(before)
    true = {
        f"map:ship:{id}": seen.seat(seat.id).ships[seat.ships.index(ship)].sector
        for id, (seat, ship) in fight.ships_by_option(before).items()
    }

    def answer(field):
        return ["Outer 8"] * field.id.endswith(":2") if ":tokens:" in field.id else true[field.id].lower()

    state, asked = take_up(before, answer=answer)
    assert {field.id for field in asked} > {"map:tokens:1", "map:tokens:2"}
    for old, new in zip(seen.seats, state.seats, strict=True):
        assert [ship.sector for ship in old.ships] == [ship.sector for ship in new.ships]
        assert old.planets == new.planets
    assert not state.sectors["Outer 8"].token
    assert (state.rotations, state.has_map) == (before.rotations, True)
    later = play(state, ScriptedTable(3), lambda now: now.round > before.round + 6 or now.winners)
    assert {"places", "fleet", "fight"}.isdisjoint(question.topic for question in later)


def test_planets_with_other_id_tokens_are_told_by_colour_or_else_asked():
    state, _ = begun()
    state.pack = state.pack.with_values({"achievement.count": 3})
    state.seats[0].planets = ["Planet 2"]
    line = PRACTICE_BANDS[0][1].replace("planet 1", "planet 21").replace("planet 2 ", "planet 22 ")
    after, asked = take_up(state, change_band(sketch_of(), 0, line))
    assert (asked, after.seats[0].planets) == ([], ["Planet 22"])
    colourless = change_band(sketch_of(), 0, line.replace(" jade", "").replace(" rust", ""))
    after, asked = take_up(state, colourless, lambda _: "Planet 22")
    assert (len(asked), after.seats[0].planets, after.sectors["Planet 22"].planet) == (1, ["Planet 21"], "jade")


def test_a_mapped_game_takes_up_a_corrected_map_and_keeps_its_tokens():
    state, _ = take_up(begun()[0])
    state.sectors["Outer 2"].token, state.seats[0].ships[0].sector, state.moves_round = False, "Outer 2", 1
    with pytest.raises(Refused, match="that map already"):
        take_up(state)
    after, asked = take_up(state, change_band(sketch_of(), 0, PRACTICE_BANDS[0][1].replace("12:50", "1")))
    assert (asked, after.sectors, after.seats[0].ships[0].sector) == ([], state.sectors, "Outer 2")


def test_a_map_of_another_board_is_refused():
    with pytest.raises(Refused, match="4 planets on the inner ring, and the map has 1"):
        take_up(begun()[0], change_band(sketch_of(), 0, "12 p1, 6"))
