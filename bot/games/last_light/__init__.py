"""This package holds the Discord code for Last Light."""

from bot.games.last_light import cards, choice_picture, commands, picture, text
from bot.games.last_light.map_commands import pack_map
from bot.games.last_light.map_picture import draw_map
from bot.games.last_light.turn_additions import add_to_turn
from bot.views.faces import Face
from engine.core.phrases import _
from engine.last_light.game import GAME

FACE = Face(
    GAME,
    text.describe,
    picture.draw,
    lambda: commands.group,
    draw_map=draw_map,
    pack_commands=(pack_map,),
    add_to_turn=add_to_turn,
    box_advice=_(
        "Play with a map if anybody is not at the table, since only then can they see the board. "
        "If this server has no map yet, I offer to make one when the game starts."
    ),
    draw_card=cards.draw,
    icons=cards.ICONS,
    describe_map=text.describe_map,
    draw_choice=choice_picture.draw,
)
