"""A card's own words: read in full, or kept as a reminder."""

import pytest

from engine.core.errors import Refused
from engine.last_light.cards.effect_entry import understand, understand_token
from engine.last_light.cards.effect_words import in_words
from engine.last_light.cards.effects import powers_of
from engine.last_light.game import GAME
from engine.last_light.model import values

READ = {
    "mine: gain 1 grey": [
        "When you Mine, gain 1 additional grey resource.", "Gain 1 grey when you Mine.", "On Mine:  Gain 1 GRAY",
        "Whenever you take the Mine action, you may also take an extra gray cube from the supply!", "mine: 1 grey",
        "+1 grey when mining", "Each time you play Mine get one more grey", "Mine gives you +1 grey",
        "Mine - gain a grey", "On Mine, +1 grey",
        "after mining, receive another grey", "Gain, when you Mine, 1 grey", "When you mine +1 grey",
        "When you Mine,\ngain 1 grey.", "Your Mine action produces 1 extra grey.", "Gain 1 grey (when you Mine)",
    ],
    "speed 1 small": [
        "Your small ships have +1 movement.", "Small ships move 1 additional sector", "+1 speed for small ships",
        "Increase the speed of your small ships by 1.", "Small ships: +1 move",
        "All of your small ships gain 1 movement",
    ],
    "speed 1": ["+1 speed", "Speed +1", "\N{FULLWIDTH PLUS SIGN}1 movement", "This ship moves one extra space."],
    "exhaust: gain 1 purple": [
        "Exhaust to gain 1 purple", "You may exhaust this card to gain one purple resource.", "Exhaust: +1 purple",
        "Gain 1 purple by exhausting this tech.",
    ],
    "mine: gain 2 purple": [
        "At the end of your Mine action, take 2 purple in addition.", "mine: purple purple", "Mine +2 purple",
        "When you mine, gain purple x2", "`+2 purple per Mine`",
    ],
    "exhaust: gain 1 light": ["To gain 1 light, exhaust this civilization card.", "Exhaust for a light"],
    "dice 1": ["Ships with this mod roll +1 die when attacking", "Equipped ships attack with 1 additional die"],
    "speed 2 large": ["Movement +2 (large ships)", "Large ships are 2 faster"],
    "speed 1; mine: gain 1 grey": ["Your ships have +1 speed and when you Mine, gain 1 grey"],
    "dice 1 large": ["Your large ships roll an additional die in combat.", "large ships +1 die"],
    "health 2": ["+2 hit points", "These ships have 2 extra health"],
    "speed 1 small, dice 1 small": ["Your small ships have +1 speed and +1 die."],
    "speed 1 small, speed 1 medium": ["Small and medium ships get +1 movement"],
    "bombard medium": ["Your medium ships can bombard.", "Medium ships gain bombardment"],
    "mine: gain 1 grey; trade: gain 1 grey": ["When you Mine or Trade, gain 1 grey."],
    "mine: gain 1 grey; trade: gain 1 purple": ["Gain 1 grey when you Mine and 1 purple when you Trade."],
    "research: gain 2 grey, gain 1 light": ["When you Research, gain two grey and a light."],
    "built: gain 2 light": ["When you build this tech, gain 2 light.", "When built, immediately gain 2 light"],
    "rotation: gain 1 light": ["Gain 1 light whenever the board rotates.", "Each rotation, gain 1 light"],
    "destroy: gain 1 grey": ["Gain 1 grey for each enemy ship you destroy.", "When you destroy a ship, take 1 grey"],
    "symbol: hits 1": ["1 hit", "For each ability symbol rolled, deal 1 extra damage."],
    "construct: free small": ["When you Construct, build a small ship for free."],
    "exhaust: return card": ["Exhaust to return a played action card to your hand."],
    "exhaust: jump ship": ["Exhaust: move one of your ships to any planet."],
    "speed 1; exhaust: trade": ["Your ships have +1 speed. Exhaust to make a trade."],
}  # fmt: skip
NOT_READ = [
    "When you Mine, gain 1 grey for each planet you control.", "When you Mine, gain 1 grey if you have no ships.",
    "When you Mine, gain 1 grey. Only once per game.", "mine: gain 1 grey; once a round", "Once per game, gain 1 light",
    "When you Mine, gain 1 grey or 1 purple.", "mine: gain 1 grey/purple", "When you Mine, gain up to 2 grey",
    "When you Mine a purple, gain 1 light.", "When you Mine grey, gain 1 grey", "When you Mine, gain 1 grey instead.",
    "When an opponent Mines, gain 1 grey.", "When you Mine, give 1 grey", "When you Mine, lose 1 grey",
    "When you Mine, -1 grey", "Mine: \N{EN DASH}1 grey", "Mine - 1 grey", "When you do not Mine, gain 1 grey",
    "Exhaust and pay 1 grey to gain 1 purple", "Exhaust 1 grey: gain 1 purple", "Exhaust 1 grey, gain 1 purple",
    "Exhaust: +1 speed", "Exhaust when you Mine to gain 1 grey", "Exhaust: gain 1 grey. Exhaust: gain 1 purple.",
    "Your small ships have +1 movement in the outer ring.", "Your small ships have 2 movement.", "-1 speed",
    "One of your ships has +1 speed", "A small ship gets +1 die", "Enemy ships have +1 speed", "+1 die for each ship",
    "Your ships cannot bombard", "Your ships can't bombard", "+1 die when defending", "Increase your speed to 2",
    "Your ships have +1 speed and 3 health", "+1 speed and +1 die for small ships", "+1 die with a large ship",
    "When your ship is destroyed, gain 1 grey", "When you destroy a large ship, gain 1 light", "On a hit, gain 1 grey",
    "When you Construct a small ship, gain 1 grey", "When you Construct, build a small ship", "Exhaust: move a ship",
    "Exhaust to build a tech for free", "When you Trade 2 grey, gain 1 light", "Before you Research, gain 1 grey",
    "When you Mine, gain 1 grey (max 3)", "+1 die on ships with +1 speed", "Your ships with bombardment have +1 die",
    "Exhaust to trade 1 grey", "+1 die with large ships in the centre", "When you Mine, gain 1.5 grey",
    "When you Command, move 1 additional ship", "Exhaust + 1 grey, gain 1 light", "Move 1 extra small ship",
    "Exhaust: gain 1 grey. Your ships have +1 speed.", "Once per Refresh, gain 1 light", "+1 speed; small ships only",
    "+1 speed, +1 die (small ships)", "When you Mine, gain grey for each planet", "Exhaust to gain 1 grey and +1 speed",
]  # fmt: skip


