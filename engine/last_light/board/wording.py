"""The questions about geometry, in words for someone who is looking at the board."""

from collections import Counter
from collections.abc import Sequence

from engine.core.words import in_words, listed, plural
from engine.last_light.board.geometry import Crowd
from engine.last_light.model.pieces import place
from engine.last_light.model.state import LastLight

SHORTEST = "Which of these trips takes the fewest moves? Choose all that tie."
FACE_DOWN = "Which of these sectors hold a face-down token?"


def planets_listed(planets: Sequence[str], last: str = "and") -> str:
    """`Planets 3 and 11`, `Planet 3 or 11`."""
    if not all(name.startswith("Planet ") for name in planets):
        return listed(planets, last)
    noun = "Planets" if last == "and" and len(planets) > 1 else "Planet"
    return f"{noun} {listed((name.removeprefix('Planet ') for name in planets), last)}"


def _stack(state: LastLight, sector: str) -> str:
    """A sector, with whose ships mark it if it has no planet to be known by."""
    owners = [f"{seat.name}'s" for seat in state.seats if seat.ships_at(sector)]
    if sector not in state.space.empties or not owners:
        return place(sector)
    return f"{sector} (with {listed(owners)} ships)"


def _crowd(origin: str, sectors: Sequence[str], crowd: Crowd) -> str:
    ships = listed(f"{plural(count, 'ship')} in {place(sector)}" for sector, count in Counter(crowd.others).items())
    by_home = [sector for sector in sectors if sector in crowd.by_home]
    if len(crowd.others) < crowd.limit and not by_home:
        return ""
    if len(crowd.others) == 1 == crowd.limit_by_home < crowd.limit:
        return f"Leave out {listed(by_home, 'or')} if its ship in {place(crowd.others[0])} is nearer to it."
    if len(set(crowd.others)) == 1 and len(crowd.others) >= max(crowd.limit, crowd.limit_by_home):
        return f"Leave out any that {place(crowd.others[0])} is nearer to than {place(origin)} is."
    many, are = in_words(crowd.limit), "are" if crowd.limit > 1 else "is"
    text = f"Leave out any that {many} of its other ships {are} nearer to than {place(origin)} is. It has {ships}."
    few = f"{in_words(crowd.limit_by_home)} nearer {'ships are' if crowd.limit_by_home > 1 else 'ship is'}"
    return f"{text} For {listed(by_home)}, {few} enough." if by_home else text


def asked_for(state: LastLight, acting: str, text: str) -> str:
    """A question with whose decision needs it."""
    seat = next((seat for seat in state.seats if seat.id == acting), None)
    return f"For {seat.name}: {text[0].lower()}{text[1:]}" if seat else text


def reach(state: LastLight, origin: str, speed: int) -> str:
    if speed == 1:
        return f"Which of these touch {_stack(state, origin)}? A corner does not count."
    return f"Which of these are within {speed} moves of {_stack(state, origin)}, going around asteroids?"


def beside(others: Sequence[str]) -> str:
    return f"Which of these planets touch {listed(map(place, others), 'or')}? A corner does not count."


def nearest(state: LastLight, origin: str, sectors: Sequence[str], crowd: Crowd) -> str:
    text = f"Which of these is the fewest moves from {_stack(state, origin)}? Choose all that tie."
    return f"{text} {_crowd(origin, sectors, crowd)}".strip() if crowd.others else text


def uncrowded(state: LastLight, origin: str, sectors: Sequence[str], crowd: Crowd, *, by_ring: bool) -> str:
    text = f"Which of these may its ship in {_stack(state, origin)} head for? {_crowd(origin, sectors, crowd)}"
    rings = {state.sectors[sector].depth for sector in sectors if by_ring}
    return f"{text} The list runs outwards, and only the first ring with any left counts." if len(rings) > 1 else text


def stops(state: LastLight, origin: str, destination: str, moves: int) -> str:
    return (
        f"A ship makes {plural(moves, 'move')} from {_stack(state, origin)} towards {place(destination)}. "
        "Where can it stop, on a shortest route? Choose every such sector (an empty one by its ring and the nearest "
        "planet in that ring), or none if there is no route."
    )


def tokens(state: LastLight, origin: str, crowd: Crowd) -> str:
    text = f"Which face-down deep space token is the fewest moves from {_stack(state, origin)}? Choose all that tie."
    return f"{text} {_crowd(origin, (), crowd)}" if len(crowd.others) >= crowd.limit else text
