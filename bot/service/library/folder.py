"""This module reads the operator's folder, AUTOMA_LIBRARY, when the bot starts."""

import logging
from pathlib import Path

from bot.service.kept.keeping import PACK, VARIANT
from bot.service.library import sheets
from bot.service.library.pack_import import must_be_real
from bot.service.library.packs import must_hold_together
from bot.store.kept import Kept
from engine.core.errors import Malformed, Refused
from engine.core.files import MAX_BYTES, key_of, read_toml
from engine.core.packs import BOX, PRACTICE
from engine.core.values import read_author, read_name
from engine.core.variant_files import read_variant
from engine.core.words import fold
from engine.games import GAMES, find_game, load_pack
from engine.sheets.reading.bundle import load_bundle

logger = logging.getLogger(__name__)
SHEET_KEYS = {"turn", "rounds", "phases", "steps", "buttons"}
"""A file with any of these is a sheet. One with `settings` is a variant, and any other is a pack."""


def load_library(folder: Path) -> None:
    """Offer every pack, sheet and variant in a folder. A broken file is named in the log, and the rest load."""
    if not folder.is_dir():
        raise Malformed(f"AUTOMA_LIBRARY must be a folder, and {folder} is not one.")
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or not (path.is_dir() or path.suffix.lower() in (".toml", ".zip")):
            continue
        try:
            _load(path)
        except (Refused, OSError) as error:
            logger.warning("the library's %s is left out: %s", path, error)
        else:
            logger.info("the library offers %s", path)


def _load(path: Path) -> None:
    if path.is_dir() or path.suffix.lower() == ".zip":
        sheets.offer(load_bundle(path))
        return
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    head = {key_of(key): value for key, value in read_toml(content)[0].items()}
    if head.keys() & SHEET_KEYS:
        sheets.offer(load_bundle(path))
        return
    author = read_author(head.get("author"))
    if "settings" in head:
        game, variant = read_variant(content, find_game)
        VARIANT.offer(Kept(game.id, variant.name, variant, "library", author=author))
        return
    pack = load_pack(content)
    must_be_real(pack)
    game, shipped = GAMES[pack.game], GAMES[pack.game].packs[BOX]
    must_hold_together(game, shipped, shipped.with_values(pack.values))
    # Every export of a box is called box, so such a pack goes by the name of its file.
    name = read_name(path.stem) if fold(pack.name) == BOX else pack.name
    if fold(name) in (BOX, PRACTICE):
        raise Malformed(f"Every server has a pack called {name}. Give this one another name.")
    PACK.offer(Kept(game.id, name, pack, "library", author=author))
