from typing import get_args

import pytest

from engine.core.errors import Refused
from engine.last_light.cards import effects
from engine.last_light.cards.effect_words import in_words
from engine.last_light.cards.effects import Effect, Power, powers_of
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.rules import tokens
from tests.support.last_light_games import Played, fleet


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("On Mine:  Gain 1 GRAY", "mine: gain 1 grey"),
        ("mine: 1 grey", "mine: gain 1 grey"),
        ("+1 Speed", "speed 1"),
        ("small ships +1 die", "dice 1 small"),
        ("Exhaust: return a card", "exhaust: return card"),
        ("1 hit", "symbol: hits 1"),
        ("Nothing", "none"),
    ],
)
def test_typed_effects_read_like_the_clean_form(typed, clean):
    assert powers_of(typed) == powers_of(clean)
    assert all(effect.kind != "text" for power in powers_of(typed) for effect in power.effects)


@pytest.mark.parametrize("text", ["Gain 1 light for each planet you hold", "Your ships ignore asteroids", "speed -1"])
def test_words_outside_the_vocabulary_are_kept(text):
    assert powers_of(f"refresh: {text}") == (Power("refresh", (Effect("text", text=text),)),)


@pytest.mark.parametrize(
    ("typed", "said"),
    [("gain 1 grey", "Say when"), ("mine: gain 1 gery", "grey"), ("mine: speed 1", "always"), ("x" * 400, "at most")],
)
def test_an_unclear_effect_names_its_cause(typed, said):
    with pytest.raises(Refused, match=said):
        effects.read_effect(typed)


def test_the_practice_pack_uses_every_effect_and_trigger():
    pack = GAME.packs["practice"]
    texts = [pack.get(spec, name) for spec in (values.TECH_EFFECT, values.FACTION_EFFECT) for name in pack.names(spec)]
    powers = [power for text in texts for power in powers_of(text)]
    assert {effect.kind for power in powers for effect in power.effects} == set(get_args(effects.Kind)) - {"text"}
    assert {power.trigger for power in powers} == set(effects.TRIGGERS)
    assert len(pack.names(values.TECH_KIND)) >= 30
    assert len(pack.names(values.FACTION_EFFECT)) >= 6
    assert set(pack.sources.values()) == {"made up"}


def with_tech(step, effect, facts=""):
    return Played(step, f'[seats.red]\ntechs = {{ Lens = "civilization" }}\n{facts}', techs__Lens__effect=effect)


def test_a_trigger_adds_to_its_action_and_to_mine_1():
    assert with_tech("mine", "mine: gain 1 purple, gain 1 light").red.resources == ["grey", "purple"]
    assert "MINE-1" not in with_tech("reveal", "mine: gain 1 grey", 'deck = ["mine"]').cites


def test_a_card_outside_the_vocabulary_reminds_the_table_when_it_applies():
    assert "“Steal a moon”" in with_tech("mine", "mine: Steal a moon").text
    assert "moon" not in with_tech("trade", "mine: Steal a moon").text


def test_deck_6_a_power_is_used_once_and_only_when_it_helps():
    assert with_tech("powers", "exhaust: gain 1 light").red.light == 1
    assert with_tech("powers", "exhaust: gain 1 light", 'exhausted = ["Lens"]').red.light == 0
    assert with_tech("powers", "exhaust: build tech").red.exhausted == []


def test_res_6_and_deck_5_leadership_waits_for_a_key_card_and_shuffles_it_in():
    assert with_tech("powers", "exhaust: return card", 'discard = ["trade"]').red.exhausted == []
    played = with_tech("powers", "exhaust: return card", 'discard = ["mine", "construct"]')
    assert played.red.discard == ["mine"]
    assert {"RES-6", "DECK-5", "DECK-6"} <= played.cites


def flip(token, facts="", ships='T = "small"'):
    """Red's state after it flips a deep space token in T, and the rules cited."""
    text = f"sectors.T = {{ depth = 2, token = 1 }}\n[seats.red]\nships = {{ {ships} }}\n{facts}"
    state = Played("powers", text, tokens__space__outer=[token]).state
    turn = GAME.turn_type(state)
    tokens.flip_all(turn, state.seat("red"))
    assert not state.sectors["T"].token
    return state.seat("red"), {event.rule for event in turn.events}


def test_exp_1_a_tech_token_follows_res_3():
    red, cites = flip("build tech", 'hand = ["Old", "New"]')
    assert (list(red.techs), "EXP-1" in cites) == (["New"], True)


def test_exp_2_a_wormhole_fetches_the_biggest_ship_at_home_and_no_other():
    red, _ = flip("jump ship", ships='T = "small", red-home = "small medium", A = "large"')
    assert fleet(red) == [("A", "large", 0), ("T", "medium", 0), ("T", "small", 0), ("red-home", "small", 0)]
    assert fleet(flip("jump ship", ships='T = "small", A = "large"')[0]) == [("A", "large", 0), ("T", "small", 0)]


def test_exp_3_an_action_token_returns_command():
    red, cites = flip("return card", 'discard = ["command", "mine"]')
    assert (red.discard, "command" in red.deck, "EXP-3" in cites) == (["mine"], True, True)


def test_exp_4_trade_free_ship_and_free_extractor():
    assert flip("trade", 'resources = "3 grey"')[0].resources == ["grey", "purple"]
    assert ("red-home", "large", 0) in fleet(flip("free ship")[0])
    assert flip("free extractor")[0].colony == ["grey", "purple"]


def test_effects_are_shown_in_plain_words():
    assert in_words("mine: gain 1 grey; dice 1 small") == "With Mine: gain 1 grey; +1 die for small ships"
    assert in_words("free medium", "built") == "a free medium ship"
