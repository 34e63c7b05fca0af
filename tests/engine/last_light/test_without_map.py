"""Without a map the table moves the fleets, and is asked about places only when an answer changes something."""

import re

import pytest

from engine.core.asides import Aside, Standstill, with_asides
from engine.core.errors import Refused
from engine.core.game import Ask
from engine.core.random import Random
from engine.core.state import Command
from engine.core.telling import transcript
from engine.last_light.game import GAME
from engine.last_light.model.pieces import ELSEWHERE, UNKNOWN
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.model.values import BOMBARDERS
from engine.last_light.players import stand_in
from engine.last_light.rules.actions.research import build_all
from engine.last_light.rules.movement.warp import link_warp
from engine.last_light.rules.places import places
from engine.last_light.rules.places.at_table import lose_track
from engine.last_light.rules.turn import Turn
from tests.engine.last_light.test_box import box
from tests.support.last_light_games import fleet
from tests.support.scripted.table import ScriptedTable, learnt_pack

VALUES = {f"ships.{size}.dice": 1 for size in ("small", "medium", "large")}
VALUES |= {"planet_light.when": "refresh", "planet_light.rings.inner": 1, "planet_light.rings.outer": 1}
VALUES |= {"die": ["hit"] * 6, "graveyard.when": "never", "graveyard.release": "never"}
VALUES |= {"token_ranking": "inward"}


def game_with(table=None, card="mine", **fleets):
    """Each keyword gives a seat so many small ships of unknown place."""
    game = box({"fleet": "done"} | (table or {}), VALUES, card)
    for seat, count in fleets.items():
        game.seat(seat).ships = [Ship("small", UNKNOWN) for _ in range(count)]
    return game


def glances(game):
    return [[field.id.split(":")[:2] for field in one.fields] for one in game.asked if one.topic == "places"]


def instructions(game, seat="blue"):
    game.state.agenda, game.state.commanders = [Task("move", seat), Task("battle"), Task("end")], [seat]
    step = GAME.step(game.state, GAME.follow_up(game.state))
    assert isinstance(step, Ask)
    return "\n".join(transcript(step.events)), [str(option.label) for option in step.question.fields[0].options]


def test_an_automas_command_is_one_message_with_three_buttons():
    game = game_with(blue=3)
    game.seat("blue").planets, game.seat("blue").achievement = ["Planet 1"], "jade"
    told, buttons = instructions(game)
    assert buttons == ["Done", "It flipped a token", "There is a fight"]
    assert "1. Stay on Planet 1 if an enemy ship is there too." in told
    assert "Head for the nearest of these planets: Planet 3 or Planet 5." in told
    assert "Head for the planet closest to the centre, other than Planet 1." in told
    assert "A ship does not head for a place if 2 other Blue ships are closer to that place." in told
    assert not re.search(r"see below|\b(It|Its|This)\b|\bbest\b|:$", told, re.MULTILINE)


def test_only_a_ship_that_can_bombard_heads_for_its_colour_if_rivals_hold_every_such_planet():
    game = game_with()
    game.state.pack = game.state.pack.with_values({BOMBARDERS.key(): ["large"]})
    blue = game.seat("blue")
    blue.achievement = "jade"
    game.seat("red").planets = [name for name, sector in game.state.sectors.items() if sector.planet == "jade"]
    told = "A large ship heads for the nearest of these planets: Planet 1, Planet 3 or Planet 5."
    assert told not in instructions(game)[0]
    blue.ships = [Ship("large", UNKNOWN)]
    assert told in instructions(game)[0]


def test_lines_that_do_not_apply_are_left_out():
    game = game_with()
    told, _ = instructions(game)
    assert not any(words in told for words in ("Stay", "closer", "without an extractor", "deep space", "dice"))
    assert len(told.partition("Move")[2].split()) < 80
    game.seat("blue").colony = ["grey", "purple"]
    assert "Head for the nearest planet without an extractor" in instructions(game)[0]


