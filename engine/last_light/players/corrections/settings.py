"""The options that a game can change while it runs."""

from engine.core.errors import Illegal, Malformed
from engine.last_light.board import board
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
    if state.sectors and board.is_mapped(state):
        raise Illegal("This game has a map, so I work out every move without asking.")
    before = "eye" if board.is_by_eye(state) else "exact"
    state.space.source = "eye" if now == "eye" else "table"
    return f"Moves: {was(before, now)}"


_DETAILS, _ROLLERS = ("brief", "full"), ("bot", "table")
