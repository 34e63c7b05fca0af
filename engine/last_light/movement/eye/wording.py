"""Hints in words for someone who is looking at the board, and as data for a script that plays the table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from engine.core.words import counted, listed
from engine.last_light.movement import goals, hold
from engine.last_light.movement.eye.hints import DISTANT, Hint, Outlook, Step
from engine.last_light.space.geometry import CROWD, CROWD_BY_HOME
from engine.last_light.state import Ship

from engine.last_light.pieces import place

PLANET = "Planet "
ROUTES = "Route ties: best face-down token, then free planet, then inwards."
_NUMBERS = {1: "one", 2: "two", 3: "three"}


def _name(outlook: Outlook, sector: str) -> str:
    """Empty space is known by the enemy in it."""
    if sector not in outlook.turn.state.space.empties or sector not in outlook.enemies:
        return place(sector)
    fleets = groupby(outlook.enemies[sector], lambda ship: ship[0].name)
    ships = listed(f"{owner}'s {counted(size for _, size in fleet)}" for owner, fleet in fleets)
    return f"{sector} ({ships})"


def _names(outlook: Outlook, sectors: Sequence[str]) -> str:
    if len(sectors) > 1 and all(sector.startswith(PLANET) for sector in sectors):
        return f"Planets {', '.join(sector.removeprefix(PLANET) for sector in sectors)}"
    return ", ".join(_name(outlook, sector) for sector in sectors)


def stack(outlook: Outlook, ships: Sequence[Ship]) -> str:
    sizes = counted(ship.size for ship in ships) if len(ships) > 1 else ships[0].size
    return f"{sizes} at {'home' if ships[0].sector == outlook.seat.home else place(ships[0].sector)}"


def _attack(outlook: Outlook, steps: list[Step]) -> str:
    def helped(step: Step) -> str:
        return f" (only if its {stack(outlook, [step.helper])} can too)" if step.helper else ""

    targets = [_name(outlook, step.sectors[0]) + helped(step) for step in steps]
    return f"attack {targets[0]} if it can reach it" if len(targets) == 1 else f"attack the first in reach of {', '.join(targets)}"


def _purpose(outlook: Outlook, step: Step) -> str:
    return {goals.DESPERATE: "to build", goals.COLOUR: outlook.colour}.get(step.goal, "")


def _travel(outlook: Outlook, hint: Hint) -> str:
    parts: list[str] = []
    spelt_out = False
    for step in hint.travels:
        if step.sectors == (hint.origin,):
            parts.append("stay")
            continue
        words = _names(outlook, step.sectors) or "the nearest face-down token"
        if len(step.sectors) > 1:
            words = words.removeprefix("Planets ") if spelt_out else f"the nearest of {words}"
            spelt_out = True
        purpose = _purpose(outlook, step)
        parts.append(f"{'' if parts else 'head for '}{words}{f' ({purpose})' if purpose else ''}")
    return "; else ".join(parts)


def advice(outlook: Outlook, hint: Hint) -> str:
    parts = [_attack(outlook, hint.attacks)] if hint.attacks else []
    parts += [_travel(outlook, hint)] if hint.travels else []
    held = f" It {hold.REASON}, unless it stops on another free planet." * (hint.holds and bool(hint.travels))
    return f"{'. Otherwise '.join(parts)}.{held}"


def _crowding(outlook: Outlook, hints: Sequence[Hint]) -> str:
    ships = len(outlook.seat.ships) - 1
    distant = any(outlook.sectors[name].depth == DISTANT for hint in hints for name in _destinations(hint))
    seat, many, few = outlook.seat.name, _NUMBERS.get(CROWD, CROWD), _NUMBERS.get(CROWD_BY_HOME, CROWD_BY_HOME)
    if ships >= CROWD:
        return f"Skip a place if {many} {seat} ships are nearer it" + f" ({few}, for a distant planet touching home)" * distant + "."
    return f"Skip a distant planet touching home if another {seat} ship is nearer it." * (distant and ships >= CROWD_BY_HOME)


def _destinations(hint: Hint) -> list[str]:
    return [sector for step in hint.travels for sector in step.sectors if sector != hint.origin]


def _safe(outlook: Outlook) -> list[str]:
    """A ship that does not attack an enemy in its reach is outgunned there, unless the automa has enough there."""
    return [sector for sector in outlook.enemy_sectors if outlook.has_enough(sector)]


def _order(outlook: Outlook, hints: Sequence[Hint]) -> str:
    """MOV-2, with the goals that these hints have."""
    steps = sorted((step for hint in hints for step in hint.steps), key=lambda step: goals.GOALS.index(step.goal))
    words = dict.fromkeys("attack" if step.goal.fights else _purpose(outlook, step) for step in steps)
    return f"Order: {', '.join([*filter(None, words), 'bigger ship', 'nearer ship'])}."


def text(outlook: Outlook, hints: Sequence[Hint]) -> str:
    """A line for each hint, and then those that hold for all."""
    said: dict[str, list[str]] = {}
    for hint in hints:
        speed = f" ({hint.speed} moves)" * (hint.speed > 1)
        said.setdefault(advice(outlook, hint), []).append(stack(outlook, hint.ships) + speed)
    lines = [f"{outlook.seat.name}'s {listed(ships)}: {words}" for words, ships in said.items()]
    if len(hints) > 1:
        lines.append(_order(outlook, hints))
    if any(map(_destinations, hints)):
        safe = f", except at {_names(outlook, safe)}" if (safe := _safe(outlook)) else ""
        lines += [_crowding(outlook, hints), ROUTES, f"Stop short of enemies{safe}." * bool(outlook.enemies)]
    return "\n".join(filter(None, lines))


def data(outlook: Outlook, hints: Sequence[Hint]) -> dict[str, Any]:
    """What `text` says, and the pieces on the board that its words refer to."""
    safe = _safe(outlook)
    return {
        "hints": [
            {
                "origin": hint.origin,
                "sizes": [ship.size for ship in hint.ships],
                "speed": hint.speed,
                "holds": hint.holds,
                "steps": [
                    {
                        "goal": step.goal.id,
                        "sectors": list(step.sectors),
                        "helper": step.helper and [step.helper.sector, outlook.speed(step.helper)],
                    }
                    for step in hint.steps
                ],
            }
            for hint in hints
        ],
        "order": [goal.id for goal in goals.GOALS],
        "home": outlook.seat.home,
        "fleet": [ship.sector for ship in outlook.seat.ships],
        "enemies": outlook.enemy_sectors,
        "avoid": [sector for sector in outlook.enemy_sectors if sector not in safe],
        "free": [sector for sector in outlook.places if outlook.is_free(sector)],
        "unexplored": [name for name, sector in outlook.sectors.items() if sector.planet and sector.token],
    }
