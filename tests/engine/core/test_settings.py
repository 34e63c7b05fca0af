import pytest

from engine.core.errors import Malformed
from engine.core.settings import Variant
from engine.core.variant_files import read_variant, write_variant
from engine.games import GAMES, find_game
from engine.last_light.model.settings import USUAL, Settings

HEAD = 'game = "last-light"\nname = "Bold"\n[settings]\n'


def read(text):
    return read_variant(text.encode(), find_game)[1]


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("Aggressive Fleet", " Two ", {"aggressive_fleet": 2}),
        ("least-firepower", "0,75", {"least_firepower": 0.75}),
        ("enough_firepower", 3, {"enough_firepower": 3.0}),
        ("center beats planets", "NO", {"centre_beats_planets": False}),
        ("gift_order", "Ships > light", {"gift_order": "ships, light, resources, extractors"}),
        ("route_order", ["innermost", "New Site"], {"route_order": "innermost, new_site, best_token"}),
        ("aggressive_fleet", 3, {}),
    ],
)
def test_a_setting_is_read_as_people_type_it(name, typed, stored):
    assert Variant("x").with_setting(Settings, name, typed).settings == stored


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("agresive_fleat", 2, "The nearest is aggressive_fleet, which is a whole number from 1 to 11"),
        ("aggressive_fleet", 12, "aggressive_fleet must be a whole number from 1 to 11"),
        ("aggressive_fleet", "+1", "whole number from 1 to 11"),
        ("aggressive_fleet", True, "whole number"),
        ("least_firepower", float("nan"), "a number from 0 to 3"),
        ("least_firepower", -1, "a number from 0 to 3"),
        ("keeps_last_grey", "maybe", "yes or no"),
        ("keeps_last_grey", "o", "yes or no"),
        ("gift_order", "ships, ships", "each only once"),
        ("gift_order", "shps", "an order of light, resources, ships and extractors.*Did you mean ships"),
        ("gift_order", {"a": 1}, "an order of"),
    ],
)
def test_a_bad_setting_is_refused_with_the_nearest_name_and_its_range(name, typed, said):
    with pytest.raises(Malformed, match=said):
        Variant("x").with_setting(Settings, name, typed)


def test_a_file_comes_back_as_it_was_written():
    variant = read("\ufeff" + (HEAD + 'crowd = 3\ngoal_order = ["centre"]\n').replace("\n", "\r\n"))
    assert Settings.changed(variant.settings).goal_order[:2] == ("centre", "attack")
    assert read(write_variant(GAMES["last-light"], variant)) == variant


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        (HEAD + "crowd = 0\ncrowt = 2", r"(?s)line 4, settings.crowd: .*line 5, settings.crowt: .*nearest is crowd"),
        (HEAD + "crowd = 3\nCrowd = 4", "given twice"),
        (HEAD.replace("Bold", "x" * 33), "1 to 32 characters"),
        ("format = 2\n" + HEAD, "format 2"),
        (HEAD.replace("last-light", "drillers") + "crowd = 3", "is no setting"),
    ],
)
def test_a_faulty_file_names_its_fault(text, said):
    with pytest.raises(Malformed, match=said):
        read(text)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_setting_names_a_rule_and_accepts_its_default(game):
    for one in game.settings.declared().values():
        assert one.about.rule in {rule.id for rule in game.rules}
        assert one.read(one.usual) == one.usual


def test_no_change_is_the_usual_rules():
    assert Settings.changed({}) == USUAL
