"""The local page in Chromium, used as a person would. AUTOMA_LONG_PAGE=1 plays the box games to their final scores."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from simcord import preview

from benchmarks.effort.games import StandIn
from benchmarks.effort.owner import Owner
from bot.local_page import ADDITIONS
from engine.drillers import stand_in as driller
from engine.last_light.players import stand_in as captain
from tests.support.browser import CHROMIUM, automa_local, in_a_long_channel, launched, tab_in
from tests.support.browser_player import BrowserPlayer, saved_match

LONG = bool(os.environ.get("AUTOMA_LONG_PAGE"))
SIZES = [(1280, 800), (1280, 1400), (390, 844)]
SAVE = "automa-local.db"

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on PATH")


@pytest.fixture(scope="module")
def chromium():
    with launched() as chromium:
        yield chromium


@pytest.fixture
def browser(chromium, tmp_path):
    with tab_in(chromium, *SIZES[0]) as browser, automa_local(tmp_path) as address:
        browser.page.goto(address)
        browser.shows("New game")
        yield browser


@pytest.mark.parametrize("file", ADDITIONS)
def test_each_addition_to_the_page_finds_its_place(file):
    assert (Path(preview.__file__).parent / f"static{file}").read_text().count(ADDITIONS[file][0]) == 1


@needs_chromium
def test_lists_in_a_row_open_clean_and_send_what_was_chosen(browser, tmp_path):
    browser.slash("game new", game="Drillers", pack="practice")
    for rows in ([0, 1], [0], [0]):
        menu = saved_match(tmp_path / SAVE).calls[0].what.menus[-1]
        browser.tick(browser.list_named(str(menu.label)), rows)
        chosen = " and ".join(str(menu.options[row].label) for row in rows)
        assert str(saved_match(tmp_path / SAVE).head.detail.text).endswith(f" chose {chosen}.")


@needs_chromium
def test_a_list_under_a_picture_opens_and_holds_still_at_every_size(browser, tmp_path):
    browser.slash("game new", game="Last Light", pack="practice", seed=1)
    player = BrowserPlayer(browser, tmp_path / SAVE, StandIn(captain, 1))
    trigger = browser.screen.filter(has=browser.page.locator("img.embed-image")).get_by_role("combobox")
    while not trigger.count():
        assert player.play(1).row.open
    for width, height in SIZES:
        browser.page.set_viewport_size({"width": width, "height": height})
        browser.page.wait_for_timeout(500)  # The page tells its server of the new size, and is drawn again.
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


@needs_chromium
def test_a_form_opens_at_once_and_can_be_dismissed_refused_and_corrected(browser):
    browser.slash("game new", game="Drillers", pack="practice")
    browser.press("Type my turn")
    browser.dismiss()
    browser.press("Answer")
    browser.submit("add golf to 2")
    browser.press("Correct it")
    expect(browser.form.get_by_role("textbox")).to_have_value("add golf to 2")
    browser.submit("add gold to 2")
    browser.shows("1 gold to floor 2")


@needs_chromium
def test_the_page_names_people_keeps_time_and_has_no_threads(browser, tmp_path):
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


@needs_chromium
def test_a_reminder_falls_due_while_the_page_is_open(chromium, tmp_path):
    with tab_in(chromium) as browser:
        with automa_local(tmp_path) as address:
            browser.page.goto(address)
            browser.slash("game new", game="Drillers", pack="practice")
            browser.view_as("Player 2")
            browser.slash("game join")
            browser.view_as("Player 1")
            browser.slash("game remind", hours=1)
        with closing(sqlite3.connect(tmp_path / SAVE)) as connection, connection:
            connection.execute("UPDATE waits SET since = ?", (time.time() - 3600 + 8,))
        with automa_local(tmp_path) as address:
            browser.page.goto(address)
            browser.shows("has been waiting for you")


@needs_chromium
@pytest.mark.parametrize(
    ("game", "mind", "size"),
    [("Last Light", lambda: Owner(1, mapped=False), SIZES[2]), ("Drillers", lambda: StandIn(driller, 1), SIZES[0])],
    ids=["last-light", "drillers"],
)
def test_a_box_game_is_played_from_an_empty_pack(browser, tmp_path, game, mind, size):
    browser.page.set_viewport_size({"width": size[0], "height": size[1]})
    browser.slash("game new", game=game, seed=1)
    match = BrowserPlayer(browser, tmp_path / SAVE, mind()).play(3000 if LONG else 10)
    assert match.row.pack == "box"
    if LONG:
        browser.shows("Game over")
    assert match.row.status == ("finished" if LONG else "live")


@needs_chromium
def test_the_latest_message_is_in_view_in_a_long_channel(chromium, tmp_path):
    def sees(text):
        latest = browser.messages.locator("article").last
        expect(latest).to_contain_text(text)
        expect(latest).to_be_in_viewport()

    with tab_in(chromium, *SIZES[2]) as browser, automa_local(tmp_path, main=in_a_long_channel) as address:
        browser.page.goto(address)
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
