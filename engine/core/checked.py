"""This module lets pydantic read and write a msgspec Struct.

What a move makes and stores by the dozen is a Struct, which is much quicker to make and to dump than a dataclass.
People's files are still read by pydantic, whose errors name every problem and its place.
"""

import dataclasses
from typing import Any, get_type_hints

from msgspec import NODEFAULT, structs
from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema


class Checked:
    """A Struct with this base is treated as a dataclass with the same fields, under their stored names."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, struct: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        hints = get_type_hints(struct, include_extras=True)
        fields = [(field.encode_name, hints[field.name], _default(field)) for field in structs.fields(struct)]
        twin = dataclasses.make_dataclass(struct.__name__, fields)
        schema = handler.generate_schema(twin)
        writing = core_schema.wrap_serializer_function_ser_schema(
            lambda value, write: write(twin(*structs.astuple(value))), schema=schema
        )
        return core_schema.no_info_after_validator_function(
            lambda read: struct(*vars(read).values()), schema, serialization=writing
        )


def _default(field: structs.FieldInfo) -> Any:
    if field.default_factory is not NODEFAULT:
        return dataclasses.field(default_factory=field.default_factory)
    return dataclasses.field() if field.required else dataclasses.field(default=field.default)
