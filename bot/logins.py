"""This module paces the logins of a bot that is restarted for ever. Discord resets a token after 1,000 in a day."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from bot.store.files import LOGINS, beside

logger = logging.getLogger(__name__)

SECONDS_EACH = 180
SAVED_UP = 12 * 3600
"""A login uses up SECONDS_EACH for each shard, and this much unused time is kept. So a day has at most 720 logins."""
LONGEST_PAUSE = 600
"""The pause after failed starts doubles up to this. A run that lasted longer was no failed start."""


class _History(Struct):
    used_until: float = 0
    failures: int = 0
    failed_at: float = 0


class Logins:
    """A file beside the database remembers them, since the database may be what fails."""

    def __init__(self, database: Path, shards: int) -> None:
        self._file, self._cost = beside(database, LOGINS), SECONDS_EACH * shards
        self._history = _History()
        with suppress(FileNotFoundError, msgspec.DecodeError):
            self._history = msgspec.json.decode(self._file.read_bytes(), type=_History)

    def pause(self) -> float:
        """Return the seconds to wait before the next login."""
        history, now = self._history, time.time()
        after_failures = min(LONGEST_PAUSE, 2 ** min(history.failures, 10)) if history.failures > 1 else 0
        # Neither pause grows if the clock has been set back.
        return max(0, min(history.used_until - now, self._cost), min(history.failed_at - now, 0) + after_failures)

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Count a login, and whether the run that it begins fails."""
        history, began, failed = self._history, time.time(), False
        history.used_until = min(max(history.used_until, began - SAVED_UP), began) + self._cost
        self._save()
        try:
            yield
        except Exception:
            failed = time.time() - began < LONGEST_PAUSE
            raise
        finally:
            history.failures, history.failed_at = history.failures + 1 if failed else 0, time.time()
            self._save()

    def _save(self) -> None:
        try:
            self._file.touch(0o600)
            with self._file.open("r+b") as file:  # Writing in place works on a full disk too.
                file.write(msgspec.json.encode(self._history).ljust(200))
        except OSError as error:
            logger.warning("logins cannot be counted in %s: %s", self._file, error.strerror)
