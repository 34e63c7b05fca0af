"""Powers that the table carries out (CARD-6), and what the bot books for a human with a box."""

from dataclasses import replace

import pytest

from engine.core.errors import Refused
from engine.core.game import Ask
from engine.core.state import NEXT
from engine.last_light.cards import exact_form, stored
from engine.last_light.cards.power import Reading
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship, Task
from engine.last_light.rules.powers import at_table, panel
from tests.support.card_notation import powers
from tests.support.last_light_games import Played, Session
from tests.support.scripted.table import ScriptedTable, learnt_pack

ID = "table:blue:Oru"


def left_to_the_table(notation):
    return exact_form.written(
        Reading("Do as the stars say.", tuple(replace(one, at_table=True) for one in powers(notation)))
    )


class Box(Session):
    """A mapped box game in which the table's answers are given by field id, and otherwise by its script."""

    def __init__(self, values, **answers):
        self.script = ScriptedTable(1, 3)
        self.script.real.seat("blue").faction = "Oru"
        known = learnt_pack(mapped=True).values | values
        super().__init__("box", values=known, table=answers, automas=2, moves="exact", dice="bot")

    def _answer(self, question):
        self.asked.append(question)
        if question.topic not in (at_table.TOPIC, panel.TOPIC, "skip", "loss"):
            return self.script.answer(self.state, question)
        usual = {at_table.TOPIC: at_table.BOOK if "gains" in self.table else at_table.NOTHING, "skip": "none"}
        return {
            one.id: self.table.get(one.id.rpartition(":")[2], usual.get(question.topic, getattr(one, "default", "")))
            for one in question.fields
        }

    def ready(self):
        self.to_first_pick()
        for seat in self.state.seats[1:]:
            seat.deck, seat.resources, seat.hand = ["mine"], ["orange"], []
        self.seat("white").faction, self.asked = "", []
        return self

    def raised(self):
        return [question for question in self.asked if question.topic == at_table.TOPIC]


def box(notation, **answers):
    return Box({"factions.Oru.effect": left_to_the_table(notation)}, **answers).ready()


@pytest.mark.parametrize(
    ("notation", "times"),
    [
        ("action mine", 1),
        ("action trade", 0),
        ("rotation", 0),
        ("action mine; pay 1 purple", 0),
        ("action mine; at_least 2 ships", 0),
        ("exhaust", 2),
        ("exhaust; pay 2 orange", 0),
    ],
)
def test_it_is_raised_only_at_its_event_and_if_it_could_be_used(notation, times):
    game = box(notation)
    game.pick("refresh")
    assert len(game.raised()) == times


def test_a_power_that_is_put_off_for_the_round_is_not_raised_again_in_it():
    game = box("exhaust", Oru=at_table.WAIVE)
    game.pick("refresh")
    assert len(game.raised()) == 1


def test_the_question_shows_the_card_and_the_holdings_and_guesses_no_button():
    game = box("action mine")
    game.pick("refresh")
    (question,) = game.raised()
    assert "“Do as the stars say.”" in str(question.text)
    assert "Blue holds 1 grey and 1 orange" in str(question.text)
    assert [option.id for option in question.fields[0].options] == [at_table.NOTHING, at_table.BOOK]


@pytest.mark.parametrize("price", ["", "; pay 1 orange"])
@pytest.mark.parametrize(
    ("gains", "losses"), [("2 light", "1 orange"), ("-1 orange, +2 light", ""), ("+2 Light", "-1 orange resource")]
)
def test_a_payment_is_booked_once_however_it_is_entered(price, gains, losses):
    game = box(f"action mine{price}", gains=gains, losses=losses)
    game.pick("refresh")
    assert (game.seat("blue").light, game.seat("blue").resources) == (2, ["grey"])


def test_a_payment_that_the_automa_cannot_make_is_refused():
    with pytest.raises(Refused, match="Blue does not have all of that"):
        box("action mine", gains="2 light", losses="2 orange").pick("refresh")


