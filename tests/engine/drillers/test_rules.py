"""The Corporate Bot, rule by rule. A test's name begins with the id of its rule."""

import re

import pytest

from engine.core.asides import Standstill
from engine.core.decisions import decisions
from engine.core.errors import Refused
from engine.core.state import Command
from engine.drillers.game import DRILLERS
from tests.support.drillers import Sitting, bot_turn
from tests.support.variants import variant_of

NINE = [0, 0, 1, 1, 1, 2, 2, 4, 6]
WIDTH_24 = '"barrier 3, barrier 4, barrier 5, barrier 6, corridor 5, corridor 2"'


def board(cell, priorities="silver", columns=(4, 4)):
    return f'board = {{ priorities = "{priorities}", columns = {list(columns)}, rows.1 = {[cell] * len(columns)} }}\n'


@pytest.fixture(scope="module")
def played():
    """These are whole box games against the weakest board and the strongest."""
    return [Sitting.new("box", seed, difficulty=stars).play_out() for seed in range(3) for stars in (1, 4)]


def test_every_rule_acts_in_play_and_no_other_is_cited(played):
    overflowing = bot_turn(board("2", columns=[1]) + 'bot.slots = ["ruby"]')
    cited = {rule for game in (*played, overflowing) for rule in game.cited}
    assert cited - {""} == {rule.id for rule in DRILLERS.rules}


def test_all_that_the_bot_changes_has_a_reason(played):
    for game in played:
        changes = [event for event in game.events if event.kind == "do" and event.seat == "bot"]
        explained = [str(one.text) for one in decisions(game.events)]
        assert len(changes) > 10
        for told in {str(event.text) for event in changes}:
            assert any(one.startswith(told) and one != told for one in explained), told


def test_bot_1_the_human_starts_and_turns_alternate():
    game = Sitting.new("box", difficulty="3 stars")
    assert "bot side with 3 stars" in game.text
    assert "2 credits and 3 cards" in game.text
    assert (game.state.phase, game.bot["floor"], game.floor(2)) == ("human", 0, "silver silver")
    game.send("next")
    assert (game.state.phase, game.state.round, len(game.bot["deck"])) == ("human", 2, 8)


@pytest.mark.parametrize("options", [{"difficulty": 5}, {"difficulty": "hard"}, {"dice": "table"}, {"deck": "me"}])
def test_bot_1_other_difficulties_and_options_are_refused(options):
    with pytest.raises(Refused):
        Sitting.new(**options)


def test_bot_2_the_deck_is_shuffled_once():
    game = Sitting.new(seed=4)
    order = game.bot["deck"]
    assert sorted(order) == NINE
    assert order != Sitting.new(seed=5).bot["deck"]
    while game.state.phase == "human":
        game.send("next")
    assert game.state.bot.revealed == order[: len(game.state.bot.revealed)]


@pytest.mark.parametrize(("reply", "cards"), [(0, NINE), (1, [0, 0, 1, 1, 2, 2, 4, 6])])
def test_bot_2_a_box_game_offers_both_lists(reply, cards):
    state = DRILLERS.new(DRILLERS.packs["box"], 1, {})
    question = DRILLERS.step(state, DRILLERS.follow_up(state)).question
    assert "TORSO" in str(question.text)
    assert sorted(Sitting(state).go_on(question.read_numbered({0: [reply]})).bot["deck"]) == cards


def test_bot_2_real_cards_are_chosen_from_those_left():
    game = Sitting.new(deck="table").send("next", {"card": "6"})
    assert "6 fuel" in game.text
    game.fix("mech", floor=0).send("next")
    assert [option.id for option in game.questions[-1].fields[0].options] == ["0", "1", "2", "4"]


def test_act_1_the_cell_is_read_once():
    game = bot_turn('board = { columns = [1, 4], rows.1 = ["4", "0 move"] }')
    assert (game.bot["slots"], game.bot["floor"]) == (["silver silver"] * 2, 0)


