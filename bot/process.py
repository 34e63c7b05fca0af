"""This module holds what `automa bot` and `automa local` share as long-running processes: the log, and stopping on a
signal.
"""

import asyncio
import logging
import signal


class Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def start_logging(level: str, secret: str = "") -> None:
    """Log to standard error. The secret is blanked wherever it turns up, tracebacks included."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secret))
    # Libraries stay above DEBUG, where they would print whole interactions, with their tokens and players' secrets.
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


def stop_signal() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl+C sets."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
