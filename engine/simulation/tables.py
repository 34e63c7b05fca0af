"""The games that have a table of their own in the lab."""

from engine.simulation.drillers import DrillersTable
from engine.simulation.last_light.table import LastLightTable
from engine.simulation.setting import Setting
from engine.simulation.table import Table

TABLES: dict[str, type[Table]] = {"drillers": DrillersTable, "last-light": LastLightTable}


def open_table(setting: Setting, number: int) -> Table:
    """Game `number` of a setting, before set-up. Refused if the setting does not fit the game."""
    return TABLES.get(setting.game.id, Table)(setting, number)
