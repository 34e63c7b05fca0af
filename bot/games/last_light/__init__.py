"""Last Light in Discord."""

from bot.games.last_light import cards, choice_picture, commands, picture, text
from bot.games.last_light.map_commands import pack_map
from bot.games.last_light.map_picture import draw_map
from bot.games.last_light.map_screen import offer
from bot.views.faces import Face
from engine.last_light.game import GAME

FACE = Face(
    GAME,
    text.describe,
    picture.draw,
    lambda: commands.group,
    GAME.difficulties,
    draw_map,
    pack_commands=(pack_map,),
    after_first_game=offer,
    draw_card=cards.draw,
    icons=cards.ICONS,
    draw_choice=choice_picture.draw,
)
