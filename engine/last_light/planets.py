"""The colours of planets, and what they and extractors yield."""

from itertools import combinations_with_replacement

from engine.core.questions import Text, as_options
from engine.core.words import counted, nearest, spelt
from engine.last_light import story, values
from engine.last_light.pieces import RINGS, YIELDS, Yield
from engine.last_light.state import LastLight, Seat
from engine.last_light.turn import Turn

COMMON_YIELDS = as_options({name: f"1 {name}" for name in ("grey", "purple", "orange", "light")})
PAIRS = as_options({" ".join(pair): counted(pair) for pair in combinations_with_replacement(YIELDS, 2)})


def known_colour(turn: Turn, typed: str) -> str:
    """A planet's colour as the achievements spell it. A near miss is put to the table."""
    known = turn.state.pack.get(values.COLOURS) or []
    if same := spelt(typed, known):
        return same
    close = next((colour for colour in known if colour.startswith(typed)), None) or nearest(typed, known)
    if close is None:
        if known:
            turn.note(f"No achievement asks for {typed} planets. If that is a slip, /lastlight planet corrects it.")
        return typed
    options = {close: close.capitalize(), typed: f"{typed.capitalize()} is another colour"}
    return turn.choose(f"colour:{typed}", f"Is “{typed}” the colour {close}?", options, topic="spelling")


def check_colours(turn: Turn) -> None:
    """Hold the planets' colours against the achievements', once both are known."""
    planets = [sector for sector in turn.state.sectors.values() if sector.planet]
    meant = {typed: known_colour(turn, typed) for typed in dict.fromkeys(sector.planet for sector in planets)}
    for sector in planets:
        sector.planet = meant[sector.planet]


def take_token(state: LastLight, pile: str, size: int) -> int:
    """The number of a practice token that has not come up yet. A pile that runs out is used again."""
    seen = state.flipped.setdefault(pile, [])
    if all(number in seen for number in range(size)):
        seen.clear()
    seen.append(state.random.choice("tokens", [number for number in range(size) if number not in seen]))
    return seen[-1]


def ring_of(state: LastLight, sector: str) -> str:
    """The ring whose tokens and light apply. The centre counts with the inner ring."""
    return RINGS[max(1, state.sectors[sector].depth)]


def yield_of(turn: Turn, name: str) -> list[Yield]:
    """A planet's yield. If its token has not been seen, it flips now."""
    state, sector = turn.state, turn.state.sectors[name]
    if sector.yields is not None:
        return sector.yields
    ring = ring_of(state, name)
    if not state.has_table and (pile := state.pack.get(values.PLANET_TOKENS, ring)):
        found = list(pile[take_token(state, f"planet {ring}", len(pile))])
    else:
        ready = COMMON_YIELDS + PAIRS * state.brisk
        field = Text(f"yield:{name}", "Yield", values.read_yield, "such as: 1 grey, 1 light", options=ready)
        text = f"Flip the token on {name}. " * sector.token + f"What does {name} yield?"
        found = turn.ask(text, field, topic="token", about={"sector": name, "planet": True})
    sector.yields, sector.token = found, False
    if not turn.tells:
        return found
    text = f"{name} yields {counted(found)}."
    explorer = next((seat for seat in state.seats if seat.id == turn.acting), None)
    turn.echo(text, reveals=not state.has_table, story=explorer and story.books(turn, explorer, text))
    return found


def production(turn: Turn, seat: Seat) -> list[Yield]:
    """What its extractors yield, blockaded or not."""
    return [*seat.colony, *(piece for planet in seat.planets for piece in yield_of(turn, planet))]
