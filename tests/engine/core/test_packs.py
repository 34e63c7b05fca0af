import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Malformed
from engine.core.files import Problems, read_toml
from engine.core.pack_files import MAX_VALUES, read_pack, write_pack
from engine.core.packs import Pack
from engine.core.values import EACH_TIME
from engine.games import load_pack
from tests.support.toy import LIMIT, SPECS, WORTH

PACK = Pack("toy", "box").with_values({"prizes.Café.worth": 2}, "official").with_values({"limit": EACH_TIME})


def read(text):
    return read_pack("toy", SPECS, *read_toml(f'game = "toy"\n{text}'.encode()))


def test_a_change_makes_a_new_pack():
    assert PACK.get(WORTH, "Café") == 2
    changed = PACK.with_values({"prizes.Café.worth": 5})
    assert (changed.get(WORTH, "Café"), changed.sources["prizes.Café.worth"]) == (5, "entered")
    assert PACK.without("prizes.Café.worth").get(WORTH, "Café") is None
    assert PACK.get(WORTH, "Café") == 2


def test_a_value_to_ask_each_time_is_not_known():
    assert PACK.get(LIMIT) is None


def test_a_typed_name_takes_the_packs_spelling():
    assert PACK.find(SPECS, "prizes.CAFE.worth") == WORTH("Café")


def test_what_is_derived_is_built_once_and_stays_in_its_process():
    def build(pack):
        return object()

    assert PACK.derive(build) is PACK.derive(build)
    assert pickle.loads(pickle.dumps(PACK)) == PACK


@given(st.dictionaries(st.sampled_from(["Cup", "Mk. II", 'The "Hat"', "Café", "a\\b"]), st.integers(0, 9)))
def test_a_written_pack_reads_back(prizes):
    pack = Pack("toy", "ours").with_values({WORTH.key(name): worth for name, worth in prizes.items()}, "reported")
    pack = pack.with_values({"limit": EACH_TIME})
    assert read_pack("toy", SPECS, *read_toml(write_pack(SPECS, pack).encode())) == pack


def test_an_entered_value_stays_so_beside_a_sourced_one_with_a_like_name():
    pack = (
        Pack("toy", "box").with_values({"prizes.Net.worth": 1}, "official").with_values({"prizes.Net Worth.worth": 2})
    )
    assert read_pack("toy", SPECS, *read_toml(write_pack(SPECS, pack).encode())) == pack


def test_the_longest_source_that_fits_counts():
    pack = read('limit = 1\n[Dice]\nGray = 2\ngreen = 3\n[sources]\nall = "Made Up"\n"dice.grey" = "official"')
    assert pack.sources == {"limit": "made up", "dice.grey": "official", "dice.green": "made up"}


def test_every_fault_is_listed_with_its_line():
    with pytest.raises(Problems) as caught:
        read("limt = 1\nprizes = 3\n[dice]\ngrey = 12\ngreen = 1\nGreen = 2")
    assert caught.value.lines == [
        "line 2, limt: Unknown key. Did you mean limit?",
        "line 3, prizes: This must be a table of values.",
        "line 5, dice.grey: This must be a whole number from 0 to 9, not “12”.",
        "line 7, dice.Green: This is given twice.",
    ]


def test_a_newer_format_is_refused():
    with pytest.raises(Malformed, match="Upgrade"):
        read("format = 2")


def test_too_many_values_are_refused():
    with pytest.raises(Malformed, match="at most 2,000"):
        read("".join(f"prizes.p{number}.worth = 1\n" for number in range(MAX_VALUES + 1)))


def test_names_that_differ_in_tone_stay_apart_in_a_file():
    pack = read('[prizes]\n"Bán".worth = 1\n"bàn".worth = 2\nban.worth = 3')
    assert [pack.get(WORTH, name) for name in ("Bán", "bàn", "ban")] == [1, 2, 3]


def test_a_file_may_leave_a_names_accents_off():
    text = 'game = "last-light"\n[techs]\n"Éclair".kind = "mod"\neclair.cost = "grey"'
    assert list(load_pack(text.encode()).values) == ["techs.Éclair.kind", "techs.Éclair.cost"]
