"""A sheet with its files in Discord, and the bounds on what any sheet shows."""

import re
import shutil
import tomllib

import pytest

from bot.games.sheets.text import emphasised
from bot.service.kept.keeping import SHEET as SHEET_KIND
from bot.service.library.folder import load_library
from bot.store import snapshots
from bot.views.markdown import escape
from engine.sheets.reading import source as reading
from engine.sheets.reading.bundle import read_bundle
from tests.support.reporting import download, file_report
from tests.support.sheet_files import BEEKEEPER, picture, zip_of

SHEET = """
name = "Painter"
cards_from = "cards.csv"
piles.deck.shuffle = false
rules.LAY = { text = "Lay it out.", image = "blue.png" }
steps.setup = [
    { say = "Lay out the board.", image = "blue.png", alt = "A blue board." },
    { say = "Place the pawns.", image = "red.png" },
    "Begin.",
]
"""
CARDS = "name,text,image,alt\nRed,Paint **two** *red* [a](https://b.c).,red.png,A red square.\nPlain,Rest.,,\n"


async def add(table, text=SHEET, red="red"):
    files = {
        "painter.toml": text,
        "cards.csv": CARDS,
        "red.png": picture(colour=red),
        "blue.png": picture(colour="blue"),
    }
    return await table.slash("sheet add", file=("painter.zip", zip_of(files)))


def stored(table):
    return table.query("SELECT count(*) FROM sheet_files")[0][0]


async def test_pictures_stand_large_under_their_lines_with_their_descriptions(table):
    assert "slips" not in (await add(table)).text
    setup = (await table.slash("game new", sheet="Painter")).last
    assert [(embed.description, bool(embed.image.url)) for embed in setup.embeds[:3]] == [
        ("1. Lay out the board.", True),
        ("2. Place the pawns.", True),
        ("3. Begin.", False),
    ]
    assert [file.description for file in setup.attachments] == ["A blue board.", "Place the pawns."]
    turn = (await table.press("Next")).last
    assert "Paint **two** *red* \\[a\\]" in turn.embeds[0].description
    assert (bool(turn.embeds[0].image.url), turn.attachments[0].description) == (True, "Red: A red square.")
    assert "Paint **two**" in (await table.press("Why?")).text
    assert (await table.slash("rules", rule="LAY")).last.embeds[0].image.url


async def test_a_folder_of_the_library_is_played_with_its_pictures_in_the_games_language(table, tmp_path, monkeypatch):
    monkeypatch.setattr(SHEET_KIND, "library", [])
    shutil.copytree(BEEKEEPER, tmp_path / "library" / "bees")
    load_library(tmp_path / "library")
    assert "From the library" in (await table.slash("sheet list")).text
    setup = (await table.slash("game new", sheet="beekeeper", language="de")).last.embeds[0]
    assert ("Lege 4 Blüten" in setup.description, bool(setup.image.url), stored(table)) == (True, True, 0)


async def test_files_count_travel_with_the_export_and_stay_while_a_game_shows_them(table):
    await add(table)
    await table.slash("game new", sheet="Painter")
    exported = read_bundle(await download(table, "sheet export", name="Painter"))
    assert (exported.sheet.text, exported.files["cards.csv"], len(exported.files)) == (SHEET, CARDS.encode(), 3)
    await add(table, red="pink")
    assert await (await table.press("Next")).last.attachments[0].read() == exported.files["red.png"]
    assert stored(table) == 4
    await table.slash("game end")
    await table.slash("game new", sheet="ferryman")
    assert stored(table) == 3
    await table.slash("sheet remove", name="Painter")
    assert (stored(table), table.query("SELECT * FROM storage WHERE kind = 'sheets'")) == (0, [])


async def test_an_upload_runs_its_examples_and_a_report_becomes_one(table):
    await add(table)
    await table.slash("game new", sheet="Painter")
    await table.press("Next")
    await file_report(table)
    files = (await table.slash("report export", number=1)).last.attachments
    example = (await files[-1].read()).decode()
    assert tomllib.loads(example)["examples"][0]["piles"]["deck"] == ["red", "plain"]
    assert "1 example passed" in (await add(table, SHEET + example)).text
    assert "It does not say" in (await add(table, SHEET + example.replace("two", "three"))).text


async def test_a_sheet_is_parsed_once_and_in_no_transaction(table, monkeypatch):
    await add(table)
    held, sheet = [], reading.Sheet
    monkeypatch.setattr(reading, "Sheet", lambda *parts: held.append(table.db._lock.locked()) or sheet(*parts))

    async def after_a_restart(request):
        reading.sheet_from.cache_clear()
        snapshots._pack.cache_clear()
        return await request

    await after_a_restart(table.slash("game new", sheet="Painter"))
    await after_a_restart(table.press("Next"))
    await after_a_restart(table.slash("game next"))
    await table.press("Board")
    assert held == [False] * 3
    old_turn = table.latest("Why?")
    await table.slash("game end")
    await table.slash("game new", game="drillers", pack="practice")
    await after_a_restart(table.press("Why?", on=old_turn))
    assert held == [False] * 4