@pytest.mark.parametrize(("enemies", "is_told"), [(1, False), (2, True)])
def test_the_odds_are_told_only_if_an_enemy_could_be_too_strong(enemies, is_told):
    told, _ = instructions(game_with(red=enemies))
    assert ("more than twice the dice" in told) == is_told


def test_with_no_enemy_on_the_board_nothing_is_said_of_fights():
    told, _ = instructions(game_with(blue=3, red=0, white=0))
    assert not any(words in told for words in ("Attack", "dice", "Dice"))


@pytest.mark.parametrize(
    ("ranking", "named"),
    [("inward", "token closest to the centre"), ("outward", "token furthest from"), ("equal", ": a face-down token,")],
)
def test_the_best_token_is_named(ranking, named):
    game = game_with()
    game.state.pack = game.state.pack.with_values({"token_ranking": ranking})
    assert named in instructions(game)[0]


def test_the_lines_come_from_the_seats_own_settings():
    game = game_with(blue=3)
    game.seat("blue").settings = {"goal_order": "centre, attack, desperate, colour, unexplored, token", "crowd": 1}
    told, _ = instructions(game)
    assert told.index("Head for the centre.") < told.index("Attack an enemy ship")
    assert "if another Blue ship is closer to that place" in told
    game.seat("white").difficulty, game.seat("white").ships[0].sector = "expert", UNKNOWN
    assert "A ship in the centre stays there." in instructions(game, "white")[0]


def test_command_is_never_skipped_and_makes_only_its_own_places_unknown():
    game = game_with()
    game.seat("blue").deck = ["command", "mine"]
    game.pick("mine")
    assert [ship.sector for seat in game.state.seats for ship in seat.ships] == ["red-home", UNKNOWN, "white-home"]
    assert GAME.saves.audit(game.state) == []


def test_an_automa_books_each_token_that_it_flips():
    game = game_with({"fleet:blue": "token", "fleet:blue#2": "token", "token": "gain 1 light"})
    game.seat("blue").deck = ["command"]
    game.pick("mine")
    assert game.seat("blue").light == 2


def test_in_a_fight_the_bot_rolls_and_assigns_hits():
    there = ["blue:small:0:1", "red:small:1:1"]
    game = game_with({"fleet": "fight", "fight:who:0": there, "fight:more": "no"}, blue=2, red=2)
    game.seat("blue").deck, game.seat().ships[1].damage, game.state.dice = ["command"], 1, "bot"
    game.pick("mine")
    assert (fleet(game.seat()), game.seat("blue").graveyard) == ([(UNKNOWN, "small", 0)], {"red": ["small"]})


def attacking():
    """Red has attacked Blue's only ship on Red's own planet."""
    there = {"fight:who:0": ["red:small:0:1", "blue:small:0:1"], "fight:where": "Planet 5", "fight:more": "no"}
    game = game_with(there | {"value:ships.small.health": "1"}, red=1, blue=1)
    unknown = {key: value for key, value in game.state.pack.values.items() if not key.endswith(".health")}
    game.state.pack = GAME.packs["box"].with_values(unknown)
    game.seat().planets, game.state.sectors["Planet 5"].yields = ["Planet 5"], ["grey"]
    game.pick("command")
    game.press("There is a fight")
    return game


def test_a_fight_may_be_on_any_planet_or_in_the_centre():
    game = attacking()
    (where,) = [field for one in game.asked for field in one.fields if field.id == "fight:where"]
    assert [option.id for option in where.options][1:] == ["Centre", *(f"Planet {n}" for n in range(1, 6))]
    assert fleet(game.seat("blue")) == [("Planet 5", "small", 0)]


def test_the_only_possible_damage_is_one_press_even_in_the_first_fight():
    game = attacking()
    assert game.labels() == ["Blue's small ship: destroyed", "No damage", "Change my light"]
    game.press("Blue's small ship: destroyed")
    assert game.seat().graveyard == {"blue": ["small"]}


