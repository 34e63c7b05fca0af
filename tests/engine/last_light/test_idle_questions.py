"""A box game asks nothing idle, and tells the table only what it must carry out."""

import pytest

from engine.core.errors import Refused
from engine.core.state import HAND_BACK, SET_VALUE
from engine.core.telling import transcript
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from engine.last_light.rules.combat import dice
from engine.last_light.rules.turn import Turn
from tests.engine.last_light.test_box import SET_UP, asked, box, linked
from tests.support.last_light_games import Session, fleet
from tests.support.scripted.table import ScriptedTable, learnt_pack

DICE = {f"ships.{size}.dice": 1 for size in ("small", "medium", "large")}


def told(game):
    return "\n".join(transcript(game.events))


def at_the_pick(game):
    return game.state.agenda[0].kind == "pick"


@pytest.mark.parametrize("card", ["mine", "refresh", "research"])
def test_with_nothing_to_report_the_next_pick_is_the_only_press(card):
    game = box()
    game.pick(card)
    assert (at_the_pick(game), game.state.round, game.asked) == (True, 1, [])


def test_a_ship_tech_is_reported_beside_the_next_pick():
    game = box({"ship techs": "Flak on small", "value:techs.Flak.effect": "dice 1"}, {"techs.Flak.kind": "mod"})
    assert "I built a ship tech" not in game.labels()
    game.pick("research")
    game.press("I built a ship tech")
    assert (game.seat().techs, at_the_pick(game)) == ({"Flak": "small"}, True)


def test_research_stops_the_round_when_a_command_follows():
    game = battle({}, card="research")
    assert str(game.prompt().text).endswith("Did you build a ship tech? A fight may depend on it.")


@pytest.mark.parametrize("card", ["mine", "trade", "construct", "command"])
def test_light_can_be_changed_from_any_panel_which_then_stands(card):
    game = linked({"light": 4})
    game.pick(card)
    before = game.prompt().id
    game.press("Change my light")
    assert (game.seat().light, game.prompt().id) == (4, before)


def test_light_reported_beside_the_pick_can_win_the_game():
    game = box({"light": 20})
    game.pick("mine")
    game.press("Change my light")
    assert game.state.winners == ["red"]


def test_a_humans_light_is_confirmed_before_the_winner_is_named():
    game = box({"final light:red": "21"})
    game.seat().light, game.seat("blue").light = 19, 20
    game.pick("mine")
    assert game.state.winners == ["red"]


def test_construct_is_one_choice_in_a_list():
    game = box()
    game.pick("construct")
    for wrong in (["4 small", "1 small"], ["9 large"], [], "1 small"):
        with pytest.raises(Refused):
            game.send("tick", chosen=wrong)
    game.send("tick", chosen=["purple colony slot", "2 small", "1 large"])
    assert (len(game.seat().ships), game.seat().colony, game.asked) == (4, ["grey", "purple"], [])


def test_the_list_says_whose_graveyard_a_ship_is_bought_from():
    game = box()
    game.seat("blue").graveyard, game.seat("white").graveyard = {"red": ["large"]}, {"red": ["large"]}
    game.pick("construct")
    game.press("1 large ship from White's graveyard")
    assert (game.seat("white").graveyard, "orange" in game.seat("white").resources, game.asked) == ({}, True, [])


def test_with_a_map_a_command_is_one_choice_in_a_list():
    game = mapped()
    game.seat().ships.append(Ship("small", "red-home"))
    game.pick("command")
    first, second, *_, last = [option.id for option in game.prompt().menus[0].options]
    with pytest.raises(Refused, match="one move for each ship"):
        game.send("tick", chosen=[first, second])
    game.send("tick", chosen=[first, last])
    assert [ship.sector for ship in game.seat().ships] == [one.partition(">")[2] for one in (first, last)]
    assert {question.topic for question in game.asked} == {"own token"}


def mapped():
    table = ScriptedTable(1)

    class AtTheTable(Session):
        def _answer(self, question):
            self.asked.append(question)
            return {question.id: "other"} if question.topic == "own token" else table.answer(self.state, question)

    game = AtTheTable("box", values=learnt_pack(mapped=True).values).to_first_pick()
    for seat in game.state.seats[1:]:
        seat.deck = ["mine"]
    game.asked.clear()
    return game


@pytest.mark.parametrize(("sector", "stops"), [("red-home", False), ("blue-home", True)])
def test_with_a_map_research_stops_only_for_a_command_that_could_reach_it(sector, stops):
    game = mapped()
    game.seat("blue").deck, game.seat().ships = ["command"], [Ship("small", sector)]
    game.seat("blue").faction = ""
    game.pick("research")
    assert at_the_pick(game) != stops


