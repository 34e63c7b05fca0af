"""A language's catalogue is all that it takes to type colours, sizes, minerals and numbers in it."""

import pytest

from engine.core.errors import Refused
from engine.core.languages import CATALOGUES, speaking
from engine.core.words import match, means_nothing, read_bag, read_number
from engine.drillers.values import COLUMNS, GRID, PRIORITIES, RUBIES
from engine.games import GAMES
from engine.last_light.model import names
from engine.last_light.model.values import read_resources
from tests.support.drillers import Sitting

DUTCH = {
    "two": "twee", "three": "drie", "and": "en", "none": "geen, niets", "yes": "ja", "grey": "grijs, grijze",
    "purple": "paars, paarse", "small": "klein, kleine", "ship": "schip, schepen", "silver": "zilver", "gold": "goud",
    "ruby": "robijn, robijnen", "take": "neem, pak", "add": "voeg", "from": "van", "to": "aan", "floor": "étage",
    "barrier": "barrière", "corridor": "gang", "move": "beweeg", "i": "ik", "have": "heb", "the": "de",
    "took": "gepakt", "dug": "gegraven", "broke": "doorbroken", "one": "een", "rust": "roest", "blue": "blauwe",
}  # fmt: skip


@pytest.fixture(autouse=True)
def _dutch(tmp_path, monkeypatch):
    entries = [f'msgctxt "typed"\nmsgid "{word}"\nmsgstr "{forms}"\n' for word, forms in DUTCH.items()]
    head = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
    (path := tmp_path / "nl.po").write_text("\n".join([head, *entries]), encoding="utf-8")
    monkeypatch.setitem(CATALOGUES, "nl", path)


def test_numbers_colours_and_sizes():
    assert read_number("Drie", "Light", 0, 9) == 3
    assert read_resources("twee GRIJZE en 1 paars") == ["grey", "grey", "purple"]
    assert read_bag("2 kleine schepen", ("small", "large"), "size", noun="ship") == ["small", "small"]
    assert match("Grijs", ("grey", "purple"), "colour") == "grey"
    assert read_resources("geen") == []
    assert (means_nothing("Niets"), means_nothing("grijs")) == (True, False)
    assert GAMES["drillers"].settings.find("buffer_stays").read("ja") is True
    with pytest.raises(Refused, match="blauw"):
        read_resources("twee blauw")


def test_a_turn_of_drillers():
    game = Sitting.new().report("barriere; neem twee zilver van etage 2; voeg 2 robijnen aan 3; pak goud")
    assert (game.state.human.minerals, game.floor(3)) == (["silver", "silver", "gold"], "sapphire ruby ruby")
    assert game.fix("floor", floor=3, minerals="+1 goud -twee robijnen").floor(3) == "gold sapphire"


def test_a_board_of_drillers():
    assert PRIORITIES.read("robijn, barrière, gang 3, zilver") == ["ruby", "barrier", "corridor 3", "silver"]
    assert GRID.read("0: 2 beweeg, drie") == ["0: 2 move, 3"]
    assert (COLUMNS.read("twee en drie"), RUBIES.read("geen")) == ([2, 3], [])


def test_a_turn_in_whole_sentences_with_the_verb_last():
    game = Sitting.new().report("ik pak een zilver van de étage 2; Ik heb een zilver van 2 gepakt.")
    game.report("gang aan étage 2 gegraven; de barrière doorbroken")
    assert game.state.human.minerals == ["silver", "silver"]
    assert [tile.kind for tile in game.state.human.tiles] == ["corridor", "barrier"]


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("wij willen een zilver van 2", "wij willen een zilver van 2"),
        ("pak twee robijnen; gang 9", "pak twee robijnen"),
        ("barrière Robijn", "Robijn"),
    ],
)
def test_a_refusal_quotes_what_was_typed(typed, quoted):
    with pytest.raises(Refused, match=f"“{quoted}”"):
        Sitting.new().report(typed)


def test_suggestions_are_in_the_readers_language():
    with pytest.raises(Refused) as refusal:
        match("xyz", ("ruby", "silver", "Ada"), "mineral")
    with speaking("nl"):
        assert "robijn, zilver, Ada" in str(refusal.value.words)
    assert "ruby, silver, Ada" in str(refusal.value.words)


def test_a_typed_planet_colour_is_understood_but_shown_as_typed():
    assert [names.english_colour(word) for word in ("Roest", "blauwe", "lava")] == ["rust", "blue", "lava"]
    assert names.planet_colour("rust", practice=False) == "rust"
    assert names.planet_colour("rust", practice=True).context == "planet colour"