def test_the_board_shows_a_ship_where_the_table_said_until_its_seat_moves():
    state = game_with(blue=1, red=1).state
    turn = Turn(state, answerer=lambda question: {question.fields[0].id: ["Planet 2"]})
    places(turn).planet_sites(state.seat("blue"))
    lose_track(state, state.seat("red"))
    assert [ship.seat for ship in GAME.view(state).sectors["Planet 2"].ships] == ["blue"]
    assert GAME.saves.audit(state) == []
    lose_track(state, state.seat("blue"))
    assert not GAME.view(state).sectors["Planet 2"].ships


def test_the_board_shows_the_round_before_the_one_that_the_prompt_names():
    game = game_with()
    game.pick("mine")
    assert str(game.prompt().text).startswith("Round 2")
    assert (GAME.view(game.state).round, GAME.view(game.state).round_is_over) == (1, True)


def test_an_automa_waits_for_a_lone_human_who_comes_first_on_the_same_card():
    game = game_with(card="construct")
    game.pick("construct")
    assert "Blue plays Construct" not in "\n".join(transcript(game.events))
    game.press("Nothing")
    assert "Blue plays Construct" in "\n".join(transcript(game.events))


def test_a_human_who_has_not_acted_yet_is_not_asked_for_their_resources():
    game = box({}, VALUES | {"trade.gift": ["grey"]}, "trade")
    game.pick("command")
    assert "gift" in game.text
    assert "resources" not in [one.topic for one in game.asked]


@pytest.mark.parametrize("at_the_question", [True, False])
@pytest.mark.parametrize(
    ("seat", "ships", "after"),
    [("blue", "1 small", ["Planet 2", UNKNOWN, UNKNOWN]), ("red", "-1 small", [])],
)
def test_a_correction_made_while_a_command_stands_at_a_question_holds(at_the_question, seat, ships, after):
    game = game_with(blue=3)
    game.seat("red").ships = [Ship("small", "Planet 2")]
    instructions(game)
    command = GAME.follow_up(game.state)
    still = Standstill(GAME, game.state, command, {})
    fix = Command("fix_ships", args={"seat": seat, "sector": "Planet 2", "ships": ships})
    answers = with_asides({}, [Aside(fix, {}, still.shown, still.shown, still.question * at_the_question)])
    asked = GAME.step(game.state, command, answers)
    assert asked.question.topic == "fleet"
    state = GAME.step(game.state, command, answers | {asked.question.id: "done"}).state
    assert sorted(ship.sector for ship in state.seat(seat).ships) == sorted(after)
    assert GAME.saves.audit(state) == []


def test_a_fight_needs_both_sides():
    game = game_with({"fleet": "fight", "fight:who:0": ["blue:small:0:1"]})
    game.seat("blue").deck = ["command"]
    with pytest.raises(Refused, match="Only Blue can attack"):
        game.pick("mine")


def test_a_fight_waits_until_every_command_seat_has_moved():
    game = game_with({"fleet:blue": "fight", "fleet:white": "done", "fight:who:0": [], "fight:more": "no"}, "command")
    game.pick("mine")
    assert [one.topic for one in game.asked] == ["fleet", "fleet", "fight"]


def test_a_humans_command_ends_with_the_same_three_buttons():
    game = game_with({"own token": "light:2"})
    game.pick("command")
    assert game.labels() == ["Done", "I flipped a token", "There is a fight"]
    game.press("I flipped a token")
    game.press("Done")
    assert (game.seat().light, fleet(game.seat()), game.state.agenda[0].kind) == (2, [(UNKNOWN, "small", 0)], "pick")


def test_a_token_that_the_server_has_seen_is_chosen_beside_done():
    game = game_with({"fleet:blue": "gain 2 light", "fleet:blue#2": "done"})
    game.state.pack = game.state.pack.with_values({"tokens.effects": ["gain 2 light"]})
    game.seat("blue").deck = ["command"]
    game.pick("mine")
    assert (game.seat("blue").light, [one.topic for one in game.asked]) == (2, ["fleet", "fleet"])


