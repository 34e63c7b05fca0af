"""This module rolls dice."""

from functools import partial
from typing import Any

from engine.api import _
from engine.sheets.model.step import SheetStep
from engine.sheets.play import counters
from engine.sheets.play.desk import Desk
from engine.sheets.values import Fault, number

MAX_DICE = 100


def roll(desk: Desk, step: SheetStep, die: str, name: str) -> None:
    faces: Any = desk.written.dice.get(die) or range(1, int(die.removeprefix("d")) + 1)
    dice, rolls = desk.number(step.count or "1"), 0
    if not 0 <= dice <= MAX_DICE:
        raise Fault(f"A roll has 0 to {MAX_DICE} dice, not {dice}.")
    while True:
        desk.allowance.count("steps", max(1, dice))
        thrown = [desk.state.random.choice("dice", faces) for _die in range(dice)]
        result = thrown[0] if dice == 1 else sum(map(number, thrown))
        counters.keep(desk, name, result)
        if not step.hidden:
            said = _("The roll again: {result}.") if rolls else _("The roll: {result}.")
            desk.voice.unsaid.append(said := said.filled(result=desk.sheet.languages.each(partial(desk.shown, result))))
            desk.voice.why(said, reveals=True)
        rolls += 1
        if not step.reroll or (step.rerolls and rolls > desk.number(step.rerolls)) or not desk.holds(step.reroll):
            return
