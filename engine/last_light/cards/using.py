"""This module decides whether an automa uses a power, and which of its options (CARD-2 and CARD-3)."""

from engine.last_light.cards.kinds.counts import held
from engine.last_light.cards.kinds.prices import Pay, PayShip
from engine.last_light.cards.kinds.worth import NOTHING, Worth, together
from engine.last_light.cards.power import Effects, Power
from engine.last_light.cards.scene import Scene


def price_of(power: Power, scene: Scene) -> Worth | None:
    """Return what its prices come to, or None if its owner cannot pay them all."""
    if not power.prices:
        return NOTHING
    worths = [price.worth(scene) for price in power.prices]
    owed = sum(price.number for price in power.prices if isinstance(price, Pay) and price.piece != "light")
    if None in worths or owed > len(held(scene, "any")):
        return None
    return together(filter(None, worths))


def worth_of(option: Effects, scene: Scene) -> Worth:
    return option[0].worth(scene) if len(option) == 1 else together(effect.worth(scene) for effect in option)


def takes_last_ship(power: Power, scene: Scene) -> bool:
    return bool(power.prices) and 0 < sum(isinstance(price, PayShip) for price in power.prices) >= scene.ships(
        "any", "board"
    )


def automa_choice(power: Power, scene: Scene) -> Effects | None:
    """Return the option that an automa takes, or None if it leaves the power unused. Its limit is the caller's."""
    price = price_of(power, scene)
    if not power.options or price is None or not power.holds(scene) or takes_last_ship(power, scene):
        return None
    best = power.options[0]
    if len(power.options) > 1:
        best = max(power.options, key=lambda option: worth_of(option, scene).total)
    if power.may_be_declined or power.limit:
        gain = worth_of(best, scene)
        is_a_harm = not power.may_be_declined and gain < NOTHING
        return best if gain > price or is_a_harm else None
    return best


def carry_out(power: Power, option: Effects, scene: Scene) -> None:
    for price in power.prices:
        price.pay(scene)
    for effect in option:
        effect.do(scene)
