"""Overruling, in two presses: which choice, and what instead."""

import discord

from bot.service.reports.overrule import Choice, Target
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message, button, clip
from bot.views.reports import dotted, menus
from engine.core.decisions import in_full
from engine.core.words import plural


def _parts(target: Target) -> tuple[object, ...]:
    return target.game_id, target.offered_at, dotted((*target.address, target.choice))


def _label(choice: Choice) -> str:
    return f"{choice.subject}: {choice.sieve.chosen}"


def choice_picker(choices: list[Choice]) -> Message:
    options = [
        discord.SelectOption(
            label=clip(_label(choice), 100),
            value=dotted((*choice.target.address, choice.target.choice)),
            description=clip(f"#{choice.target.address.revision} {choice.moment.title} · {choice.sieve.rule}", 100),
        )
        for choice in choices
    ]
    rows = menus("Choice", options, "overrule_choice", *_parts(choices[0].target)[:2])
    return Message("Which of the automa's choices does the table overrule?", rows=rows)


def option_picker(choice: Choice, later: int) -> Message:
    lines = [
        Markdown(f"**{escape(_label(choice))}**"),
        *(Markdown(f"`{rule}` {escape(text)}") for rule, text in in_full(choice.sieve)),
    ]
    lost = f", and this takes back {plural(later, 'later action')}" * bool(later)
    options = [
        discord.SelectOption(label=clip(name, 100), value=str(number))
        for number, name in enumerate(choice.alternatives)
    ]
    return Message(
        f"What should it be instead? The game is played again from there{lost}. Undo brings it all back.",
        [Card(escape(choice.moment.title), lines)],
        menus("Instead", options, "overrule_with", *_parts(choice.target)),
    )


def report_offer(choice: Choice, option: int) -> Message:
    offer = button("Report the automa's choice", "report_overruled", *_parts(choice.target), option, primary=True)
    return Message("Overruled. If the automa chose badly, a report helps to mend its rules.", rows=[[offer]])
