"""Any of a human's own cards may have changed their light, so each of their forms asks for it if there is room."""

from engine.core.phrases import Words, _
from engine.core.questions import MAX_FIELDS, Answers, Field, Number
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import MAX_LIGHT, Turn

TOPIC = "report"


def form(turn: Turn, seat: Seat, title: Words, text: Words, fields: list[Field]) -> Answers:
    shown = min(seat.light, MAX_LIGHT)
    light = [Number("light", _("Your light now"), 0, MAX_LIGHT, default=shown)] * (len(fields) < MAX_FIELDS)
    given = turn.form(text, [*fields, *light], seat=seat.id, topic=TOPIC, title=title)
    if given.get("light", shown) != shown:  # Otherwise a correction that was made meanwhile stands.
        turn.set_light(seat, given["light"])
    return given
