"""A state that an earlier release stored is brought up to date here, as it is loaded."""

from typing import Any

Tables = dict[str, Any]


def upgrade(tables: Tables) -> Tables:
    _forget_distances(tables)
    return tables


def _forget_distances(tables: Tables) -> None:
    """Games without a map kept the table's answers about distances, and named empty sectors.

    Every ship keeps its place, so only the empty sectors that hold no ship go.
    """
    space = tables.get("space", {})
    source = space.get("source", "links")
    if source == "eye" and not tables.get("sectors"):
        source = "links"  # The board has not been set up yet.
    tables["space"] = {"source": "table" if source == "eye" else source, "links": space.get("links", [])}
    holders = [*tables["seats"], tables.get("lumos") or {}, *tables.get("agenda", ())]
    occupied = {ship["sector"] for one in holders for key in ("ships", "lumos") for ship in one.get(key, ())}
    for name in space.get("empties", ()):
        if name not in occupied:
            tables["sectors"].pop(name, None)
        elif name in space.get("unseen", ()):
            tables["sectors"][name]["token"] = False
    if source in ("eye", "table"):
        tables["moves"] = []
