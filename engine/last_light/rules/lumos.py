"""Saying whose side the Lumos are on."""

from engine.last_light.model.state import LastLight


def allegiance(state: LastLight) -> str:
    """Empty in a game without them."""
    if state.lumos is None:
        return ""
    side = state.lumos_side()
    return f"The Lumos side with {side.name}, who has less light." if side else "Light is level: the Lumos are neutral."
