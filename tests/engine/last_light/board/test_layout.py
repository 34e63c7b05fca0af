"""Maps as pack data: which sectors touch, and what is said of a faulty map."""

import re
from pathlib import Path

import pytest

from engine.core.errors import Refused
from engine.games import load_pack
from engine.last_light.board.board import MAPS
from engine.last_light.board.distances import NO_ROUTE
from engine.last_light.board.layout import ROTATIONS
from engine.last_light.game import GAME

MAP = """game = "last-light"
[maps.2]
homes = ["North", "South"]
planets = { A = "jade" }
#more
[[maps.2.bands]]
ring = "inner"
sectors = ["A", "B", "C", "D"]
[[maps.2.bands]]
ring = "outer"
sectors = ["E: 90", "F: 45", "asteroid: 45", "G"]
[[maps.2.bands]]
ring = "fixed"
start = -20
sectors = ["North: 40", "gap", "South: 40", "gap"]
"""


def layout(text=MAP, more=""):
    return load_pack(text.replace("#more", more).encode()).get(MAPS, 2)


def touching(one, sector, rotations=0):
    return " ".join(sorted(one.chart(("North", "South"), rotations).neighbours[sector]))


def problems(text=MAP, more=""):
    with pytest.raises(Refused) as refusal:
        layout(text, more)
    return str(refusal.value).splitlines()


def test_sectors_touch_along_an_edge_and_not_at_a_corner():
    assert touching(layout(), "Centre") == "A B C D"
    assert touching(layout(), "A") == "B Centre D E"
    assert touching(layout(), "North") == "E G"


def test_an_asteroid_parts_its_neighbours():
    assert touching(layout(), "F") == "B E"
    assert layout().chart(("North", "South"), 0)["F"]["G"] == 2


def test_the_outer_ring_turns_45_degrees_and_carries_the_inner_ring_which_turns_90():
    assert touching(layout(), "A", 1) == "B Centre D F"
    assert touching(layout(), "North", 1) == "G"
    assert touching(layout(more="outer_carries_inner = false"), "A", 1) == "B Centre D E F"
    assert layout().touching(ROTATIONS) == layout().touching(0)


def test_a_sector_may_reach_across_the_bands_of_a_ring():
    second = '[[maps.2.bands]]\nring = "outer"\nsectors = ["E: 45", "H"]\n[[maps.2.bands]]\nring = "fixed"'
    one = layout(MAP.replace('[[maps.2.bands]]\nring = "fixed"', second))
    assert touching(one, "E") == "A F G H North"
    assert touching(one, "F") == "B E H"


def test_links_and_walls_have_the_last_word():
    more = """extra = { Nebula = "outer" }
links = [["A", "Nebula", "South"], { sectors = ["North", "B"], rotations = [1] }]
walls = [["A", "B"]]"""
    one = layout(more=more)
    assert touching(one, "A") == "Centre D E Nebula"
    assert [touching(one, "North", turns) for turns in (0, 1, 9)] == ["E G", "B G", "B G"]
    assert one.depths["Nebula"] == 2


def test_tokens_lie_in_the_empty_sectors_of_the_rings_unless_listed():
    assert layout().deep_space_tokens == list("BCDEFG")
    assert layout(more='tokens = ["g"]').deep_space_tokens == ["G"]


def test_a_map_as_people_save_it_reads_like_the_clean_one():
    text = MAP.replace("homes", "Homes").replace('"North", ', '" NORTH ", ').replace('"outer"', '"Outer"')
    text = text.replace("E: 90", "E :90°").replace("F: 45", "F: 45,0").replace("asteroid", "Asteroid")
    assert layout("\ufeff" + text.replace("\n", "\r\n")).touching(3) == layout().touching(3)


def test_distances_are_shared_by_equal_maps():
    assert layout().chart(("a", "b"), 1) is layout().chart(("a", "b"), 1 + ROTATIONS)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"G"]', '"G: 100"]', "line 11, maps.2.bands.2.sectors: The widths add up to 280 degrees"),
        ("E: 90", "E: 300", "line 11, maps.2.bands.2.sectors: The widths add up to 390 degrees, which leaves no room"),
        ("E: 90", "E: -3", "line 11, maps.2.bands.2.sectors.1: Write a name and a width"),
        ('"C", ', '"b", ', "line 8, maps.2.bands.1.sectors: “B” is in this band twice"),
        ("F: 45", "B: 45", "line 11, maps.2.bands.2.sectors: “B” is in two rings"),
        ('"C", ', '"Center", ', "line 8, maps.2.bands.1.sectors: “Centre” is the centre"),
        ('"outer"', '"middle"', "line 10, maps.2.bands.2.ring: “middle” is no ring"),
        ('"inner"', '"fixed"', "line 10, maps.2.bands.2.ring: List the bands from the centre outwards"),
        ('"South"]', '"Suoth"]', "line 3, maps.2.homes: “Suoth” is no sector of this map. Did you mean South?"),
        ('"South"]', '"B"]', "line 3, maps.2.homes: “B” is on a ring that turns"),
        ('"South"]', '"North"]', "line 3, maps.2.homes: “North” is already a home"),
        ("maps.2", "maps.3", "line 3, maps.3.homes: A map for 3 seats needs 3 homes, not 2"),
        ("{ A =", "{ North =", "line 4, maps.2.planets.North: “North” is already a home"),
        ("#more", 'extra = { Nebula = "outer" }', "No route ever leads from the centre to Nebula"),
        ("#more", 'extra = { B = "outer" }', "line 5, maps.2.extra.B: This name is taken"),
        ("#more", 'links = [["A", "Z"]]', "line 5, maps.2.links.1: “Z” is no sector"),
        ('"C", ', '"red-home", ', "kept for the seats"),
    ],
)
def test_a_problem_names_its_place(old, new, said):
    assert any(said in line for line in problems(MAP.replace(old, new))), problems(MAP.replace(old, new))


def test_every_problem_is_listed_at_once():
    found = problems(MAP.replace("E: 90", "E: wide").replace('"C", ', '"B", '), 'wals = []\ntokens = ["Z"]')
    assert sorted(line.partition(",")[0] for line in found) == ["line 12", "line 5", "line 6", "line 9"]


def test_an_oversized_map_is_refused():
    extra = ", ".join(f'S{number} = "outer"' for number in range(199))
    assert "at most 200 sectors" in problems(more=f"extra = {{ {extra} }}")[0]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_practice_maps_are_whole_and_fair_after_every_rotation(seats):
    one = GAME.packs["practice"].get(MAPS, seats)
    for rotations in range(ROTATIONS):
        chart = one.chart(tuple(one.homes), rotations)
        views = [sorted((chart[home][name], name in one.planets) for name in one.depths) for home in one.homes]
        assert views[0][-1][0] < NO_ROUTE
        assert views == views[:1] * seats
    colours = list(one.planets.values())
    assert min(map(colours.count, GAME.packs["practice"].values["achievement.colours"])) >= 3


def test_the_manual_s_example_is_a_sound_map():
    page = (Path(__file__).parents[4] / "docs/reference/map-format.md").read_text(encoding="utf-8")
    example = load_pack(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode()).get(MAPS, 2)
    assert "Planet 1" in example.depths
