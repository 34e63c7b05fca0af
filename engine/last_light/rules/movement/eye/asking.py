"""The questions of a Command by eye: which attacks are in reach, and where a ship ended."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import Any, NamedTuple

from engine.core.questions import Choice, Field, Option, Several
from engine.last_light.board import board, empties
from engine.last_light.board.glance import Hop
from engine.last_light.model.pieces import place
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import goals
from engine.last_light.rules.movement.eye import wording
from engine.last_light.rules.movement.eye.hints import Hint, Outlook

MAX_LISTS = 4
"""What one message in Discord holds."""
MAX_STOPS = empties.MAX_OPTIONS - 1
"""In one list. With Work it out, four of them are as many options as a question can show."""
WORK_IT_OUT = "work it out"


class Answer(NamedTuple):
    hint: Hint
    ships: list[Ship]
    stop: str
    """A sector, or WORK_IT_OUT."""


def field_id(outlook: Outlook, kind: str, *asked: object) -> str:
    """An answer is kept over a correction only if the same is asked again."""
    digest = blake2s(repr(asked).encode(), digest_size=4).hexdigest()
    return outlook.turn.unique(f"{kind}:{outlook.seat.id}:{digest}")


def ask(outlook: Outlook, kind: str, text: str, field: Field, **about: Any) -> Any:
    about |= {"ask": kind, "rotations": outlook.turn.state.rotations}
    return outlook.turn.ask(text, field, topic="geometry", about=about)


def which_attacks(outlook: Outlook, attacks: dict[Hop, list[Ship]]) -> None:
    """One answer for the attacks of a whole fleet. Firepower, priorities and order then need no more."""
    hops = {f"{origin} {speed}> {target}": (origin, speed, target) for origin, speed, target in attacks}
    options = tuple(
        Option(
            id,
            f"{_capital(wording.stack(outlook, attacks[hop]))} → {place(hop[2])}",
            f"Within {hop[1]} moves. " * (hop[1] > 1) + str(empties.describe(outlook.turn.state, hop[2]).detail),
        )
        for id, hop in hops.items()
    )
    field = Several(field_id(outlook, "attacks", list(hops)), "In reach", options)
    ticked = ask(outlook, "attacks", f"Which enemies can {outlook.seat.name} reach? Tick all.", field, hops=hops)
    outlook.space.keep({hop: id in ticked for id, hop in hops.items()})


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _stops(outlook: Outlook, hint: Hint) -> list[Option]:
    """Where it could end, the likeliest first: targets, destinations, staying, and the rest from the inside out."""
    state, ship = outlook.turn.state, hint.ships[0]
    depth = state.sectors[hint.origin].depth
    targets = [sector for step in hint.attacks for sector in step.sectors]
    wanted = [sector for step in hint.travels[:1] for sector in step.sectors]
    rings = [ring for ring in (1, 2, 3) if abs(ring - depth) <= hint.speed]
    places = [name for name in empties.known_places(state) if outlook.reaches(ship, name) is not False]

    def unlikely(option: Option) -> tuple[int, bool, int]:
        name = option.id
        if name in targets:
            return 0, False, targets.index(name)
        if name == hint.origin:
            return (1, False, 0) if hint.holds else (2, True, -1)
        ring = state.sectors[name].depth if name in state.sectors else empties.ring_of(name)
        away = abs(ring - max(depth - hint.speed, 0))
        if name in outlook.enemies or name.endswith("-home"):
            return 5 - outlook.has_enough(name), False, away
        return 2, name not in wanted or away > 1, away

    options = [empties.describe(state, name) for name in places] + empties.by_ring(state, rings, tokens=True)
    options = sorted(options, key=unlikely)
    return [option._replace(label="It stays", detail="") if option.id == hint.origin else option for option in options]


def _keeps_the_hint(outlook: Outlook, hint: Hint, stop: str) -> bool:
    """Whether the rest of a stack still has its hint once the first ship is there. If not, it needs a new one."""
    here, kinds = hint.origin, {step.goal for step in hint.steps}
    if any(stop in step.sectors for step in hint.steps if step.goal in (goals.ATTACK, goals.COLOUR)):
        return False
    if stop == here:
        return True
    if outlook.of_its_colour([here] if outlook.colour else []):
        return False
    to_a_site = stop in outlook.sectors and outlook.is_free(stop)
    elsewhere = any(ship not in hint.ships for ship in outlook.on_sites())
    if outlook.is_free(here) and outlook.needs_a_planet and not (elsewhere or to_a_site):
        return False
    return not (goals.DESPERATE in kinds and to_a_site)


def _parties(hint: Hint, crowd: int = 1) -> list[list[Ship]]:
    """A stack may move as one, or its first ship alone, or as many as crowding lets go to one place."""
    counts = {len(hint.ships), 1, min(crowd, len(hint.ships))}
    return [hint.ships[:count] for count in sorted(counts, reverse=True)]


def fitting(hints: Sequence[Hint]) -> list[Hint]:
    """As many as one message has lists for."""
    lists = [sum(len(_parties(hint)) for hint in hints[: count + 1]) for count in range(len(hints))]
    return [hint for hint, needed in zip(hints, lists, strict=True) if needed <= MAX_LISTS]


def where_it_ended(outlook: Outlook, hints: Sequence[Hint]) -> Answer:
    """The table moves whichever of these ships goes first, and names its stop in that ship's list."""
    answers: dict[str, Answer] = {}
    options: list[Option] = []
    room = sum(len(_parties(hint, outlook.settings.crowd)) for hint in hints) <= MAX_LISTS
    for number, hint in enumerate(hints):
        stops = _stops(outlook, hint)
        for ships in _parties(hint, outlook.settings.crowd if room else 1):
            only = "" if ships == hint.ships else "only " if len(ships) > 1 else "only 1 "
            name = only + wording.stack(outlook, ships)
            offered = [stop for stop in stops if len(ships) == 1 or _keeps_the_hint(outlook, hint, stop.id)]
            last = [Option(WORK_IT_OUT, "Work it out")] * (len(ships) == 1 and number > 0)
            if len(offered) + len(last) > MAX_STOPS:
                offered[MAX_STOPS - len(last) - 1 :] = [Option(board.ELSEWHERE, "Somewhere else")]
            for stop in offered + last:
                answers[id := f"{number}:{len(ships)}:{stop.id}"] = Answer(hint, ships, stop.id)
                label = f"{stop.label} ({name})" if len(hints) > 1 or len(ships) < len(hint.ships) else stop.label
                options.append(Option(id, label, stop.detail, f"{_capital(name)}: where to?"))
    answers[id := f"0:1:{WORK_IT_OUT}"] = Answer(hints[0], hints[0].ships[:1], WORK_IT_OUT)
    options.append(Option(id, "Work it out"))
    text = wording.text(outlook, hints)
    field = Choice(field_id(outlook, "ended", text), "Where it ended", tuple(options))
    answer = answers[ask(outlook, "ended", text, field, **wording.data(outlook, hints))]
    if answer.stop == board.ELSEWHERE:
        rest = Choice(f"{field.id}:elsewhere", "Where it ended", tuple(_stops(outlook, answer.hint)))
        answer = answer._replace(stop=ask(outlook, "elsewhere", "Where did it end?", rest))
    return answer._replace(stop=outlook.space.sector(answer.stop))
