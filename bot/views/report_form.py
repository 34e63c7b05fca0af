"""This module builds the form that files a report, and the lists of turns and choices that lead to it."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.service.quota import megabytes
from bot.service.reports import photos
from bot.service.reports.filing import MAX_TEXT
from bot.service.reports.logged_turns import LoggedTurn
from bot.store.games import GameRow
from bot.views.controls import MAX_OPTIONS
from bot.views.forms import chooser, labelled, modal
from bot.views.markdown import escape
from bot.views.message import Item, Message, clip, select
from bot.views.reports import KINDS
from engine.core.phrases import Phrase, Words, _, sentences
from engine.games import GAMES

MAX_LISTED = 5 * MAX_OPTIONS


def dotted(numbers: Iterable[int]) -> str:
    """Return several numbers as one part of an id."""
    return ".".join(map(str, numbers))


def option(value: str, label: Words, description: Words = "", *, default: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=clip(description, 100) or None, default=default
    )


def menus(placeholder: Words, options: list[discord.SelectOption], *parts: object) -> list[list[Item]]:
    """Return as many selects as the options need, with a row for each."""
    rows: list[list[Item]] = []
    for first in range(0, min(len(options), MAX_LISTED), MAX_OPTIONS):
        shown = options[first : first + MAX_OPTIONS]
        label = _("More: {first} …", first=shown[0].label) if first else placeholder
        rows.append([select(label, shown, *parts, first)])
    return rows


def turn_name(turn: LoggedTurn) -> Phrase:
    name = _("#{number} {turn}")
    if turn.step.undone:
        name = _("#{number} {turn} (undone)")
    elif not turn.finished:
        name = _("#{number} {turn} (unfinished)")
    return name.filled(number=turn.address.revision, turn=turn.title)


def _turn_option(turn: LoggedTurn) -> discord.SelectOption:
    done = [event.text for event in turn.public if event.kind == "do"]
    gist = sentences(*(done or [event.text for event in turn.public if event.kind == "note"]))
    return option(dotted(turn.address), turn_name(turn), gist)


def turn_picker(row: GameRow, turns: list[LoggedTurn]) -> Message:
    """Offer more turns than the form's own list holds."""
    rows = menus(_("Turn"), list(map(_turn_option, turns)), "report_turn", row.id)
    return Message(_("Choose the turn that you want to report."), rows=rows)


def _rule_options(row: GameRow, turns: list[LoggedTurn], chosen: str) -> list[discord.SelectOption]:
    titles = {rule.id: rule.title for rule in GAMES[row.game].rules}
    deciding = [rule for turn in turns for rule in turn.deciding_rules]
    tried = [rule for turn in turns for rule in turn.cited_rules]
    ids = [rule for rule in dict.fromkeys(deciding + tried) if rule in titles or not GAMES[row.game].start.listed]
    return [option(rule, sentences(rule, titles.get(rule, "")), default=rule == chosen) for rule in ids[:MAX_OPTIONS]]


def report_form(row: GameRow, turns: list[LoggedTurn], text: Words = "", rule: str = "") -> discord.ui.Modal:
    kinds = [option(kind, name, default=kind == "bad move") for kind, name in KINDS.items()]
    which = list(map(_turn_option, turns))
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=MAX_TEXT, default=clip(text, MAX_TEXT) or None
    )
    readers = _("People in this channel and the server's managers can read it.") if row.guild_id else ""
    items: list[discord.ui.Item[Any]] = [
        labelled(_("Which turn?"), chooser("turn", which))
        if len(turns) > 1
        else discord.ui.TextDisplay(escape(_("You are reporting this turn: {turn}", turn=which[0].label))),
        labelled(_("What kind of report?"), chooser("kind", kinds)),
        labelled(_("What should have happened?"), box, readers),
        labelled(
            _("A photo of the table"),
            discord.ui.FileUpload(custom_id="photo", required=False, min_values=0, max_values=1),
            _("Optional, up to {size}. Its location data is removed.", size=megabytes(photos.MAX_BYTES)),
        ),
    ]
    if rules := _rule_options(row, turns, rule):
        menu: discord.ui.Select[Any] = discord.ui.Select(custom_id="rule", options=rules, min_values=0, required=False)
        items.append(labelled(_("Which rule?"), menu, _("Leave this empty if you are not sure.")))
    return modal(_("Report a turn"), items, "report_file", row.id, which[0].value)
