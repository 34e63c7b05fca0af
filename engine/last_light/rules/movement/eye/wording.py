"""Hints in words for someone who is looking at the board, and as data for a script that plays the table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from engine.core.words import counted, in_words, listed
from engine.last_light.model.pieces import place
from engine.last_light.model.settings import BIGGEST_FIRST
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import detours, goals, route
from engine.last_light.rules.movement.eye.hints import DISTANT, Hint, Outlook, Step

PLANET = "Planet "
ROUTE_TIES = {"best_token": "best token", "new_site": "free planet", "innermost": "inner"}
MAX_NAMED = 6
"""More planets than this are described, not named."""
INWARDS = (goals.CENTRE, goals.UNEXPLORED, goals.TOKEN)


def _name(outlook: Outlook, sector: str) -> str:
    """Empty space is known by the enemy in it."""
    if sector not in outlook.turn.state.space.empties or sector not in outlook.enemies:
        return place(sector)
    fleets = groupby(outlook.enemies[sector], lambda ship: ship[0].name)
    ships = listed(f"{owner}'s {counted(size for _, size in fleet)}" for owner, fleet in fleets)
    return f"{sector} ({ships})"


def _names(outlook: Outlook, sectors: Sequence[str]) -> str:
    parts = []
    for planets, run in groupby(sectors, lambda sector: sector.startswith(PLANET)):
        if len(names := [_name(outlook, sector) for sector in run]) > 1 and planets:
            names = [f"Planets {', '.join(name.removeprefix(PLANET) for name in names)}"]
        parts += names
    return ", ".join(parts)


def stack(outlook: Outlook, ships: Sequence[Ship]) -> str:
    sizes = counted(ship.size for ship in ships) if len(ships) > 1 else ships[0].size
    return f"{sizes} at {'home' if ships[0].sector == outlook.seat.home else place(ships[0].sector)}"


def _attack(outlook: Outlook, steps: list[Step]) -> str:
    """Among several targets, a star marks those that need a second ship."""
    helpers = list(dict.fromkeys(step.helper for step in steps if step.helper))
    needs = [f"if its {stack(outlook, [helper])} can too" for helper in helpers]
    if len(steps) == 1:
        return f"attack {_name(outlook, steps[0].sectors[0])} if it can reach it" + "".join(
            f" ({one})" for one in needs
        )
    if not helpers:
        return f"attack the first in reach of {_names(outlook, [step.sectors[0] for step in steps])}"
    stars = {helper: "*" * count for count, helper in enumerate([None, *helpers])}
    targets = ", ".join(_name(outlook, step.sectors[0]) + stars[step.helper] for step in steps)
    notes = "; ".join(f"{stars[helper]} {need}" for helper, need in zip(helpers, needs, strict=True))
    return f"attack the first in reach of {targets} ({notes})"


def _purpose(outlook: Outlook, step: Step) -> str:
    return {goals.DESPERATE: "to build", goals.COLOUR: outlook.colour}.get(step.goal, "")


def _goes_inwards(outlook: Outlook, hint: Hint) -> bool:
    """MOV-7 to MOV-9 are the same for every ship, so a long tail of them is told once for all."""
    return goals.in_turn(outlook)[-3:] == INWARDS and sum(step.goal in INWARDS for step in hint.steps) > 1


def _destination(outlook: Outlook, step: Step) -> str:
    if step.goal is goals.DESPERATE and len(step.sectors) > MAX_NAMED:
        rivals = not outlook.rival_planets.isdisjoint(step.sectors)
        which = f"not {outlook.seat.name}'s" if rivals else "with no extractor"
        words = {goals.COLOUR: outlook.colour, goals.CENTRE: "inner", goals.UNEXPLORED: "unexplored"}
        ties = ", ".join(filter(None, map(words.get, goals.after(outlook, step.goal))))
        return f"the nearest planet {which} (to build{f'; ties: {ties}' * bool(ties)})"
    named = _names(outlook, step.sectors) or "the nearest face-down token"
    nearest = {0: "", 1: "", 2: "the nearer of "}.get(len(step.sectors), "the nearest of ")
    purpose = _purpose(outlook, step)
    return f"{nearest}{named}{f' ({purpose})' if purpose else ''}"


def _travel(outlook: Outlook, hint: Hint) -> str:
    inwards = _goes_inwards(outlook, hint)
    steps = [step for step in hint.travels if not step.ignores_crowding]
    parts = [
        "stay" if step.sectors == (hint.origin,) else "head for " * (step is steps[0]) + _destination(outlook, step)
        for step in steps
        if not (inwards and step.goal in INWARDS)
    ]
    return "; else ".join(parts) or "go inwards"


def _inwards(outlook: Outlook, hints: Sequence[Hint]) -> str:
    """The goals that come after a ship's own line."""
    groups = outlook.groups(hints[0].ships[0], goals.CENTRE)
    if sum(map(len, groups)) > MAX_NAMED:
        centre = "Centre;" if outlook.settings.centre_beats_planets else "Centre or"
        order = f"{centre} innermost planet not {outlook.seat.name}'s (unexplored, then nearest)"
    else:
        order = "nearest of " + "; ".join(_names(outlook, group) for group in groups)
    first = all(step.goal in INWARDS for hint in hints for step in hint.travels)
    return f"{'Inwards' if first else 'Then inwards'}: {order}; token."