def test_act_1_the_fuel_cost_picks_the_row():
    game = bot_turn('board.rows = { 1 = ["4", "4"], 2 = ["1", "4"] }\nbot.deck = [2, 1]')
    assert (game.bot["buffer"], game.bot["slots"], game.bot["deck"]) == ("silver", [], [1])


def test_act_2_the_list_restarts_after_each_action():
    game = bot_turn(board("5", "gold, corridor, silver") + 'floors.2.corridors = ["gold", "ruby"]')
    assert (game.bot["tiles"], game.bot["buffer"], game.bot["slots"]) == (["corridor 2"] * 2, "gold", ["ruby"])


@pytest.mark.parametrize(
    ("priority", "drills", "tiles"),
    [
        ("corridor", 3, ["corridor 4"]),
        ("corridor", 2, ["corridor 3"]),
        ("corridor top", 3, ["corridor 2"]),
        ("corridor 3", 3, ["corridor 3"]),
        ("corridor 5", 4, []),
        ("barrier", 5, ["barrier 5"]),
        ("barrier", 4, []),
        ("barrier 5", 5, ["barrier 5"]),
        ("barrier 6", 6, []),
    ],
)
def test_act_2_what_a_tile_priority_means(priority, drills, tiles):
    floors = "".join(f'floors.{number}.corridors = ["gold"]\n' for number in (2, 3, 4))
    game = bot_turn(board(str(drills), f"{priority}, silver") + floors)
    assert (game.bot["tiles"], game.bot["floor"]) == (tiles, 0)


def test_act_2_a_drill_with_no_use_lapses():
    game = bot_turn(board("2", "ruby, barrier"))
    assert game.bot["score"] == 0
    assert "loses 2 drills, as nothing" in game.text
    assert game.state.phase == "human"


def test_act_2_a_real_tile_is_chosen_from_those_left():
    game = Sitting.new("box").report("barrier").send("report", {"tile:3": "gold gold gold"}, chosen="corridor 3")
    assert game.floor(3) == "gold gold gold gold sapphire"
    offered = [str(option.label) for option in game.report("corridor 3").questions[-1].fields[0].options]
    assert len(offered) == 5
    assert "3 gold" not in offered
    asked = len(game.questions)
    assert len(game.report("corridor 2").questions) == asked


def test_act_3_the_mine_gives_silver_before_the_supply():
    game = bot_turn(board("3") + 'floors = { 2.minerals = "silver", 3.minerals = "silver" }')
    assert re.findall(r"drills 1 silver from (.+?)\.", game.text) == ["floor 2", "floor 3", "the supply"]


def test_act_4_the_best_mineral_of_any_open_floor():
    game = bot_turn(board("0") + 'floors = { 2.minerals = "sapphire", 3.minerals = "gold emerald" }')
    assert (game.bot["slots"], game.floor(3)) == (["emerald"], "gold")


@pytest.mark.parametrize(
    ("upper", "lower", "floor"),
    [
        ("ruby", "5 emerald", 3),
        ("emerald", "3 sapphire", 3),
        ("sapphire", "3 gold", 3),
        ("gold", "3 silver", 3),
        ("2 silver", "silver", 3),
        ("gold", "gold", 4),
    ],
)
def test_act_5_the_richest_floor_then_the_deepest(upper, lower, floor):
    floors = f'floors = {{ 2.minerals = "ruby", 3.minerals = "{upper}", 4.minerals = "{lower}" }}'
    assert bot_turn(board("0 move") + floors).bot["floor"] == floor


def test_trk_1_silver_and_gold_pair_in_any_mix():
    game = bot_turn(board("2", "gold, sapphire") + 'floors.2.minerals = "gold sapphire silver"')
    assert (game.bot["slots"], game.bot["buffer"]) == (["sapphire", "silver gold"], "")


def test_trk_2_the_buffer_stays_when_the_track_fills():
    game = bot_turn(board("2", "ruby, silver", [1]) + 'floors.2.minerals = "ruby"\nbot.buffer = "gold"')
    assert (game.bot["slots"], game.bot["buffer"], game.bot["overflow"]) == (["ruby"], "gold", "silver")


