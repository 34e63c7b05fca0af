"""This module plays Drillers in the lab."""

from engine.drillers.board import STARS
from engine.drillers.state import DrillersState
from engine.simulation.setting import Setting
from engine.simulation.table import Table


class DrillersTable(Table):
    """Unless a difficulty is set, the games take the four boards in turn."""

    def set_up(self, setting: Setting, number: int) -> DrillersState:
        if "difficulty" not in setting.options:
            setting = setting.changed("difficulty", str(STARS[(number - 1) % len(STARS)]))
        state: DrillersState = super().set_up(setting, number)
        return state
