from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.core.random import Random


def test_draws_never_change_between_releases():
    random = Random(1)
    assert [random.below("dice", 6) for _ in range(6)] == [4, 5, 5, 1, 1, 3]
    assert random.shuffled("deck", range(6)) == [2, 4, 0, 1, 3, 5]


def test_one_purpose_does_not_disturb_another():
    busy = Random(7)
    busy.below("dice", 6)
    assert busy.shuffled("deck", range(20)) == Random(7).shuffled("deck", range(20))


def test_the_counters_are_the_whole_state():
    random = Random(7)
    first = random.below("dice", 10**9)
    copy = Random(7, dict(random.counters))
    assert first != copy.below("dice", 10**9) == random.below("dice", 10**9)


@given(st.integers(), st.lists(st.integers(), max_size=100))
def test_a_shuffle_keeps_every_item_and_leaves_the_original(seed, items):
    before = list(items)
    assert sorted(Random(seed).shuffled("deck", items)) == sorted(before)
    assert items == before


def test_every_order_is_as_likely():
    random = Random(3)
    orders = Counter(tuple(random.shuffled("deck", "abcd")) for _ in range(12_000))
    assert len(orders) == 24
    assert sum((count - 500) ** 2 / 500 for count in orders.values()) < 49.7  # Chi-squared, 23 degrees, 99.9%.
