"""Every file under tests/positions is a test: the automa must do what its [expect] table says."""

from pathlib import Path

import pytest

from tests.support.positions import differences, faults

FOLDER = Path(__file__).parent / "positions"


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.toml")), ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_position(path):
    assert faults(path.read_bytes()) == []


@pytest.mark.parametrize(
    ("want", "got", "fits"),
    [
        ({"bot": {"floor": 2}}, {"bot": {"floor": 2, "buffer": ""}}, True),
        ({"bot": {"floor": 2}}, {"bot": {"floor": 3}}, False),
        ({"bot": {"flor": 2}}, {"bot": {"floor": 2}}, False),
        ({"deck": "mine trade"}, {"deck": ["trade", "mine"]}, True),
        ({"deck": ["mine", "trade"]}, {"deck": ["trade", "mine"]}, False),
        ({"resources": "grey"}, {"resources": "grey grey"}, False),
        ({"ships": {"A": "small"}}, {"ships": {"A": "small", "B": ""}}, True),
        ({"ships": {"A": "small"}}, {"ships": {"A": "small", "B": "large"}}, False),
    ],
)
def test_what_an_expectation_checks(want, got, fits):
    assert (not list(differences(want, got))) == fits


def test_the_manuals_example_passes():
    page = (FOLDER.parents[1] / "docs/reference/position-format.md").read_text(encoding="utf-8")
    assert faults(page.partition("```toml")[2].partition("```")[0].encode()) == []
