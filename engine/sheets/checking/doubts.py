"""This module finds likely slips, which are worth a warning and do not stop a sheet from being played."""

import re
from collections.abc import Iterator
from typing import Any

from engine import api
from engine.sheets.model.languages import sought
from engine.sheets.model.lines import Finding
from engine.sheets.model.sheet import TOLD, Sheet, has_words, strings_in
from engine.sheets.reading import pictures
from engine.sheets.reading.formula_proofs import nearest
from engine.sheets.reading.proofs import CARD_KEYS, Proof
from engine.sheets.values import key

_INSTEAD = dict.fromkeys(("copies", "quantity", "qty", "amount", "number", "anzahl"), "count")
_INSTEAD |= dict.fromkeys(("picture", "img", "art", "bild"), "image") | {"title": "name", "description": "text"}


def doubts_of(sheet: Sheet) -> list[Finding]:
    """Return the warnings for a sheet that has no problems."""
    proof = Proof(sheet)
    proof.read_all()
    own = {name: part for name, part in sheet.typed.items() if key(name) not in ("languages", "examples")}
    return [
        *proof.doubts,
        *_unread(proof, own),
        *_odd_cells(sheet),
        *_missing_pictures(sheet, own),
        *_untranslated(sheet, own),
    ]


def _unread(proof: Proof, own: dict[str, Any]) -> Iterator[Finding]:
    """With `card[level]`, any word of the sheet may name a field."""
    words = {key(text) for _place, text in strings_in(own)} if proof.reads_any_field else set()
    meant = [*CARD_KEYS, "image", *sorted(proof.fields_read)]
    for field, place in list(proof.unread_fields().items())[:50]:
        if field not in words and not (words and field.isdecimal()):
            near = _INSTEAD.get(field) or nearest(field, meant, 75)
            name = api.quote(proof.sheet.spelling("fields", field))
            yield place, f"Nothing reads the field {name}.{f' Did you mean {near}?' if near else ''}"


def _odd_cells(sheet: Sheet) -> Iterator[Finding]:
    for field in sheet.attached.columns:
        cells = {id: fields[field] for id, fields in sheet.fields.items() if field in fields}
        texts = [id for id, value in cells.items() if isinstance(value, str)]
        for id in texts if 2 * len(texts) < len(cells) else ():
            yield ("cards", id, field), f"{api.quote(cells[id])} is read as a text, though most of its column are not."


def _missing_pictures(sheet: Sheet, own: dict[str, Any]) -> Iterator[Finding]:
    for place, name in strings_in(own):
        if key(place[-1]) != "image" or name in sheet.attached.files:
            continue
        if pictures.is_a_file_name(name):
            yield place, f"{api.quote(name)} is not beside the sheet. In Discord, upload the folder as one zip."
        elif key(place[0]) != "cards" or sheet.attached.files or pictures.suffix_of(name):
            yield (
                place,
                f"{api.quote(name)} is no picture that I can show. Name a PNG or JPEG file that lies beside the sheet.",
            )


def _names_in(data: Any) -> Iterator[str]:
    for name, part in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from [name] if isinstance(name, str) else ()
        yield from _names_in(part)


def _untranslated(sheet: Sheet, own: dict[str, Any]) -> Iterator[Finding]:
    if not sheet.languages.texts:
        return
    texts = [text for _place, text in strings_in(own)]
    quoted = [word for text in texts for word in re.findall(r"'([^']+)'", text)]
    known = {sought(text): text for text in [*quoted, *_names_in(own), *texts, "yes", "no", "no card", "no cards"]}
    told = {(*step.where_written, part): getattr(step, part, None) for step in sheet.steps for part in TOLD}
    told |= {("cards", id, "text"): card.text for id, card in sheet.written.cards.items()}
    told |= {("rules", id): rule.text for id, rule in sheet.written.rules.items()}
    told |= {place: text for place, text in strings_in(own) if key(place[-1]) in TOLD}
    worded = {text: place for place, text in told.items() if text and has_words(text)}
    for code, given in sheet.written.languages.items():
        for text in [text for text in given if sought(text) not in known][:20]:
            near = api.nearest(text, known.values(), 75)
            hint = f" Did you mean {api.quote(near)}?" if near else ""
            yield ("languages", code, text), f"The sheet has no such text, so this is never shown.{hint}"
        if lacking := [text for text in worded if sought(text) not in sheet.languages.texts[code]]:
            more = f", and neither have {len(lacking) - 1} more" * (len(lacking) > 1)
            yield worded[lacking[0]], f"{api.quote(lacking[0])} has no translation into {code}{more}."
