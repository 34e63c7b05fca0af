"""Someone who plays a whole game on the local page with real clicks.

They learn what is asked from the saved game, in place of reading it, and answer through the controls on screen.
"""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bot.service.actor import Actor
from bot.service.play import looks
from bot.store.database import Database
from bot.views.controls import MAX_OPTIONS
from engine.core.questions import Choice, Question, Several, options_of
from tests.support.solo import numbered


def saved_match(path):
    """The page's latest game. Playwright has this thread's event loop, so it is read in another."""
    with closing(sqlite3.connect(path)) as connection:
        channel, guild = connection.execute("SELECT channel_id, guild_id FROM games").fetchone()

    async def read():
        await (db := Database(path)).open()
        try:
            return await looks.current(db, Actor(0, channel, guild, 0))
        finally:
            await db.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, read()).result()


class BrowserPlayer:
    def __init__(self, browser, path, mind):
        """`mind.act(state, prompt)` gives a command, and `mind.answer(state, question)` the replies by field id."""
        self.browser, self.path, self.mind = browser, path, mind

    def play(self, moves=3000):
        """So many moves, or to the end. Each must be taken, as one revision that says just what was meant."""
        match = saved_match(self.path)
        for _ in range(moves):
            if not match.row.open:
                break
            call, state, revision = match.calls[0], match.scene.state, match.row.revision
            if isinstance(call.what, Question):
                meant = self._answer(call.what, numbered(call.what, self.mind.answer(state, call.what)))
            else:
                meant = self._send(call.what, self.mind.act(state, call.what))
            match = saved_match(self.path)
            assert match.row.revision == revision + 1, self.browser.messages.locator("article").last.inner_text()
            assert str(match.head.detail.text).endswith((f"{meant}.", "in secret."))
        return match

    def _send(self, prompt, command):
        offers = [offer for offer in prompt.offers if offer.command.name == command.name]
        exact = [offer for offer in offers if offer.command.args == command.args]
        for menu in (menu for menu in prompt.menus if menu.command.name == command.name and not exact):
            ids = [option.id for option in menu.options]
            # Choices that span several lists are made a list at a time.
            if numbers := [ids.index(one) for one in dict.fromkeys(command.args["chosen"]) if one in ids]:
                self.browser.tick(self.browser.list_named(str(menu.label)), numbers)
                return str(menu.options[numbers[-1]].label)
        self.browser.press(label := str((exact or offers)[0].label))
        return label

    def _answer(self, question, replies):
        browser, first = self.browser, replies[0]
        if browser.form.count():
            browser.submit(*_entries(question, replies))
        elif (opener := self._form_button()) and (len(replies) > 1 or isinstance(first, str) or opener == "Answer"):
            browser.press(opener)
            browser.submit(*_entries(question, replies))
        elif first and (holder := self._list_with(first[0])).count():
            values = holder.locator(".select-option").evaluate_all("rows => rows.map(row => row.dataset.value)")
            numbers = [int(value.partition("@")[0]) for value in values]
            browser.tick(holder.get_by_role("combobox"), [numbers.index(number) for number in first])
        else:
            browser.press(str(options_of(question.fields[0])[first[0]].label) if first else "None")
        return str(question.restate(question.read_numbered(replies)))

    def _list_with(self, number):
        return self.browser.screen.locator(f".preview-select:has([data-value^='{number}@'])")

    def _form_button(self):
        labels = self.browser.screen.get_by_role("button").all_inner_texts()
        return next((label for label in ("Fill in", "Change…", "Answer", "Type it") if label in labels), None)


def _entries(question, replies):
    for field, reply in zip(question.fields, replies.values(), strict=True):
        listed = isinstance(field, Choice | Several) and len(field.options) <= MAX_OPTIONS
        if isinstance(field, Several) and not field.limit:
            continue
        if listed:
            meant = field.read(reply) if isinstance(reply, str) else [field.options[number].id for number in reply]
            yield [
                number
                for number, one in enumerate(field.options)
                if one.id in (meant if isinstance(meant, list) else [meant])
            ]
        else:
            yield reply if isinstance(reply, str) else ", ".join(options_of(field)[number].id for number in reply)
