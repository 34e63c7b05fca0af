"""This package holds the Discord code for Drillers."""

from bot.games.drillers import cards, commands, picture, text
from bot.views.faces import Face
from engine.drillers.game import DRILLERS

FACE = Face(
    DRILLERS,
    text.describe,
    picture.draw,
    lambda: commands.group,
    DRILLERS.start.difficulties,
    draw_card=cards.draw,
    icons=cards.ICONS,
)
