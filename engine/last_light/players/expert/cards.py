"""The expert weighs each card by a list of reasons, in light. Why? gives the same list."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.core.phrases import Phrase, Words, _, n_
from engine.last_light.cards import using
from engine.last_light.cards.kinds import effects
from engine.last_light.model import names
from engine.last_light.model.pieces import TECHS_PER_LIGHT, Card, Yield, worth
from engine.last_light.model.tuning import Weights
from engine.last_light.players.expert.prospects import Prospects
from engine.last_light.rules import building, powers, techs

UNSEEN_YIELD: list[Yield] = ["purple"]
"""It supposes this of a planet whose token it has not been told."""


class Reason(NamedTuple):
    worth: float
    text: Words
    light: int = 0
    """So much light is gained at once."""


Reasons = Iterator[Reason]


def _resources(seen: Prospects, weights: Weights, gained: float) -> float:
    """The fuller its purse, the less it needs more."""
    return weights.resource * gained * weights.plenty / (weights.plenty + worth(seen.seat.resources))


def _gains(seen: Prospects, weights: Weights, pieces: list[Yield], text: Phrase) -> Reasons:
    resources, light = [piece for piece in pieces if piece != "light"], pieces.count("light")
    if light:
        yield Reason(light, text.filled(pieces=names.amount(light, "light")), light)
    if resources:
        yield Reason(_resources(seen, weights, worth(resources)), text.filled(pieces=names.pieces(resources)))


def _research(seen: Prospects, weights: Weights) -> Reasons:
    turn, seat = seen.turn, seen.seat
    light = len(seat.techs) // TECHS_PER_LIGHT
    yield Reason(light, _("{light} light for its techs", light=light), light)
    if any(techs.buildable(turn, seat, name) for name in seat.hand):
        yield Reason(weights.tech, _("a tech in hand that it can build"))
    purse = worth(seat.resources)
    yield Reason(weights.draw * purse / (purse + weights.plenty), _("resources to spare for new techs"))


def _mine(seen: Prospects, weights: Weights) -> Reasons:
    sectors, seat = seen.state.sectors, seen.seat
    pieces = [*seat.colony, *(piece for planet in seat.planets for piece in sectors[planet].yields or ())]
    yield from _gains(seen, weights, pieces, _("{pieces} from its extractors"))


def _site(seen: Prospects, weights: Weights, site: str) -> Reason:
    if site in building.SLOTS:
        return Reason(
            weights.extractor * worth([building.SLOTS[site]]),
            _("an extractor on {site}", site=building.site_label(site)),
        )
    light = seen.light_of(site) * seen.rotations_left + seen.achievement_share(site)
    yields = worth(seen.state.sectors[site].yields or UNSEEN_YIELD)
    return Reason(weights.planet * light + weights.extractor * yields, _("an extractor on a planet"))


def _construct(seen: Prospects, weights: Weights) -> Reasons:
    turn, seat = seen.turn, seen.seat
    if sites := seen.sites():
        best = sorted((_site(seen, weights, site) for site in sites), key=lambda reason: -reason.worth)
        yield from best[: turn.extractors_placed(seat)]
    ships = list(building.affordable(turn, seat))
    yield Reason(weights.ship * sum(map(seen.strength, ships)), n_("{count} new ship", "{count} new ships", len(ships)))


def _trade(seen: Prospects, weights: Weights) -> Reasons:
    steps = seen.turn.trade_steps(seen.seat)
    yield Reason(_resources(seen, weights, steps), n_("{count} trade", "{count} trades", steps))


def _refresh(seen: Prospects, weights: Weights) -> Reasons:
    seat = seen.seat
    light = seen.income(seat, "refresh")
    yield Reason(weights.income * light, _("{light} light to collect", light=light), light)
    yield Reason(
        weights.card * len(seat.discard),
        n_("{count} card to take back", "{count} cards to take back", len(seat.discard)),
    )
    if all("refresh" in rival.discard for rival in seen.rivals):
        own, best = seen.income(seat, "rotation"), max(seen.income(rival, "rotation") for rival in seen.rivals)
        text = _("bringing on the rotation, which pays it {own} light and its best rival {best}", own=own, best=best)
        yield Reason(weights.last_out + weights.rotation * (own - best), text, own)


def _command(seen: Prospects, weights: Weights) -> Reasons:
    state, seat = seen.state, seen.seat
    if seat.ships and state.supply(seat, "extractor") > 0 and not state.planet_sites(seat):
        yield Reason(weights.site, _("finding a planet to build on"))
    outside = len(seat.ships) - seen.in_centre(seat)
    yield Reason(
        weights.advance * outside,
        n_("moving {count} ship towards the centre", "moving {count} ships towards the centre", outside),
    )
    enemies = state.enemy_sectors(seat)
    blockaded = [planet for planet in seat.planets if planet in enemies and seat.ships]
    yield Reason(
        weights.relief * sum(map(seen.light_of, blockaded)),
        n_("freeing {count} planet from a blockade", "freeing {count} planets from a blockade", len(blockaded)),
    )
    dice = sum(seen.dice(ship.size) for ship in seat.ships if ship.sector in enemies)
    yield Reason(
        (weights.hit + seen.light_a_kill()) * dice * seen.hits_a_die(),
        _("rolling {dice} against enemies", dice=names.dice(dice)),
    )


_REASONS: dict[Card, Callable[[Prospects, Weights], Reasons]] = {
    "research": _research, "mine": _mine, "construct": _construct,
    "trade": _trade, "refresh": _refresh, "command": _command,
}  # fmt: skip


def _powers(seen: Prospects, weights: Weights, card: Card) -> Reasons:
    """What is neither resources nor light counts as the resources that it is worth by CARD-2, less any price."""
    if not (found := powers.foreseen(seen.turn, seen.seat, card)):
        return
    yield from _gains(seen, weights, powers.extra_gains(seen.turn, seen.seat, card), _("{pieces} from its cards"))
    rest = sum(
        effect.worth(scene).total for effect, scene in found if not isinstance(effect, effects.Gain | effects.Steal)
    )
    prices = (using.price_of(scene.held.power, scene) for scene in dict.fromkeys(scene for _effect, scene in found))
    rest -= sum(price.total for price in prices if price)
    yield Reason(_resources(seen, weights, rest), _("what else its cards give and cost"))


def reasons(seen: Prospects, weights: Weights, card: Card) -> list[Reason]:
    """Return the weightiest first."""
    found = [*_REASONS[card](seen, weights), *_powers(seen, weights, card)]
    return sorted((reason for reason in found if reason.worth), key=lambda reason: -reason.worth)
