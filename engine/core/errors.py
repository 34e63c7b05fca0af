"""Errors whose message is written for the player."""


class Refused(Exception):  # noqa: N818
    """Something was not done, and nothing changed. The message says why, in plain text."""

    def __init__(self, reason: object = "", *, advice: str = "") -> None:
        """`advice` ends the message. Its commands can be pressed, so it must never hold a user's text."""
        super().__init__(" ".join(filter(None, [str(reason), advice])))
        self.advice = advice


class Malformed(Refused):
    """The input cannot be read."""


class Ambiguous(Refused):
    """The input could mean several things."""


class Illegal(Refused):
    """The input is clear, but the rules or the board do not allow it."""
