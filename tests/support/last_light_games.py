"""Last Light positions and games, played against the engine."""

from msgspec.structs import replace

from engine.core.decisions import reasons
from engine.core.game import Ask
from engine.core.positions import decide, read_position
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.core.telling import transcript
from engine.games import find_game
from engine.last_light.game import GAME
from engine.last_light.players import stand_in


class Played:
    """The outcome of a position's step. Keywords set pack values, with `__` for a dot."""

    def __init__(self, step, text, **values):
        position = read_position(f'game = "last-light"\nstep = "{step}"\n{text}'.encode(), find_game)
        self.state = position.state
        self.state.pack = self.state.pack.with_values({key.replace("__", "."): one for key, one in values.items()})
        decision = decide(position)
        self.tie, self.events = decision.tie, decision.events
        self.cites = {rule for rule, _ in reasons(decision.events)}
        self.text = "\n".join(transcript(decision.events, why=True))
        self.red, self.blue = self.state.seat("red"), self.state.seat("blue")


def fleet(seat):
    return sorted((ship.sector, ship.size, ship.damage) for ship in seat.ships)


class Session:
    """A game driven as the bot drives it. `table` answers by field id, or by topic; the rest is left to chance."""

    def __init__(self, pack="practice", seed=1, table=None, values=None, **options):
        self.state = GAME.new(GAME.packs[pack].with_values(values or {}), seed, options)
        self.table, self.random = table or {}, Random(seed)
        self.events, self.asked = [], []
        self.go_on()

    def _answer(self, question):
        self.asked.append(question)
        answers = stand_in.answer(self.state, question, self.random)
        for field in question.fields:
            answers[field.id] = self.table.get(field.id, self.table.get(question.topic, answers[field.id]))
        return answers

    def run(self, command):
        done = GAME.step(self.state, command, answerer=self._answer)
        assert not isinstance(done, Ask)
        if done.answers:  # The bot stores the answers as they were read, and runs the step again with them.
            again = GAME.step(self.state, command, done.answers)
            assert not isinstance(again, Ask)
            assert again.events == done.events
        self.state = done.state
        self.events += done.events

    def go_on(self):
        while command := GAME.follow_up(self.state):
            self.run(command)

    def send(self, name, seat="red", **args):
        self.run(Command(name, seat, args))
        self.go_on()

    def pick(self, card, seat="red"):
        self.send(PICK, seat, card=card)

    def prompt(self, seat="red"):
        return next(prompt for prompt in GAME.prompts(self.state) if seat in prompt.seats)

    def labels(self, seat="red"):
        prompt = self.prompt(seat)
        return [str(one.label) for one in (*prompt.offers, *(one for menu in prompt.menus for one in menu.options))]

    def press(self, label, seat="red"):
        """An offer or a menu's option, by the beginning of its label."""
        prompt = self.prompt(seat)
        commands = [(offer.label, offer.command) for offer in prompt.offers]
        for menu in prompt.menus:
            commands += [(one.label, replace(menu.command, args={"chosen": [one.id]})) for one in menu.options]
        self.run(replace(next(command for text, command in commands if str(text).startswith(label)), seat=seat))
        self.go_on()

    def act(self):
        self.run(stand_in.act(self.state, self.random))
        self.go_on()

    def to_first_pick(self):
        while self.state.agenda[0].kind != "pick":
            self.act()
        return self

    def plain(self):
        """At the first pick, with no faction's power to disturb a count."""
        self.to_first_pick()
        for seat in self.state.seats:
            seat.faction, seat.resources = "", ["grey"]
        return self

    def seat(self, id="red"):
        return self.state.seat(id)

    @property
    def text(self):
        return "\n".join(transcript(self.events, why=True))
