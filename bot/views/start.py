"""This module builds the start panel."""

from collections.abc import Iterator

import discord

from bot.service.starting.listings import StartSetting
from bot.service.starting.setups import Panel, Setup, mark
from bot.views.controls import MAX_LISTS, MAX_OPTIONS
from bot.views.markdown import bold, joined
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.options import AUTOMAS, HUMANS
from engine.core.phrases import Words, _, n_
from engine.games import GAMES

SWITCHES = "switches"
UP_FRONT = 2
"""The first page has this many settings, under the game and the way to play it."""

Row = tuple[str, Words, Words, bool]
"""A Row of a list holds its mark, label and description, and whether it is chosen."""


def _list(title: Words, rows: list[Row], setup: Setup, page: int, name: str) -> list[Item]:
    """Values end in the panel's mark, so that no client carries ticks over from the list before."""
    shown = rows if len(rows) <= MAX_OPTIONS else sorted(rows, key=lambda row: not row[3])[:MAX_OPTIONS]
    options = [
        discord.SelectOption(
            label=clip(label, 100),
            value=f"{value}@{mark(setup.code())}",
            description=clip(about, 100) or None,
            default=on,
        )
        for value, label, about, on in shown
    ]
    least, most = (0, len(options)) if name == SWITCHES else (1, 1)
    return [select(title, options, "setup_set", setup.code(), page, name, least=least, most=most)]


def _setting_rows(setting: StartSetting, setup: Setup) -> list[Row]:
    return [
        (mark(setting.name, value), label, "" if number else setting.about, value == setup.value(setting))
        for number, (value, label) in enumerate(setting.values.items())
    ]


def _pages(setup: Setup) -> list[list[tuple[Words, list[Row], str]]]:
    """Return the settings' lists by page. All switches share one list."""
    settings = setup.way.settings
    lists = [(one.title, _setting_rows(one, setup), mark(one.name)) for one in settings if one.values]
    switches = [(mark(one.name, True), one.title, one.about, setup.value(one)) for one in settings if not one.values]
    lists += [(_("Extras: none"), switches, SWITCHES)] * bool(switches)
    return [lists[:UP_FRONT], *(lists[first : first + MAX_LISTS] for first in range(UP_FRONT, len(lists), MAX_LISTS))]


def _card(panel: Panel, setup: Setup, page: int) -> Card:
    way = setup.way
    lines: list[Words] = [bold(way.label), way.about] if way.about else []
    if page:
        lines = [
            _("{name}: {value}", name=bold(one.title), value=one.about) for one in _explained(setup, page)
        ] or lines
    else:
        lines += _further(setup)
    return Card(panel.listings[setup.listing].title, lines, header=_("More options") if page else _("New game"))


def _further(setup: Setup) -> Iterator[Words]:
    """Say what the later pages hold: how many automas play, and whatever else was changed there."""
    hidden = {one.name: one for one in setup.way.settings if one not in _listed(setup)[:UP_FRONT]}
    if AUTOMAS in hidden and isinstance(count := setup.value(hidden[AUTOMAS]), int | None):
        del hidden[AUTOMAS]
        yield n_(
            "{count} automa plays. Change that under More options.",
            "{count} automas play. Change that under More options.",
            setup.way.game.start.usual_automas(setup.chosen.get(HUMANS, 1)) if count is None else count,
        )
    if changed := [one for name, one in hidden.items() if name in setup.chosen]:
        yield joined((one.values.get(setup.value(one), one.title) for one in changed), " · ")


def _listed(setup: Setup) -> list[StartSetting]:
    return [one for one in setup.way.settings if one.values]


def _explained(setup: Setup, page: int) -> list[StartSetting]:
    first = UP_FRONT + (page - 1) * MAX_LISTS
    return [one for one in _listed(setup)[first : first + MAX_LISTS] if one.about]


def start_panel(panel: Panel, setup: Setup, page: int = 0, *, threads: bool = False) -> Message:
    pages, code = _pages(setup), setup.code()
    page = min(page, len(pages) - 1)
    lists = pages[page]
    if not page:
        games: list[Row] = [(mark(key), one.title, "", key == setup.listing) for key, one in panel.listings.items()]
        ways: list[Row] = [
            (mark(one.id), one.label, one.about, one is setup.way) for one in panel.listings[setup.listing].ways
        ]
        lists = [(_("Game"), games, "game"), *[(_("How to play"), ways, "way")] * (len(ways) > 1), *lists]
    cards, buttons = [_card(panel, setup, page)], []
    if panel.running:
        title = GAMES.title(panel.running.game, panel.running.pack)
        cards.append(Card(lines=[_("A game of {game} is saved here. /game end stops it.", game=title)]))
        buttons.append(button(_("Continue"), "continue", primary=True))
    buttons.append(button(_("Start"), "setup_start", code, 0, primary=not panel.running))
    buttons += [button(_("Start in a thread"), "setup_start", code, 1)] * threads
    buttons += [button(_("Back"), "setup_page", code, page - 1)] * (page > 0)
    more = _("Still more") if page else _("More options")
    buttons += [button(more, "setup_page", code, page + 1)] * (page + 1 < len(pages))
    return Message(cards=cards, rows=[*(_list(title, rows, setup, page, name) for title, rows, name in lists), buttons])


def after_the_game(game_id: int) -> list[Item]:
    return [button(_("Play again"), "again", game_id, primary=True), button(_("Another game"), "setup")]
