"""The sheets that ship with the bot are translated in its catalogues, as its own phrases are."""

from collections.abc import Iterator

from engine import api
from engine.sheets.model.languages import CONTEXT
from engine.sheets.model.sheet import TOLD, Sheet, has_words, spoken, strings_in


def _written(sheet: Sheet) -> Iterator[str]:
    written = sheet.written
    for place, text in strings_in(sheet.typed):
        is_told = place[-1] in (*TOLD, "name") or place[-2:-1] == ("form",)
        if is_told or place[0] in ("tables", "automas") or (place[0] == "options" and "choices" in place):
            yield text
    yield from (card.name for card in sheet.cards.values())
    yield from map(spoken, [*written.options, *sheet.piles])
    yield from (spoken(field) for card in written.cards.values() for field in card.model_extra or ())


def texts_of(sheet: Sheet) -> list[api.Phrase]:
    """Return every text that a player may see of it."""
    return [api.Phrase(text, context=CONTEXT) for text in dict.fromkeys(_written(sheet)) if has_words(text)]