def test_another_seats_losses_are_booked():
    game = Box({"factions.Oru.effect": left_to_the_table("action mine")}).ready()
    game.state.agenda = [Task("mine", "blue"), Task("end")]
    answers = {
        ID: at_table.BOOK,
        f"{ID}:gains": "",
        f"{ID}:losses": "",
        f"{ID}:more": [panel.OTHER_SEAT],
        f"{ID}:again": "ask",
    }
    answers |= {
        f"{ID}:seats": ["white"],
        f"{ID}:white:gains": "",
        f"{ID}:white:losses": "1 small ship, 1 extractor, 1 orange",
    }
    white = GAME.step(game.state, GAME.follow_up(game.state), answers).state.seat("white")
    assert (white.ships, white.extractors, white.resources) == ([], 0, [])


def test_the_panel_works_during_set_up():
    game = Box({"factions.Oru.effect": left_to_the_table("enters_play")}, gains="2 small ships").to_first_pick()
    assert len(game.seat("blue").ships) == 3


def test_the_same_every_time_becomes_the_cards_reading():
    game = box("action mine", gains="2 light", losses="1 orange", again=panel.SAME)
    game.table["Oru"] = at_table.BOOK
    answer = game._answer
    game._answer = lambda question: {question.id: panel.SAME} if question.id == "same:Oru" else answer(question)
    game.pick("refresh")
    reading = stored.reading_of(game.state.pack.values["factions.Oru.effect"], "faction")
    assert reading == Reading("Do as the stars say.", powers("action mine; pay 1 orange; gain 2 light"))


def test_a_number_that_the_table_changes_holds_for_the_round():
    game = box(
        "before_action construct",
        gains="",
        more=[panel.LASTING],
        numbers=["ship_cost"],
        step="-1",
        piece="grey",
        size="small",
    )
    blue = game.seat("blue")
    blue.deck, blue.resources = ["construct"], []
    game.pick("refresh")
    assert (len(game.seat("blue").ships), game.seat("blue").lent) == (5, [])


def test_every_effect_that_is_not_typed_fits_in_the_panels_list():
    game = box("action mine", gains="")
    game.pick("refresh")
    (form,) = [question for question in game.asked if question.topic == panel.TOPIC]
    assert 15 < len(next(field for field in form.fields if field.id.endswith(":more")).options) <= 25


def test_a_position_that_needs_the_table_is_an_error_that_names_the_card():
    card = f"[techs.'Moon Harp']\neffect = '{left_to_the_table('action mine')}'"
    with pytest.raises(Refused, match="Moon Harp"):
        Played("mine", card + "\n[seats.red]\ntechs = { 'Moon Harp' = 'civilization' }")


def followed(notation):
    return exact_form.written(Reading("Its words.", powers(notation)))


def test_an_automa_reacts_to_the_action_of_a_human_with_a_box():
    game = Box({"factions.Oru.effect": followed("rival_action construct; gain 1 light")}).ready()
    game.pick("construct")
    game.send(NEXT)
    assert game.seat("blue").light == 1


def test_the_known_mod_of_a_human_with_a_box_ignores_an_automas_hit():
    known = {"factions.Oru.effect": "none", "die": ["hit"] * 6}
    game = Box(known).ready()
    game.seat().ships, game.seat().techs = [Ship("small", "Centre")], {"Chaff Cloud": "small"}
    game.state.agenda = [Task("attack", "blue", ships=[Ship("small", "Centre")]), Task("end")]
    game.go_on()
    assert len(game.seat().ships) == 1


def test_a_human_with_a_box_is_told_which_of_their_hits_an_automa_ignores():
    game = Box({"factions.Oru.effect": followed("attacked; ignore_hits 1")}).ready()
    game.seat("blue").ships = [Ship("large", "Centre")]
    game.state.agenda = [Task("attack", "red", ships=[Ship("small", "Centre")]), Task("end")]
    game.go_on()
    assert "Oru: Blue ignores the first hit at Centre." in game.text


def test_a_human_with_a_box_says_what_an_automa_can_steal_from_them():
    game = Box({"factions.Oru.effect": followed("action mine; steal 1 any one")}).ready()
    game.seat().light, game.state.agenda = 5, [Task("mine", "blue"), Task("end")]
    asked = GAME.step(game.state, GAME.follow_up(game.state))
    assert isinstance(asked, Ask)
    assert asked.question.seat == "red"
    done = GAME.step(game.state, GAME.follow_up(game.state), {asked.question.id: "purple"})
    assert done.state.seat("blue").resources == ["grey", "purple", "orange"]
