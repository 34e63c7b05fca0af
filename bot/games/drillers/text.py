"""The mine and the bot's tracks in words."""

from engine.core.words import counted, listed, plural
from engine.drillers.mine import contents
from engine.drillers.pieces import SURFACE
from engine.drillers.shop import shown
from engine.drillers.state import Seat
from engine.drillers.view import View


def _milestones(view: View, seat: Seat) -> str:
    return listed(number for number, holder in view.holders.items() if holder == seat) or "none"


def _mine(view: View) -> list[str]:
    lines = [
        f"Floor {floor.number}: {contents(floor)}; {plural(len(floor.corridors), 'corridor tile')}"
        for floor in view.floors
    ]
    return lines + [f"Floor {floor}: closed; barrier, {drills} drills" for floor, drills in view.barriers.items()]


def _bot(view: View) -> list[str]:
    capacity = f" of {sum(view.columns)}" if view.columns else ""
    slots = ", ".join(" + ".join(slot) for slot in view.slots) or "empty"
    progress = f"{view.progress} of {view.widths[-1]}" if view.widths else view.progress
    lines = [
        f"Mech: {'on the surface' if view.mech == SURFACE else f'on floor {view.mech}, so it resets next'}",
        f"Deck: {plural(len(view.cards), 'card')}" + (f", with fuel costs {shown(view.cards)}" if view.cards else ""),
        f"Slots ({len(view.slots)}{capacity}): {slots}",
        f"Buffer: {counted(view.buffer)}. Overflow: {counted(view.overflow)}",
        f"Progress {progress}: {listed(view.tiles) or 'no tiles'}",
        f"Milestones: {_milestones(view, 'bot')}",
        f"Points: {', '.join(f'{name} {amount}' for name, amount in view.points._asdict().items())}",
    ]
    return lines + [f"Priorities: {', '.join(view.priorities or [])}"] * bool(view.priorities)


def describe(view: View) -> list[tuple[str, str]]:
    sections = {
        f"The mine, round {view.round}": _mine(view),
        f"The {view.stars}-star bot: {plural(view.points.total, 'point')}": _bot(view),
        "You, as reported": [
            f"Minerals taken: {counted(view.human_minerals, 'none')}",
            f"Tiles: {listed(view.human_tiles) or 'none'}",
            f"Milestones: {_milestones(view, 'human')}",
        ],
    }
    if view.shop is not None:
        sections["Shop prices"] = [shown(view.shop)]
    if view.turns_left:
        sections["The end is triggered"] = [f"{plural(view.turns_left, 'turn')} left, counting the current one"]
    return [(title, "\n".join(lines)) for title, lines in sections.items()]
