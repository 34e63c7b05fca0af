"""The manual's generated pages are current, its links lead somewhere, and its examples are sound."""

import re

import pytest

from bot.settings import HostSettings
from docs.make_reference import FOLDER, PAGES, ROOT, page
from engine.core.variant_files import read_variant
from engine.games import find_game

FILES = [*ROOT.glob("*.md"), *(one for top in ("docs", "examples", "benchmarks") for one in (ROOT / top).rglob("*.md"))]
LINK = r'(?:\]\(|src=")(?!https?:)([^)"#\s]*)#?([^)"\s]*)[)"]'


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def example(name):
    return re.search(r"```toml\n(.*?)```", (ROOT / "docs" / name).read_text(encoding="utf-8"), re.DOTALL)[1].encode()


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert (FOLDER / name).read_text(encoding="utf-8") == page(name), "Run python -m docs.make_reference"


def test_the_reference_has_every_setting_of_the_host():
    named = re.findall(r"`([A-Z_]+)`", page("host-settings.md"))
    assert sorted(named) == sorted(map(str.upper, HostSettings.model_fields))


def test_every_relative_link_leads_to_a_file_and_its_heading():
    broken = []
    for path in FILES:
        for file, heading in re.findall(LINK, prose(path)):
            target = path.parent / file if file else path
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append(f"{path.relative_to(ROOT)}: {file}#{heading}")
    assert broken == []


def test_the_example_variant_is_read():
    assert len(read_variant(example("design/variants.md"), find_game)[1].settings) == 4
