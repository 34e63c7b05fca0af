"""This package holds the Discord code for sheets."""

from bot.games.sheets import commands, start_panel, text
from bot.service.starting import listings
from bot.views.faces import Face
from engine.sheets.game import GAME

FACE = Face(GAME, text.describe, commands=lambda: commands.group, style_line=text.emphasised)
listings.SOURCES.append(start_panel.add_sheets)
