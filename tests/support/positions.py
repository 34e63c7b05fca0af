"""Checking a position file against its own [expect] table."""

import json
import tomllib

from engine.core.positions import decide, read_position
from engine.games import GAMES, find_game


def bag(value):
    return sorted((" ".join(map(str, value)) if isinstance(value, list) else value).split())


def differences(want, got, path=()):
    """Where `got` departs from `want`, which names only what it checks. A string is a bag of words."""
    if isinstance(want, dict) and isinstance(got, dict):
        if path and path[-1] in GAMES["last-light"].saves.whole_tables:
            want, got = dict.fromkeys(got, "") | want, dict.fromkeys(want, "") | got
        for key, value in want.items():
            yield from differences(value, got.get(key), (*path, key))
    elif isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        for index, pair in enumerate(zip(want, got, strict=True)):
            yield from differences(*pair, (*path, str(index)))
    elif bag(want) != bag(got) if isinstance(want, str) and isinstance(got, str | list) else want != got:
        yield f"{'.'.join(path)}: want {want!r}, got {got!r}"


def faults(content):
    """What the automa does in a position file's bytes, and its [expect] table does not allow."""
    expect = tomllib.loads(content.decode("utf-8-sig"))["expect"]
    assert expect, "The [expect] table checks nothing."
    result = json.loads(json.dumps(decide(read_position(content, find_game)).as_json()))
    cited = {line["rule"] for line in result["why"]}
    found = [f"why does not cite {rule}" for rule in expect.pop("cites", []) if rule not in cited]
    if sorted(tie := expect.pop("tie", [])) != sorted(result["tie"]):
        found.append(f"tie: want {tie}, got {result['tie']}")
    return [*found, *differences(expect, result["after"])]
