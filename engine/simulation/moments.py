"""This module turns suspicious moments into position files."""

from engine.core.positions import Position, write_position
from engine.simulation.play import Moment, advance, commands, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table


def file_name(moment: Moment) -> str:
    return f"{moment.suspicion.kind.replace(' ', '-')}-game-{moment.number}.toml"


def position_of(setting: Setting, moment: Moment) -> str:
    """Play the game again up to the step, and record the state before it. Bulk play need copy nothing."""
    table = advance(open_table(setting, moment.number), moment.step)
    game, command = table.game, next(commands(table))
    before = game.saves.copy(table.state)
    answers = run(table, command).used
    about = f"{moment.suspicion.text} Found in game {moment.number} of seed {setting.seed}."
    return write_position(Position(game, before, command, answers, about, {}), {})
