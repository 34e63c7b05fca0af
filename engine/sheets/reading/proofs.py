"""This module proof-reads a sheet: every name means something, and every step's keys go together."""

import re

from engine import api
from engine.sheets import limits
from engine.sheets.formulas import GRAMMAR
from engine.sheets.model.lines import Finding
from engine.sheets.model.options import read_value
from engine.sheets.model.sheet import AUTOMA, MOMENTS, PLAYER, Sheet
from engine.sheets.model.step import ACTIONS, LOOPS, SheetStep
from engine.sheets.model.written import SheetCard, Turns
from engine.sheets.reading.formula_proofs import Enough, FormulaProof, given, nearest
from engine.sheets.reading.misunderstandings import misunderstandings
from engine.sheets.values import among, key, signed

_FORMULAS = ("if", "repeat", "while", "at", "count", "where", "most", "least", "reroll", "rerolls", "min", "max")
_TEXTS = ("if_yes", "if_no", "ask", "say", "note", "why", "label", "alt")
_PILES = ("draw", "find", "shuffle", "sort", "to", "under", "into", "from")
CARD_KEYS = [field.alias or name for name, field in SheetCard.model_fields.items()]


def problems_of(sheet: Sheet) -> list[Finding]:
    written = sheet.written
    if len(sheet.steps) > limits.STEPS:
        return [((), f"A sheet has at most {limits.STEPS:,} steps.")]
    if sum(card.count for card in written.cards.values()) > limits.CARDS:
        return [(("cards",), f"A sheet has at most {limits.CARDS} cards, copies included.")]
    if not (written.cards or sheet.steps):
        return [((), "The sheet has nothing to play. Give it [cards], or a turn under [steps].")]
    proof = Proof(sheet)
    try:
        proof.read_all()
    except Enough as stop:
        proof.found.append(((), str(stop)))
    return proof.found