def advice(outlook: Outlook, hint: Hint) -> str:
    parts = [_attack(outlook, hint.attacks)] if hint.attacks else []
    parts += [_travel(outlook, hint)] if hint.travels else []
    held = " It stays unless that stop is a free planet." * (hint.holds and bool(hint.travels))
    behind = detours.behind(outlook, hint.ships[0]) if _destinations(hint) else []
    onward = f", not back by {_names(outlook, behind)}" * bool(behind)
    return f"{'. Otherwise '.join(parts)}{onward}.{_own_warning(outlook, hint)}{held}"


def _fleet(count: int, seat: str) -> str:
    return f"{in_words(count)} {seat} ships are" if count > 1 else f"another {seat} ship is"


def _crowding(outlook: Outlook, hints: Sequence[Hint]) -> str:
    ships = len(outlook.seat.ships) - 1
    distant = any(_may_lie_by_home(outlook, name) for hint in hints for name in _destinations(hint))
    seat, crowd, by_home = outlook.seat.name, outlook.settings.crowd, outlook.settings.crowd_by_home
    lines = [f"Skip places that {_fleet(crowd, seat)} nearer."] * (ships >= crowd)
    if distant and by_home <= ships and by_home != crowd:
        few = f"For home's distant planet, {in_words(by_home)}."
        lines.append(few if lines else f"Skip home's distant planet if {_fleet(by_home, seat)} nearer.")
    idles = any(step.ignores_crowding for hint in hints for step in hint.steps)
    return "\n".join(lines + ["Never idle at home."] * bool(lines and idles))


def _may_lie_by_home(outlook: Outlook, sector: str) -> bool:
    far = outlook.space.reaches(outlook.seat.home, 1, sector) is False
    return outlook.sectors[sector].depth == DISTANT and sector not in outlook.enemies and not far


def _destinations(hint: Hint) -> list[str]:
    return [sector for step in hint.travels for sector in step.sectors if sector != hint.origin]


def _avoided(outlook: Outlook, hint: Hint) -> list[str]:
    """A ship that does not attack a target in its reach is outgunned there, unless the automa has enough there."""
    ship = hint.ships[0]
    targets = goals.targets(outlook, ship) if outlook.picks_its_fights else outlook.enemies
    return [
        sector
        for sector in (outlook.enemy_sectors if outlook.settings.stops_short_of_enemies else ())
        if (not outlook.has_enough(sector) if sector in targets else route.is_unsafe(outlook, ship, sector))
    ]


