"""`python -m docs.make_reference` writes the pages of the reference that come from the code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, AppCommandType
from typer.main import get_command

from bot import create_bot
from bot.cli import app
from engine.core.settings import said
from engine.games import find_game

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs" / "reference"
NOTICE = "<!-- python -m docs.make_reference writes this page. -->"
GROUPS = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)


def table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    heads = list(heads)
    lines = (" | ".join(str(cell).replace("|", r"\|") for cell in row) for row in (heads, ["---"] * len(heads), *rows))
    return "\n".join(f"| {line} |" for line in lines)


def slash_rows(command: Mapping[str, Any], path: str = "/") -> Iterator[tuple[str, str, str]]:
    name, options = path + command["name"], command.get("options", [])
    if options and options[0]["type"] in GROUPS:
        for child in options:
            yield from slash_rows(child, f"{name} ")
        return
    lines = []
    for option in options:
        values = ", ".join(f"`{choice['value']}`" for choice in option.get("choices", ()))
        shown = option["name"] if option.get("required") else f"[{option['name']}]"
        lines.append(f"`{shown}` {option['description']}" + (f" ({values})" if values else ""))
    yield f"`{name}`", command["description"], "<br>".join(lines)


def slash_commands() -> Iterator[str]:
    yield "# Slash commands"
    yield (
        "Every command works in a server's channels and threads, and in a DM with the bot. An option in brackets may\n"
        "be left out. Anyone may use a command that only looks, and changing a game is for its players and its host.\n"
        "Names may be typed in any letter case, and shortened as long as only one fits."
    )
    tree = create_bot(Path("never-opened.db")).tree
    for command in tree.get_commands(type=AppCommandType.chat_input):
        yield f"## /{command.name}"
        yield table(("Command", "Does", "Options"), slash_rows(command.to_dict(tree)))


def shell_sections(command: Any, name: str) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for word, child in children.items():
            yield from shell_sections(child, f"{name} {word}")
        return
    yield f"## {name}"
    yield command.help.partition("\n\n")[0]
    rows = []
    for one in command.params:
        shown = one.opts[0] if one.param_type_name == "option" else one.name.upper()
        default = "" if one.default is None or one.default is False else one.default
        rows.append((f"`{shown}`", one.help or "", "required" if one.required else default))
    if rows:
        yield table(("Takes", "Means", "Default"), rows)


def shell_commands() -> Iterator[str]:
    yield "# Shell commands"
    yield "`automa --version` shows the release, and `--help` after any command describes it."
    yield from shell_sections(get_command(app), "automa")


def host_settings() -> Iterator[str]:
    yield "# The host's settings"
    yield "`automa bot` reads these from the environment, and then from `.env` in the current folder."
    rows = []
    for block in (ROOT / ".env.example").read_text(encoding="utf-8").split("\n\n"):
        if found := re.findall(r"^(\w+)=(.*)", block, re.MULTILINE):
            names, defaults = zip(*found, strict=True)
            means = " ".join(re.findall(r"^# (.*)", block, re.MULTILINE))
            rows.append((", ".join(f"`{name}`" for name in names), defaults[0], means))
    yield table(("Name", "Default", "Means"), rows)


def variant_settings() -> Iterator[str]:
    yield "# A variant's settings"
    yield "A [variant](../design/variants.md) may change any of these. `/rules` has the text of each rule."
    for game in map(find_game, ("last-light", "drillers")):
        rows = []
        for one in game.settings.declared().values():
            span = "any order" if isinstance(one.default, tuple) else str(one.range).rpartition("from ")[2]
            rows.append((one.about.rule, f"`{one.name}`", one.about.text, said(one.usual), span))
        yield f"## {game.title}"
        yield table(("Rule", "Setting", "Means", "Usually", "Range"), rows)


PAGES = {
    "commands.md": slash_commands,
    "shell.md": shell_commands,
    "host-settings.md": host_settings,
    "variant-settings.md": variant_settings,
}


def page(name: str) -> str:
    return "\n\n".join((NOTICE, *PAGES[name]())) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (FOLDER / name).write_text(page(name), encoding="utf-8")