class Proof(FormulaProof):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.lists_run: set[str] = set(MOMENTS) - ({"turn"} if self.written.phases else set())

    def read_all(self) -> None:
        self.declare()
        self.set_up()
        self.things()
        for step in self.sheet.steps:
            self.step(step)
        self.leftovers()
        for place, text in misunderstandings(self.sheet):
            self.report(place, text)

    def declare(self) -> None:
        sheet, written = self.sheet, self.written
        if "automas" in written.options:
            del self.names["automas"]
        parts = {part: getattr(written, part) for part in ("options", "counters", "tables", "formulas")}
        for part, names in ({"piles": sheet.piles} | parts).items():
            for name in names:
                self.claim((part, name), name, f"one of the {part}")
        self.names.setdefault("card", "a card")
        for step in sheet.steps:
            for name in filter(None, [step.as_, *step.form]):
                is_card = step.names_a_card
                if is_card or name not in written.counters:
                    self.claim((*step.where_written, "as"), name, "a card" if is_card else "a roll or an answer")

    def claim(self, place: api.Place, name: str, what: str) -> None:
        if not name.isidentifier() or name in GRAMMAR:
            self.report(
                place,
                f"{api.quote(name)} cannot be used in a formula. Choose another word.",
            )
        elif self.names.setdefault(name, what) != what:
            self.report(place, f"{api.quote(name)} is {self.names[name]} already. Choose another name.")

    def set_up(self) -> None:
        written = self.written
        for name, option in written.options.items():
            self.formulas(("options", name), option, "if")
            self.text(("options", name, "ask"), option.ask)
            if option.max is not None and (option.choices or option.max < option.min):
                self.report(("options", name, "max"), "An option has choices, or a min and a max that is no lower.")
            elif option.default is not None:
                try:
                    read_value(name, option, option.default)
                except api.Refused as error:
                    self.report(("options", name, "default"), str(error))
            self.distinct(("options", name, "choices"), option.choices)
        self.formulas(("automas",), written.automas, "count")
        if written.automas and written.automas.ask:
            self.text(("automas", "ask"), written.automas.ask)
        self.distinct(("automas",), [PLAYER, *self.sheet.automas] if written.automas else [])
        self.formulas(("rounds",), written.rounds, "count")
        self.seat(("rounds", "starts"), self.sheet.rounds.starts, "random")
        self.turns(("rounds",), self.sheet.rounds)
        for part in ("turns", "until", "passing", "prompt", "button"):
            if written.phases and part in self.sheet.rounds.model_fields_set:
                self.report(("rounds", part), "A sheet with phases gives this in each phase.")
        for index, phase in enumerate(written.phases):
            self.formulas(("phases", index), phase, "if")
            self.turns(("phases", index), phase)
        for seat in (AUTOMA, PLAYER) if written.score else ():
            for label, source in getattr(written.score, seat).items():
                self.formula(("score", seat, label) if label else ("score", seat), source)

    def turns(self, place: api.Place, turns: Turns) -> None:
        self.formulas(place, turns, "turns", "until")
        self.text((*place, "prompt"), turns.prompt)
        self.text((*place, "button"), turns.button)

    def distinct(self, place: api.Place, labels: list[str]) -> None:
        if len(set(map(signed, labels))) < len(labels):
            self.report(place, "Two of these are the same.")

    def things(self) -> None:
        written = self.written
        for id, card in written.cards.items():
            self.formulas(("cards", id), card, "if")
            for field, value in {"text": card.text, **(card.model_extra or {})}.items():
                self.data(("cards", id, field), value)
        for name, pile in written.piles.items():
            for index, share in enumerate(pile.cards or ()):
                self.known(("piles", name, "cards", index), share.tag, self.kinds, "tag or card")
                self.formulas(("piles", name, "cards", index), share, "if", "count", "where")
        for name, counter in written.counters.items():
            self.formulas(("counters", name), counter, "min", "max")
            self.change(("counters", name, "start"), name, counter.start)
            if counter.per_card and any(name in fields for fields in self.sheet.fields.values()):
                self.report(("counters", name), "A card has a field of this name. Give the counter another.")
        for name, source in written.formulas.items():
            self.formula(("formulas", name), source)
        self.data(("tables",), written.tables)
        self.data(("dice",), written.dice)
        self.data(("languages",), written.languages)

    def step(self, step: SheetStep) -> None:
        place, sheet = step.where_written, self.sheet
        self.keys(step)
        self.formulas(place, step, *_FORMULAS, "place")
        for part in _TEXTS:
            self.text((*place, part), getattr(step, part, None))
        for part in _PILES:
            self.known((*place, part), given(step, part), sheet.piles, "pile")
        for name in step.with_:
            self.known((*place, "with"), name, sheet.piles, "pile")
        for part in ("move", "remove", "play"):
            self.known((*place, part), given(step, part), sheet.piles | sheet.card_names, "pile or named card")
        self.known((*place, "each"), step.each, [AUTOMA, *sheet.piles], "pile, nor the word automa")
        self.known((*place, "redraw"), step.redraw, sheet.card_names, "named card")
        if step.rule and "{" in step.rule:
            self.text((*place, "rule"), step.rule)
        elif step.rule and key(step.rule) not in sheet.rule_ids:
            hint = api.suggest(step.rule, sheet.rule_ids.values())
            self.report((*place, "rule"), f"{api.quote(step.rule)} is no rule under [rules]. {hint}")
        if step.roll and step.roll not in self.written.dice:
            self.die((*place, "roll"), step.roll)
        for part, changes in (("set", step.set), ("add", step.add)):
            for name, source in changes.items():
                self.counter((*place, part, name), name)
                self.change((*place, part, name), name, source)
        for name, blank in step.form.items():
            self.formulas((*place, "form", name), blank, "if", "min", "max", "default")
            self.text((*place, "form", name), blank.label)
        self.flow(step)

    def die(self, place: api.Place, name: str) -> None:
        if dice := re.fullmatch(r"(\d+)d(\d+)", name):
            self.report(place, f"Write roll = {dice[2]}, count = {dice[1]}.")
        elif not ((sides := name.removeprefix("d")).isdecimal() and 0 < int(sides) <= 1000):
            self.known(place, name, self.written.dice, "die under [dice], nor a number of sides")

    def flow(self, step: SheetStep) -> None:
        place = step.where_written
        for name in step.run:
            self.known((*place, "run"), name, self.written.steps, "list under [steps]")
            self.lists_run |= set(self.written.steps) if "{" in name else {key(name)}
        self.formulas((*place, "order_by"), step.order_by, "automa", "player")
        self.seat((*place, "starts"), step.starts, "next", "random")
        self.seat((*place, "winner"), step.winner)
        for seat in step.order:
            self.seat((*place, "order"), seat, *(("passing", "reverse", "random") if len(step.order) == 1 else ()))

    def keys(self, step: SheetStep) -> None:
        place, written = step.where_written, step.written
        actions, loops = ([name for name in written if name in kind] for kind in (ACTIONS, LOOPS))
        if len(clash := actions + loops if step.each not in (None, AUTOMA) else max(actions, loops, key=len)) > 1:
            self.report(place, f"One step cannot have {api.listed(clash)}. Make two steps, or put one under do.")
            return
        for name in written:
            takers = [action for action, takes in (ACTIONS | LOOPS).items() if name in takes]
            if name == "count" and (step.draw or step.play) and not (step.move or step.remove or step.roll):
                self.report((*place, name), "A step draws one card. For more, write `repeat` in place of `count`.")
            elif takers and not set(takers) & {*actions, *loops}:
                self.report((*place, name), f"`{name}` goes with {api.listed(takers, 'or')}.")
        if step.move and sum(map(bool, (step.to, step.under, step.into))) != 1:
            self.report(place, "A move needs one of to, under and into.")
        if step.image and not (step.say or step.note or step.alt):
            self.report((*place, "image"), "A picture needs a say, a note or an alt to go with it.")
        if step.sort and bool(step.most) == bool(step.least):
            self.report(place, "A sort needs one of most and least.")
        if sum(map(bool, (step.min or step.max, step.choices, step.from_, step.form))) > 1:
            self.report(place, "A question has one of max, choices, from and form.")
        has_condition = step.if_ or step.if_yes or step.if_no
        if step.else_ and not (has_condition or actions or loops or step.play or step.only_runs):
            self.report((*place, "else"), "`else` needs a step that may not happen: give this one an `if`.")
        self.distinct((*place, "choices"), [choice.label for choice in step.choices if not choice.if_])

    def seat(self, place: api.Place, text: str | None, *more: str) -> None:
        self.known(place, text, [PLAYER, AUTOMA, *map(key, self.sheet.automas), *more], "player or automa")

    def change(self, place: api.Place, name: str, source: str | None) -> None:
        counter = self.written.counters.get((self.sheet.counter_of(name) or ("",))[0])
        if source and not (counter and among(source, counter.choices)):
            self.formula(place, source)

    def leftovers(self) -> None:
        for name in self.written.steps.keys() - self.lists_run:
            hint = f"Did you mean {near}?" if (near := api.nearest(name, set(MOMENTS) - {name}, 70)) else ""
            self.report(("steps", name), f"Nothing runs this list. {hint or f'A step does so with run = {name!r}.'}")
        meant = CARD_KEYS + ([] if self.reads_any_field else sorted(self.fields_read))
        for field, place in self.unread_fields().items():
            if not self.sheet.lines.row_of(place) and (near := nearest(field, meant, 75)):
                self.report(place, f"Nothing reads this field. Did you mean {near}?")

    def unread_fields(self) -> dict[str, api.Place]:
        """Return each with the first card that has it."""
        found: dict[str, api.Place] = {}
        for id, card in self.written.cards.items():
            for field in card.model_extra or ():
                if field not in self.fields_read and field not in ("image", "alt"):
                    found.setdefault(field, ("cards", id, field))
        return found
