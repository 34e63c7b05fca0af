"""This module opens a game's table in the lab."""

from pkgutil import resolve_name

from engine.simulation.setting import Setting
from engine.simulation.table import Table


def open_table(setting: Setting, number: int) -> Table:
    """Return game `number` of a setting, before set-up. Raise Refused if the setting does not fit the game."""
    table: Table = resolve_name(setting.game.lab)(setting, number)
    table.state.variant = setting.variant
    return table
