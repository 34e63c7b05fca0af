"""docs/variants.md ends with every setting. `python -m tests.test_variants_doc` writes that part again."""

import re
from pathlib import Path

from engine.core.settings import said
from engine.core.variant_files import read_variant
from engine.games import find_game

DOC = Path(__file__).parents[1] / "docs" / "variants.md"


def tables():
    for game in map(find_game, ("last-light", "drillers")):
        yield f"### {game.title}\n\n| Rule | Setting | Means | Usually | Range |\n|---|---|---|---|---|"
        for one in game.settings.declared().values():
            span = "any order" if isinstance(one.default, tuple) else str(one.range).rpartition("from ")[2]
            yield f"| {one.about.rule} | `{one.name}` | {one.about.text} | {said(one.usual)} | {span} |"
        yield ""


def up_to_date():
    return DOC.read_text(encoding="utf-8").partition("### ")[0] + "\n".join(tables())


def test_the_doc_lists_every_setting():
    assert DOC.read_text(encoding="utf-8") == up_to_date(), __doc__


def test_the_docs_example_is_a_variant():
    example = re.search(r"```toml\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len(read_variant(example.encode(), find_game)[1].settings) == 4


if __name__ == "__main__":
    DOC.write_text(up_to_date(), encoding="utf-8")
