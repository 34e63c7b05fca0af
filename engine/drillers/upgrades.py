"""This module brings the games that earlier releases stored up to date."""

from typing import Any

from engine.api import Pack

STATE_VERSION = 1


def upgrade(document: dict[str, Any], _pack: Pack) -> dict[str, Any]:
    """1.1.0 marked the games that had begun under 1.0.0. All games are now played alike."""
    document.pop("first_edition", None)
    return document
