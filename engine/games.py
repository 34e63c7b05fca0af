"""The registered games."""

from engine.core.files import Problems, key_of, read_toml
from engine.core.game import AnyGame
from engine.core.pack_files import read_pack
from engine.core.packs import Pack
from engine.core.words import match
from engine.drillers.game import DRILLERS
from engine.last_light.game import GAME as LAST_LIGHT

GAMES: dict[str, AnyGame] = {game.id: game for game in (LAST_LIGHT, DRILLERS)}


def find_game(typed: str) -> AnyGame:
    return GAMES[match("last-light" if key_of(typed) == "lastlight" else typed, GAMES, "game here")]


def load_pack(content: bytes) -> Pack:
    """The pack in a file, of whichever game it names, or Refused with every problem."""
    tables, source = read_toml(content)
    named = next((str(value) for key, value in tables.items() if key_of(key) == "game"), None)
    if named is None:
        raise Problems([(("game",), f"Missing. A pack starts with its game: {' or '.join(GAMES)}.")])
    game = find_game(named)
    pack = read_pack(game.id, game.specs, tables, source)
    if problems := game.pack_problems(pack):
        raise Problems([(tuple(key.split(".")), message) for key, message in problems], source)
    return pack
