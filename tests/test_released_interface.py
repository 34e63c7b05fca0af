"""What each release offered, in tests/released, still works. More may be offered, and less may be required."""

import re
from functools import cache, reduce
from pathlib import Path

import pytest
import typer

from bot import create_bot
from bot.cli import app

LISTS = sorted((Path(__file__).parent / "released").iterdir())


def check_shell(line):
    command = typer.main.get_command(app)
    for word in line.split()[1:]:
        if word.startswith("-"):
            assert any(word in parameter.opts for parameter in command.params), "the flag is gone"
        else:
            command = command.commands[word]


@cache
def slash_commands():
    tree = create_bot(Path("never-opened.db")).tree
    return {"options": [command.to_dict(tree) for command in tree.get_commands()]}


def slash_node(words):
    if words == "Report this move":  # A message's context menu has one name of several words.
        return next({"options": []} for one in slash_commands()["options"] if one["name"] == words)
    return reduce(
        lambda node, word: {one["name"]: one for one in node["options"]}[word], words.split(), slash_commands()
    )


def check_slash(line):
    if found := re.fullmatch(r"/(.+) requires \[(.*)\]", line):
        options = slash_node(found[1])["options"]
        assert all(one["type"] > 2 for one in options), "it has become a group"
        assert {one["name"] for one in options if one.get("required")} <= set(found[2].split()), "more is required"
    elif found := re.fullmatch(r"/(.+): type (\d+)", line):
        assert slash_node(found[1])["type"] == int(found[2]), "the type has changed"
    else:
        path, _, value = line[1:].partition("=")
        choices = [str(one["value"]) for one in slash_node(path).get("choices", [])]
        assert not choices or value in choices, "the choice is gone"


def broken(lines):
    for line in lines:
        kind, _, rest = line.partition(" ")
        try:
            {"shell": check_shell, "slash": check_slash}[kind](rest)
        except (AssertionError, AttributeError, LookupError) as error:
            yield f"{line}: {error!r}"


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_every_released_name_flag_and_option_still_works(path):
    assert list(broken(path.read_text(encoding="utf-8").splitlines())) == []


@pytest.mark.parametrize(
    "line",
    [
        "shell automa backup --gone",
        "shell automa gone",
        "slash /game gone requires []",
        "slash /game import requires []",
        "slash /game new team: type 3",
        "slash /game new dice=gone",
    ],
)
def test_a_break_is_noticed(line):
    assert list(broken([line]))
