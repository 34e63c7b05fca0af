"""This module defines the kinds of value in a sheet, as people write them and as the JSON Schema describes them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, StringConstraints, model_validator

from engine import api
from engine.sheets import limits
from engine.sheets.values import key


def _as_text(raw: Any) -> Any:
    if isinstance(raw, bool):
        return "yes" if raw else "no"
    return str(raw) if isinstance(raw, int | float) else raw


def _name(typed: str) -> str:
    if not 0 < len(key(typed)) <= 40:
        raise ValueError("A name needs a letter or a digit, and at most 40 characters.")
    return key(typed)


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", text)


_WRITTEN = BeforeValidator(_as_text, json_schema_input_type=str | int | bool)
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.TEXT), AfterValidator(_printable), _WRITTEN
]
Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.LABEL),
    AfterValidator(lambda text: " ".join(_printable(text).split())),
    _WRITTEN,
]
FormulaText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), _WRITTEN]
Name = Annotated[str, AfterValidator(_name), _WRITTEN]
Named = Annotated[Text, AfterValidator(lambda text: text if "{" in text else _name(text))]
"""This is a name, or a text in which braces work out a name."""
Whole = Annotated[int, api.Field(ge=-limits.NUMBER, le=limits.NUMBER)]


def in_any_case(*words: str, takes: Any = None) -> BeforeValidator:
    """Return a validator for a Literal, which may then be written in any case."""

    def read(raw: Any) -> str:
        if found := api.spelt(str(_as_text(raw)), words):
            return found
        raise ValueError(f"{api.quote(_as_text(raw))} is not known here. {api.suggest(str(raw), words)}")

    return BeforeValidator(read, json_schema_input_type=takes or Literal[words])


class OneOrMore:
    """This marks a list whose brackets may be left out around a single item."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        wrap = BeforeValidator(lambda raw: raw if isinstance(raw, list) else [raw])
        return wrap.__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        many = handler(schema)
        return {"anyOf": [many, many["items"]]}


def _once_each(raw: Any) -> Any:
    seen: dict[str, str] = {}
    for typed in raw if isinstance(raw, Mapping) else ():
        if seen.setdefault(key(typed), typed) != typed:
            raise ValueError(f"{api.quote(seen[key(typed)])} and {api.quote(typed)} are the same name.")
    return raw


ONCE_EACH = BeforeValidator(_once_each)
Names = Annotated[list[Name], api.Field(max_length=limits.TAGS), OneOrMore()]


def _data(raw: Any) -> Any:
    """Read a table or a card's field: whole numbers, words, yes or no, and lists or tables of such values."""
    if isinstance(raw, dict | list):
        if len(raw) > limits.CARDS:
            raise ValueError(f"A table or list has at most {limits.CARDS} items.")
        for item in raw.values() if isinstance(raw, dict) else raw:
            _data(item)
    elif not isinstance(raw, int | str):
        raise ValueError(f"{api.quote(raw)} is neither a whole number nor a text. Put it in quotes.")
    elif len(raw) > limits.TEXT if isinstance(raw, str) else abs(raw) > limits.NUMBER:
        raise ValueError(f"A text has at most {limits.TEXT:,} characters, and a number is at most {limits.NUMBER:,}.")
    return raw


def _face(raw: Any) -> Any:
    if isinstance(raw, dict | list):
        raise ValueError("A face is a number or a text. Look anything more up in a table.")
    return _data(raw)


Data = Annotated[Any, AfterValidator(_data)]
DieFace = Annotated[Any, AfterValidator(_face)]


class Section(api.Model):
    """A section is one TOML table of a sheet. One with a `short` key may be written as that key's value alone."""

    model_config = {"use_attribute_docstrings": True, "defer_build": True}
    short: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _in_full(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return data
        if not cls.short:
            raise ValueError("This must be a table of keys and values.")
        return {cls.short: data}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        described = handler(schema)
        full = handler.resolve_ref_schema(described)
        if cls.short and "properties" in full:
            table = dict(full)
            full.clear()
            full["anyOf"] = [table, table["properties"][cls.short]]
        return described
