"""`automa catalogue` collects every text that a player can see, for translators."""

import ast
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from babel import UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from engine.core.phrases import Phrase
from engine.games import GAMES
from engine.sheets.game import sheets_in
from engine.sheets.shipped_texts import texts_of

ROOT = Path(__file__).parents[2]
DESCRIPTION = 100
ROOM = {
    "button": {0: 80},
    "select": {0: 150},
    "Offer": {0: 80},
    "Menu": {0: 150},
    "Option": {1: 100, 2: 100},
    "Preset": {0: 100, 1: 100},
    **{field: {1: 45} for field in ("Choice", "Several", "Number", "Text")},
}
"""Discord has room for so many characters in these arguments of these calls."""
ROOM_BY_KEYWORD = {"hint": 100, "usual": 80, "title": 45}


class PlacedPhrase(NamedTuple):
    phrase: Phrase
    place: str
    room: int = 0


def _phrase(call: ast.Call) -> Phrase | None:
    texts = [one.value for one in call.args if isinstance(one, ast.Constant) and isinstance(one.value, str)]
    match getattr(call.func, "id", None) or getattr(call.func, "attr", None), texts:
        case "_", [template]:
            return Phrase(template)
        case "n_", [one, many]:
            return Phrase(one, plural=many)
        case "p_", [context, template]:
            return Phrase(template, context=context)
    return None


def _in_source(path: Path) -> Iterator[PlacedPhrase]:
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    room: dict[ast.AST, int] = {}
    for call in calls:
        limits = ROOM.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), {})
        room |= {argument: limits[place] for place, argument in enumerate(call.args) if place in limits}
        room |= {one.value: ROOM_BY_KEYWORD[one.arg] for one in call.keywords if one.arg in ROOM_BY_KEYWORD}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if phrase := _phrase(call):
            yield PlacedPhrase(phrase, path.relative_to(ROOT).as_posix(), room.get(call, 0))


def _in_command(command: Mapping[str, Any], path: str) -> Iterator[PlacedPhrase]:
    path = f"{path}.{command['name']}".replace(" ", "-")
    texts = [command.get("description"), *(one["name"] for one in command.get("choices", ()))]
    yield from (PlacedPhrase(Phrase(text), path, DESCRIPTION) for text in texts if text and any(map(str.isalpha, text)))
    for option in command.get("options", ()):
        yield from _in_command(option, path)


def texts() -> Iterator[PlacedPhrase]:
    """Yield the phrases in the source, the games' rules, the shipped sheets, and the commands' descriptions."""
    from bot import create_bot
    from bot.service.starting.listings import declared_texts

    for package in ("bot", "engine"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from _in_source(path)
    for game in GAMES.values():
        yield from (PlacedPhrase(one, f"{game.id}.options", DESCRIPTION) for one in declared_texts(game))
        for rule in game.rules:
            said = (rule.title, rule.text, *rule.rulings)
            yield from (
                PlacedPhrase(one, f"{game.id}.{rule.id}") for one in said if isinstance(one, Phrase) and one.template
            )
    for sheet in sheets_in("shipped").values():
        yield from (PlacedPhrase(phrase, f"sheet.{sheet.written.game}") for phrase in texts_of(sheet))
    tree = create_bot(Path("never-opened.db")).tree
    for command in tree.get_commands():
        yield from _in_command(command.to_dict(tree), "command")


def template() -> Catalog:
    """Return the catalogue with no translations. A comment says how much room Discord has for a text."""
    found = Catalog(project="Automa Table")
    for phrase, place, room in texts():
        id = (phrase.template, phrase.plural) if phrase.plural else phrase.template
        comments = [f"At most {room} characters."] if room else []
        found.add(id, locations=[(place, 0)], auto_comments=comments, context=phrase.context or None)
    return found


def catalogue(language: Annotated[str, typer.Argument(help="A language's code, such as fr or pt_BR.")]) -> None:
    """Start a language's catalogue, or bring it up to date with the bot's texts."""
    try:
        found = Catalog(locale=language, header_comment="", fuzzy=False)
        path = ROOT / "engine" / "locales" / f"{found.locale or found.locale_identifier}.po"
        if found.locale is None:
            raise UnknownLocaleError(language)
    except (ValueError, UnknownLocaleError):
        raise typer.BadParameter(f"No language has the code {language}.") from None
    if path.exists():
        found = read_po(BytesIO(path.read_bytes()))
    found.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    found.project, found.version = "Automa Table", version("automa-table")
    found.msgid_bugs_address = found.last_translator = found.language_team = ""
    found.revision_date = found.creation_date
    with path.open("wb") as file:
        write_po(file, found, width=120, ignore_obsolete=True, include_lineno=False)
    missing = sum(not one.string or (one.pluralizable and not all(one.string)) for one in found if one.id)
    typer.echo(f"{path}: {missing} of {len(found)} texts are not translated yet.")
