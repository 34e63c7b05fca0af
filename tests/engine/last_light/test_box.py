"""A box game: set-up, values asked when needed, and the humans' reports."""

import pytest

from engine.core.errors import Refused
from engine.core.state import SET_VALUE, TAKE_OVER
from engine.core.values import EACH_TIME
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.model.state import Ship, Space
from tests.support.last_light_games import Session, fleet

SET_UP = {
    "planets:inner": "1 jade, 2 rust",
    "planets:outer": "3 jade, 4 rust",
    "planets:distant": "5 jade",
    "factions": "Oru, Vex",
    "starting techs": "Élan Drive, Flak",
    "value:start": "1 gray",
    "value:achievement.colours": "Jade, Rust",
    "value:factions.Oru.effect": "none",
    "value:factions.Vex.effect": "none",
}
KNOWN = {
    "first_player": "never",
    "colony": ["grey", "grey", "purple"],
    "achievement.count": 3,
    **{f"ships.{size}.health": 2 for size in ("small", "medium", "large")},
    "bombard.sizes": [],
}


def box(table=None, known=None, automa_card="mine"):
    """At the first pick, with two automas that hold one card each."""
    game = Session("box", automas=2, table=SET_UP | (table or {}), values=KNOWN | (known or {})).to_first_pick()
    for seat in game.state.seats[1:]:
        seat.deck = [automa_card]
    game.asked.clear()
    return game


def linked(*args, **given):
    """Return the same game, with a map on which Red's home touches Planet 3."""
    game = box(*args, **given)
    game.state.space = Space("links", [["red-home", "Planet 3", "Planet 1", "Centre"]])
    return game


def drawn(typed):
    """Both automas' draws, typed with nothing ticked."""
    return {"techs": [], "techs:blue": typed, "techs:white": typed}


def asked(game):
    return [field.id for question in game.asked for field in question.fields]


def test_set_up_for_eight_seats_is_a_checklist_and_at_most_five_forms():
    names = "A, B, C, D, E, F, G"
    table = (
        SET_UP
        | {"factions": names, "starting techs": names}
        | {f"value:factions.{n}.effect": "none" for n in "ABCDEFG"}
    )
    game = Session("box", automas=7, moves="eye", table=table)
    assert len(game.asked) <= 5
    assert len(game.state.seats) == 8
    assert game.labels() == ["Jade", "Rust"]


def test_the_table_names_its_own_colours_in_its_own_order():
    game = Session("box", table=SET_UP | {"seats": "Green, BLACK and yellow", "humans": "black"})
    assert [(seat.id, seat.human) for seat in game.state.seats] == [
        ("green", False),
        ("black", True),
        ("yellow", False),
    ]
    for wrong in ({"seats": "red, red"}, {"seats": "red"}, {"seats": "blue, green"}, {"factions": "Oru"}):
        with pytest.raises(Refused):
            Session("box", automas=2, table=SET_UP | wrong)


def test_the_box_pack_holds_no_made_up_value():
    pack = GAME.packs["box"]
    assert "made up" not in pack.sources.values()
    assert all(key.startswith("techs.") and key.endswith(".effect") for key in pack.values)


def test_a_new_tech_asks_once_for_kind_and_cost_and_for_its_effect_when_built():
    cards = {"Élan Drive": "grey", "Flak": "orange", "Lens": "orange"}
    table = {f"value:techs.{name}.cost": cost for name, cost in cards.items()}
    table |= {f"value:techs.{name}.kind": "civilization" for name in cards}
    table |= {
        **drawn("  ELAN drive, Flakk, Lens"),
        "spelling:Flakk": "Flak",
        "value:techs.Élan Drive.effect": "speed 1",
    }
    game = box(table, automa_card="research")
    game.seat("white").resources = []
    game.pick("mine")
    assert list(game.seat("blue").techs) == ["Élan Drive"]
    learnt = [id for id in asked(game) if id.startswith("value:techs.")]
    assert len(learnt) == len(set(learnt)) == 7
    assert game.state.pack.names(values.TECH_KIND) == ["Flak", "Lens", "Élan Drive"]


