"""Whole games through Discord in a made-up language show no English, and in a real one nothing is cut off."""

import re

import discord
import pytest

from engine.core import languages, phrases
from engine.core.languages import speaking
from engine.core.pack_files import write_pack
from engine.core.phrases import _
from engine.last_light.game import GAME
from tests.bot.commands.test_hard_box import look_and_answer
from tests.support.made_up_language import KEPT, catalogue_file
from tests.support.scripted import hard_box
from tests.support.stand_ins import StandIns
from tests.support.table import labels_of

LANGUAGE = "de"
SHOWN = ("content", "title", "description", "label", "placeholder", "name")
GAMES = {
    "Last Light": {"game": "last-light", "pack": "practice", "difficulty": "hard"},
    "Drillers": {"game": "drillers", "pack": "practice"},
    "Drillers with a box": {"game": "drillers", "pack": "box"},
    "Last Light, cards only": {"sheet": "Last Light, cards only"},
    "Drillers, cards only": {"sheet": "Drillers, cards only"},
}
SHORTEST_LIMIT = 45
NAMES = "Last Light Drillers Automa Table Ada TORSO box cards only rust jade amber azure Rust Jade Amber Azure und oder"
"""These are names, the colours that the owner typed, and the words with which Babel joins a list."""


def forget_the_words():
    languages.translations.cache_clear()
    phrases._pieces.cache_clear()


@pytest.fixture(params=["made up", "German"])
def is_made_up(request, monkeypatch):
    """Everybody's Discord is in the other language."""
    read = discord.Interaction._from_data
    monkeypatch.setattr(discord.Interaction, "_from_data", lambda one, data: read(one, data | {"locale": LANGUAGE}))
    if request.param == "made up":
        monkeypatch.setitem(languages.CATALOGUES, LANGUAGE, catalogue_file())
    forget_the_words()
    languages.translations(LANGUAGE)  # The bot reads its catalogues as it starts, which it has done by now.
    yield request.param == "made up"
    forget_the_words()


def shown(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data if isinstance(data, list) else ()):
        yield from [value] if key in SHOWN and isinstance(value, str) else shown(value)


async def look_around(table):
    """Press the buttons that only look, where the latest turn has them."""
    turn = table.latest()
    for label in (_("Why?"), _("Board")):
        if str(label) in labels_of(turn):
            await table.press(str(label), on=turn)


def check(table, is_made_up, printed):
    """`printed` is what stands on the cards. A list may cut a text short only if a message has all of it."""
    texts = {text for one in table.env.http_requests if "/commands" not in one.path for text in shown(one.json)}
    assert len(texts) > 20
    cut_off = {text for text in texts if re.search(r"\w…$", text) and len(text) >= SHORTEST_LIMIT}
    assert {text for text in cut_off if not any(text[:-1] in whole for whole in texts - cut_off)} == set()
    if is_made_up:
        for card in sorted(filter(None, printed.splitlines()), key=len, reverse=True):
            texts = {text.replace("\\", "").replace(card, "") for text in texts}
        lines = {KEPT.sub("", re.sub(r"<[^>]+>", "", line)) for text in texts for line in text.splitlines()}
        assert {line for line in lines if set(re.findall("[A-Za-z]{2,}", line)) - set(NAMES.split())} == set()


def names_in(pack):
    return "\n".join(key.split(".")[1] for key in pack.values if key.startswith(("techs.", "factions.", "boards.")))


@pytest.mark.parametrize("name", GAMES)
async def test_a_whole_game(table, is_made_up, name):
    await table.slash("game new", seed=3, **GAMES[name])
    players = StandIns(table)
    with speaking(LANGUAGE):
        for move in range(1500):
            if (match := await table.match()).standing.over:
                break
            await players.move()
            if move % 12 == 5:
                await look_around(table)
    assert match.standing.over
    check(table, is_made_up, names_in(match.scene.state.pack))


@pytest.mark.parametrize("moves", ["exact", "eye"])
async def test_a_box_game_of_last_light(table, is_made_up, moves):
    owner, players = hard_box.Owner(2), StandIns(table)
    await table.slash("pack import", file=("map.toml", write_pack(GAME.specs, hard_box.with_only_the_map()).encode()))
    await table.slash("game new", game="last-light", pack="box", seed=2, moves=moves, dice="bot", difficulty="hard")
    while not (match := await table.match()).standing.over and match.standing.round < 12:
        answers = match.scene.asking and look_and_answer(match, owner)
        with speaking(LANGUAGE):
            await (table.reply(answers) if answers else players.send(hard_box.press(match.scene.state)))
            if match.row.revision % 12 == 5:
                await look_around(table)
    cards = hard_box.FILE.read_text()
    check(table, is_made_up, "\n".join([names_in(hard_box.printed()), *re.findall(r'"([A-Z+][^"]+)"', cards)]))
