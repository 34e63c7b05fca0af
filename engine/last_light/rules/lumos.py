"""The table is told whose side the Lumos are on."""

from engine.core.phrases import Words, _
from engine.last_light.model.state import LastLight


def allegiance(state: LastLight) -> Words:
    """Return nothing in a game without them."""
    if state.lumos is None:
        return ""
    if side := state.lumos_side():
        return _("The Lumos side with {seat}, who has less light.", seat=side.label)
    return _("Light is level, so the Lumos side with nobody, and blockade both seats.")
