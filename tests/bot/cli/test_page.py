"""The local page in Chromium, used as a person would. AUTOMA_LONG_PAGE=1 plays the box games to their final scores.

Loading the page takes seconds, so a test looks at several things in one visit.
"""

import os
import re
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from simcord import preview

from benchmarks.effort.games import StandIn
from benchmarks.effort.owner import Owner
from bot.local_page import ADDITIONS
from engine.drillers import stand_in as driller
from engine.last_light.players import stand_in as captain
from tests.support.browser import CHROMIUM, automa_local, chromium, in_a_long_channel
from tests.support.browser_player import BrowserPlayer, saved_match
from tests.support.sheet_files import BEEKEEPER, files_of, zip_of

LONG = bool(os.environ.get("AUTOMA_LONG_PAGE"))
DESK, TALL, PHONE = (1280, 800), (1280, 1400), (390, 844)
SAVE = "automa-local.db"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """`visit(size, *arguments)` starts `automa local` and opens its page."""

    def visit(size, *arguments, **how):
        browser.page.set_viewport_size({"width": size[0], "height": size[1]})
        browser.page.goto(running.enter_context(automa_local(tmp_path, *arguments, **how)))
        browser.shows("New game")

    with ExitStack() as running:
        yield visit
        browser.page.goto("about:blank")


@pytest.mark.parametrize("file", ADDITIONS)
def test_each_addition_to_the_page_finds_its_place(file):
    assert (Path(preview.__file__).parent / f"static{file}").read_text().count(ADDITIONS[file][0]) == 1


def test_a_game_is_played_and_resumes_after_a_restart_and_its_reminder_falls_due(browser, tmp_path):
    with automa_local(tmp_path) as address:
        browser.page.set_viewport_size({"width": 1100, "height": 900})
        browser.page.goto(address)
        browser.change("Game", "Drillers")
        expect(browser.list_named("Game")).to_have_text("Drillers")
        expect(browser.list_named("Level")).to_have_text("Level: 1 star")
        browser.press("Start")
        browser.shows("practice pack (made-up values) · #1")
        browser.press("Next")
        browser.shows("· #2")
        browser.press("Board")
        picture = browser.messages.locator("img[src^='blob:']").last
        expect(picture).to_have_js_property("complete", True)
        assert picture.evaluate("image => image.naturalWidth") > 200
        browser.slash("game remind", hours=1)

        browser.view_as("Player 2")
        expect(browser.messages).not_to_contain_text("Only you can see this")
        browser.press("Next")
        browser.shows("Only this game's players")
        browser.slash("game join")

    with closing(sqlite3.connect(tmp_path / SAVE)) as connection, connection:
        connection.execute("UPDATE waits SET since = ?", (time.time() - 3600 + 8,))
    with automa_local(tmp_path, "--players", "2") as second_address:
        assert second_address == address
        browser.shows("A game of Drillers is saved")  # The open tab has loaded itself again.
        browser.shows("· #2")
        browser.shows("has been waiting for you")
        browser.press("Next")
        browser.shows("· #3")
        browser.page.goto("about:blank")


def test_a_newcomer_with_a_phone_sees_a_reveal_within_three_presses_and_help_is_readable(browser, visit):
    visit(PHONE)
    browser.press("Start")
    browser.press("Mine")
    expect(browser.messages).to_contain_text(re.compile("Blue plays|Exhaust a card before"))
    if "Exhaust a card before" in browser.messages.inner_text():  # The faction is dealt by chance.
        browser.press("Not this round")
    browser.shows("Blue plays")
    browser.slash("help")
    expect(browser.messages.locator(".command-mention").first).to_have_text("/game new")
    expect(browser.messages).not_to_contain_text("</")


def test_a_form_is_dismissed_refused_and_corrected_and_lists_in_a_row_send_what_was_chosen(browser, visit, tmp_path):
    visit(DESK)
    browser.slash("game new", game="Drillers", pack="practice")
    for rows in ([0, 1], [0], [0]):
        menu = saved_match(tmp_path / SAVE).calls[0].what.menus[-1]
        browser.tick(browser.list_named(str(menu.label)), rows)
        chosen = " and ".join(str(menu.options[row].label) for row in rows)
        assert str(saved_match(tmp_path / SAVE).head.detail.text).endswith(f" chose {chosen}.")

    browser.press("Type my turn")
    browser.dismiss()
    browser.press("Answer")
    browser.submit("add golf to 2")
    browser.press("Correct it")
    expect(browser.form.get_by_role("textbox")).to_have_value("add golf to 2")
    browser.submit("add gold to 2")
    browser.shows("1 gold to floor 2")


