"""This module defines /help."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.mentions import linked
from bot.commands.replies.reply import Reply
from bot.views.markdown import small
from bot.views.message import Card, Message
from engine.core.phrases import Words, _
from engine.games import GAMES

HELP: dict[Words, Sequence[Words]] = {
    _("Start"): [
        _("I play a board game's automa, its cardboard opponent. You tell me your turn, and I say what it does."),
        _("Send /game new to choose a game. **Practice** uses made-up values, so you can try it with no box."),
    ],
    _("Play"): [
        _("Press the buttons under the latest message. /game status brings them back."),
        _("**Why?** explains a move, and **Undo** takes one back. /rules finds a rule or a card."),
        _("If you mistyped something that is printed in your box, correct it with /pack set."),
    ],
    _("Together"): [
        _("In /game new, choose how many play. **Start in a thread** suits a game that lasts for days."),
        _("/game join takes a seat, /game list shows what waits for you, and /game orders decides your moves ahead."),
        _("/game language changes the language that everybody sees."),
    ],
    _("A wrong move?"): [
        _("Press **Bad move** under a turn to send it to whoever looks after the automa's rules."),
        _("/game overrule changes one choice of the automa's, and /variant set changes its rules for new games."),
        _("/privacy says what I store."),
    ],
}


@app_commands.command(name="help", description="How to play against an automa here")
@guarded
async def show_help(interaction: discord.Interaction[Any]) -> None:
    sections = HELP | {game.title: [*game.help, small(game.credit)] for game in GAMES.values()}
    cards = [Card(title, [linked(interaction.client, line) for line in lines]) for title, lines in sections.items()]
    await Reply.to(interaction).send(Message(cards=cards), private=True)
