"""Whole games through Discord, in German that is written in Greek letters, show no English and cut nothing off."""

import re

import discord
import pytest

from engine.core.languages import speaking
from engine.core.phrases import _
from tests.support.made_up_language import KEPT, german_is_disguised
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
NO_WORDS = re.compile(r"<[^>]+>|\b\w{1,3}–\w{1,3}$")
"""These are mentions, and the first letters of the cards in a long list."""
NAMES = "Last Light Drillers Automa Table Ada TORSO box cards only rust jade amber azure Rust Jade Amber Azure und oder"
"""These are names, the colours that the owner typed, and the words with which Babel joins a list."""


@pytest.fixture(autouse=True)
def _everybody_reads_german(monkeypatch):
    read = discord.Interaction._from_data
    monkeypatch.setattr(discord.Interaction, "_from_data", lambda one, data: read(one, data | {"locale": LANGUAGE}))


@pytest.fixture
def disguise():
    with german_is_disguised():
        yield


def shown(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data if isinstance(data, list) else ()):
        yield from [value] if key in SHOWN and isinstance(value, str) else shown(value)


async def look_around(table):
    """Press the buttons that only look, where the latest turn has them."""
    turn = table.latest()
    for label in (_("Why?"), _("Board")):
        if str(label) in labels_of(turn):
            await table.press(str(label), on=turn)


def texts_of(table):
    texts = {text for one in table.env.http_requests if "/commands" not in one.path for text in shown(one.json)}
    assert len(texts) > 20
    return texts


def cut_off(texts):
    """A list may cut a text short only if a message has all of it."""
    short = {text for text in texts if re.search(r"\w…$", text) and len(text) >= SHORTEST_LIMIT}
    return {text for text in short if not any(text[:-1] in whole for whole in texts - short)}


def check(table, printed):
    """`printed` is what stands on the cards."""
    texts = texts_of(table)
    assert cut_off(texts) == set()
    for card in sorted(filter(None, printed), key=len, reverse=True):
        texts = {text.replace("\\", "").replace(card, "") for text in texts}
    lines = {KEPT.sub("", NO_WORDS.sub("", line)) for text in texts for line in text.splitlines()}
    assert {line for line in lines if set(re.findall("[A-Za-z]{2,}", line)) - set(NAMES.split())} == set()


def names_in(pack):
    return {key.split(".")[1] for key in pack.values if key.startswith(("techs.", "factions.", "boards."))}


async def play(table, name):
    """Return the last state."""
    await table.slash("game new", seed=3, **GAMES[name])
    players = StandIns(table)
    with speaking(LANGUAGE):
        for move in range(1500):
            if (match := await table.match()).standing.over:
                return match.scene.state
            await players.move(match)
            if move % 12 == 5:
                await look_around(table)
    raise AssertionError("The game does not end")


@pytest.mark.parametrize("name", GAMES)
async def test_a_whole_game(table, disguise, name):
    check(table, names_in((await play(table, name)).pack))


async def test_a_whole_game_in_real_german(table):
    await play(table, "Drillers")
    assert cut_off(texts_of(table)) == set()


async def move_in_the_hard_box(table, match, owner):
    answers = match.scene.asking and hard_box.look_and_answer(match, owner)
    with speaking(LANGUAGE):
        if answers:
            await table.reply(answers, match=match)
        else:
            await StandIns(table).send(hard_box.press(match.scene.state), match)
        if match.row.revision % 12 == 5:
            await look_around(table)


def printed_in_the_hard_box():
    return [*names_in(hard_box.printed()), *re.findall(r'"([A-Z+][^"]+)"', hard_box.FILE.read_text())]


async def test_a_box_game_of_last_light_by_eye(table, disguise):
    owner = hard_box.Owner(hard_box.SEED)
    await hard_box.start(table, moves="eye")
    while not (match := await table.match()).standing.over and match.standing.round < 12:
        await move_in_the_hard_box(table, match, owner)
    check(table, printed_in_the_hard_box())


async def test_a_mapped_box_game_whose_cards_are_typed_also_keeps_the_books_of_a_twin(table, disguise):
    owner = hard_box.Owner(hard_box.SEED)
    await hard_box.start(table)
    async for match in hard_box.beside_a_twin(table):
        await move_in_the_hard_box(table, match, owner)
    check(table, printed_in_the_hard_box())
