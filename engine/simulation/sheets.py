"""In the lab, the player of a sheet answers as its [stand_in] table says, and otherwise at random."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from engine.core.errors import Refused
from engine.core.questions import Answers, Number, Question
from engine.core.state import Command
from engine.sheets import stand_in
from engine.sheets.model.sheet import CARD_RULE, Sheet
from engine.sheets.model.stand_in_answers import drawn_for
from engine.sheets.play.rounds import BUTTON
from engine.sheets.reading.source import sheet_of
from engine.sheets.values import key
from engine.simulation.setting import Setting
from engine.simulation.table import Table


class SheetTable(Table):
    compares_lines = True

    def __init__(self, setting: Setting, number: int) -> None:
        super().__init__(setting, number)
        self.told = sheet_of(setting.pack).written.stand_in
        self.blind = not self.told

    def act(self) -> Command:
        """With a [stand_in] table, a button is pressed only by the chance that the table gives it."""
        if not self.told:
            return super().act()
        offers = self.state.offers
        for offer, label in offers:
            if offer.startswith(BUTTON) and drawn_for(self.told, str(label), self.random) == "yes":
                return stand_in.command_for(offer)
        usual = [offer for offer, _label in offers if not offer.startswith(BUTTON)]
        return stand_in.press(self.state, usual or [offer for offer, _label in offers], self.random)

    def answer(self, question: Question) -> Answers:
        answers = super().answer(question)
        for field in question.fields:
            asked = f"{question.text} {field.label}" if len(question.fields) > 1 else str(question.text)
            if (given := drawn_for(self.told, asked, self.random)) is not None:
                with suppress(Refused, ValueError):
                    within = min(max(int(given), field.low), field.high) if isinstance(field, Number) else given
                    answers[field.id] = field.read(within)
                    continue
            self.guessed.add(asked)
        return answers

    @classmethod
    def changed_rules(cls, first: Setting, second: Setting) -> list[str]:
        a, b = (_by_rule(sheet_of(setting.pack)) for setting in (first, second))
        return [rule for rule in a | b if a.get(rule) != b.get(rule)]


def _by_rule(sheet: Sheet) -> dict[str, list[str]]:
    """Return what is written under each rule. A step with a rule of its own is left out of the one around it."""
    found: dict[str, list[str]] = defaultdict(list)

    def unclaimed(part: Any) -> Any:
        if isinstance(part, list):
            return [unclaimed(one) for one in part]
        if not isinstance(part, dict):
            return part
        own = {key(name): unclaimed(one) for name, one in part.items()}
        if (rule := sheet.rule_ids.get(key(str(own.get("rule"))))) is None:
            return own
        found[rule].append(json.dumps(own, sort_keys=True, default=str))
        return rule

    unclaimed(sheet.typed)
    return found | {CARD_RULE + id: [card.model_dump_json(warnings=False)] for id, card in sheet.written.cards.items()}
