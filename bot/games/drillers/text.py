"""This module puts the mine and the bot's tracks into words."""

from collections.abc import Iterable

from engine.api import Phrase, Words, _, all_of, in_turn, n_, on_lines
from engine.drillers import wording
from engine.drillers.board import priority_name
from engine.drillers.mine import contents
from engine.drillers.pieces import SURFACE, Tile
from engine.drillers.state import BOT, HUMAN, Seat
from engine.drillers.view import View
from engine.drillers.wording import NONE, amounts


def _milestones(view: View, seat: Seat) -> Phrase:
    held = wording.numbers(number for number, holder in view.holders.items() if holder == seat)
    return _("Milestones: {milestones}", milestones=held)


def _tiles(tiles: Iterable[Tile]) -> Phrase:
    return _("Tiles: {tiles}", tiles=all_of(tile.label for tile in tiles) or NONE)


def _out_of(number: int, most: int | None) -> Words:
    return _("{number} of {most}", number=number, most=most) if most else str(number)


def _mine(view: View) -> Phrase:
    opened = (
        n_(
            "Floor {floor}: {contents}; {count} corridor tile",
            "Floor {floor}: {contents}; {count} corridor tiles",
            len(floor.corridors),
            floor=floor.number,
            contents=contents(floor),
        )
        for floor in view.floors
    )
    closed = (
        _("Floor {floor}: closed; its barrier costs {drills}", floor=floor, drills=wording.drills(drills))
        for floor, drills in view.barriers.items()
    )
    return on_lines(*opened, *closed)


def _bot(view: View) -> Phrase:
    underground = _("Mech: on floor {floor}, so it resets next", floor=view.mech)
    deck = _("Deck: {cards}, with fuel costs {costs}", cards=wording.cards(len(view.cards)))
    filled, priorities = _out_of(len(view.slots), sum(view.columns or [])), view.priorities or []
    return on_lines(
        _("Mech: on the surface") if view.mech == SURFACE else underground,
        deck.filled(costs=wording.numbers(view.cards)) if view.cards else _("Deck: empty"),
        _("Slots ({filled}): {slots}", filled=filled, slots=wording.in_slots(view.slots)),
        _("Buffer: {buffer}. Overflow: {overflow}", buffer=amounts(view.buffer), overflow=amounts(view.overflow)),
        _("Progress: {progress}", progress=_out_of(view.progress, view.widths[-1] if view.widths else None)),
        _tiles(view.tiles),
        _milestones(view, BOT),
        _("Points: minerals {minerals}, tiles {tiles}, milestones {milestones}", **view.points._asdict()),
        _("Priorities: {priorities}", priorities=in_turn(map(priority_name, priorities))) if priorities else "",
    )


def describe(view: View) -> list[tuple[Words, Words]]:
    taken = _("Minerals taken: {minerals}", minerals=amounts(view.human_minerals, NONE))
    sections: list[tuple[Words, Words]] = [
        (_("The mine, round {round}", round=view.round), _mine(view)),
        (_("The {stars}-star bot: {points}", stars=view.stars, points=wording.points(view.points.total)), _bot(view)),
        (_("You, as far as you have told me"), on_lines(taken, _tiles(view.human_tiles), _milestones(view, HUMAN))),
    ]
    if view.shop is not None:
        sections.append((_("Shop prices"), wording.numbers(view.shop)))
    if view.turns_left:
        sections.append((_("The end is triggered"), wording.turns_left(view.turns_left)))
    return sections
