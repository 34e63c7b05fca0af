"""This package has a folder for each game's Discord code: its commands, text and picture."""

from bot.views.faces import Face

__all__ = ["Face"]
