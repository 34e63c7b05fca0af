"""Make the README's screenshots, by playing `automa local` in Chromium at a phone's width."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.effort.games import StandIn
from engine.last_light.players import stand_in
from tests.support.browser import Page, automa_local, chromium
from tests.support.browser_player import BrowserPlayer

PHONE = 390, 920
SEED = 2
MOVES = 10
"""Enough for the fleets to spread over the board."""


def save(browser: Page, name: str) -> None:
    """The channel as far as the phone shows it, without the page's own tools."""
    browser.page.mouse.move(0, 0)
    browser.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    browser.page.wait_for_timeout(1000)  # The page scrolls once its pictures have their sizes.
    shot = Image.open(BytesIO(browser.page.locator("#channel-timeline").screenshot()))
    shot.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
        Path(__file__).parent / "play" / "pictures" / name, optimize=True
    )


def play(browser: Page, folder: Path) -> None:
    browser.slash("game new", game="Last Light", pack="practice", seed=SEED, quick="True")
    browser.press("Mine")
    browser.press("Refresh")
    save(browser, "reveal.png")
    browser.press("Why?")
    save(browser, "why.png")
    BrowserPlayer(browser, folder / "automa-local.db", StandIn(stand_in, SEED)).play(MOVES)
    browser.press("Board")
    save(browser, "board.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chromium(*PHONE) as browser, automa_local(folder) as address:
        browser.page.set_default_timeout(120_000)
        browser.page.goto(address)
        play(browser, Path(folder))
