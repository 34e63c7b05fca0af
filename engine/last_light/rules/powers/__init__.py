"""These modules carry out techs, factions and tokens. The rest of the rules need only what is named here."""

from engine.last_light.rules.powers.acting import before_table_attack, land, open_battle, raise_defences, settle
from engine.last_light.rules.powers.exhausting import exhaust, ready, use_all
from engine.last_light.rules.powers.looking_ahead import extra_gains, foreseen, unless_a_card_helps
from engine.last_light.rules.powers.moments import (
    after_action,
    after_moves,
    before_action,
    enter_play,
    for_everyone,
    wait_for_action,
)

__all__ = [
    "after_action",
    "after_moves",
    "before_action",
    "before_table_attack",
    "enter_play",
    "exhaust",
    "extra_gains",
    "for_everyone",
    "foreseen",
    "land",
    "open_battle",
    "raise_defences",
    "ready",
    "settle",
    "unless_a_card_helps",
    "use_all",
    "wait_for_action",
]
