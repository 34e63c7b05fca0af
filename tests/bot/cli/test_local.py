import re
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import AUTOMA, CHROMIUM, automa_local, chromium


@pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on PATH")
def test_a_game_is_played_in_chromium_and_resumes_after_a_restart(tmp_path):
    with chromium() as browser:
        with automa_local(tmp_path) as address:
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

            browser.view_as("Player 2")
            expect(browser.messages).not_to_contain_text("Only you can see this")
            browser.press("Next")
            browser.shows("Only this game's players")

        with automa_local(tmp_path, "--players", "2") as second_address:
            assert second_address == address
            browser.shows("A game of Drillers is saved")  # The open tab has loaded itself again.
            browser.shows("· #2")
            browser.press("Next")
            browser.shows("· #3")


@pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on PATH")
def test_a_newcomer_with_a_phone_sees_a_reveal_within_three_presses_and_help_is_readable(tmp_path):
    with chromium(390, 844) as browser, automa_local(tmp_path) as address:
        browser.page.goto(address)
        browser.press("Start")
        browser.press("Mine")
        expect(browser.messages).to_contain_text(re.compile("Blue plays|Exhaust a card before"))
        if "Exhaust a card before" in browser.messages.inner_text():  # The faction is dealt by chance.
            browser.press("Not this round")
        browser.shows("Blue plays")
        browser.slash("help")
        expect(browser.messages.locator(".command-mention").first).to_have_text("/game new")
        expect(browser.messages).not_to_contain_text("</")


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [AUTOMA, "local", "--no-browser", "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    (line,) = ended.stderr.splitlines()
    assert "Choose another with --port" in line