def _own_warning(outlook: Outlook, hint: Hint) -> str:
    """An automa that picks its fights fears few sectors, and which they are depends on the stack."""
    if not outlook.picks_its_fights or not _destinations(hint):
        return ""
    near = [
        name
        for name in _avoided(outlook, hint)
        if name != hint.origin and outlook.reaches(hint.ships[0], name) is not False
    ]
    return f" Stop short of {_names(outlook, near)}." * bool(near)


def _warning(outlook: Outlook, hint: Hint) -> str:
    """For any other automa, one line holds for all its ships."""
    if outlook.picks_its_fights or not outlook.enemies or not outlook.settings.stops_short_of_enemies:
        return ""
    safe = [sector for sector in outlook.enemy_sectors if sector not in _avoided(outlook, hint)]
    return f"Stop short of enemies{f', except at {_names(outlook, safe)}' if safe else ''}."


def _order(outlook: Outlook, hints: Sequence[Hint]) -> str:
    """MOV-2, with the goals that these hints have."""
    steps = sorted(
        (step for hint in hints for step in hint.steps), key=lambda step: goals.in_turn(outlook).index(step.goal)
    )
    words = dict.fromkeys("attack" if step.goal.fights else _purpose(outlook, step) for step in steps)
    sizes = ["bigger"] if outlook.settings.moving_order == BIGGEST_FIRST else outlook.settings.moving_order[:2]
    return f"Who goes first: {', '.join([*filter(None, words), *sizes, 'nearer'])}."


def text(outlook: Outlook, hints: Sequence[Hint]) -> str:
    """A line for each hint, and then those that hold for all."""
    lines, words = [], ""
    for hint in hints:
        speed = f" ({hint.speed} moves)" * (hint.speed > 1)
        before, words = words, advice(outlook, hint)
        ships = f"{outlook.seat.name}'s {stack(outlook, hint.ships)}{speed}"
        lines.append(f"{ships}: {'the same.' if words == before else words}")
    if len(hints) > 1:
        lines.append(_order(outlook, hints))
    return "\n\n".join(filter(None, ["\n".join(lines), "\n".join(filter(None, _legend(outlook, hints)))]))


def _legend(outlook: Outlook, hints: Sequence[Hint]) -> list[str]:
    if not any(map(_destinations, hints)):
        return []
    inwards = _inwards(outlook, hints) if any(_goes_inwards(outlook, hint) for hint in hints) else ""
    routes = f"Route ties: {', '.join(ROUTE_TIES[line] for line in outlook.settings.route_order)}."
    return [inwards, _crowding(outlook, hints), routes, _warning(outlook, hints[0])]


def data(outlook: Outlook, hints: Sequence[Hint]) -> dict[str, Any]:
    """What `text` says, and the pieces on the board that its words refer to."""
    return {
        "hints": [
            {
                "origin": hint.origin,
                "sizes": [ship.size for ship in hint.ships],
                "speed": hint.speed,
                "holds": hint.holds,
                "avoid": _avoided(outlook, hint),
                "behind": detours.behind(outlook, hint.ships[0]),
                "steps": [
                    {
                        "goal": step.goal.id,
                        "sectors": list(step.sectors),
                        "skips": not step.ignores_crowding,
                        "helper": step.helper and [step.helper.sector, outlook.speed(step.helper)],
                    }
                    for step in hint.steps
                ],
            }
            for hint in hints
        ],
        "order": [goal.id for goal in goals.in_turn(outlook)],
        **{name: getattr(outlook.settings, name) for name in ("moving_order", "route_order", "crowd", "crowd_by_home")},
        "home": outlook.seat.home,
        "fleet": [ship.sector for ship in outlook.seat.ships],
        "enemies": outlook.enemy_sectors,
        "free": [sector for sector in outlook.places if outlook.is_free(sector)],
        "unexplored": [name for name, sector in outlook.sectors.items() if sector.planet and sector.token],
    }
