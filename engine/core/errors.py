"""This module defines the errors whose message is written for the player."""

from engine.core.phrases import Phrase, Words, sentences


class Refused(Exception):  # noqa: N818
    """Something was not done, and nothing changed. The message says why, in plain text."""

    def __init__(self, reason: object = "", *, advice: Words = "") -> None:
        """`advice` ends the message. Its commands can be pressed, so it must never hold a user's text."""
        said = reason.words if isinstance(reason, Refused) else reason if isinstance(reason, Phrase) else str(reason)
        self.words: Words = sentences(said, advice) if advice else said
        self.advice = advice
        super().__init__(self.words)


class Malformed(Refused):
    """The input cannot be read."""


class Ambiguous(Refused):
    """The input could mean several things."""


class Illegal(Refused):
    """The input is clear, but the rules or the board do not allow it."""
