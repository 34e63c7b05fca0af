"""A sheet that has been read: what was written, with the parts that go without saying filled in."""

import re
from functools import cached_property
from hashlib import blake2s
from typing import Any

from engine import api
from engine.sheets.lines import Lines
from engine.sheets.model import Phase, Pile, Rounds, Written
from engine.sheets.step import Step
from engine.sheets.values import Drawn, Row, from_toml, key, nothing_like

PLAYER, AUTOMA, DECK, BOX = "player", "automa", "deck", "box"
MOMENTS = ("setup", "round_start", "turn", "player_turn", "round_end", "end")
"""The lists of steps that run by themselves."""
CARD_RULE = "card:"
STEPS_RULE = api.Rule("SHEET", "The sheet's steps", "The automa follows the steps of its sheet, from the top.")


def spoken(name: str) -> str:
    """`last_card` as `Last card`."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


class Sheet:
    """Shared by every game that plays it, and never changed."""

    def __init__(self, written: Written, source: str, tables: dict[str, Any]) -> None:
        self.written, self.source, self.lines = written, source, Lines(source)
        self.name, self.version = written.name, written.version
        self.steps = list(written.all_steps())
        self.rounds = written.rounds or Rounds()
        self.automas = (written.automas.names if written.automas else []) or [written.name]
        self.tables = {name: from_toml(table) for name, table in written.tables.items()}
        typed = {key(part): {key(name): name for name in it} for part, it in tables.items() if isinstance(it, dict)}
        self.rule_ids: dict[str, str] = {name: re.sub(r"\W+", "-", typed["rules"][name])[:60] for name in written.rules}
        """As the designer spells them."""
        self.cited = [
            rule
            for rule in api.rules_of_game(key(written.game or "").replace("_", "-"))
            if key(rule.id) not in written.rules and re.search(rf"\b{re.escape(rule.id)}\b", source, re.IGNORECASE)
        ]
        """The rules of its board game that it names, and does not word itself."""
        self.rule_ids |= {key(rule.id): rule.id for rule in self.cited}
        self.cards = {
            id: Drawn("", id, card.name or spoken(typed.get("cards", {}).get(id, id)), tuple(card.tags))
            for id, card in written.cards.items()
        }
        own = {id: card.model_extra or {} for id, card in written.cards.items()}
        lists = {name for fields in own.values() for name, value in fields.items() if isinstance(value, list)}
        self.fields = {
            id: {name: _field(value, is_list=name in lists) for name, value in own[id].items()}
            | {"id": id, "name": self.cards[id].name, "text": card.text, "tags": Row(tuple(card.tags))}
            for id, card in written.cards.items()
        }

    @cached_property
    def piles(self) -> dict[str, Pile]:
        piles = {DECK: Pile()} | self.written.piles if DECK not in self.written.piles else dict(self.written.piles)
        for pile in [piles[DECK], *piles.values()]:
            piles.setdefault(pile.discard, Pile(open=True, shared=pile.shared, discard=pile.discard, empty="nothing"))
        return piles | {BOX: piles.get(BOX, Pile(shared=piles[DECK].shared, empty="nothing"))}

    @cached_property
    def blanks(self) -> dict[str, Any]:
        """What a field is on a card that lacks it: the nothing of its kind."""
        found = {name: value for fields in self.fields.values() for name, value in fields.items()}
        blanks = {name: nothing_like(value) for name, value in found.items()}
        return blanks | {"id": "", "name": "", "text": "", "tags": Row(())}

    @cached_property
    def card_names(self) -> dict[str, None]:
        """The names that steps give to cards."""
        named = (step.as_ for step in self.steps if step.names_a_card)
        return dict.fromkeys(["card", *filter(None, named)])

    @cached_property
    def answer_names(self) -> dict[str, None]:
        """The names that steps give to rolls and answers."""
        named = [step.as_ for step in self.steps if step.roll or (step.ask and not step.from_)]
        return dict.fromkeys([*filter(None, named), *(name for step in self.steps for name in step.form)])

    @cached_property
    def phases(self) -> list[Phase]:
        """With none written, the round is its one phase."""
        if self.written.phases:
            return self.written.phases
        play = list(Step(play=DECK).within(("cards",)))
        timing = {name: getattr(self.rounds, name) for name in ("turns", "until", "passing", "prompt", "button")}
        return [Phase.model_construct(name="", turn=self.written.steps.get("turn", play), **timing)]

    @cached_property
    def can_pass(self) -> bool:
        return any(step.pass_ for step in self.steps) or any(pile.empty == "pass" for pile in self.piles.values())

    @cached_property
    def has_rounds(self) -> bool:
        rounds = self.rounds
        return any((rounds.count, rounds.turns, rounds.until, rounds.passing, self.written.phases, self.can_pass))

    @cached_property
    def ends_itself(self) -> bool:
        by_step = any(step.winner or (step.end or "").startswith("game") for step in self.steps)
        return bool(self.rounds.count) or by_step or any(pile.empty == "end game" for pile in self.piles.values())

    @cached_property
    def edition(self) -> str:
        """The version, with a mark that tells apart two files whose designer gave them the same."""
        return f"{self.version} ({blake2s(self.source.encode(), digest_size=2).hexdigest()})"

    @cached_property
    def rules(self) -> tuple[api.Rule, ...]:
        """Its rules, and then its cards."""
        own = [
            api.Rule(self.rule_ids[name], rule.title or _opening(rule.text), rule.text)
            for name, rule in self.written.rules.items()
        ]
        cards = [api.Rule(CARD_RULE + id, card.name, self.card_text(id)) for id, card in self.cards.items()]
        return (*own, *self.cited, *cards, STEPS_RULE)

    def card_text(self, id: str) -> str:
        """All that is printed on a card."""
        card = self.written.cards[id]
        fields = [f"{spoken(name)}: {api.show(value)}" for name, value in (card.model_extra or {}).items()]
        said = [step.say for step in card.do if step.say]
        return "\n".join(filter(None, [card.text, *said, *fields])) or "It has no text."

    @cached_property
    def faces(self) -> dict[str, api.Revealed]:
        """For pictures, what is the same in every game: a card's text and short fields, unless they have braces."""
        faces = {}
        for id, card in self.written.cards.items():
            fields = {spoken(name): api.show(it) for name, it in (card.model_extra or {}).items() if name != "rule"}
            lines = [card.text, *(f"{name}: {value}." for name, value in fields.items() if len(value) <= 20)]
            shown = "\n".join(line for line in lines if line and "{" not in line)
            faces[id] = api.Revealed(self.cards[id].name, shown[:200])
        return faces

    def card(self, copy: str) -> Drawn:
        """The card of a copy, which is named as `id#number`."""
        card = self.cards.get(copy.partition("#")[0])
        return Drawn(copy, card.id, card.name, card.tags) if card else Drawn()


def _field(value: Any, *, is_list: bool) -> Any:
    """Where other cards have a list, a single item needs no brackets."""
    return from_toml([value] if is_list and not isinstance(value, list | dict) else value)


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words.rstrip(".") if len(words) <= 50 else words[:50].rpartition(" ")[0] + "…"
