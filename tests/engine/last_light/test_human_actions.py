"""A human's action is checked and applied in one place, however it was entered, and with their cards' numbers."""

import pytest

from engine.core.asides import Aside, Standstill, with_asides
from engine.core.errors import Refused
from engine.core.orders import CardOrder, Lapse
from engine.core.state import SET_VALUE, Command
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from engine.last_light.model.values import TECH_KIND
from engine.last_light.rules import reach
from engine.last_light.rules.turn import Turn
from tests.engine.last_light.by_post.test_hooks import HOOKS, at_the_pick, follow, revealed
from tests.engine.last_light.test_box import box, linked
from tests.support.last_light_games import fleet


def playing(card, words="", resources=("grey",)):
    """Red has revealed a card in a practice game, and its faction's card has these words."""
    game = at_the_pick()
    game.seat().faction, game.seat().resources = "Iron Tide", list(resources)
    game.send(SET_VALUE, "", key="factions.Iron Tide.effect", value=words or "none")
    return revealed(card, "refresh", game=game)


def by_press(game):
    game.send("build_ship", size="medium")
    game.send("extractor", chosen=["purple colony slot"])


def by_order(game):
    follow(game, "construct", {"ships": ["1 medium"], "site": "purple colony slot"})


@pytest.mark.parametrize("enter", [by_press, by_order])
def test_a_discount_and_a_card_that_waits_for_the_ship_hold_for_a_press_and_an_order(enter):
    words = "Medium ships cost 1 less purple. When you build a ship, gain 1 light."
    game = playing("construct", words)
    enter(game)
    red = game.seat()
    assert (len(red.ships), red.resources, red.light, red.colony) == (2, [], 1, ["grey", "purple"])


def test_a_list_and_a_form_build_the_same():
    listed, typed = box(), box({"ships": "1 medium ship", "site": "purple colony slot", "light": 0})
    for game in (listed, typed):
        game.pick("construct")
    listed.send("tick", chosen=["1 medium", "purple colony slot"])
    typed.press("Type it")
    assert GAME.saves.dump(listed.state) == GAME.saves.dump(typed.state)


def test_a_card_gives_a_human_a_further_trade_by_press_and_by_order():
    pressed, ordered = (playing("trade", "When you Trade, you may make 1 additional trade.") for _ in range(2))
    for _ in range(3):
        pressed.press("Take 1 grey")
    pressed.press("Gift to Blue")
    steps = {field.id: "take grey" for field in HOOKS.details(ordered.state, "red", "trade")[:3]}
    follow(ordered, "trade", steps | {"gift": "blue"})
    assert pressed.seat().resources[:4] == ordered.seat().resources[:4] == ["grey"] * 4


def test_a_card_gives_a_human_a_second_extractor():
    game = playing("construct", "When you Construct, you may place 1 additional extractor.")
    game.send("extractor", chosen=["purple colony slot"])
    game.send("extractor", chosen=["grey colony slot"])
    assert sorted(game.seat().colony) == ["grey", "grey", "purple"]
    assert not any(task.kind == "construct" for task in game.state.agenda)


@pytest.mark.parametrize("ticked", [["2 small", "none"], ["1 small", "2 small"]])
def test_an_order_refuses_ships_that_contradict_each_other(ticked):
    game = playing("construct")
    with pytest.raises(Refused, match="Tick"):
        HOOKS.details(game.state, "red", "construct")[0].read(ticked)


def test_a_stored_order_with_ships_and_no_ships_asks_its_player():
    with pytest.raises(Refused, match="needs “Ships to build”"):
        follow(playing("construct"), "construct", {"ships": ["1 small", "none"], "site": "none"})


@pytest.mark.parametrize(
    ("card", "details", "lacking"),
    [
        ("construct", {"ships": ["1 small"]}, {"site"}),
        ("construct", {"ships": ["none"], "site": "none"}, set()),
        ("trade", {"first trade": "take grey"}, {"second trade", "gift"}),
        ("research", {"discard": "rules"}, {"techs"}),
        ("command", {"hits": "rules"}, {"rest"}),
        ("command", {"rest": "stay"}, set()),
        ("command", {"rest": "ask"}, {"move:small ship in Red's home"}),
    ],
)
def test_an_order_says_what_it_still_needs(card, details, lacking):
    assert {field.id for field in HOOKS.lacking(at_the_pick().state, "red", CardOrder(1, card, details))} == lacking


def next_to_red(state):
    return reach.reachable(Turn(state), state.seat("red"), state.seat("red").ships[0])


def a_larger_ship_takes_its_place(state):
    state.seat("blue").ships[0].size = "large"


def another_seat_takes_its_place(state):
    blue, white = state.seat("blue").ships[0], state.seat("white").ships[0]
    blue.sector, white.sector = white.sector, blue.sector


def the_rings_turn(state):
    state.rotations += 1


@pytest.mark.parametrize("change", [a_larger_ship_takes_its_place, another_seat_takes_its_place, the_rings_turn])
def test_an_order_asks_first_whatever_brought_another_enemy_next_to_its_ships(change):
    game = playing("command")
    state, before = game.state, next_to_red(game.state)
    turned = GAME.saves.copy(state)
    turned.rotations += 1
    later = next(sector for sector in next_to_red(turned) if sector not in before)
    state.seat("blue").ships = [Ship("small", before[0]), Ship("small", later)]
    seen = HOOKS.watch(state, "red")
    change(state)
    with pytest.raises(Refused, match="next to your ships"):
        follow(game, "command", {"rest": "stay", "ask if": ["near"]}, seen)


