"""/help."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.mentions import linked
from bot.commands.replies.reply import Reply
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message
from engine.games import GAMES

HELP = {
    "Start": [
        "I run a board game's solo opponent: you report your turn, and I say what it does.",
        Markdown("/game new opens the start panel. **Practice** uses made-up values, so you can try it with no box."),
    ],
    "Play": [
        "Press the buttons under the latest message. /game status brings them back.",
        Markdown("**Why?** explains a move, and **Undo** takes one back. /rules finds a rule or a card."),
        "/pack set corrects a printed value.",
    ],
    "Together": [
        Markdown("Choose **Players** on the panel, and **Start in a thread** for a slow game."),
        "/game join takes a seat, /game list shows what waits for you, and /game orders decides ahead.",
    ],
    "A wrong move?": [
        Markdown("**Bad move** saves the position for the maintainer, as does **Report this move** in a turn's menu."),
        "/variant set changes the automa's rules, for games that choose that variant.",
        "/game overrule changes the automa's choice. /privacy says what I store.",
    ],
}


@app_commands.command(name="help", description="How to play against an automa here")
@guarded
async def show_help(interaction: discord.Interaction[Any]) -> None:
    sections = HELP | {
        escape(game.title): [*game.help, Markdown(f"-# {escape(game.credit)}")] for game in GAMES.values()
    }
    cards = [
        Card(title, [linked(interaction.client, str(line)) for line in lines]) for title, lines in sections.items()
    ]
    await Reply.to(interaction).send(Message(cards=cards), private=True)
