"""The bot keeps copies of its database at an upgrade or a restore. What is deleted leaves them too."""

import glob
import logging
import os
import re
import sqlite3
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.store import forgotten
from bot.store.files import ENDINGS, beside, changing, rebuild

logger = logging.getLogger(__name__)

KEPT_DAYS = 30
_COPY = re.compile(r"\.schema-\d+|\.replaced-[\d-]+")
_UNFINISHED = re.compile(r"\.incoming.*|\.schema-\d+\.\d+\.partial.*")
"""A process that was killed while it made a copy leaves such a file."""

Deletion = Callable[[sqlite3.Connection], None]


def name_for_upgrade(database: Path, schema: int) -> Path:
    return beside(database, f".schema-{schema}")


def name_for_replaced(database: Path) -> Path:
    return beside(database, f".replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")


def _beside(database: Path, ending: re.Pattern[str]) -> list[Path]:
    found = database.parent.glob(f"{glob.escape(database.name)}.*")
    return [path for path in found if ending.fullmatch(path.name.removeprefix(database.name))]


def _remove(copy: Path, reason: str) -> None:
    for ending in ENDINGS:
        beside(copy, ending).unlink(missing_ok=True)
    logger.info("removed %s: %s", copy, reason)


def remove_old(database: Path) -> None:
    for copy in _beside(database, _UNFINISHED):
        _remove(copy, "it was never finished")
    for copy in _beside(database, _COPY):
        if copy.stat().st_mtime < time.time() - KEPT_DAYS * 24 * 3600:
            _remove(copy, f"it is over {KEPT_DAYS} days old")


def wipe(database: Path, deletions: Sequence[Deletion]) -> None:
    """Carry out these deletions, and those of people, in every copy. A copy that does not take them is removed."""
    for copy in _beside(database, _COPY):
        made = copy.stat().st_mtime
        try:
            with changing(copy) as connection:
                forgotten.delete_again(database, connection)
                for delete in deletions:
                    delete(connection)
            rebuild(copy)
            os.utime(copy, (made, made))
        except sqlite3.Error as error:
            _remove(copy, f"deleted data cannot be taken out of it ({error})")
