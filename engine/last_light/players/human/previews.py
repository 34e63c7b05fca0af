"""What each action card would give a seat now. It reads only public facts, so anybody may see it."""

from collections.abc import Callable

from engine.core.words import counted, listed, plural
from engine.last_light.board import board
from engine.last_light.board.geometry import by_name
from engine.last_light.board.wording import planets_listed
from engine.last_light.model import values
from engine.last_light.model.pieces import SIZES, TECHS_PER_LIGHT, YIELDS, Card, Yield, covers
from engine.last_light.model.state import Seat
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import building, income, powers
from engine.last_light.rules.actions import mine
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn


def _gains(turn: Turn, seat: Seat, card: Card, light: int = 0) -> list[str]:
    """So much light, with what its powers add to the card."""
    pieces: list[Yield] = powers.extra_gains(turn, seat, card)
    pieces += ["light"] * light
    others = [str(one.words()) for one, _scene in powers.foreseen(turn, seat, card) if one.id != "gain"]
    return [counted(sorted(pieces, key=YIELDS.index))] * bool(pieces) + others


def _research(turn: Turn, seat: Seat) -> list[str]:
    return [plural(turn.techs_kept(seat), "tech"), *_gains(turn, seat, "research", len(seat.techs) // TECHS_PER_LIGHT)]


def _mine(turn: Turn, seat: Seat) -> list[str]:
    return [counted(sorted(mine.expected(turn, seat), key=YIELDS.index))]


def _construct(turn: Turn, seat: Seat) -> list[str]:
    state = turn.state
    sizes = [
        size
        for size in SIZES
        if covers(seat.resources, building.cost_of(turn, seat, size)) and building.available(state, seat, size)
    ]
    sites = building.sites(turn, seat)
    planets = [site for site in sites if site not in building.SLOTS]
    extractor = f"extractor on {planets_listed(planets, 'or')}" if planets else "colony extractor"
    ships = f"{listed(sizes, 'or')} ships" if sizes else "no ships"
    return [ships, *[extractor] * bool(sites), *_gains(turn, seat, "construct")]


def _trade(turn: Turn, seat: Seat) -> list[str]:
    return [plural(turn.trade_steps(seat), "trade"), *_gains(turn, seat, "trade")]


def _refresh(turn: Turn, seat: Seat) -> list[str]:
    state, light = turn.state, 0
    pays = turn.value(values.PLANET_LIGHT_WHEN) == "refresh"
    if pays:
        light += sum(turn.value(values.PLANET_LIGHT, ring_of(state, one)) for one in income.unblockaded(state, seat))
    if turn.value(values.GRAVEYARD_WHEN) == "refresh":
        light += turn.value(values.GRAVEYARD_LIGHT) * sum(map(len, seat.graveyard.values()))
    facts = ["no light"] * (not light and "light" not in powers.extra_gains(turn, seat, "refresh"))
    facts += _gains(turn, seat, "refresh", light)
    if pays and (blockade := str(income.blockade(state.blockaded(seat)))):
        facts.append(blockade)
    return facts + ["repairs"] * any(ship.damage for ship in seat.ships)


def _command(turn: Turn, seat: Seat) -> list[str]:
    ships = commanded(turn.state, seat)
    reach = {ship.sector for _, ship in ships}
    for owner, ship in ships:
        reach.update(board.reachable(turn.state, ship.sector, turn.speed(owner, ship.size)))
    enemies = by_name(reach & turn.state.enemy_sectors(seat))
    fights = [plural(len(enemies), "target")] * bool(enemies)
    return [plural(len(ships), "ship") if ships else "no ships", *fights, *_gains(turn, seat, "command")]


_PREVIEWS: dict[Card, Callable[[Turn, Seat], list[str]]] = {
    "research": _research, "mine": _mine, "construct": _construct,
    "trade": _trade, "refresh": _refresh, "command": _command,
}  # fmt: skip


def previews(turn: Turn, seat: Seat) -> list[str]:
    """`Mine: 2 grey`, for each card that it may play."""
    return [f"{card.capitalize()}: {', '.join(_PREVIEWS[card](turn, seat))}" for card in turn.state.playable(seat)]