def test_a_list_under_a_picture_opens_and_holds_still_at_every_size(browser, visit, tmp_path):
    visit((1100, 900))
    browser.slash("game new", game="Last Light", pack="practice", seed=1)
    player = BrowserPlayer(browser, tmp_path / SAVE, StandIn(captain, 1))
    trigger = browser.screen.filter(has=browser.page.locator("img.embed-image")).get_by_role("combobox")
    while not trigger.count():
        assert player.play(1).row.open
    for size in (DESK, TALL, PHONE):
        browser.resize(*size)
        trigger.scroll_into_view_if_needed()
        top = trigger.bounding_box()["y"]
        rows = browser.open_list(trigger)
        browser.settle()
        expect(rows.first).to_be_visible()
        assert trigger.bounding_box()["y"] == pytest.approx(top, abs=2)
        browser.page.keyboard.press("Escape")
    revision = saved_match(tmp_path / SAVE).row.revision
    browser.tick(trigger, [0])
    assert saved_match(tmp_path / SAVE).row.revision == revision + 1


def test_the_page_names_people_keeps_time_and_has_no_threads(browser, visit, tmp_path):
    visit(DESK)
    browser.slash("game new", game="Drillers", thread="True")
    browser.shows("This page has no threads")
    browser.slash("game new", game="Drillers", pack="practice", lobby="True")
    browser.shows("The host, Player 1,")
    browser.press("Start")
    for command in ("game log", "game list", "game stats"):
        browser.slash(command)
    browser.shows("#table")
    assert not [raw for raw in ("<@", "<#", "-#") if raw in browser.messages.inner_text()]
    assert saved_match(tmp_path / SAVE).row.updated_at == pytest.approx(time.time(), abs=120)


@pytest.mark.parametrize(
    ("game", "mind", "size"),
    [("Last Light", lambda: Owner(1, mapped=False), PHONE), ("Drillers", lambda: StandIn(driller, 1), DESK)],
    ids=["last-light", "drillers"],
)
def test_a_box_game_is_played_from_an_empty_pack(browser, visit, tmp_path, game, mind, size):
    visit(size)
    browser.slash("game new", game=game, seed=1)
    match = BrowserPlayer(browser, tmp_path / SAVE, mind()).play(3000 if LONG else 10)
    assert match.row.pack == "box"
    if LONG:
        browser.shows("Game over")
    assert match.row.status == ("finished" if LONG else "live")


def test_the_latest_message_is_in_view_in_a_long_channel(browser, visit):
    def sees(text):
        latest = browser.messages.locator("article").last
        expect(latest).to_contain_text(text)
        expect(latest).to_be_in_viewport()

    visit(PHONE, main=in_a_long_channel)
    browser.slash("storage")
    sees("MB")
    browser.page.reload()
    sees("MB")
    browser.view_as("Player 2")
    sees("New game")
    browser.page.locator("#history-older").click()
    browser.shows("Message 1.")
    browser.slash("storage")
    sees("MB")


def test_the_page_opens_on_a_sheets_file(browser, visit, tmp_path):
    (file := tmp_path / "bot.toml").write_text('name = "The Baker"\ncards.bread = "Bake a loaf."')
    visit(PHONE, file)
    browser.press("Start")
    browser.press("Next")
    browser.shows("Bake a loaf.")


def test_an_uploaded_zip_is_played_with_its_pictures_on_a_phone(browser, visit, tmp_path):
    (file := tmp_path / "bees.zip").write_bytes(zip_of(files_of(BEEKEEPER)))
    visit(PHONE)
    browser.slash("sheet add", file=file)
    browser.shows("2 examples passed")
    browser.slash("game new", sheet="The Beekeeper", seed=1)
    browser.press("Next")
    browser.shows("The Beekeeper plays")
    assert browser.screen.locator("img[alt*=bee i], img[alt*=hive]").last.bounding_box()["width"] > 220