@pytest.mark.parametrize(("typed", "short"), [(typed, short) for short, all in READ.items() for typed in all])
def test_plain_sentences_are_read_whatever_their_order_and_filler(typed, short):
    assert understand(typed) == short


@pytest.mark.parametrize("typed", NOT_READ)
def test_a_condition_limit_price_or_choice_is_never_half_read(typed):
    stored = understand(typed)
    assert [effect.kind for power in powers_of(stored) for effect in power.effects] == ["text"]
    assert "reminder" in in_words(stored)
    assert understand(stored) == stored


def test_a_clause_that_is_set_off_is_a_reminder_by_itself():
    assert understand("+1 speed; refresh: Steal a moon") == 'speed 1; refresh: "Steal a moon"'
    assert understand('"Gain 1 grey when you Mine"') == '"Gain 1 grey when you Mine"'


@pytest.mark.parametrize(
    ("typed", "said"), [("Gain 1 grey.", "Say when"), ("When you Mine, gain 1 gery", "grey"), ("x" * 400, "at most")]
)
def test_a_slip_is_refused_with_its_cause(typed, said):
    with pytest.raises(Refused, match=said):
        understand(typed)


def test_a_token_needs_no_trigger():
    assert understand_token("Take two grey cubes.") == "gain 2 grey"


def test_what_is_said_back_reads_as_the_same_effect():
    pack = GAME.packs["practice"]
    for spec in (values.TECH_EFFECT, values.FACTION_EFFECT):
        for short in (pack.get(spec, name) for name in pack.names(spec)):
            assert (understand(short), understand(in_words(short))) == (short, short)
