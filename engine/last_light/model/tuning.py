"""This module defines the expert's numbers. `python -m benchmarks.tune` finds them, and `tuned.toml` keeps them."""

from importlib.resources import files

from msgspec import Struct, toml

from engine.core.settings import Value


class Weights(Struct, frozen=True):
    """Weights say what things are worth, in light."""

    resource: float
    """This is the worth of a grey resource, while the expert has none."""
    plenty: float
    """This is the worth in its purse at which a further resource counts half."""
    ship: float
    """This is the worth of a new ship, for the mean of its dice and health."""
    planet: float
    """This is the worth of a new planet, for each light that it would pay before the game ends."""
    extractor: float
    """This is the worth of a new extractor, for each grey's worth that it yields."""
    tech: float
    """This is the worth of building a tech."""
    draw: float
    """This is the worth of drawing techs, with a full purse to build them from."""
    site: float
    """This is the worth of going for a planet, while the expert has none to build on."""
    advance: float
    """This is the worth of a ship's move towards the centre."""
    hit: float
    """This is the worth of a hit on an enemy."""
    relief: float
    """This is the worth of each light that blockades are costing the expert."""
    income: float
    """This weighs each light that Refresh collects. It could be collected later, so this is the worth of having it now.
    """
    card: float
    """This is the worth of each card that Refresh brings back."""
    rotation: float
    """This is the worth of bringing the rotation on, for each light that it pays the expert beyond its best rival."""
    last_out: float
    """This is the worth of Refresh, once every rival's is out."""


class Tuning(Struct, frozen=True):
    weights: Weights
    settings: dict[str, Value]
    """These are the expert's changes to the automa's rules."""


TUNED = toml.decode(files(__package__).joinpath("tuned.toml").read_bytes(), type=Tuning)
