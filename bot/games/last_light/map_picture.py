"""This module draws a pack's map, to compare with the table."""

from itertools import pairwise

from bot.games.last_light.picture import draw
from engine.core.errors import Illegal
from engine.core.packs import Pack
from engine.core.phrases import _, all_of
from engine.last_light.board.board import MAPS
from engine.last_light.board.layout import ROTATIONS, Layout
from engine.last_light.view import SectorView, View


def map_view(layout: Layout, rotations: int) -> View:
    sectors = {
        name: SectorView(name, depth, layout.colours.get(name, ""), token=name in layout.deep_space_tokens)
        for name, depth in layout.depths.items()
    }
    return View(sectors, tuple(layout.arcs(rotations)))


def draw_map(pack: Pack, seats: int | None = None, rotations: int = 0) -> bytes:
    """Draw every sector under the pack's own name for it, and its links as lines. The default map is for most seats."""
    if not (counts := pack.names(MAPS)):
        raise Illegal(_("This pack holds no map to draw."))
    if (layout := pack.get(MAPS, seats or counts[-1])) is None:
        raise Illegal(
            _("This pack has maps for {counts} seats, not for {seats}.", counts=all_of(counts), seats=seats or 0)
        )
    holding = [link for link in layout.links if not link.rotations or rotations % ROTATIONS in link.rotations]
    links = [pair for link in holding for pair in pairwise(map(layout.spelt, link.sectors))]
    return draw(map_view(layout, rotations), links) or b""
