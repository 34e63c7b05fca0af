"""Playing a sheet that a test writes out."""

from textwrap import dedent

from engine import api
from engine.core.decisions import reasons
from engine.core.telling import transcript
from engine.sheets.game import GAME
from engine.sheets.reading.source import read_sheet


def read(text):
    text = dedent(text).lstrip("\n")
    return read_sheet((text if text.startswith("name") else f'name = "Bot"\n{text}').encode())


def problems(text):
    try:
        read(text)
    except api.Refused as error:
        return str(error).splitlines()
    return []


class Sitting:
    """`replies` answer the questions in order: a word, a number, or a list for a form."""

    def __init__(self, sheet, *replies, seed=1, **options):
        self.sheet = read(sheet) if isinstance(sheet, str) else sheet
        self.state = GAME.new(GAME.pack_of(self.sheet), seed, options)
        self.asked, self.log = [], []
        self.run(GAME.follow_up(self.state), *replies)

    def run(self, command, *replies):
        left = list(replies)

        def answer(question):
            self.asked.append(question)
            reply = left[0](question) if left and callable(left[0]) else left.pop(0)
            given = reply if isinstance(reply, list) else [reply]
            return dict(zip((field.id for field in question.fields), given, strict=True))

        done = GAME.step(self.state, command, answerer=answer)
        assert not left or callable(left[0])
        self.state, self.events = done.state, done.events
        assert GAME.saves.audit(self.state) == []
        self.log += transcript(self.events)
        return self

    def press(self, label=None, *replies):
        (prompt,) = GAME.prompts(self.state)
        return self.run(next(one.command for one in prompt.offers if label in (None, str(one.label))), *replies)

    def next(self, *replies):
        return self.press(None, *replies)

    def correct(self, command, /, **args):
        return self.run(api.Command(command, args=args))

    @property
    def offers(self):
        return [str(label) for _, label in self.state.offers]

    @property
    def said(self):
        return [str(event.text) for event in self.events if event.kind == "do"]

    @property
    def notes(self):
        return [str(event.text) for event in self.events if event.kind == "note"]

    @property
    def heads(self):
        return [str(event.text) for event in self.events if event.kind in ("automa", "heading")]

    @property
    def why(self):
        return reasons(self.events)

    def pile(self, name, automa=0):
        copies = (self.state.table.piles | self.state.automas[automa].piles).get(name, [])
        return [copy.partition("#")[0] for copy in copies]

    def value(self, name, automa=0):
        return (self.state.table.values | self.state.automas[automa].values)[name]
