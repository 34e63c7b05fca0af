"""Cards in a box game: the draw, an effect when it is built, and what a report may fit."""

import pytest

from engine.core.errors import Refused
from engine.core.state import TAKE_OVER
from engine.last_light.cards import tech_lines
from engine.last_light.model import values
from engine.last_light.rules import card_questions, fitting, techs
from engine.last_light.rules.turn import Turn
from tests.engine.last_light.test_box import box
from tests.support.card_notation import powers

KNOWN = {
    **{f"techs.{name}.kind": "mod" for name in ("Flak", "Hull", "Wake")},
    "techs.Lens.kind": "civilization",
    "techs.Net.kind": "ability",
    **{f"techs.{name}.cost": ["orange"] for name in ("Flak", "Hull", "Wake", "Lens", "Net")},
}


class Asking:
    """A turn whose questions are answered in order, each by the labels of its fields."""

    def __init__(self, *replies, known=KNOWN):
        self.state = box(known=known).state
        self.replies, self.asked = list(replies), []
        self.turn = Turn(self.state, answerer=self._answer)
        self.red, self.blue = self.state.seats[:2]

    def _answer(self, question):
        self.asked.append(question)
        reply = self.replies.pop(0)
        if isinstance(reply, str):
            return {question.id: reply}
        return {field.id: reply.get(str(field.label), getattr(field, "default", "")) for field in question.fields}


@pytest.mark.parametrize(
    "typed",
    [
        "Code Orange, mod, 1 grey, 2 purple",
        "Code Orange mod 1 gray 2 purple",
        "Code Orange (Ship Mod, grey + two purple)",
        "1. Code Orange: 2 purple and 1 grey, mod",
        "Code Orange \N{EN DASH} mod \N{EN DASH} 1 grey 2 purple",
    ],
)
def test_a_line_holds_a_techs_name_kind_and_cost(typed):
    assert tech_lines.read(typed) == [("Code Orange", "mod", ("grey", "purple", "purple"))]
    assert tech_lines.read(tech_lines.parse(typed)) == tech_lines.read(typed)


def test_three_drawn_techs_are_one_form_with_the_known_ones_in_a_list():
    table = Asking(
        {
            "Type those that are new to me": "Moon, civ, 2 grey\r\nStar ability free",
            "Or tick those that I know": ["Flak"],
        }
    )
    assert sorted(techs.draw(table.turn, table.blue, 3)) == ["Flak", "Moon", "Star"]
    assert len(table.asked) == 1
    assert table.state.pack.get(values.TECH_COST, "Moon") == ["grey", "grey"]
    assert table.turn.used["value:techs.Star.kind"] == "ability"


def test_typed_techs_keep_their_order_and_what_is_left_off_a_line_is_asked():
    table = Asking({"Type those that are new to me": "wake, Moon, civ, flak"}, "1 grey")
    assert techs.draw(table.turn, table.blue, 3) == ["Wake", "Moon", "Flak"]
    assert table.asked[1].id == "value:techs.Moon.cost"


@pytest.mark.parametrize(
    ("typed", "said"), [("Moon, civ, 1 grey", "I read 2"), ("A, B, C", "I read 4"), ("A, mod, 1 gery\nB", "grey")]
)
def test_a_wrong_draw_is_refused_with_its_cause(typed, said):
    table = Asking({"Type those that are new to me": typed, "Or tick those that I know": ["Flak"]})
    with pytest.raises(Refused, match=said):
        techs.draw(table.turn, table.blue, 3)


def fitted(typed, *replies, built=None):
    table = Asking(*replies, known=KNOWN | {f"techs.{name}.effect": "dice 1" for name in ("Flak", "Hull", "Net")})
    table.red.techs = built or {}
    fitting.book(table.turn, table.red, fitting.BUILT.read(typed))
    return table.red.techs


@pytest.mark.parametrize(("first", "second"), [("Flak", "Hull"), ("Net", "Lens")])
def test_a_report_refuses_what_a_correction_refuses_in_the_same_words(first, second):
    with pytest.raises(Refused) as report:
        fitted(f"{first} on small, {second} on small")
    game = box(known=KNOWN)
    game.send("fix_tech", tech=first, where="small")
    with pytest.raises(Refused) as correction:
        game.send("fix_tech", tech=second, where="small")
    assert str(report.value) == str(correction.value)


def test_a_human_need_not_type_a_card_that_the_bot_never_plays_until_it_must():
    table = Asking("own", "+1 health")
    fitting.book(table.turn, table.red, fitting.BUILT.read("Flak on small"))
    table.turn.read_cards(table.red)
    assert (table.red.techs, len(table.asked)) == ({"Flak": "small"}, 1)
    assert "value:techs.Flak.effect" not in table.turn.used
    table.red.techs, table.blue.techs = {}, {"Flak": "small"}
    assert card_questions.reading(table.turn, "Flak", "mod").powers == powers("health 1")


@pytest.mark.parametrize(
    "typed",
    [
        "3 one hit, 1 two hits, 1 ability, 1 nothing",
        "3 faces show one hit, 1 shows two hits, 1 the ability symbol and 1 nothing",
        "3 with one hit, 1 with two hits, 1 with the ability symbol and 1 blank",
        "3x one hit 1 x 2 hits 1 ability 1 empty",
        "1 ability 3 hits 1 double hit 1 blank",
        "3, 1, 1, 1",
    ],
)
def test_a_die_is_read_in_the_questions_own_words(typed):
    assert values.read_die(typed) == ["hit", "hit", "hit", "double", "ability", "blank"]


def test_a_report_can_replace_a_tech():
    assert fitted("Hull on small", "Flak", built={"Flak": "small", "Net": "small"}) == {"Net": "small", "Hull": "small"}
    assert fitted("Hull on large instead of flak", built={"Flak": "large"}) == {"Hull": "large"}
    with pytest.raises(Refused, match="1 mod"):
        fitted("Hull on small", "None", built={"Flak": "small"})


def test_a_hand_over_cannot_make_a_mod_a_civilization_tech():
    game = box({"resources": "", "hand": "", "built": "Flak", "faction": "Oru"}, KNOWN)
    with pytest.raises(Refused, match="goes on a ship size"):
        game.send(TAKE_OVER)


def test_several_lists_of_known_techs_are_told_apart_by_their_first_letters():
    names = [f"Aft {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"] + ["Siege Gun", "Slag", "Twin Lances"]
    known = {f"techs.{name}.{key}": one for name in names for key, one in (("kind", "mod"), ("cost", ["grey"]))}
    table = Asking({"Known: A–Si": ["Aft B", "Siege Gun"], "Known: Sl–T": ["Slag"]}, known=known)
    assert sorted(techs.draw(table.turn, table.blue, 3)) == ["Aft B", "Siege Gun", "Slag"]
