import re
from pathlib import Path

import pytest

from engine.last_light.cards import exact_form
from engine.last_light.cards.stored import reading_of
from tests.support.card_notation import cards, outcome

FILES = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_card_is_misread_nine_in_ten_are_followed_and_all_can_be_stored(path):
    outcomes = {text: outcome(kind, text, right) for kind, text, right in cards(path)}
    assert [text for text, found in outcomes.items() if found == "misread"] == []
    followable = [text for kind, text, right in cards(path) if right is not None]
    assert sum(outcomes[text] == "right" for text in followable) >= 0.9 * len(followable)
    for kind, text, _right in cards(path):
        reading = reading_of(text, kind)
        assert exact_form.read(exact_form.written(reading)) == reading
        assert not re.search(r"(?i){|\byour?\b", str(reading.words(kind)))
