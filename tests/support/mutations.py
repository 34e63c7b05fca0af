"""Changing one value somewhere in a file's data."""

from hypothesis import strategies as st

ODD_VALUES = [-1, 0, 2**70, 0.5, "", "x", "red", [], ["x"], [[]], [{}], {}, {"x": 1}, True]
MISSING = object()


def places(data):
    """(holder, key) for every value, at any depth."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from places(value)


def change_one(draw, data, also=()):
    """Drop a value, or replace it with an odd one or with one from elsewhere in the data."""
    found = list(places(data))
    holder, key = draw(st.sampled_from(found))
    others = [one[name] for one, name in found if not isinstance(one[name], dict | list)]
    value = draw(st.sampled_from([MISSING, *ODD_VALUES, *also]) | st.sampled_from(others))
    if value is MISSING:
        del holder[key]
    else:
        holder[key] = value