async def test_the_largest_board_is_one_message(table):
    counters = "\n".join(f'c{number}.name = "{"x" * 70} {number}"' for number in range(100))
    automas = 'automas = ["A", "B", "C", "D", "E", "F"]'
    source = f'name = "Big"\n{automas}\ncards.a = {{ name = "{"y" * 80}", count = 50 }}\npiles.deck.open = true'
    await table.slash("sheet add", file=("big.toml", f"{source}\n[counters]\n{counters}".encode()))
    await table.slash("game new", sheet="Big")
    before = len(table.history())
    assert "more lines do not fit" in (await table.slash("game board")).text
    assert len(table.history()) == before + 1


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("**a** *b* _c_ ***d***", "**a** *b* _c_ ***d***"),
        ("**a *b* c**", "**a *b* c**"),
        ("2 * 3 * 4, a_b_c and 2*3*4", r"2 \* 3 \* 4, a\_b\_c and 2\*3\*4"),
        ("**<@1> ||x||**", "**\\<@\N{ZERO WIDTH SPACE}1> \\|\\|x\\|\\|**"),
    ],
)
def test_only_bold_and_italics_come_through(written, sent):
    assert emphasised(escape(f"1. {written}")) == f"1. {sent}"


LOUD = """
name = "@here ~~N~~"
version = "@here ~~v~~"
author = "LOUD"
about = "LOUD"
game = "LOUD"
automas = { names = ["LOUD", "LOUD 2"], count = 1, ask = "LOUD" }
options."~~o~~" = { choices = ["LOUD", "b"], ask = "LOUD" }
cards."~~c~~" = { name = "LOUD", text = "LOUD {card.f} {t[1]}", "~~f~~" = "LOUD", alt = "LOUD", image = "LOUD.png" }
piles."~~p~~" = { open = true, cards = "c" }
counters = { "~~k~~" = 0, w = { name = "LOUD", choices = ["LOUD"] } }
tables.t = ["LOUD"]
dice.d = ["LOUD"]
rules."~~R~~`" = { title = "LOUD", text = "LOUD" }
phases = [{ name = "LOUD", prompt = "LOUD", button = "Go", turns = 1, turn = { run = "act" } }]
buttons.b = { label = "LOUD", add.k = 1 }
score = { automa = { "LOUD" = 1 }, player = 2, unit = "LOUD" }
languages.de = { "LOUD" = "LOUD de", "LOUD?" = "LOUD" }
examples = [{ name = "LOUD", expect.says = "~~never~~" }]
steps.act = [
    { find = "p", play = "card", rule = "R", say = "LOUD", note = "LOUD", why = "LOUD" },
    { roll = "d", if = "w != 'LOUD' or yes", rule = "R" },
    { ask = "LOUD", choices = ["LOUD", "Other"] },
    { first = [{ if_yes = "LOUD", say = "LOUD" }, { note = "LOUD" }] },
    { ask = "LOUD", form.x = { label = "LOUD", min = 1, max = 1 }, end = "game" },
]
""".replace("LOUD", "@everyone <@&1> ~~x~~ [a](https://b.c)")


async def test_every_text_of_a_sheet_stays_text(table):
    assert "added" in (await table.slash("sheet add", file=("loud.toml", LOUD.encode()))).text
    for command in ("sheet show", "sheet export"):
        await table.slash(command, name="here N")
    await table.slash("game new", sheet="here N")
    while (match := await table.match()).row.status == "live":
        if match.scene.asking:
            field = match.scene.asking[0].ask.question.fields[0]
            await table.reply({field.id: field.options[0].id})
            continue
        await table.slash("sheet counter", name="k", value="2")
        await table.slash("sheet card", card="c", to="p")
        await table.slash("sheet shuffle", pile="p")
        for command in ("game board", "game status", "game list", "game new"):
            await table.slash(command)
        await table.press("Go")
    await table.press("Why?")
    await file_report(table)
    for rule in ("R", "card:c"):
        await table.slash("rules", rule=rule)
    for command in ("sheet list", "game log", "game stats", "game board", "game overrule", "rules", "report list"):
        await table.slash(command)
    await table.slash("sheet remove", name="here N")
    shown = [
        f"{message.content} {embed.title} {embed.description}"
        for message in table.history()
        for embed in message.embeds or [type("Empty", (), {"title": "", "description": ""})]
    ]
    assert "Game over" in " ".join(shown)
    assert [text for text in shown if re.search(r"@everyone|@here|<@&1|~~|(?<!\\)\[a|https://b", text)] == []
