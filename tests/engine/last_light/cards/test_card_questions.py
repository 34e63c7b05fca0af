"""The owner's side of a card: typing it, finishing it from menus, and leaving it to the table."""

import random
from dataclasses import replace

import pytest

from engine.core.errors import Refused
from engine.core.questions import Choice, Several, Unanswered
from engine.core.random import Random
from engine.core.turn import Turn
from engine.last_light.cards import exact_form, review, values
from engine.last_light.cards.kinds import KINDS, events
from engine.last_light.cards.mending import Screen
from engine.last_light.cards.power import Power, Reading
from engine.last_light.cards.sense import fault_of
from engine.last_light.game import GAME
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.rules import card_questions, set_up
from tests.support.card_notation import powers

KEY = "techs.Lens.effect"


class Owner:
    """Answers as the bot's service does: the step runs again from the start with one more answer."""

    def __init__(self, kind="civilization", **known):
        self.kind, self.known, self.answers, self.asked = kind, {"techs.Lens.kind": kind, **known}, {}, []

    def run(self, step, *replies):
        for reply in (*replies, None):
            pack = GAME.packs["box"].with_values(self.known)
            self.turn = Turn(
                LastLight(pack=pack, random=Random(1), seats=[Seat("red")], agenda=[Task("mine")]), self.answers
            )
            try:
                result = step(self.turn)
            except Unanswered as stop:
                self.asked.append(stop.question)
                if reply is None:
                    return stop.question
                given = reply if isinstance(reply, tuple) else (reply,)
                ids = [field.id for field in stop.question.fields]
                self.answers |= stop.question.read(dict(zip(ids, given, strict=True)))
            else:
                assert reply is None
                return result
        raise AssertionError(replies)

    def card(self, *replies):
        return self.run(lambda turn: card_questions.reading(turn, "Lens", self.kind), *replies)

    def token(self, *replies, with_yield=False):
        return self.run(lambda turn: card_questions.token_at(turn, "A", with_yield=with_yield), *replies)

    def kept(self):
        return exact_form.read(self.answers[f"value:{KEY}"])


def test_an_understood_card_is_one_question_and_is_said_back_and_kept():
    owner = Owner("ability")
    found = owner.card("Deal 2 damage.")
    assert found == owner.kept() == Reading("Deal 2 damage.", powers("symbol; hits 2"))
    assert "each ability symbol" in str(owner.turn.events[0].text)


def test_a_slip_is_named_and_one_part_mends_it():
    owner = Owner()
    assert "gery" in str(owner.card("When you Mine, gain 1 gery.").text)
    assert f"value:{KEY}" not in owner.answers
    assert owner.card("add effect", "gain", ("2", "purple")).powers == powers("action mine; gain 2 purple")
    assert owner.kept().text == "When you Mine, gain 1 gery."


def test_a_draft_is_mended_with_two_presses():
    found = Owner().card("When you Mine, gain 1 grey for each moon.", "options.0.0.number", "3")
    assert found.powers == powers("action mine; gain 3 grey")


def test_a_card_left_to_the_table_keeps_its_event_and_price():
    found = Owner().card("Exhaust: Spend 1 orange to hatch a moon.", "table")
    assert found.powers == (replace(powers("exhaust; pay 1 orange")[0], at_table=True),)


def test_one_power_may_be_left_to_the_table_while_the_bot_plays_the_other():
    found = Owner().card("When you Trade, hatch a moon. When you Mine, gain 1 grey.", "table one")
    assert found.powers == (replace(powers("action trade")[0], at_table=True), *powers("action mine; gain 1 grey"))


def test_the_owner_says_once_when_an_unread_card_matters():
    owner = Owner()
    found = owner.card("Deine Schiffe sind schnell.", "table", ["attacked", "mine"])
    assert found.powers == (Power(events=(events.Action(card="mine"), events.Attacked()), at_table=True),)
    assert Owner(**{KEY: exact_form.written(owner.kept())}).card() == found
    assert Owner().card("You win ties.", "table", ["never"]).powers == ()


def test_a_moment_for_the_table_is_narrowed_to_what_the_card_says():
    found = Owner().card("Du magst Beute.", "table", ["mine", "destroys", "rival_action"], "ship", "trade")
    assert found.powers == (replace(powers("action mine; destroys ship; rival_action trade")[0], at_table=True),)


@pytest.mark.parametrize("heading", ["First Strike: ", "**First Strike** - ", "First Strike\n"])
def test_a_heading_that_may_be_a_rule_is_quoted_alone_and_one_press_calls_it_a_name(heading):
    owner = Owner()
    assert "“First Strike”" in str(owner.card(heading + "When you Mine, gain 1 grey per planet you control.").text)
    assert owner.card("play").powers == powers("action mine; gain 1 grey per planets")


@pytest.mark.parametrize(
    ("text", "quoted"), [("“Hatch a moon.”", "“Hatch a moon.”"), ('"We wait." Hatch it.', "“'We wait.' Hatch it.”")]
)
def test_a_cards_words_stand_in_one_pair_of_quotation_marks(text, quoted):
    assert str(Reading(text).quoted) == quoted


def test_a_heading_that_is_a_rule_lets_the_owner_say_when_the_card_matters():
    found = Owner().card("Opponents Only: When you Mine, gain 1 grey.", "table", ["rival_action"], "mine")
    assert found.powers == (Power(events=(events.RivalAction(card="mine"),), at_table=True),)


def test_a_faction_that_the_table_plays_is_quoted_once():
    owner = Owner(**{"factions.Oru.effect": exact_form.written(Reading("Hum.", (Power(at_table=True),)))})
    owner.run(lambda turn: set_up._tell_the_faction(turn, Seat("red", faction="Oru")))
    assert str(owner.turn.events[0].text) == "Red plays the faction Oru. “Hum.” I do not play it by myself."


