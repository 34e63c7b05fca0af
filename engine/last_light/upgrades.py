"""A state that an earlier release stored is brought up to date here, as it is loaded."""

from typing import Any

from engine.core.packs import Pack
from engine.core.phrases import _
from engine.last_light.model.state import Task
from engine.last_light.rules.turn import Turn

Stored = dict[str, Any]
_BEGUN = "begun earlier"
_GONE_QUESTIONS = {_BEGUN, "ended", "attacks", "elsewhere", "reach", "nearest", "shortest", "stops", "tokens"}
_GONE_QUESTIONS |= {"uncrowded", "all uncrowded", "face down", "beside"}


def upgrade(stored: Stored, pack: Pack) -> Stored:
    _drop_idle_stops(stored, pack)
    _forget_distances(stored)
    return stored


def tell_if_begun(turn: Turn, task: Task) -> None:
    """A Command that was stored with answers about distances is finished at the table."""
    if task.kind == "move" and any(key.partition(":")[0] in _GONE_QUESTIONS for key in turn.answers):
        turn.used[_BEGUN] = True
        turn.note(
            _(
                "I have been updated since this Command began. Leave the ships that have moved where they are, move"
                " the others by the priorities below, and tell me again of any token that was flipped."
            )
        )


def _drop_idle_stops(stored: Stored, pack: Pack) -> None:
    """The first release stopped after a human's Mine and Refresh in a box game, though both had been carried out."""
    stored.pop("brisk", None)
    idle = () if pack.practice else ("mine", "refresh")
    stored["agenda"] = [task for task in stored.get("agenda", ()) if not (task.get("begun") and task["kind"] in idle)]


def _forget_distances(stored: Stored) -> None:
    """Games without a map kept the table's answers about distances, and named empty sectors.

    Every ship keeps its place, so only the empty sectors that hold no ship go.
    """
    space = stored.get("space", {})
    source = space.get("source", "links")
    if source == "eye" and not stored.get("sectors"):
        source = "links"  # The board has not been set up yet.
    stored["space"] = {"source": "table" if source == "eye" else source, "links": space.get("links", [])}
    holders = [*stored["seats"], stored.get("lumos") or {}, *stored.get("agenda", ())]
    occupied = {ship["sector"] for one in holders for key in ("ships", "lumos") for ship in one.get(key, ())}
    for name in space.get("empties", ()):
        if name not in occupied:
            stored["sectors"].pop(name, None)
        elif name in space.get("unseen", ()):
            stored["sectors"][name]["token"] = False
    if source in ("eye", "table"):
        stored["moves"] = []
