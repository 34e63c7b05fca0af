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


def save(browser: Page, name: str, top: Locator, bottom: Locator | None = None) -> None:
    """Save a picture of one part of a message, or of the stretch from it down to the end of another."""
    browser.page.mouse.move(0, 0)
    browser.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    browser.page.wait_for_timeout(1000)  # The page scrolls once its pictures have their sizes.
    first, last = top.bounding_box(), (bottom or top).bounding_box()
    clip = first | {"height": last["y"] + last["height"] - first["y"]}
    shot = Image.open(BytesIO(browser.page.screenshot(clip=clip)))
    shot.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def last_light(browser: Page, folder: Path) -> None:
    cards = browser.screen.locator("article")
    save(browser, "start", cards.first, browser.screen)
    browser.slash("game new", game="Last Light", pack="practice", seed=SEED, quick="True")
    save(browser, "pick", cards.last, browser.screen)
    browser.press("Mine")
    save(browser, "turns", cards.nth(1), cards.nth(-2))
    browser.press("Why?")
    save(browser, "why", cards.last)
    browser.press("Construct")
    save(browser, "construct", cards.last, browser.screen)
    BrowserPlayer(browser, folder / "automa-local.db", StandIn(stand_in, SEED)).play(MOVES)
    browser.press("Board")
    save(browser, "board", cards.first)


def describe_a_board(browser: Page, folder: Path) -> None:
    browser.slash("game new", game="Last Light", seed=SEED)
    browser.press("Describe my board")
    browser.press("Add inner band")
    browser.submit(PRACTICE_BANDS[0][1])
    save(browser, "map", browser.screen.locator("article").first, browser.screen)


def drillers(browser: Page, folder: Path) -> None:
    cards = browser.screen.locator("article")
    browser.slash("game new", game="Drillers", pack="practice", seed=SEED)
    browser.tick(browser.list_named("I took…"), [0])
    save(browser, "drillers-you", cards.nth(-2), browser.screen)
    browser.press("Next")
    save(browser, "drillers-bot", cards.first)


if __name__ == "__main__":
    with chromium(*PHONE) as browser:
        browser.page.set_default_timeout(120_000)
        for play in (last_light, describe_a_board, drillers):
            with TemporaryDirectory() as folder, automa_local(folder) as address:
                browser.page.goto(address)
                browser.shows("New game")
                play(browser, Path(folder))