def test_a_button_says_what_its_owner_chooses_to_do():
    (power,) = powers("enters_play; gain 1 purple; or; draw_tech 1")
    assert [str(power.button(option)) for option in power.options] == ["(1) Gain 1 purple", "(2) Draw techs"]


def test_menus_alone_build_a_card():
    steps = ["", "add event", "action", "refresh", "add effect", "gain", ("1", "light")]
    steps += ["options.0.0.per", "planets", ("Jade", "any", "2", "0"), "add limit", ("1", "game"), "play"]
    right = powers("action refresh; limit game; gain 1 light every=2 per planets jade")
    assert Owner().card(*steps).powers == right


@pytest.mark.parametrize("stored", ["mine: gain 1 grey", 'refresh: "Hatch a moon"', "none"])
def test_what_is_stored_opens_as_it_is(stored):
    assert isinstance(Owner(**{KEY: stored}).card(), Reading)


@pytest.mark.parametrize("stored", ['"When you Mine, gain 1 grey or 1 light."', 'mine: "Gain 1 grey or 1 light"'])
def test_a_reminder_that_can_now_be_followed_is_offered_once(stored):
    owner = Owner(**{KEY: stored})
    assert owner.card("play").powers == powers("action mine; gain 1 grey; or; gain 1 light")
    declined = Owner(**{KEY: stored})
    assert not declined.card("table").followed
    assert not Owner(**{KEY: declined.answers[f"value:{KEY}"]}).card().followed


def test_a_planets_token_is_one_form_and_then_one_press():
    owner = Owner()
    found, yields = owner.token(("1 orange", "Gain 2 grey."), with_yield=True)
    assert (found.powers, yields) == (powers("enters_play; gain 2 grey"), ["orange"])
    later = Owner(**{"tokens.effects": owner.answers["value:tokens.effects"]})
    (field,) = later.token().fields
    assert later.token(field.options[0].id) == (found, None)
    assert "value:tokens.effects" not in later.answers


def test_a_seen_token_is_ticked_in_a_planets_form():
    seen = exact_form.written(Reading("Gain 1 grey, 1 light.", powers("enters_play; gain 1 grey; gain 1 light")))
    found = Owner(**{"tokens.effects": [seen]}).token(("grey", [seen], ""), with_yield=True)
    assert found == (exact_form.read(seen), ["grey"])


def test_a_token_is_either_chosen_or_typed():
    owner = Owner(**{"tokens.effects": ["Gain 1 light."]})
    with pytest.raises(Refused, match="not both"):
        owner.token(("grey", ["Gain 1 light."], "Gain 2 grey."), with_yield=True)


def test_anybody_adds_a_token_but_only_its_owner_replaces_one():
    mended = exact_form.written(Reading("Gain 1 light.", powers("enters_play; gain 2 light")))
    assert values.with_tokens(["Gain 1 light."], [mended, "trade"], may_replace=False) == ["Gain 1 light.", "trade"]
    assert values.with_tokens(["Gain 1 light."], [mended]) == [mended]


def test_any_walk_through_the_menus_fits_discord_and_ends_in_a_card_that_can_be_played_and_stored():
    chance, met = random.Random(1), set()
    for _walk in range(150):
        step = review.typed("Lens", "civilization", "")
        for _press in range(40):
            if not isinstance(step, Screen):
                assert not any(fault_of(power, "civilization") for power in step.powers)
                assert exact_form.read(exact_form.written(step)) == step
                break
            given = {}
            for field in step.fields:
                ids = [option.id for option in field.options if option.id not in ("retype", "table", "never")]
                groups = [option.group for option in field.options if option.group]
                assert all(groups.count(group) <= 25 for group in groups)
                assert groups or len(field.options) <= (50 if len(step.fields) == 1 else 25)
                picked = chance.choice(ids) if ids else "jade"
                given[field.id] = [picked] if isinstance(field, Several) else picked
                met |= {picked} if isinstance(field, Choice) else set()
            assert len(step.fields) <= 5
            step = step.then(given)
    assert set(KINDS) - met <= {"limit"}


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Lose 1 light. If you cannot, destroy one of your ships here.", "If you cannot"),
        (
            "Smugglers' Den — Steal 1 resource from the player with the most light.",
            "from the player with the most light",
        ),
        ("Hymn of Dawn: If you control a planet beside a moon, gain 1 light.", "If you control a planet beside a moon"),
        ("If you have a ship here, gain 1 gery.", "gain 1 gery"),
        (
            "Shuffle the planets of the galaxy and deal them out again to their sectors.",
            "Shuffle the planets of the galaxy and deal them out again to their sectors",
        ),
        ("Lose 4 light unless you pay 1 orange.", "unless you pay 1 orange"),
        ("Swap the positions of any two of your ships.", "Swap the positions of any two of your ships"),
    ],
)
def test_the_words_that_were_not_understood_are_quoted_and_the_table_is_the_first_choice(text, unread):
    question = Owner().token(text)
    assert f"“{unread}”" in str(question.text)
    assert next(option.id for option in question.fields[0].options if not option.group) == "table"


@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("token", "Gain 1 grey.", "It acts when it is flipped. Its owner gains 1 grey."),
        (
            "faction",
            "When you Mine, you may pay 2 grey to gain 1 orange.",
            "may pay 2 grey to use it. If that is paid:",
        ),
        ("faction", "When you Mine, if you have the least light, gain 1 grey.", "It works only if its owner has less"),
    ],
)
def test_a_moment_a_price_and_a_condition_read_as_such(kind, text, said):
    assert said in str(review.typed("Lens", kind, text).words(kind))