@pytest.mark.parametrize(("typed", "kept"), [("Lens, None", ["Lens"]), ("none", []), ("Lens, Flak", None)])
def test_a_draw_falls_short_only_when_the_table_says_that_the_deck_ran_out(typed, kept):
    table = {f"value:techs.{name}.cost": "orange" for name in ("Élan Drive", "Flak", "Lens")}
    table |= {f"value:techs.{name}.kind": "civilization" for name in ("Élan Drive", "Flak", "Lens")}
    game = box(table | drawn(typed), automa_card="research")
    game.seat("white").resources = []
    game.seat("blue").resources = ["grey", "purple"]
    if kept is None:
        with pytest.raises(Refused, match="run out"):
            game.pick("mine")
    else:
        game.pick("mine")
        assert game.seat("blue").hand == ["Élan Drive", *kept]


def test_a_humans_resources_are_asked_only_when_a_tie_break_reaches_them():
    for light, expected in ((0, ["resources:red"]), (5, [])):
        game = box({"resources:red": 9}, {"trade.gift": ["grey"]}, "trade")
        game.seat().light, game.state.counted = light, {}
        game.pick("refresh")
        assert asked(game) == expected


def test_construct_is_one_form_and_pays_for_a_ship_bought_back():
    game = box({"ships": "1 Large ship, 2 small", "site": "purple colony slot", "light": 2})
    game.seat("blue").graveyard = {"red": ["large", "large"]}
    game.pick("construct")
    game.press("Type it")
    assert len(game.asked) == 1
    assert (len(game.seat().ships), game.seat().colony, game.seat().light) == (4, ["grey", "purple"], 2)
    assert "orange" in game.seat("blue").resources


def test_more_ships_than_a_seat_owns_are_refused():
    game = box({"ships": "5 small"})
    game.pick("construct")
    with pytest.raises(Refused, match="4 small ships off the board"):
        game.press("Type it")


def test_a_ship_tech_reported_by_a_human_counts_for_its_ships():
    game = box({"ship techs": "flak on Medium ships", "value:techs.Flak.effect": "dice 1"}, {"techs.Flak.kind": "mod"})
    game.pick("research")
    game.press("I built a ship tech")
    assert game.seat().techs == {"Flak": "medium"}


def test_command_reports_moves_tokens_and_damage():
    table = {"to:red:small:red-home": "Planet 3"}
    game = linked(table | {"token": "other", "damage:0": ["Blue's small ship: destroyed", "Blue's large ship: 1 hit"]})
    game.seat("blue").ships = [Ship("small", "Planet 3"), Ship("large", "Planet 3")]
    game.pick("command")
    game.press("Choose for each ship")
    assert not game.state.sectors["Planet 3"].token
    game.press("Choose in a form")
    assert (fleet(game.seat("blue")), game.seat().graveyard) == ([("Planet 3", "large", 1)], {"blue": ["small"]})


def test_a_value_marked_ask_each_time_asks_for_the_outcome():
    game = box({"light:red:Planet 1": 4}, {"planet_light.when": "refresh", "planet_light.rings.inner": EACH_TIME})
    game.seat().planets, game.state.sectors["Planet 1"].yields = ["Planet 1"], ["grey"]
    game.pick("refresh")
    assert game.seat().light == 4


def test_an_automa_that_takes_over_asks_what_the_human_held():
    game = box({"resources": "2 purple", "hand": "flak", "built": "", "faction": "oru"})
    game.send(TAKE_OVER)
    assert (game.seat().resources, game.seat().hand, game.seat().faction) == (["purple"] * 2, ["Flak"], "Oru")


def test_a_practice_value_can_be_changed_but_not_forgotten():
    game = Session()
    game.send(SET_VALUE, "", key="ships.small.dice", value="2")
    assert game.state.pack.get(values.DICE, "small") == 2
    with pytest.raises(Refused, match="not added or removed"):
        game.send(SET_VALUE, "", key="ships.small.dice")
