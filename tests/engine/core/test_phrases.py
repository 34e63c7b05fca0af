import msgspec
import pytest
from pydantic import TypeAdapter

from engine.core.events import Event
from engine.core.languages import CATALOGUES, language_for, speaking
from engine.core.phrases import MAX_LENGTH, Phrase, _, all_of, n_, one_of, sentences

POLISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: pl\\n"

msgid "{count} ship"
msgid_plural "{count} ships"
msgstr[0] "{count} statek"
msgstr[1] "{count} statki"
msgstr[2] "{count} statków"

msgid "{seat} has {ships}."
msgstr "{ships} ma {seat}."

msgid "Next"
msgstr ""
"""


@pytest.fixture
def _polish(tmp_path, monkeypatch):
    (path := tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setitem(CATALOGUES, "pl", path)


def has(count, seat="Red"):
    return _("{seat} has {ships}.", seat=seat, ships=n_("{count} ship", "{count} ships", count))


@pytest.mark.usefixtures("_polish")
def test_one_file_adds_a_language_with_its_own_plurals_lists_and_numbers():
    with speaking("pl"):
        assert [str(has(count)) for count in (1, 3, 5)] == ["1 statek ma Red.", "3 statki ma Red.", "5 statków ma Red."]
        assert str(all_of("abc")) == "a, b i c"
        assert str(_("{worth}", worth=4.5)) == "4,5"
        assert str(_("Next")) == "Next"
    assert [str(has(1)), str(all_of("abc")), str(one_of("ab"))] == ["Red has 1 ship.", "a, b and c", "a or b"]


@pytest.mark.parametrize(("locale", "language"), [("de", "de"), ("de-CH", "de"), ("en-US", "en"), ("xx", "en")])
def test_a_locale_gets_the_nearest_language(locale, language):
    assert language_for(locale) == language


def test_somebodys_own_text_is_neither_translated_nor_filled_in():
    with speaking("de"):
        assert str(sentences("Why?", "{seat}")) == "Why? {seat}"
    assert str(has(2, seat="{ships} iPhone")) == "{ships} iPhone has 2 ships."


def test_a_phrase_is_stored_and_read_back_as_data():
    event = Event("do", sentences(has(2), "Plain."), because=all_of([has(1)]))
    assert msgspec.json.decode(msgspec.json.encode(event), type=Event) == event
    adapter = TypeAdapter(Event)
    assert adapter.validate_python(adapter.dump_python(event, mode="json")) == event


def test_a_phrase_from_a_file_cannot_expand_without_end_or_reach_into_objects():
    phrase = Phrase("x" * 100)
    for _level in range(15):
        phrase = Phrase("{a}" * 100, {"a": phrase})
    assert len(str(phrase)) == MAX_LENGTH + 1
    assert str(Phrase("{a.__class__} {a:>99}", {"a": "x"})) == "{a.__class__} {a:>99}"
