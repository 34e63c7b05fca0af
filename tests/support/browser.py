"""`automa local` as a real process, and its page in Chromium."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
AUTOMA = Path(sys.executable).with_name("automa")


@contextmanager
def automa_local(folder, *arguments):
    """Yields the address that it prints. It must then stop cleanly, having logged nothing."""
    command = [AUTOMA, "local", "--no-browser", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield line.split()[-1]
        finally:
            process.send_signal(signal.SIGTERM)
            _, log = process.communicate(timeout=60)
    assert (process.returncode, log) == (0, "")


@contextmanager
def chromium(width=1100, height=900):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        expect.set_options(timeout=20_000)
        yield Page(browser.new_page(viewport={"width": width, "height": height}))
        browser.close()


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    def slash(self, command, **options):
        """Type a command, and choose each option's value from the page's suggestions."""
        composer = self.page.locator("#channel-composer")
        composer.get_by_role("textbox", name="Message").fill(f"/{command}")
        composer.get_by_role("option", name=f"/{command}").first.click()
        for number, (name, value) in enumerate(options.items()):
            if number:  # The first option is required, and already open.
                composer.get_by_role("button", name=re.compile(r"\+\d+ more")).click()
                composer.get_by_role("option", name=re.compile(f"^{name} ")).click()
            composer.get_by_role("combobox", name=name).fill(value[:3])
            composer.get_by_role("option", name=value, exact=True).click()
        composer.get_by_role("button", name="Send").click()

    def view_as(self, player):
        self.page.get_by_label("Viewing as").select_option(label=player)

    def press(self, label):
        self.messages.get_by_role("button", name=label, exact=True).last.click()

    def shows(self, text):
        expect(self.messages).to_contain_text(text)