@pytest.mark.parametrize(
    ("tiles", "milestones"),
    [("barrier 4, barrier 5, barrier 6", [3, 4]), ("barrier 3, barrier 5, barrier 6", [])],
)
def test_trk_2_ten_overflow_minerals_count_and_only_for_the_end(tiles, milestones):
    bot = f'bot = {{ slots = ["ruby"], overflow = "8 gold", tiles = "{tiles}" }}\nhuman.milestones = [1, 2]'
    assert bot_turn(board("4", columns=[1]) + bot).bot["milestones"] == milestones


def test_rst_1_nothing_is_taken_before_the_board_is_asked_for():
    state = Sitting.new("box").fix("mech", floor=2).run(Command("next", "human")).state
    waiting = Standstill(DRILLERS, state, DRILLERS.follow_up(state), {})
    assert waiting.question == "value:boards.1.priorities"
    assert waiting.state.floors == state.floors


def test_rst_1_the_dearer_is_stored_first():
    game = bot_turn('board.columns = [1]\nfloors.2.minerals = "silver sapphire ruby"\nbot.floor = 2')
    assert (game.bot["slots"], game.bot["overflow"], game.floor(2)) == (["ruby"], "sapphire", "silver")
    assert (game.bot["floor"], game.bot["deck"]) == (0, [1, 1])


@pytest.mark.parametrize(
    ("minerals", "shop", "left"),
    [("ruby emerald", "1 5 7 7 9", [1, 5]), ("sapphire", "0 0 4 9", [4]), ("ruby gold", "3 3", [])],
)
def test_rst_2_discards_come_in_turn_before_the_refill(minerals, shop, left):
    game = Sitting.at(f'shop = "{shop}"\nfloors.2.minerals = "{minerals}"\nbot.floor = 2')
    assert game.run(DRILLERS.follow_up(game.state)).state.shop == left
    assert len(game.go_on().state.shop) == 8


@pytest.mark.parametrize(("once", "refills"), [(True, 1), (False, 2)])
def test_rst_2_a_variant_refills_after_each_discard(once, refills):
    game = Sitting.at('shop = "1 5 7 7 9"\nfloors.2.minerals = "ruby emerald"\nbot.floor = 2')
    game.state.variant = variant_of(DRILLERS, refills_once=once)
    assert game.go_on().text.count("Shop prices:") == refills


def test_rst_2_an_untracked_shop_is_told_which_prices_to_clear():
    text = bot_turn('floors.2.minerals = "2 ruby"\nbot.floor = 2').text
    assert "at the highest credit cost." in text
    assert "at the highest credit cost that is left." in text


def test_rst_2_a_real_shop_is_asked_only_for_its_new_cards():
    game = Sitting(DRILLERS.new(DRILLERS.packs["box"], 1, {"shop": True})).go_on({"shop:dealt": "1 1 2 3 4 5 6 7"})
    game.fix("mech", floor=2).send("next", {"shop:dealt": "9 9 9"})
    assert game.state.shop == [3, 4, 5, 6, 7, 9, 9, 9]
    game.report("barrier; barrier")
    assert (game.questions[-1].about, len(game.state.shop)) == (2, 10)


def test_mil_1_the_ruby_comes_before_the_next_drill():
    game = bot_turn(board("4", "sapphire, barrier") + 'bot.tiles = ["corridor 2"]')
    assert (game.bot["slots"], game.bot["milestones"]) == (["ruby", "sapphire"], [1])
    assert "You get 3 credits" in game.text


@pytest.mark.parametrize(
    ("tables", "milestones"), [("human.milestones = [1]", []), ("values.boards.1.rubies = [2]", [1])]
)
def test_mil_1_no_ruby_for_coming_second_or_where_none_is_printed(tables, milestones):
    game = bot_turn(board("3", "barrier") + f'bot.tiles = ["corridor 2"]\n{tables}')
    assert (game.bot["slots"], game.bot["milestones"]) == (["sapphire"], milestones)
    assert "MIL-1" in game.cited


