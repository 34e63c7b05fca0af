"""`automa local` as a real process, and its page in Chromium."""

import re
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bot import local
from bot.commands.replies.post import post
from bot.commands.replies.taps import UNSEEN
from bot.views.message import Message
from tests.support.forks import Fork, automa

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"]
"""Chromium would otherwise start further processes for each window, and draw an address bar that nobody sees."""
ACTS = ("run_command", "click", "select", "modal_submit")


@contextmanager
def automa_local(folder, *arguments, main=automa):
    """Yields the address that it prints. It must then stop cleanly, having logged nothing."""
    process = Fork(main, ["local", "--no-browser", *map(str, arguments)], folder)
    with process.stdout, process.stderr:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield line.split()[-1]
        finally:
            process.send_signal(signal.SIGTERM)
            status = process.wait()
        assert (status, process.stderr.read()) == (0, "")


def in_a_long_channel(arguments):
    """Runs the command with more messages before its first than the page shows at once."""

    async def after_others(bot, channel_id, message):
        for number in range(1, 60):
            await post(bot, channel_id, Message(f"Message {number}."))
        await post(bot, channel_id, message)

    local.post = after_others
    automa(arguments)


@contextmanager
def chromium(width=1100, height=900):
    """Yields a tab. No asyncio test can run meanwhile."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        expect.set_options(timeout=20_000)
        yield Page(browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce"))


def _is_act(request):
    """An upload is the one action that is not JSON."""
    return request.url.endswith("/api/action") and (not request.post_data or request.post_data_json["kind"] in ACTS)


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    def slash(self, command, **options):
        """Type a command, and choose each option's value from the page's suggestions."""
        composer = self.page.locator("#channel-composer")
        composer.get_by_role("textbox", name="Message").fill(f"/{command}")
        composer.get_by_role("option", name=f"/{command}").first.click()
        for name, value in options.items():
            box = composer.locator(f"input[data-option={name}]")
            if not box.count():  # Only required options are open from the start.
                composer.get_by_role("button", name=re.compile(r"\+\d+ (more|option)")).click()
                composer.get_by_role("option", name=re.compile(f"^{name} ")).click()
            if isinstance(value, Path):
                composer.locator("input[type=file]").last.set_input_files(value)
            elif isinstance(value, int):
                box.fill(str(value))
            else:
                composer.get_by_role("option", name=value, exact=True).click()
        self._act(composer.get_by_role("button", name="Send"))

    def settle(self):
        self.page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")

    def _act(self, control):
        """Click what sends something to the bot, and wait until its reply is drawn."""
        self.settle()
        with self.page.expect_response(lambda response: _is_act(response.request)):
            control.click()
        self.settle()

    def resize(self, width, height):
        """The page tells its server of a new size, and is then drawn again."""
        self.settle()
        with self.page.expect_response("**/api/action"):
            self.page.set_viewport_size({"width": width, "height": height})
        self.settle()

    def view_as(self, player):
        self.page.get_by_label("Viewing as", exact=True).select_option(label=player)

    def press(self, label):
        if label == "Next":  # Any sooner, and it would be taken for a double tap.
            self.page.wait_for_timeout(UNSEEN * 1000)
        self._act(self.messages.get_by_role("button", name=label, exact=True).last)

    @property
    def screen(self):
        """The last message that has controls."""
        return self.messages.locator("article:has(.component-row)").last

    @property
    def form(self):
        return self.page.locator(".modal-dialog")

    def open_list(self, trigger):
        """Click a list, which must open with nothing ticked if it is on a message. Returns its rows."""
        self.settle()
        trigger.click()
        rows = self.page.locator(".preview-select.is-open .select-option")
        expect(rows.first).to_be_visible()
        if not self.form.count():
            expect(rows.and_(self.page.locator("[aria-selected=true]"))).to_have_count(0)
        return rows

    def tick(self, trigger, numbers):
        """Leave just these rows of a list ticked, and send it unless it is in a form."""
        rows, finish = self.open_list(trigger), (lambda one: one.click()) if self.form.count() else self._act
        apply = self.page.locator(".preview-select.is-open .select-apply")
        if not apply.count():
            finish(rows.nth(numbers[0]))
            return
        ticked = {number for number, row in enumerate(rows.all()) if row.get_attribute("aria-selected") == "true"}
        for number in [*(ticked - set(numbers)), *(number for number in numbers if number not in ticked)]:
            rows.nth(number).click()
        finish(apply)

    def change(self, placeholder, label):
        """Choose by label in a list that shows its current choice."""
        self.settle()
        self.list_named(placeholder).click()
        self._act(self.page.locator(".preview-select.is-open .select-option", has_text=label))

    def list_named(self, placeholder):
        return self.messages.get_by_role("combobox", name=placeholder, exact=True).last

    def submit(self, *entries):
        """Fill the open form in order: text for a box, row numbers for a choice."""
        fields = self.form.locator(".modal-input, .select-trigger, .modal-choice-group").all()
        for field, entry in zip(fields, entries, strict=True):
            if isinstance(entry, str):
                field.fill(entry)
            elif choices := field.locator(".modal-choice").all():
                for number, choice in enumerate(choices):
                    box = choice.locator("input")
                    if box.is_checked() != (number in entry) and (
                        number in entry or box.get_attribute("type") != "radio"
                    ):
                        choice.click()
            else:
                self.tick(field, entry)
        self._act(self.form.get_by_role("button", name="Submit"))

    def dismiss(self):
        self.form.get_by_role("button", name="Close modal").click()
        expect(self.form).to_have_count(0)

    def shows(self, text):
        expect(self.messages).to_contain_text(text)
