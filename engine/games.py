"""This module holds the registered games: whatever is installed under the entry point group `automa_table.games`."""

import logging
from functools import cache
from importlib.metadata import entry_points
from inspect import getfile
from pathlib import Path

from engine.core.errors import Refused
from engine.core.files import Problems, key_of, read_toml
from engine.core.game import AnyGame, Game
from engine.core.pack_files import read_pack
from engine.core.packs import Pack
from engine.core.phrases import _
from engine.core.prompts import GAMES_GROUP
from engine.core.settings import Variant
from engine.core.variant_files import read_variant
from engine.core.words import fold, match, quote

logger = logging.getLogger(__name__)


class NotInstalled(Refused, KeyError):  # noqa: N818
    __str__ = Refused.__str__

    def __init__(self, id: str) -> None:
        super().__init__(
            _("The game {game} is not installed on this bot. Its saves are kept until it is back.", game=quote(id)),
            advice=_("/game end frees the channel."),
        )


class Registry(dict[str, AnyGame]):
    """A Registry holds games by id. What was stored of a game outlives its plug-in, so asking for a game that is gone
    is a refusal.
    """

    def __missing__(self, id: str) -> AnyGame:
        raise NotInstalled(id)

    def title(self, id: str, pack: str = "") -> str:
        """A game that is not listed goes by the name of its pack."""
        if id not in self:
            return f"{id} (not installed)"
        return pack if pack and not self[id].start.listed else self[id].title

    def listed(self) -> list[AnyGame]:
        """Return the games that players choose by name."""
        return [game for game in self.values() if game.start.listed]


def installed_games() -> Registry:
    """A plug-in that fails is named in the log, and the rest run."""
    found: dict[str, AnyGame] = {}
    for entry in entry_points(group=GAMES_GROUP):
        try:
            game = entry.load()
            if not isinstance(game, Game) or game.id != entry.name or game.id in found:
                raise TypeError("it must be a Game whose id is that name, and no other game's")
            if not (game.title and game.credit and game.rules and game.packs):
                raise TypeError("it must have a title, a credit and rules")
            found[game.id] = game
        except Exception:
            logger.exception("the game %s (%s) could not be loaded, and is left out", entry.name, entry.value)
    return Registry(sorted(found.items(), key=lambda item: (item[1].start.rank, item[0])))


GAMES = installed_games()


def find_game(typed: str) -> AnyGame:
    run_together = {fold(id).replace(" ", ""): id for id in GAMES}
    return GAMES[match(run_together.get(fold(typed), typed), GAMES, _("game here"))]


@cache
def shipped_variants(game: AnyGame) -> tuple[Variant, ...]:
    """Return the variants in the folder `variants` beside a game's module."""
    paths = sorted((Path(getfile(type(game))).parent / "variants").glob("*.toml"))
    return tuple(read_variant(path.read_bytes(), lambda _id: game)[1] for path in paths)


def load_pack(content: bytes) -> Pack:
    """Return the pack in a file, of whichever game it names, or raise Refused with every problem."""
    document, source = read_toml(content)
    named = next((str(value) for key, value in document.items() if key_of(key) == "game"), None)
    if named is None:
        raise Problems(
            [(("game",), f"Missing. A pack starts with its game: {' or '.join(one.id for one in GAMES.listed())}.")]
        )
    game = find_game(named)
    if not game.start.listed:
        raise Problems([(("game",), f"{game.title} has no packs.")])
    pack = read_pack(game.id, game.specs, document, source)
    if problems := game.printed.problems(pack):
        raise Problems([(tuple(key.split(".")), str(message)) for key, message in problems], source)
    return pack