def test_mil_2_the_bot_takes_a_supply_silver():
    game = Sitting.new().with_tiles().report("milestone 1")
    assert (game.bot["buffer"], game.floor(2), game.state.phase) == ("silver", "silver silver", "human")
    assert "The bot takes 1 silver from the supply. That goes to its buffer." in game.text
    with pytest.raises(Refused, match=r"bot has milestone 2, .* Still free: 3, 4"):
        game.fix("milestone", number=2, holder="bot").report("milestone 2")


def test_flr_1_only_the_human_takes_the_jackpot_emerald():
    game = Sitting.new("box").report("barrier; jackpot").fix("floor", floor=3, minerals="none").fix("mech", floor=3)
    assert game.send("next").bot["slots"] == ["silver silver"]
    assert "FLR-1" in game.cited
    game.report("take jackpot")
    assert (game.state.human.minerals, game.state.floors[1].jackpot) == (["emerald"], False)


def turns_until_scoring(game):
    turns = []
    while game.state.phase == "human":
        turns += ["human", *("bot" for event in game.send("next").events if event.kind == "automa")]
    assert game.state.phase == "scoring"
    return turns


def test_end_1_after_the_last_card_the_human_takes_one_turn():
    game = bot_turn(board("1") + "bot.deck = [1]")
    assert turns_until_scoring(game) == ["human"]
    assert game.bot["milestones"] == []


def test_end_1_after_the_humans_track_the_bot_takes_one_turn_even_on_its_last_card():
    game = Sitting.at(board("1") + "bot.deck = [1]", "human").with_tiles().report("track complete")
    assert turns_until_scoring(game) == ["human", "bot"]
    assert "last turn of the game" in game.text
    assert game.bot["deck"] == []


def test_end_1_the_bots_track_completed_in_its_own_turn():
    game = bot_turn(board("3", "barrier") + f"bot = {{ tiles = {WIDTH_24}, milestones = [1, 2, 3] }}")
    assert 4 in game.bot["milestones"]
    assert turns_until_scoring(game) == ["human"]


@pytest.mark.parametrize(("answers", "turns"), [(True, ["human", "bot", "human"]), (False, ["human", "bot"])])
def test_end_1_the_bots_track_completed_in_the_humans_turn(answers, turns):
    bot = f'bot = {{ tiles = {WIDTH_24}, slots = ["ruby"], milestones = [1, 2] }}'
    game = Sitting.at(board("1", columns=[1]) + bot, "human").with_tiles()
    game.state.variant = variant_of(DRILLERS, human_answers_own_turn=answers)
    assert turns_until_scoring(game.report("milestone 3")) == turns


@pytest.mark.parametrize(("total", "winner"), [(29, "bot"), (30, "bot"), (31, "human")])
def test_end_2_the_human_needs_more_points(total, winner):
    bot = 'slots = ["ruby"], buffer = "gold", overflow = "sapphire gold", tiles = "barrier 3", milestones = [1]'
    game = Sitting.at(f"bot = {{ {bot} }}", "scoring").send("score", total=total)
    standing = DRILLERS.standing(game.state)
    assert (standing.winners, [seat.score for seat in standing.seats]) == ((winner,), [total, 30])
    assert "Minerals: 16 (1 ruby, 1 sapphire and 2 gold)" in game.text


@pytest.mark.parametrize("penalty", [4, -4])
def test_end_2_the_score_form(penalty):
    answers = {"tiles": 40, "minerals": 30, "credits": 14, "cards": penalty, "ending": "4 unspent"}
    game = Sitting.at("human.milestones = [1, 4]", "scoring")
    game.send("score", {f"score:{name}": value for name, value in answers.items()}, form=True)
    assert game.state.human.score == 40 + 30 + 22 + 2 + 1 - 4 - 7
