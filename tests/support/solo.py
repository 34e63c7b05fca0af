"""One person's game through the service alone, played by the game's stand-in."""

from bot.service.actor import Actor
from bot.service.play import looks, moves
from bot.service.starting import lobby
from engine.core.questions import options_of
from engine.core.random import Random
from engine.games import GAMES
from tests.support.scripted.table import ScriptedTable


def numbered(question, answers):
    """Answers by field id as a form would send them: typed text, or the numbers of options."""
    replies = {}
    for number, field in enumerate(question.fields):
        given = answers.get(field.id, "")
        words = [str(one) for one in (given if isinstance(given, list) else [given])]
        ids = [option.id for option in options_of(field)]
        chosen = set(words) <= set(ids) and (len(words) == 1 or not hasattr(field, "parse"))
        replies[number] = [ids.index(word) for word in words] if chosen else ", ".join(words)
    return replies


class Solo:
    def __init__(self, db, channel, seed=0, *, user=7, guild=1, now=1.8e9):
        self.db, self.seed, self.random = db, seed, Random(seed)
        self.actor = Actor(user, channel, guild, now)
        self.match = self.box = None

    async def new(self, game, pack="practice", **options):
        self.match = (
            await lobby.new(self.db, self.actor, lobby.Plan(GAMES[game], pack, options, seed=self.seed))
        ).match
        return self

    async def resume(self):
        self.match = await looks.current(self.db, self.actor)
        return self

    @property
    def over(self):
        return not self.match.row.open

    def decide(self):
        """The next move, as a call to the service that has yet to be awaited."""
        match, stand_in = self.match, self.match.game.stand_in
        call, state = match.calls[0], match.scene.state
        if call.asking is None:
            return moves.send(self.db, self.actor, match.row.game, stand_in.act(state, self.random), "moved")
        if (match.row.game, match.row.pack) == ("last-light", "box"):
            self.box = self.box or ScriptedTable(self.seed)
            replies = numbered(call.what, self.box.answer(state, call.what))
        else:
            replies = numbered(call.what, stand_in.answer(state, call.what, self.random))
        return moves.answer(self.db, self.actor, moves.Ticket(match.row.id, match.row.revision, call.key), replies)

    async def play(self, moves=100_000):
        """So many moves, or to the end."""
        for _ in range(moves):
            if self.over:
                break
            self.match = (await self.decide()).match
        return self
