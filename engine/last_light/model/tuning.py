"""The expert's numbers. `python -m benchmarks.tune` finds them, and `tuned.toml` keeps them."""

from importlib.resources import files

from msgspec import Struct, toml

from engine.core.settings import Value


class Weights(Struct, frozen=True):
    """What things are worth, in light."""

    resource: float
    """A grey resource, while it has none."""
    plenty: float
    """The worth in its purse at which a further resource counts half."""
    ship: float
    """A new ship, for the mean of its dice and health."""
    planet: float
    """A new planet, for each light that it would pay before the game ends."""
    extractor: float
    """A new extractor, for each grey's worth that it yields."""
    tech: float
    """A tech built."""
    draw: float
    """Drawing techs, with a full purse to build them from."""
    site: float
    """Going for a planet, while it has none to build on."""
    advance: float
    """A ship's move towards the centre."""
    hit: float
    """A hit on an enemy."""
    relief: float
    """Each light that blockades are costing it."""
    income: float
    """Each light that Refresh collects. It could be collected later, so this is the worth of having it now."""
    card: float
    """Each card that Refresh brings back."""
    rotation: float
    """Bringing the rotation on, for each light that it pays the expert beyond its best rival."""
    last_out: float
    """Refresh, once every rival's is out."""


class Tuning(Struct, frozen=True):
    weights: Weights
    settings: dict[str, Value]
    """Its changes to the automa's rules."""


TUNED = toml.decode(files(__package__).joinpath("tuned.toml").read_bytes(), type=Tuning)
