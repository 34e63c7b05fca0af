"""This module handles what one press tells the player."""

from typing import Any

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.model.languages import lines_of, original
from engine.sheets.model.sheet import PLAYER, STEPS_RULE
from engine.sheets.model.state import SheetState
from engine.sheets.play.allowance import Allowance

BLANK, EMPTY = "blank:turns", "blank:empty pile"
"""These tag a turn that had nothing to tell, and a draw from a pile that had no card."""


class Voice:
    def __init__(self, turn: api.Turn[SheetState], allowance: Allowance) -> None:
        self.turn, self.allowance = turn, allowance
        self.rule = ""
        self.heading: tuple[str, api.Words] | None = None
        """A seat and a heading wait here for their first line."""
        self.lines = 0
        self.unsaid: list[api.Words] = []
        """These things happened without a line, and are told if a turn would otherwise be blank."""

    def open_heading(self) -> None:
        if self.heading:
            (seat, text), self.heading = self.heading, None
            self.turn.begin(seat, text, automa=seat not in ("", PLAYER))

    def tell(self, kind: Any, words: api.Words, **details: Any) -> None:
        """Tell one of the sheet's own texts. Each of its lines is a line of the turn, and the last has the details."""
        lines = lines_of(words)
        for number, line in enumerate(lines, 1):
            self.allowance.count("lines")
            self.allowance.count("characters", len(original(line)))
            self._say(kind, line, **(details if number == len(lines) else {}))

    def note(self, words: api.Words, **details: Any) -> None:
        """Tell something in the bot's words."""
        self.allowance.count("notes")
        self._say("note", words, **details)

    def _say(self, kind: Any, words: api.Words, **details: Any) -> None:
        self.open_heading()
        self.lines += 1
        self.turn.say(kind, words, self.rule, **details)

    def why(self, words: api.Words, rule: str = "", **details: Any) -> None:
        if self.allowance.has_room("reasons"):
            self.open_heading()
            self.turn.why(rule or self.rule or STEPS_RULE.id, words, **details)

    def fill_the_blank(self, lines_before: int) -> None:
        """If nothing has been told since then, say what did happen."""
        if self.lines == lines_before:
            for words in self.unsaid[-limits.UNSAID :]:
                self.note(words)
            self.note(_("There is nothing for you to do at the table."), tag=BLANK)
        self.unsaid.clear()
