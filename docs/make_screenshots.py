"""`python -m docs.make_screenshots` plays `automa local` in Chromium, at a phone's width, for the guides' pictures."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator

from benchmarks.effort.games import StandIn
from engine.last_light.players import stand_in
from tests.support.browser import Page, automa_local, chromium
from tests.support.browser_player import BrowserPlayer
from tests.support.maps import PRACTICE_BANDS

FOLDER = Path(__file__).parent / "play" / "pictures"
PHONE = 390, 2400
"""The page is tall enough for the longest message to be seen whole."""
SEED = 2
MOVES = 10
"""So many moves spread the fleets over the board."""


def save(browser: Page, name: str, part: Locator | None = None) -> None:
    """Save a picture of one part of the page, or else of the latest message that has buttons."""
    browser.page.mouse.move(0, 0)
    browser.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    browser.page.wait_for_timeout(1000)  # The page scrolls once its pictures have their sizes.
    shot = Image.open(BytesIO((part or browser.screen).screenshot()))
    shot.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def last_light(browser: Page, folder: Path) -> None:
    save(browser, "start")
    browser.slash("game new", game="Last Light", pack="practice", seed=SEED, quick="True")
    browser.press("Mine")
    save(browser, "reveal")
    browser.press("Why?")
    save(browser, "why", browser.messages.locator("article").last)
    browser.press("Construct")
    save(browser, "construct")
    BrowserPlayer(browser, folder / "automa-local.db", StandIn(stand_in, SEED)).play(MOVES)
    browser.press("Board")
    save(browser, "board")


def describe_a_board(browser: Page, folder: Path) -> None:
    browser.slash("game new", game="Last Light", seed=SEED)
    browser.press("Describe my board")
    browser.press("Add inner band")
    browser.submit(PRACTICE_BANDS[0][1])
    save(browser, "map")


def drillers(browser: Page, folder: Path) -> None:
    browser.slash("game new", game="Drillers", pack="practice", seed=SEED)
    browser.tick(browser.list_named("I took…"), [0])
    save(browser, "drillers-you")
    browser.press("Next")
    save(browser, "drillers-bot")


if __name__ == "__main__":
    with chromium(*PHONE) as browser:
        browser.page.set_default_timeout(120_000)
        for play in (last_light, describe_a_board, drillers):
            with TemporaryDirectory() as folder, automa_local(folder) as address:
                browser.page.goto(address)
                browser.shows("New game")
                play(browser, Path(folder))
