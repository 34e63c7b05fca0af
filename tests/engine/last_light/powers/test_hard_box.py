"""A box game that meets each card as it comes up keeps the same books as one that knew them all."""

import pytest

from engine.last_light.game import GAME
from tests.support.scripted import hard_box

OPTIONS = {"moves": "exact", "dice": "bot"}


def play_beside_a_twin(seed, owner):
    state, twin = GAME.new(hard_box.with_only_the_map(), seed, OPTIONS), hard_box.Twin(seed, **OPTIONS)
    while not state.winners:
        hard_box.step(state, owner)
        if hard_box.is_between_rounds(state):
            assert hard_box.books(state) == twin.books_after(state.round), f"round {state.round}"
    assert state.winners == twin.state.winners


@pytest.mark.parametrize("seed", [1, 2])
def test_cards_that_are_typed_as_they_come_up_keep_the_books_right(seed):
    play_beside_a_twin(seed, hard_box.Owner(seed))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_cards_that_are_all_left_to_the_table_keep_the_books_right(seed, monkeypatch):
    play_beside_a_twin(seed, owner := hard_box.OwnerWithoutTheBot(seed, monkeypatch))
    assert len(owner.booked) >= 15
