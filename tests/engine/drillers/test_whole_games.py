from collections import Counter

import pytest

from engine.drillers.game import DRILLERS
from engine.drillers.pieces import Tile
from engine.drillers.values import STACK
from tests.support.drillers import Sitting


def check_conservation(state):
    tiles = Counter(state.bot.tiles + state.human.tiles)
    for floor in state.floors:
        assert len(floor.corridors) + tiles[Tile("corridor", floor.number)] == len(state.pack.get(STACK, floor.number))
        assert tiles[Tile("barrier", floor.number)] == (floor.number > 2)
    assert sorted(state.bot.deck + state.bot.revealed) == [0, 0, 1, 1, 1, 2, 2, 4, 6]
    assert not set(state.bot.milestones) & set(state.human.milestones)
    assert len(state.bot.slots) == 12 or not state.bot.overflow
    assert state.phase == "over" or DRILLERS.follow_up(state) or DRILLERS.prompts(state)


@pytest.mark.parametrize("stars", [1, 2, 3, 4])
@pytest.mark.parametrize("pack", ["practice", "box"])
def test_whole_games_conserve_their_pieces_and_end(pack, stars):
    for seed in range(4):
        game = Sitting.new(pack, seed, difficulty=stars, shop=seed > 1, deck=("bot", "table")[seed % 2])
        game.play_out(check_conservation)
        assert game.state.round <= 18
        assert "loses" not in game.text
        asked = [field.id for question in game.questions if question.topic == "value" for field in question.fields]
        assert len(asked) == len(set(asked))
        assert bool(asked) == (pack == "box")


def test_the_box_pack_holds_nothing_made_up():
    box, practice = DRILLERS.packs["box"], DRILLERS.packs["practice"]
    assert set(box.sources.values()) == {"reported"}
    assert not [key for key in box.values if key.startswith(("boards", "deck"))]
    assert {key: value for key, value in practice.values.items() if practice.sources[key] != "made up"} == box.values


def test_the_practice_boards_rise_in_strength():
    def points(stars):
        return sum(Sitting.new(seed=seed, difficulty=stars).play_out().bot["score"] for seed in range(8))

    assert points(1) < points(2) < points(3) < points(4)


def test_the_view_and_the_panel_give_away_no_order():
    one, other = (Sitting.new(seed=seed).fix("open", floor=6).state for seed in (1, 2))
    assert one.bot.deck != other.bot.deck
    assert one.floors != other.floors
    assert (DRILLERS.view(one), DRILLERS.prompts(one)) == (DRILLERS.view(other), DRILLERS.prompts(other))