def test_a_humans_token_may_destroy_their_ship():
    game = game_with({"own token": "damage"}, red=2)
    game.state.pack = game.state.pack.with_values({"ships.small.health": 1})
    game.pick("command")
    game.press("I flipped a token")
    assert fleet(game.seat()) == [(UNKNOWN, "small", 0)]


def test_the_new_techs_of_one_research_are_asked_in_one_form():
    costs = {"Kiln": ["purple"], "Loom": ["grey"], "Forge": ["orange"]}
    texts = {f"value:techs.{name}.effect": "When you Mine, gain 1 light." for name in costs}
    game = game_with(texts)
    printed = {f"techs.{name}.cost": cost for name, cost in costs.items()}
    game.state.pack = game.state.pack.with_values(printed | {f"techs.{name}.kind": "civilization" for name in costs})
    blue = game.seat("blue")
    blue.hand, blue.resources = list(costs), ["grey", "purple"]
    asked = []
    build_all(Turn(game.state, answerer=lambda question: asked.append(question) or texts), blue)
    assert [[field.id.split(".")[1] for field in one.fields] for one in asked] == [["Kiln", "Loom"]]
    assert list(blue.techs) == ["Kiln", "Loom"]


def test_known_places_need_no_question():
    game = game_with(card="construct")
    game.seat("blue").ships, game.state.sectors["Planet 2"].yields = [Ship("small", "Planet 2")], ["grey"]
    game.pick("mine")
    assert (game.seat("blue").planets, glances(game)) == (["Planet 2"], [])


def test_the_questions_of_one_reveal_come_together_and_are_not_asked_again():
    game = game_with({"places": []}, "construct", blue=1, white=1)
    for seat in game.state.seats[1:]:
        seat.colony, seat.resources = ["grey", "purple"], []
    game.pick("mine")
    assert glances(game) == [[["sites", "blue"], ["sites", "white"]]]


@pytest.mark.parametrize(
    ("deck", "asked", "played"),
    [
        (["trade", "command"], 1, "command"),
        (["command", "trade"], 0, "command"),
        (["research", "mine", "command"], 0, "research"),
    ],
)
def test_a_target_is_asked_about_only_if_it_changes_the_card(deck, asked, played):
    game = game_with({"places": "yes"}, blue=3)
    blue = game.seat("blue")
    blue.deck, blue.resources, blue.colony = deck, ["grey", "grey", "purple"], ["grey", "grey"]
    game.run(Command("pick", "red", {"card": "mine"}))
    game.run(GAME.follow_up(game.state))
    assert (len(glances(game)), game.seat("blue").card) == (asked, played)


def times_asked(state, read):
    asked = []

    def answer(question):
        asked.append(question)
        return {one.id: "no" if one.id.startswith(("target", "warp")) else [] for one in question.fields}

    read(Turn(state, answerer=answer), state.seat("blue"))
    return len(asked)


