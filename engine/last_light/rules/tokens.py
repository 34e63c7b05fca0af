"""Flipping the tokens where a seat's ships stand, after all its moves."""

from engine.core.questions import Text, as_options
from engine.last_light.cards import effects
from engine.last_light.cards.effect_entry import understand_token
from engine.last_light.cards.effect_words import in_words
from engine.last_light.model import values
from engine.last_light.model.pieces import SIZES, YIELDS, place
from engine.last_light.model.state import Seat
from engine.last_light.rules import powers, story
from engine.last_light.rules.planets import ring_of, take_token, yield_of
from engine.last_light.rules.turn import Turn

COMMON_TOKENS = as_options(
    {"none": "No token there"}
    | {f"gain 1 {name}": f"1 {name}" for name in ("grey", "purple", "orange", "light")}
    | {"free small": "A free small ship", "free extractor": "A free extractor", "jump ship": "A wormhole"}
    | {"trade": "A trade", "build tech": "Build a tech", "return card": "Take an action back"}
)
MORE_TOKENS = as_options(
    {f"gain 2 {name}": f"2 {name}" for name in YIELDS} | {f"free {size}": f"A free {size} ship" for size in SIZES[1:]}
)
_READY = {understand_token(option.id) for option in COMMON_TOKENS + MORE_TOKENS}
"""What needs no saying back."""


def flip_all(turn: Turn, seat: Seat) -> None:
    for name in dict.fromkeys(ship.sector for ship in seat.ships):
        sector = turn.state.sectors[name]
        if not sector.token:
            continue
        sector.token = False
        if sector.planet and sector.yields is None and turn.state.brisk and turn.state.has_table:
            # No rule reads a yield until someone thinks of building there, so it is asked then.
            if not seat.human:
                turn.do(f"Flip the token on {name}.")
        elif sector.planet:
            yield_of(turn, name)
        elif turn.state.keeps_books(seat):
            explore(turn, seat, name)


def _said(token: str) -> str:
    return in_words(token, "built")


def explore(turn: Turn, seat: Seat, name: str) -> None:
    """Carry out the token in a sector. Without a map, that sector is unknown."""
    state = turn.state
    if not state.has_table and (pile := state.pack.get(values.SPACE_TOKENS, ring := ring_of(state, name))):
        text = pile[take_token(state, f"space {ring}", len(pile))]
    else:
        ready = COMMON_TOKENS + MORE_TOKENS * state.brisk
        id = turn.unique(f"token:{name}")
        field = Text(id, "Token", understand_token, "such as: gain 2 grey", options=ready, say=_said)
        asked = f"Take the token in {place(name)}. What does it give {seat.name}?"
        if not state.has_map:
            asked = f"What does the token give {seat.name}?"
        text = turn.ask(asked, field, topic="token", about={"sector": name, "planet": False})
    if found := effects.powers_of(text, "built"):
        listed = [effect for power in found for effect in power.effects]
        (turn.echo if text in _READY else turn.note)(
            f"The token in {place(name)} flips, and leaves the board: {in_words(text, 'built')}."
            if state.detail == "full" and state.has_map
            else f"Token: {in_words(text, 'built')}.",
            reveals=not state.has_table,
            story=story.token(turn, seat, name, text, listed),
        )
        if not powers.apply(turn, seat, listed, powers.Source("the token", name)):
            turn.note(f"{seat.name} makes no use of it.", story=turn.story("It goes unused."))
