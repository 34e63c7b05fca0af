"""This package defines what a power does at its event."""

# The menus list the effects in the order of these imports.
# isort: off
from engine.last_light.cards.kinds.effects.effect import Effect
from engine.last_light.cards.kinds.effects.resources import Gain, Lose, Steal, RivalLoses, RivalGains
from engine.last_light.cards.kinds.effects.actions import (
    FreeShip,
    FreeExtractor,
    DrawTech,
    DiscardTech,
    BuildTech,
    TakeBack,
    MakeTrade,
    MoveShip,
)
from engine.last_light.cards.kinds.effects.battle import Hits, HitEach, IgnoreHits, RollAgain, Reroll
from engine.last_light.cards.kinds.effects.upkeep import TakeDamage, AllTakeDamage, LoseShip, Repair, ReadyCard

__all__ = [
    "AllTakeDamage",
    "BuildTech",
    "DiscardTech",
    "DrawTech",
    "Effect",
    "FreeExtractor",
    "FreeShip",
    "Gain",
    "HitEach",
    "Hits",
    "IgnoreHits",
    "Lose",
    "LoseShip",
    "MakeTrade",
    "MoveShip",
    "ReadyCard",
    "Repair",
    "Reroll",
    "RivalGains",
    "RivalLoses",
    "RollAgain",
    "Steal",
    "TakeBack",
    "TakeDamage",
]
