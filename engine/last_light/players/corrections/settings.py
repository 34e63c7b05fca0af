"""The options that a game can change while it runs."""

from engine.core.errors import Illegal, Malformed
from engine.last_light.model.state import Space
from engine.last_light.players.corrections.entry import Entry, was


def settings(entry: Entry) -> str:
    state, said = entry.state, []
    if entry.has("detail"):
        before, state.detail = state.detail, "full" if entry.one_of("detail", _DETAILS, "detail") == "full" else "brief"
        said.append(f"Detail: {was(before, state.detail)}")
    if entry.has("dice"):
        rolled, state.dice = state.dice, "bot" if entry.one_of("dice", _ROLLERS, "roller") == "bot" else "table"
        state.roller = "fixed"
        said.append(f"Dice: {was(rolled, state.dice)}")
    if entry.has("moves"):
        said.append(_moves(entry))
    if not said:
        raise Malformed("Give a setting to change.")
    return " ".join(said)


def _moves(entry: Entry) -> str:
    state, now = entry.state, entry.one_of("moves", ("eye", "exact"), "way to move")
    if now == "exact" and not state.has_map:
        raise Illegal("I need a map to work out the moves.", advice="/pack map makes one, and gives it to this game.")
    if state.pack.practice or not state.sectors or now == "exact" or not state.has_map:
        raise Illegal(f"This game goes on {'with' if state.has_map else 'without'} a map.")
    state.space = Space("table")
    return "From here on the table moves the automas' ships."


_DETAILS, _ROLLERS = ("brief", "full"), ("bot", "table")
