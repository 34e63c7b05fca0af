"""Members of a Table who play whole games through Discord, doing what a game's stand-in would do."""

from engine.core.random import Random
from tests.support.table import Replies, items_of, values_of


class StandIns:
    def __init__(self, table, seed=0, answer=None):
        """`answer(state, question)` may give the replies to a question, or None to leave it to the stand-in."""
        self.table, self.random, self.answer = table, Random(seed), answer
        self.asked = []
        """(member, question) for every question answered."""

    def _member(self, user_id):
        table = self.table
        return next(member for member in (table.ada, table.ben, table.cleo, table.dev) if member.id == user_id)

    async def _controls(self, call, by):
        """The message with a call's controls. Like a person, ask for one's own if the channel's lacks them."""
        if message := self.table.showing(call, by):
            return message
        await self.table.press("Your move", by)
        return self.table.showing(call, by)

    async def move(self, match=None):
        """One press or answer, by someone whom the game waits for."""
        match = match or await self.table.match()
        row, state = match.row, match.scene.state
        stand_in = match.game.stand_in
        if call := next((call for call in match.calls if call.asking), None):
            question = call.what
            by = self._member(row.users_at(question.seat)[0] if question.seat else row.keeper_id or row.host_id)
            self.asked.append((by, question))
            await self._controls(call, by)
            given = self.answer and self.answer(state, question)
            return await self.table.reply(given or stand_in.answer(state, question, self.random), by, match=match)
        return await self.send(stand_in.act(state, self.random), match)

    async def send(self, command, match=None):
        """Press whatever gives this command."""
        match = match or await self.table.match()
        row = match.row
        call = next(call for call in match.calls if command.seat in ("", *call.seats) or not call.seats)
        by = self._member(self.random.choice("who", row.users_at(command.seat) or [row.host_id]))
        return await self._send(call.what, command, await self._controls(call, by), by)

    async def _send(self, prompt, command, message, by):
        for offer in prompt.offers:
            if (offer.command.name, offer.command.args) == (command.name, command.args):
                return await self.table.press(str(offer.label), by, message)
        for menu in prompt.menus:
            ids = [option.id for option in menu.options]
            # Choices that span several menus are made a menu at a time, and the stand-in sees what is left.
            if menu.command.name == command.name and (chosen := [one for one in command.args["chosen"] if one in ids]):
                select = next(item for item in items_of(message) if item.get("placeholder") == str(menu.label))
                values = values_of(select, [ids.index(one) for one in dict.fromkeys(chosen)])
                return Replies(await by.select(message, values, custom_id=select["custom_id"]))
        # What the stand-in gave as arguments, this offer asks as questions.
        offer = next(offer for offer in prompt.offers if offer.command.name == command.name)
        return await self.table.press(str(offer.label), by, message)

    async def until(self, done, limit=1500):
        """Move until `done(match)`, and return the last replies."""
        replies = None
        for _ in range(limit):
            if done(match := await self.table.match()):
                return replies
            replies = await self.move(match)
        raise AssertionError(f"Still not done after {limit} moves: {replies.text}")

    async def finish(self):
        return await self.until(lambda match: match.standing.over)