CHANGES = {
    "nothing": lambda state: None,
    "move": lambda state: lose_track(state, state.seat("red")),
    "rotation": lambda state: setattr(state, "rotations", 1),
    "new ship": lambda state: state.seat("red").ships.append(Ship("small", "red-home")),
    "lost ship": lambda state: state.seat("red").ships.pop(),
    "speed": lambda state: state.seat("blue").techs.update(Drive="small"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    ("fact", "outdated_by"),
    [
        ("has_target_in_reach", {"move", "rotation", "new ship", "lost ship", "speed"}),
        ("planet_sites", {"move", "lost ship"}),
        ("blockaded", {"move", "lost ship"}),
    ],
)
def test_an_answer_is_kept_until_something_could_have_changed_it(fact, outdated_by, change):
    state = game_with(blue=1, red=2).state
    state.seat("blue").planets = ["Planet 1"]
    state.pack = state.pack.with_values({"techs.Drive.kind": "mod", "techs.Drive.effect": "speed 1"})

    def read(turn, seat):
        getattr(places(turn), fact)(seat)

    assert times_asked(state, read) == 1
    CHANGES[change](state)
    assert times_asked(state, read) == (change in outdated_by)


def test_a_move_of_the_lumos_outdates_an_answer():
    state = game_with(blue=1).state
    state.seats, state.lumos = state.seats[:2], Seat("lumos", ships=[Ship("small", UNKNOWN)])
    state.seat("blue").light = 1
    assert times_asked(state, lambda turn, seat: places(turn).planet_sites(seat)) == 1
    lose_track(state, state.lumos)
    assert times_asked(state, lambda turn, seat: places(turn).planet_sites(seat)) == 1


def test_link_warp_waits_without_asking_again():
    state = game_with(blue=1).state
    assert [times_asked(state, lambda turn, seat: link_warp(turn, seat, "Link Warp")) for _ in range(2)] == [1, 0]


def test_the_rotation_asks_for_every_seats_ships_in_the_centre_at_once():
    game = game_with({"places": "1"}, "refresh", blue=2, white=1)
    game.pick("refresh")
    assert glances(game) == [[["centre", "blue"], ["centre", "white"]]]
    assert [seat.light for seat in game.state.seats] == [0, 1, 1]


def test_a_correction_tells_the_bot_a_place():
    game = game_with(blue=3)
    game.send("fix_ships", seat="blue", sector="planet 2", ships="1 small")
    game.send("fix_move", seat="blue", origin="centre", destination="Elsewhere", ships="1 small")
    game.send("fix_damage", seat="blue", sector="4", size="small", damage="1")
    assert fleet(game.seat("blue")) == [("Planet 2", "small", 0), ("Planet 4", "small", 1), (ELSEWHERE, "small", 0)]


@pytest.mark.parametrize(("seed", "seats", "humans"), [(1, 4, 0), (2, 2, 0), (3, 4, 1)])
def test_a_whole_game_is_played_with_fights_and_planets(seed, seats, humans):
    state = GAME.new(learnt_pack(), seed, {"humans": humans, "automas": seats - humans, "moves": "eye"})
    table, random, topics = ScriptedTable(seed, seats), Random(seed), set()

    def answer(question):
        topics.add(question.topic)
        return table.answer(state, question)

    while not state.winners:
        GAME.run(GAME.turn_type(state, answerer=answer), GAME.follow_up(state) or stand_in.act(state, random))
        assert state.round < 80
    assert {"places", "fleet", "fight"} <= topics
    assert any(seat.planets for seat in state.seats)
    assert GAME.saves.audit(state) == []


@pytest.mark.parametrize("source", ["eye", "table"])
def test_a_stored_game_keeps_every_place_until_that_seats_next_command(source):
    game = game_with()
    tables = GAME.saves.write(game.state)
    del tables["state_version"]
    empties = ["Outer space", "Outer space 2"]
    tables["sectors"] |= {name: {"depth": 2, "token": True} for name in empties}
    tables["space"] = {"source": source, "bounds": [{"trip": empties, "low": 1, "high": 1}], "empties": empties}
    tables["seats"][1]["ships"][0]["sector"] = "Outer space"
    game.state = GAME.saves.read(tables, game.state.pack)
    game.send("fix_move", origin="home", destination="outer space")
    assert fleet(game.seat()) == fleet(game.seat("blue")) == [("Outer space", "small", 0)]
    game.seat("blue").deck = ["command"]
    game.pick("mine")
    assert [game.seat(id).ships[0].sector for id in ("red", "blue")] == ["Outer space", UNKNOWN]
    assert GAME.saves.audit(game.state) == []


def test_a_command_that_was_stored_at_a_hint_is_finished_at_the_table():
    game = game_with()
    instructions(game)
    step = GAME.step(game.state, GAME.follow_up(game.state), {"ended:blue:0a1b2c3d": "0:1:Planet 3"})
    again = GAME.step(game.state, GAME.follow_up(game.state), step.answers | {step.question.id: "token"})
    for told in (step, again):
        assert "Leave the ships that have moved where they are" in "\n".join(transcript(told.events))
