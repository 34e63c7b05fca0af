import pytest

from engine.core.errors import Malformed
from engine.core.phrases import _
from engine.last_light.cards import exact_form
from engine.last_light.cards.kinds import KINDS, changes, effects, events
from engine.last_light.cards.kinds.part import kind
from engine.last_light.cards.stored import is_ready, reading_of
from tests.engine.last_light.cards.test_reading import FILES
from tests.support.card_notation import cards, outcome, powers


class Worded:
    def words(self):
        return _("It hums.")


def test_a_kind_that_lacks_a_part_cannot_enter_the_table():
    with pytest.raises(TypeError, match="lacks do, worth"):
        kind("hum", _("Hum"))(type("Hum", (Worded, effects.Effect), {"readings": {"effect": '"hum"'}}))
    with pytest.raises(TypeError, match="lacks readings"):
        kind("hum", _("Hum"))(type("Hum", (Worded, events.CardEvent), {}))
    assert "hum" not in KINDS


def test_every_kind_is_read_from_some_card():
    examples = {}
    for card in (card for path in FILES for card in cards(path)):
        for part in (part for power in card[2] or () for part in power.parts()):
            for one in (part, *vars(part).values()):
                examples.setdefault(type(one), []).append(card)
    read = {id for id, one in KINDS.items() if any(outcome(*card) == "right" for card in examples.get(one, ()))}
    assert read == set(KINDS)


@pytest.mark.parametrize(
    ("text", "card", "right"),
    [
        ("command: gain 1 grey", "civilization", "after_moves; gain 1 grey"),
        ("mine: purple purple; speed 1 small", "faction", "action mine; gain 2 purple // speed small 1"),
        ("symbol: hits 1, free medium", "ability", "symbol; hits 1; free_ship medium or_smaller=True"),
        ("exhaust: jump ship", "civilization", "exhaust; move_ship planet"),
        ("jump ship", "token", "enters_play; move_ship here"),
        ("destroy: gain 1 grey; built: build tech", "faction", "destroys ship; gain 1 grey // enters_play; build_tech"),
        ("bombard, dice 2", "mod", "bombard; dice 2"),
        ("none", "mod", ""),
    ],
)
def test_the_short_form_keeps_its_meaning_and_needs_no_confirming(text, card, right):
    assert reading_of(text, card).powers == powers(right)
    assert is_ready(text, card)


def test_a_word_with_no_place_leaves_every_power_of_the_card_to_the_table():
    found = reading_of("When you Mine, gain 1 grey. When you Mine on a moon, gain 2 instead.", "civilization")
    assert [power.at_table for power in found.powers] == [True] * len(found.powers) != []


@pytest.mark.parametrize(
    "text",
    [
        "When you Mine, if you control a planet, gain 1 grey. Otherwise, lose 1 light.",
        "When you Mine, spend 1 grey, or 1 purple, to hatch a moon.",
    ],
)
def test_a_partial_reading_keeps_no_condition_or_price_that_the_unread_words_may_lift(text):
    (power,) = reading_of(text, "civilization").powers
    assert (power.events, power.conditions, power.prices) == ((events.Action(card="mine"),), (), ())


@pytest.mark.parametrize("text", ["Stealth:", '"We endure."', "+1 speed. Stealth:"])
def test_a_text_with_nothing_to_read_is_not_taken_for_a_card_that_does_nothing(text):
    found = reading_of(text, "mod")
    assert not found.followed


@pytest.mark.parametrize(
    "power",
    [
        '{"events": [{"kind": "gain"}]}',
        '{"events": [{"kind": "moon"}]}',
        '{"options": [[{"kind": "gain", "number": 9999}]]}',
        '{"options": [[{"kind": "gain", "number": true}]]}',
        '{"changes": [{"kind": "speed", "colour": "red"}]}',
        '{"limit": 3}',
    ],
)
def test_an_exact_form_that_the_model_cannot_hold_is_refused(power):
    with pytest.raises(Malformed):
        exact_form.read(f'{{"powers": [{power}]}}')


@pytest.mark.parametrize(
    ("change", "cost"),
    [("-1 grey", ["purple"]), ("-1 orange", ["grey", "purple"]), ("-1 piece=any", ["grey"]), ("-3 piece=any", [])],
)
def test_a_discount_takes_off_only_what_the_cost_holds(change, cost):
    assert changes.changed_cost(["grey", "purple"], powers(f"ship_cost {change}")[0].changes) == cost
