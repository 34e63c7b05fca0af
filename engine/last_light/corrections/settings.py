"""The options that a game can change while it runs."""

from engine.core.errors import Malformed
from engine.last_light.corrections.entry import Entry, was


def settings(entry: Entry) -> str:
    state, said = entry.state, []
    if entry.has("detail"):
        before, state.detail = state.detail, "full" if entry.one_of("detail", _DETAILS, "detail") == "full" else "brief"
        said.append(f"Detail: {was(before, state.detail)}")
    if entry.has("dice"):
        rolled, state.dice = state.dice, "bot" if entry.one_of("dice", _ROLLERS, "roller") == "bot" else "table"
        state.roller = "fixed"
        said.append(f"Dice: {was(rolled, state.dice)}")
    if not said:
        raise Malformed("Give a setting to change.")
    return " ".join(said)


_DETAILS, _ROLLERS = ("brief", "full"), ("bot", "table")
