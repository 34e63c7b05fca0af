"""This module defines /game new."""

import inspect
from typing import Any, cast

from discord import app_commands

from bot.commands.library.variant import variant_names
from bot.commands.play.game import Interaction, group
from bot.commands.replies.options import GAME_CHOICES, LANGUAGE_CHOICES, Short, pack_names, sheet_names
from bot.commands.replies.reply import Reply, suggestions
from bot.commands.starting.game_options import parameters, slash_options
from bot.commands.starting.start import begin, begin_in_thread, show_panel
from bot.service.library import variants
from bot.service.starting.lobby import Plan
from bot.views.faces import face_of
from engine.core.errors import Malformed
from engine.core.options import DIFFICULTY, read_options
from engine.core.packs import BOX
from engine.core.phrases import Phrase, _
from engine.games import GAMES, find_game
from engine.sheets.game import GAME as SHEETS

MAX_OPTIONS = 25
DESCRIPTIONS = {
    "game": "Which game. Leave out every option to choose on a panel",
    "pack": "box: your real copy (default). practice: made-up values, no box needed",
    "wait": "Wait for others to join before starting",
    "thread": "Open a new thread for this game",
    "seed": "Fix the shuffles, for testing. The channel is told",
    "sheet": "Play a sheet: an automa from /sheet list",
    "variant": "Play with changed rules: one from /variant list",
    "language": "The language of what everybody sees (default: yours)",
    "options": "Any of the game's options, typed: name: value, name: value",
}


async def new(
    interaction: Interaction,
    game: str | None = None,
    pack: Short | None = None,
    *,
    wait: bool | None = None,
    thread: bool = False,
    seed: app_commands.Range[int, 0, 2**31] | None = None,
    options: app_commands.Range[str, 1, 500] | None = None,
    sheet: Short | None = None,
    variant: Short | None = None,
    language: str | None = None,
    **given: Any,
) -> None:
    given[variants.OPTION] = variant
    chosen = read_options(options or "") | {name: value for name, value in given.items() if value is not None}
    reply = Reply.to(interaction)
    if sheet and pack:
        raise Malformed(_("A sheet needs no pack. Leave one of the two out."))
    if sheet:
        game, pack = SHEETS.id, sheet
    if not game and chosen.get(variants.OPTION):
        game = (await variants.show(reply.db, reply.actor, str(chosen[variants.OPTION])))[0].id
    if game:
        plan = Plan(find_game(game), pack or BOX, chosen, wait, seed, language or "")
        await (begin_in_thread if thread else begin)(reply, plan)
    elif chosen or pack or thread or wait is not None or seed is not None:
        raise Malformed(
            _("Those options need the option game too."), advice=_("With no options at all, /game new opens a panel.")
        )
    else:
        await show_panel(reply, language)


async def _difficulties(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    games = [game] if (game := GAMES.get(interaction.namespace.game)) else GAMES.values()
    return suggestions(
        typed, {name: Phrase(name) for one in games for name in face_of(one).difficulties or one.start.difficulties}
    )


def _register() -> None:
    """discord.py reads a command's options from its signature, so the games' own take the place of `**given`."""
    own = slash_options(GAMES.values(), MAX_OPTIONS - len(DESCRIPTIONS), [*DESCRIPTIONS, "lobby", "interaction"])
    interaction, game, pack, *shared, _given = inspect.signature(new).parameters.values()
    vars(new)["__signature__"] = inspect.Signature([interaction, game, pack, *parameters(own), *shared])
    choices = {
        name: [app_commands.Choice(name=one, value=one) for one in option.choices]
        for name, option in own.items()
        if option.choices
    }
    for decorate in (
        app_commands.describe(**DESCRIPTIONS, **{name: option.description() for name, option in own.items()}),
        app_commands.rename(wait="lobby"),
        app_commands.choices(game=GAME_CHOICES, language=LANGUAGE_CHOICES, **choices),
        app_commands.autocomplete(
            pack=pack_names,
            variant=variant_names,
            sheet=sheet_names,
            **{DIFFICULTY: _difficulties} if DIFFICULTY in own else {},
        ),
    ):
        decorate(new)
    group.command(description="Start a game in this channel")(cast(Any, new))


_register()