def test_damage_is_one_choice_in_a_list():
    game = linked()
    game.seat().ships = [Ship("small", "Planet 3")]
    game.seat("blue").ships = [Ship("small", "Planet 3"), Ship("large", "Planet 3")]
    game.pick("command")
    game.press("Nothing moved")
    options = {str(option.label): option.id for option in game.prompt().menus[0].options}
    game.send("tick", chosen=[options["Blue's small ship: destroyed"], options["Blue's large ship: 1 hit"]])
    assert fleet(game.seat("blue")) == [("Planet 3", "large", 1)]


def test_a_planets_yield_is_asked_when_it_is_built_on_and_not_before():
    game = linked({"to:red:small:red-home": "Planet 3", "yield:Planet 3": "grey light", "token": "other"})
    game.pick("command")
    game.press("Choose for each ship")
    assert "yield:Planet 3" not in asked(game)
    game.pick("construct")
    game.press("Extractor on Planet 3")
    assert game.state.sectors["Planet 3"].yields == ["grey", "light"]


def test_a_humans_resources_are_asked_once_a_round():
    game = box({"resources:red": 9}, {"trade.gift": ["grey"]}, "trade")
    game.state.counted = {}
    game.pick("refresh")
    assert asked(game) == ["resources:red"]
    for seat in game.state.seats[1:]:
        seat.deck, seat.resources = ["trade"], ["grey", "grey"]
    game.pick("mine")
    assert asked(game) == ["resources:red"] * 2


def test_a_gift_counts_towards_the_resources_that_were_asked():
    game = box({"resources:red": 2}, {"trade.gift": ["grey"] * 9}, "trade")
    game.state.counted = {}
    for seat in game.state.seats[1:]:
        seat.resources = ["grey"] * 4
    game.pick("refresh")
    assert told(game).count("Red gets 9 grey from the supply") == 1


def battle(table, card="mine", known=DICE, **state):
    """Blue's two sizes defend its planet against Red."""
    game = linked(table, known)
    vars(game.state).update(state)
    game.seat().ships = [Ship("large", "Planet 3"), Ship("large", "Planet 3")]
    blue = game.seat("blue")
    blue.ships, blue.planets, blue.deck = (
        [Ship("small", "Planet 3"), Ship("medium", "Planet 3")],
        ["Planet 3"],
        ["command"],
    )
    game.state.sectors["Planet 3"].token, game.state.sectors["Planet 3"].yields = False, ["grey"]
    game.pick(card)
    return game


def dice_questions(game):
    return [[field.id.partition(":")[0] for field in one.fields] for one in game.asked if one.topic == "dice"]


def test_the_first_battle_offers_to_roll():
    game = battle({"who rolls": "bot", "value:die": "6 hit"})
    assert (dice_questions(game), game.state.dice) == ([["who rolls"]], "bot")
    assert game.seat("blue").graveyard == {"red": ["large"]}


def test_table_dice_take_one_form_a_battle_and_the_offer_is_not_repeated():
    game = battle({"who rolls": "table", "dice": 0})
    game.seat("blue").deck = ["command"]
    game.pick("refresh")
    assert dice_questions(game) == [["who rolls"], ["hits", "hits"], ["hits", "hits"]]


def test_three_sizes_with_abilities_still_take_one_form():
    game, forms = box(known=DICE), []
    throws = [dice.Throw(game.seat("blue"), size, "Planet 3", 2, True) for size in ("large", "medium", "small")]

    def answer(question):
        forms.append(question)
        return dict(zip([field.id for field in question.fields], ["1", "0", "2", "0, 2 1"], strict=True))

    turn = Turn(game.state, answerer=answer)
    assert dice.ask(turn, throws) == [(1, 0, 0), (0, 2, 0), (2, 1, 0)]
    assert (dice.ask(turn, throws[1:2]), len(forms)) == ([(0, 2, 0)], 1)
    assert dice.ask(Turn(game.state, turn.used), throws) == [(1, 0, 0), (0, 2, 0), (2, 1, 0)]
    with pytest.raises(Refused, match="one number of symbols each"):
        forms[0].fields[-1].read("1")


def test_a_table_that_chose_to_roll_is_not_asked():
    assert dice_questions(battle({"dice": 1}, roller="fixed")) == [["hits", "hits"]]


@pytest.mark.parametrize(("roller", "rolls"), [("open", "bot"), ("asked", "bot"), ("fixed", "table")])
def test_a_die_entered_in_mid_game_is_used_unless_the_options_said_who_rolls(roller, rolls):
    game = box()
    game.state.roller = roller
    game.send(SET_VALUE, "", key="die", value="3 hit, 3 blank")
    assert game.state.dice == rolls


