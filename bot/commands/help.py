"""/help and /rules."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.guard import guarded
from bot.commands.options import GAME_CHOICES, Short
from bot.commands.reply import Reply, suggestions
from bot.views.looks import rule_index, rule_message
from bot.views.message import Card, Message, escape
from engine.core.errors import Malformed
from engine.core.game import AnyGame
from engine.core.words import fold, quote, suggest
from engine.games import GAMES

HELP = {
    "Start": [
        "I run the solo opponent of a board game: you report your turn, and I say what the automa does.",
        "`/game new` starts a game with your own box. I ask for printed values once, and remember them.",
        "Add `pack:practice` to try it with no box. Those values are made up.",
    ],
    "Play": [
        "Use the buttons under the latest message. `/game status` brings them back.",
        "**Why?** shows the rules behind a move, and `/rules` their text. **Undo** takes back one action or answer.",
        "`/pack set` corrects a printed value.",
    ],
    "Together": [
        "`/game new lobby:True` waits for others, and `thread:True` opens a thread for a slow game.",
        "`/game join`, `leave`, `replace`, `remind` and `list` look after seats and turns.",
    ],
    "Feedback": [
        "**Bad move** or `/report new` saves the position for whoever maintains the automa. See also `/privacy`.",
        "`/game overrule` changes one of the automa's choices, and plays on from there.",
    ],
}


@app_commands.command(name="help", description="How to play against an automa here")
@guarded
async def show_help(interaction: discord.Interaction[Any]) -> None:
    cards = [Card(title, lines) for title, lines in HELP.items()]
    cards += [Card(escape(game.title), [*game.help, escape(game.credit)]) for game in GAMES.values()]
    await Reply.to(interaction).send(Message(cards=cards), private=True)


def _games(named: str | None) -> list[AnyGame]:
    return [GAMES[named]] if named and named in GAMES else list(GAMES.values())


@app_commands.command(description="The automas' rules, and our rulings")
@guarded
@app_commands.describe(rule="An id such as MOV-4, or a few words", game="Which game")
@app_commands.choices(game=GAME_CHOICES)
async def rules(interaction: discord.Interaction[Any], rule: Short | None = None, game: str | None = None) -> None:
    reply = Reply.to(interaction)
    if rule is None:
        await reply.send(rule_index(_games(game)), private=True)
        return
    known = [(one, each) for one in _games(game) for each in one.rules]
    found = [pair for pair in known if fold(pair[1].id).replace(" ", "") == fold(rule).replace(" ", "")]
    found = found or [pair for pair in known if fold(rule) in fold(f"{pair[1].id} {pair[1].title} {pair[1].text}")]
    if not found:
        raise Malformed(f"No rule fits {quote(rule)}. {suggest(rule, (each.id for _, each in known))}")
    await reply.send(rule_message(found[:12]), private=True)


@rules.autocomplete("rule")
async def _rule_ids(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    games = _games(interaction.namespace.game)
    return suggestions(typed, {rule.id: f"{rule.id} {rule.title} ({one.title})" for one in games for rule in one.rules})
