"""Whatever a setting or a pack accepts can be stored, shown, exported and read again as the same thing."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.core.errors import Malformed, Refused
from engine.core.files import read_toml
from engine.core.pack_files import read_pack, write_pack
from engine.core.packs import Pack
from engine.core.settings import Variant, said
from engine.core.values import show
from engine.core.variant_files import read_variant, write_variant
from engine.core.words import match, spelt
from engine.games import GAMES, find_game, load_pack

LISTED = pytest.mark.parametrize("game", GAMES.listed(), ids=lambda game: game.id)
NUMBERS = st.floats(0, 12) | st.integers(-1, 30) | st.decimals(0, 2, places=12).map("{:f}".format)
WORDS = ["0", "1", "2", "07", "1.0", "two", "none", "yes", "No", "grey", "gold", "Grün", "small", "move", "light", "x"]
TYPED = st.lists(st.sampled_from([*WORDS, *" ,;:\n+-.\"'\\"]), max_size=7).map(" ".join)


@LISTED
@given(typed=NUMBERS | TYPED)
@example(typed="0.00001")
@example(typed="0.12345678")
def test_every_setting_reads_back(game, typed):
    variant = Variant("Stärke +1")
    for one in game.settings.declared().values():
        for given_value in (one.samples()[-1], typed):
            with suppress(Refused):
                variant = variant.with_setting(game.settings, one.name, given_value)
    assert read_variant(write_variant(game, variant).encode(), find_game)[1] == variant
    assert game.settings.changed(json.loads(json.dumps(variant.settings))) == game.settings.changed(variant.settings)
    for name, value in variant.settings.items():
        assert game.settings.find(name).read(said(value)) == value


@LISTED
@settings(max_examples=40)
@given(typed=TYPED, name=st.sampled_from(["2", "Drive -1", "a.b", 'Stärke "x"']))
def test_every_value_reads_back(game, typed, name):
    usual, values = game.packs["practice"].values, {}
    for spec in game.specs:
        slot = next(iter(spec.slots()), spec(*[name] * spec.parts.count("*")))
        sample = next((show(value) for key, value in usual.items() if spec.regex.fullmatch(key)), "")
        for text in (sample, f"{sample} {typed}", typed):
            with suppress(Refused):
                values[Pack(game.id, "box").find(game.specs, slot.key).key] = spec.read_typed(text)
    assert len(values) > len(game.specs) / 2
    pack = Pack(game.id, "box").with_values(json.loads(json.dumps(values)))
    assert read_pack(game.id, game.specs, *read_toml(write_pack(game.specs, pack).encode())).values == values


NAMES = ["Drive +1", "Drive -1", "Drive 1", "Drive", "Drive+", "Drive++", "Drive ★", "Stärke", "Stürke"]


def test_names_that_differ_in_a_sign_stay_apart_and_as_written():
    game = GAMES["last-light"]
    lines = [f'"{name}".kind = "mod"' for name in NAMES]
    pack = load_pack("\n".join(['game = "last-light"', "[techs]", *lines]).encode())
    assert list(pack.values) == [f"techs.{name}.kind" for name in NAMES]
    for name in NAMES:
        assert pack.find(game.specs, f"techs.{name.upper()}.cost").key == f"techs.{name}.cost"
        assert spelt(name.lower(), NAMES) == match(name.lower(), NAMES, "tech") == name


def test_a_sign_that_was_typed_counts_and_a_hyphen_does_not():
    assert spelt("drive \N{MINUS SIGN}1", NAMES) == "Drive -1"
    assert spelt("x wing mk 2", ["X-Wing Mk-2"]) == "X-Wing Mk-2"
    assert spelt("Drive -1", ["Drive +1"]) is None
    with pytest.raises(Malformed):
        match("Drive -1", ["Drive +1"], "tech")