def test_values_that_are_printed_together_are_asked_together():
    game = battle({"dice": 0, "value": "2"}, known={}, roller="fixed")
    assert [len(one.fields) for one in game.asked if one.id.endswith(".dice")] == [3]


def test_a_brief_game_still_tells_of_light_and_ships():
    game = box(automa_card="construct")
    game.seat("blue").planets, game.state.sectors["Planet 1"].yields = ["Planet 1"], ["grey", "light"]
    game.seat("blue").deck = ["mine"]
    game.pick("refresh")
    assert "1. Blue mines 2 grey and 1 light." in told(game)
    assert "1. White builds 1 small ship at its home, for 1 grey." in told(game)


@pytest.mark.parametrize(
    ("pack", "options", "detail"), [("box", {}, "brief"), ("box", {"detail": "full"}, "full"), ("practice", {}, "full")]
)
def test_only_a_box_game_is_brief_by_default(pack, options, detail):
    assert GAME.new(GAME.packs[pack], 1, options).detail == detail


GIFT = {"trade.gift": ["grey"]}


def greys(game):
    return [seat.resources.count("grey") for seat in game.state.seats[1:]]


def test_a_lone_humans_gift_goes_to_the_rival_who_trails_with_no_stop():
    game = box(known=GIFT, automa_card="refresh")
    game.seat("blue").light, before = 2, greys(game)
    game.pick("trade")
    assert (at_the_pick(game), game.asked, greys(game)) == (True, [], [before[0], before[1] + 1])
    assert "Red's gift goes to White." in told(game)


@pytest.mark.parametrize(("label", "gains"), [("Gift to Blue", [1, 0]), ("Gift to White", [0, 1])])
def test_the_gift_can_go_to_another_beside_the_next_pick_once(label, gains):
    game = box(known=GIFT, automa_card="refresh")
    game.seat("blue").light, before = 2, greys(game)
    game.pick("trade")
    game.press(label)
    assert [now - old for now, old in zip(greys(game), before, strict=True)] == gains
    assert at_the_pick(game)
    assert not any(label.startswith("Gift") for label in game.labels())


def test_a_gift_stands_once_the_next_cards_are_revealed():
    game = box(known=GIFT, automa_card="refresh")
    game.pick("trade")
    game.pick("mine")
    with pytest.raises(Refused):
        game.send("gift", to="white")


def test_the_gift_is_asked_before_an_automa_trades_in_the_same_round():
    game = box({"gift": "white"}, GIFT, automa_card="trade")
    game.seat("white").light = 2
    game.pick("trade")
    assert "Red's gift goes to Blue. I will let you change that before the next round." in game.text
    assert [str(question.text) for question in game.asked if question.topic == "gift"] == [
        "Red, your gift matters now. Does it stay with Blue, or who gets it?"
    ]
    assert game.text.index("The gift goes to White, and not to Blue.") < game.text.index("Blue takes 1 grey")
    assert game.state.gift_presumed == ""


@pytest.mark.parametrize(("state", "known"), [({"detail": "full"}, {}), ({}, {"trade.gift": ["light"]})])
def test_a_gift_that_the_table_must_hand_over_stops_the_round(state, known):
    game = box(known=known)
    vars(game.state).update(state)
    game.pick("trade")
    assert str(game.prompt().text).endswith("Which opponent gets your gift?")


def test_a_gift_is_not_moved_once_its_seat_changes_hands():
    game = box(known=GIFT, automa_card="refresh")
    game.pick("trade")
    game.send(HAND_BACK, "blue")
    assert (GAME.saves.audit(game.state), [label for label in game.labels() if label.startswith("Gift")]) == ([], [])


@pytest.mark.parametrize("holder", ["red", "green"])
def test_a_file_cannot_presume_a_gift_to_a_human_or_a_stranger(holder):
    game = box()
    game.state.gift_presumed = holder
    assert GAME.saves.audit(game.state)


def test_without_a_map_the_press_for_an_achievement_comes_between_the_two_forms_of_a_second_game():
    game = Session("box", automas=2, moves="eye", table=SET_UP, values={"achievement.colours": ["jade", "rust"]})
    assert (game.asked[-1].topic, game.labels()) == ("planets", ["Jade", "Rust"])
    game.asked.clear()
    game.press("Jade")
    assert (game.asked[0].topic, at_the_pick(game)) == ("cards", True)
    assert all(seat.achievement for seat in game.state.seats)


def test_the_set_up_says_what_numbers_mean_and_that_more_questions_will_come():
    game = Session("box", automas=2, moves="eye", table=SET_UP)
    assert "Each numbered line is a step for you to do on the table." in game.text
    assert any(str(question.text).endswith("ask for more as play needs it.") for question in game.asked)
