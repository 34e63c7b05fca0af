"""What each card is worth to the expert, as a list of reasons. Why? gives the same list."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.core.words import counted, plural
from engine.last_light.model.pieces import TECHS_PER_LIGHT, Card, Yield, worth
from engine.last_light.model.tuning import Weights
from engine.last_light.players.expert.prospects import Prospects
from engine.last_light.rules import building, powers, techs, trading

UNSEEN_YIELD: list[Yield] = ["purple"]
"""What it supposes of a planet whose token it has not been told."""


class Reason(NamedTuple):
    worth: float
    text: str
    light: int = 0
    """What is gained at once."""


Reasons = Iterator[Reason]


def _light(amount: int, source: str) -> Reason:
    return Reason(amount, f"{amount} light {source}", amount)


def _resources(seen: Prospects, weights: Weights, gained: float) -> float:
    """The fuller its purse, the less it needs more."""
    return weights.resource * gained * weights.plenty / (weights.plenty + worth(seen.seat.resources))


def _gains(seen: Prospects, weights: Weights, pieces: list[Yield], source: str) -> Reasons:
    resources = [piece for piece in pieces if piece != "light"]
    yield _light(pieces.count("light"), source)
    yield Reason(_resources(seen, weights, worth(resources)), f"{counted(resources)} {source}")


def _research(seen: Prospects, weights: Weights) -> Reasons:
    turn, seat = seen.turn, seen.seat
    yield _light(len(seat.techs) // TECHS_PER_LIGHT, "for its techs")
    if any(techs.buildable(turn, seat, name) for name in seat.hand):
        yield Reason(weights.tech, "a tech in hand that it can build")
    purse = worth(seat.resources)
    yield Reason(weights.draw * purse / (purse + weights.plenty), "resources to spare for new techs")


def _mine(seen: Prospects, weights: Weights) -> Reasons:
    sectors, seat = seen.state.sectors, seen.seat
    pieces = [*seat.colony, *(piece for planet in seat.planets for piece in sectors[planet].yields or ())]
    yield from _gains(seen, weights, pieces, "from its extractors")


def _site(seen: Prospects, weights: Weights, site: str) -> Reason:
    if site in building.SLOTS:
        return Reason(weights.extractor * worth([building.SLOTS[site]]), f"an extractor on a {site}")
    light = seen.light_of(site) * seen.rotations_left + seen.achievement_share(site)
    yields = worth(seen.state.sectors[site].yields or UNSEEN_YIELD)
    return Reason(weights.planet * light + weights.extractor * yields, "an extractor on a planet")


def _construct(seen: Prospects, weights: Weights) -> Reasons:
    turn, seat = seen.turn, seen.seat
    if sites := seen.sites():
        yield max(_site(seen, weights, site) for site in sites)
    ships = building.affordable(seen.state, seat, turn.settings(seat))
    yield Reason(weights.ship * sum(map(seen.strength, ships)), f"{plural(len(ships), 'new ship')}")


def _trade(seen: Prospects, weights: Weights) -> Reasons:
    yield Reason(_resources(seen, weights, trading.STEPS), "two trades")


def _refresh(seen: Prospects, weights: Weights) -> Reasons:
    seat = seen.seat
    light = seen.income(seat, "refresh")
    yield Reason(weights.income * light, f"{light} light to collect", light)
    yield Reason(weights.card * len(seat.discard), f"{plural(len(seat.discard), 'card')} to take back")
    if all("refresh" in rival.discard for rival in seen.rivals):
        own, best = seen.income(seat, "rotation"), max(seen.income(rival, "rotation") for rival in seen.rivals)
        text = f"the rotation, which pays it {own} light and its best rival {best}"
        yield Reason(weights.last_out + weights.rotation * (own - best), text, own)


def _command(seen: Prospects, weights: Weights) -> Reasons:
    state, seat = seen.state, seen.seat
    if seat.ships and state.supply(seat, "extractor") > 0 and not state.planet_sites(seat):
        yield Reason(weights.site, "it needs a planet to build on")
    outside = len(seat.ships) - seen.in_centre(seat)
    yield Reason(weights.advance * outside, f"{plural(outside, 'ship')} still outside the centre")
    enemies = state.enemy_sectors(seat)
    blockaded = [planet for planet in seat.planets if planet in enemies and seat.ships]
    yield Reason(weights.relief * sum(map(seen.light_of, blockaded)), f"{plural(len(blockaded), 'planet')} to relieve")
    dice = sum(seen.dice(ship.size) for ship in seat.ships if ship.sector in enemies)
    yield Reason(
        (weights.hit + seen.light_a_kill()) * dice * seen.hits_a_die(), f"a firepower of {dice} in sectors with enemies"
    )


_REASONS: dict[Card, Callable[[Prospects, Weights], Reasons]] = {
    "research": _research, "mine": _mine, "construct": _construct,
    "trade": _trade, "refresh": _refresh, "command": _command,
}  # fmt: skip


def reasons(seen: Prospects, weights: Weights, card: Card) -> list[Reason]:
    """The weightiest first."""
    extras = powers.extra_gains(seen.turn, seen.seat, card)
    found = [*_REASONS[card](seen, weights), *_gains(seen, weights, extras, "from its powers")]
    return sorted((reason for reason in found if reason.worth), reverse=True)