@pytest.mark.parametrize("berth", ["red-home", "Planet 3"])
def test_a_humans_flip_asks_only_for_what_the_bot_books_and_where_a_free_ship_goes(berth):
    game = linked({"token": "ship:medium", "token:berth": berth})
    game.pick("command")
    game.send("tick", chosen=["to:red:small:red-home>Planet 3"])
    assert set(fleet(game.seat())) == {("Planet 3", "small", 0), (berth, "medium", 0)}
    assert [question.topic for question in game.asked] == ["own token"] * 2


def test_a_ship_that_a_humans_token_calls_away_flips_nothing_where_it_stood():
    game = linked({"own token": "move"})
    game.seat().ships.append(Ship("small", "Planet 5"))
    game.state.sectors["Planet 5"].token = True
    game.pick("command")
    game.send("tick", chosen=["to:red:small:red-home>Planet 3"])
    assert len({sector for sector, *_ in fleet(game.seat())}) == len(game.asked) == 1


def test_by_post_without_a_map_moves_are_written_for_whoever_keeps_the_board():
    game = box({"moves": "both to Planet 4", "fleet": "done"})
    game.seat("blue").human = True
    game.pick("command")
    game.pick("mine", "blue")
    game.press("Write my moves")
    assert "Move Red's ships as its player asks: both to Planet 4" in game.text
    assert [(question.topic, question.seat) for question in game.asked] == [("report", "red"), ("fleet", None)]


def test_by_post_without_a_map_a_covered_seat_gets_the_automas_list():
    game = box({"fleet": "done", "value": "1"}, {"token_ranking": "inward"})
    game.pick("command")
    game.run(HOOKS.by_rules(game.state, "red", game.prompt()))
    assert "Move Red's ship 1 sector, by the first line that fits." in game.text
    assert game.seat().achievement not in game.text.partition("decide for Red")[2]


def test_an_order_with_a_wrong_site_is_refused_before_it_asks_anything():
    game = playing("construct", "When you build a ship, gain 1 grey or 1 purple.")
    order = CardOrder(game.state.round, "construct", {"ships": ["1 small"], "site": "Planet 1"})
    command = HOOKS.carry_out(game.state, "red", game.prompt(), order)
    with pytest.raises(Refused, match="cannot place an extractor"):
        GAME.step(game.state, command)


def test_an_order_counts_the_supply_again_after_a_card_has_taken_from_it():
    game = playing("construct", "When you build a ship, gain a free small ship.", ["grey"] * 4)
    with pytest.raises(Lapse, match="only 2 small ships off the board, not 3"):
        follow(game, "construct", {"ships": ["4 small"], "site": "none"})


def test_an_order_tells_ships_apart_that_stand_together():
    game = playing("command")
    game.seat().ships += [Ship("medium", "red-home"), Ship("medium", "red-home", 1)]
    labels = [str(field.label) for field in HOOKS.details(game.state, "red", "command")]
    assert labels[1:3] == [
        "Where Red's medium ship at Red's home goes",
        "Where Red's medium ship with 1 damage (no. 2) at Red's home goes",
    ]


def test_a_power_that_is_always_used_gets_the_chance_that_another_gives_it():
    game = at_the_pick()
    red, tech = game.seat(), "Leadership"
    red.faction, red.techs, red.resources = "Iron Tide", {tech: "civilization"}, []
    game.send(SET_VALUE, "", key="factions.Iron Tide.effect", value="Exhaust: spend 1 orange to gain 2 light.")
    game.send(SET_VALUE, "", key=f"techs.{tech}.effect", value="Exhaust: gain 1 orange.")
    revealed("mine", "mine", game=game)
    habits = {"power:Iron Tide": "always", f"power:{tech}": "always"}
    game.run(HOOKS.by_habit(game.state, "red", game.prompt(), habits))
    assert (game.seat().light, sorted(game.seat().exhausted)) == (2, ["Iron Tide", tech])


def test_the_rules_pick_from_the_hand_as_it_was_corrected_at_their_question():
    game = box({"books": "1 grey"})
    game.seat("blue").human = True
    correction = Aside(Command("fix_discard", "red", {"cards": "mine"}), {}, 0, 0, "resources")
    command = HOOKS.by_rules(game.state, "red", game.prompt())
    red = GAME.step(game.state, command, with_asides({}, [correction]), game._answer).state.seat("red")
    assert (red.discard, "mine" in red.deck, red.pick in red.deck) == (["mine"], False, True)


def test_a_tech_is_checked_again_after_the_question_which_ships_get_it():
    game = playing("research", resources=["grey", "grey", "purple", "purple", "orange"])
    mod = next(name for name in game.state.tech_deck if game.state.pack.get(TECH_KIND, name) == "mod")
    game.seat().hand, game.seat().drawn = [mod], []
    command = Command("build_tech", "red", {"chosen": [mod]})
    id = GAME.step(game.state, command).question.id
    correction = Aside(Command("fix_resources", "red", {"resources": "none"}), {}, 0, 0, id)
    with pytest.raises(Refused, match="You cannot pay"):
        GAME.step(game.state, command, with_asides({id: "small"}, [correction]))


def test_the_supply_is_checked_again_after_the_question_where_a_ship_is_built():
    game = playing("construct", "You may build ships at any planet you control.")
    game.seat().planets = ["Planet 1"]
    command = Command("build_ship", "red", {"size": "small"})
    at_question = Standstill(GAME, game.state, command, {})
    fix = Command("fix_ships", "red", {"seat": "red", "sector": game.seat().home, "ships": "5 small"})
    with pytest.raises(Refused, match="off the board"):
        GAME.step(game.state, command, with_asides({at_question.question: "Planet 1"}, [at_question.place(fix, {})]))
