"""A folder for each game's Discord code: its commands, text and picture."""

from bot.views.faces import FACES, Face, face_of
from engine.games import GAMES

__all__ = ["FACES", "Face"]

for _game in GAMES.values():
    face_of(_game)
