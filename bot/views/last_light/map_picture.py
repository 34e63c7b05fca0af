"""A pack's map as a picture, to compare with the table."""

from itertools import pairwise

from bot.views.last_light.picture import draw
from engine.last_light.space.layout import ROTATIONS, Layout
from engine.last_light.view import SectorView, View


def draw_map(layout: Layout, rotations: int = 0) -> bytes:
    """Every sector under the pack's own name for it, and the pack's links as lines."""
    colours = {layout.spelt(name): colour.casefold() for name, colour in layout.planets.items()}
    sectors = {
        name: SectorView(name, depth, colours.get(name, ""), token=name in layout.deep_space_tokens)
        for name, depth in layout.depths.items()
    }
    holding = [link for link in layout.links if not link.rotations or rotations % ROTATIONS in link.rotations]
    links = [pair for link in holding for pair in pairwise(map(layout.spelt, link.sectors))]
    return draw(View(sectors, tuple(layout.arcs(rotations))), links) or b""
