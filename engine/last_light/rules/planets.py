"""The colours of planets, and what they and extractors yield."""

from collections.abc import Collection, Iterable
from itertools import combinations_with_replacement

from engine.core.questions import Text, as_options
from engine.core.words import counted, match, nearest, spelt
from engine.last_light.model import values
from engine.last_light.model.pieces import RINGS, YIELDS, Yield
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules import story
from engine.last_light.rules.turn import Turn

COMMON_YIELDS = as_options({name: f"1 {name}" for name in ("grey", "purple", "orange", "light")})
PAIRS = as_options({" ".join(pair): counted(pair) for pair in combinations_with_replacement(YIELDS, 2)})


def known_colour(turn: Turn, typed: str, in_play: Iterable[str] = ()) -> str:
    """A planet's colour as the achievements or the planets `in_play` spell it. Any other is put to the table."""
    if not (printed := turn.state.pack.get(values.COLOURS)):
        return typed
    known = list(dict.fromkeys([*printed, *filter(None, in_play)]))
    if same := spelt(typed, known):
        return same
    if not turn.state.has_table:
        return match(typed, known, "planet colour")
    close = next((colour for colour in known if colour.startswith(typed)), None) or nearest(typed, known)
    options = {colour: colour.capitalize() for colour in sorted(known, key=lambda colour: colour != close)}
    options[typed] = f"{typed.capitalize()} is another colour"
    text = f"Is “{typed}” the colour {close}?" if close else f"No achievement asks for “{typed}”. Which colour is it?"
    return turn.choose(f"colour:{typed}", text, options, topic="spelling")


def check_colours(turn: Turn, confirmed: Collection[str] = ()) -> dict[str, str]:
    """Hold the planets' colours against the achievements', once both are known. Returns what each was meant to be."""
    planets = [sector for sector in turn.state.sectors.values() if sector.planet]
    meant: dict[str, str] = {}
    for sector in planets:
        if sector.planet not in meant:
            meant[sector.planet] = known_colour(turn, sector.planet, [*confirmed, *meant.values()])
    for sector in planets:
        sector.planet = meant[sector.planet]
    return meant


def follow_colours(turn: Turn, old: list[str] | None) -> None:
    """The achievements' colours have been corrected, so a slip that planets and achievements shared may now show."""
    confirmed = [one.planet for one in turn.state.sectors.values() if old and one.planet not in old]
    meant, printed = check_colours(turn, confirmed), turn.state.pack.get(values.COLOURS) or []
    for seat in turn.state.seats:
        seat.achievement = meant.get(seat.achievement) or nearest(seat.achievement, printed) or seat.achievement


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
