from typing import Annotated

import pytest
from msgspec import Struct
from pydantic import Field, TypeAdapter

from engine.core.checked import Checked
from engine.core.files import Problems, validate


class Ship(Checked, Struct, frozen=True):
    size: str
    damage: Annotated[int, Field(ge=0)] = 0


class Fleet(Checked, Struct):
    ships: list[Ship] = []
    flagship: Ship | None = None


def test_a_struct_is_read_and_written_with_its_defaults():
    adapter = TypeAdapter(Fleet)
    fleet = validate(adapter, {"ships": [{"size": "small", "damage": "1"}, {"size": "large"}]})
    assert fleet == Fleet([Ship("small", 1), Ship("large")])
    written = adapter.dump_json(fleet, exclude_defaults=True)
    assert written == b'{"ships":[{"size":"small","damage":1},{"size":"large"}]}'
    assert adapter.dump_python(Fleet(), exclude_none=True) == {"ships": []}
    assert validate(adapter, {}).ships is not validate(adapter, {}).ships


def test_every_problem_is_named_with_its_place():
    with pytest.raises(Problems) as caught:
        validate(Fleet, {"ships": [{"size": "small", "damage": -1}], "flagship": {}})
    assert [place for place, _ in caught.value.found] == [("ships", 0, "damage"), ("flagship", "size")]
