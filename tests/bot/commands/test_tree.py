"""The command tree, against Discord's limits."""

import re

import discord
import pytest

from bot import create_bot

GROUPS = (1, 2)
PROMISED = {
    "game": "new next status board why log undo redo end export import join leave replace pick remind list stats",
    "pack": "show set import export",
    "report": "new list show resolve export",
}


@pytest.fixture
def definitions(tmp_path):
    tree = create_bot(tmp_path / "games.db").tree
    return [command.to_dict(tree) for command in tree.get_commands(type=discord.AppCommandType.chat_input)]


def nodes(node):
    yield node
    for child in node.get("options", []):
        yield from nodes(child)


def leaves(node, path=""):
    """(full name, options) of each command that can be typed."""
    name, options = f"{path} {node['name']}".strip(), node.get("options", [])
    if options and options[0]["type"] in GROUPS:
        return [leaf for child in options for leaf in leaves(child, name)]
    return [(name, options)]


def test_the_tree_is_within_discords_limits(definitions):
    for command in definitions:
        size = 0
        for node in nodes(command):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), f"{node['name']} has no description, or a cut one"
            assert max(len(options), len(choices)) <= 25
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(node["name"] + node["description"]) + sum(
                len(f"{one['name']}{one['value']}") for one in choices
            )
        assert size <= 8000, command["name"]


def test_the_promised_commands_exist(definitions):
    names = {name for command in definitions for name, _ in leaves(command)}
    promised = {f"{group} {name}" for group, members in PROMISED.items() for name in members.split()}
    assert promised | {"rules", "help", "privacy"} <= names


async def test_commands_are_synced_only_when_they_changed(table):
    def syncs():
        return sum(request.method == "PUT" for request in table.env.http_requests)

    await table.restart()
    assert syncs() == 0
    table.query("UPDATE settings SET value = 'an older release'")
    await table.restart()
    assert syncs() == 1
    await table.restart()
    assert syncs() == 1
