"""This package holds the Discord bot."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import AutomaBot


def create_bot(database: Path, *, shard_count: int | None = 1, shard_ids: list[int] | None = None) -> "AutomaBot":
    """Return the unstarted client. With no shard count, Discord chooses one."""
    from bot.client import AutomaBot  # Commands that never connect should not wait for discord.py to load.

    return AutomaBot(Path(database), shard_count=shard_count, shard_ids=shard_ids)
