"""This module holds a sheet that has been read: what was written, with the parts that go without saying filled in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import blake2s
from typing import Any

from engine import api
from engine.api import _
from engine.sheets.formulas import Formula, formula, pieces
from engine.sheets.model.attached import Attached, joined
from engine.sheets.model.languages import Languages, changed
from engine.sheets.model.lines import SheetLines
from engine.sheets.model.step import SheetStep
from engine.sheets.model.written import Phase, Pile, Rounds, Written
from engine.sheets.values import CardValue, Fault, ListValue, from_toml, id_of, key, nothing_like

PLAYER, AUTOMA, DECK, BOX = "player", "automa", "deck", "box"
MOMENTS = ("setup", "round_start", "turn", "player_turn", "round_end", "end")
"""These lists of steps run by themselves."""
CARD_RULE = "card:"
STEPS_RULE = api.Rule("SHEET", _("The sheet's steps"), _("The automa follows the steps of its sheet, from the top."))
TOLD = ("text", "say", "note", "why", "ask", "if_yes", "if_no", "label", "prompt", "button", "alt", "about")
"""The texts under these keys are told to players."""
_USUAL_PILES = {DECK: _("Deck"), "discard": _("Discard pile"), BOX: _("Out of play")}
_ONLY_TEXTS = {"say", "note", "why", "text", "ask", "if_yes", "if_no", "label", "name", "tables", "languages", "rules"}


def spoken(name: str) -> str:
    """Return `last_card` as `Last card`."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def has_words(text: str) -> bool:
    """A text that is only a formula needs no translation."""
    return bool(re.search(r"\w", re.sub(r"\{.*?\}", "", text)))


def strings_in(data: Any, place: api.Place = ()) -> Iterator[tuple[api.Place, str]]:
    if isinstance(data, dict | list):
        for part, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from strings_in(item, (*place, part))
    elif isinstance(data, str):
        yield place, data.strip()


class Sheet:
    """A sheet is shared by every game that plays it, and never changed."""

    def __init__(self, written: Written, text: str, attached: Attached, document: dict[str, Any]) -> None:
        self.written, self.text, self.attached, self.typed = written, text, attached, document
        self.source, self.lines = joined(text, attached), SheetLines(text, attached)
        self.name, self.version = written.name, written.version
        self.steps = list(written.all_steps())
        self.rounds = written.rounds or Rounds()
        self.automas = (written.automas.names if written.automas else []) or [written.name]
        self.tables = {name: from_toml(table) for name, table in written.tables.items()}
        self.languages = Languages(written.languages, text)
        parts = {key(part): names for part, names in document.items() if isinstance(names, dict)}
        self._spelt: dict[tuple[str, str], str] = {
            (part, key(name)): name for part, names in parts.items() for name in names
        }
        cards = (card for card in parts.get("cards", {}).values() if isinstance(card, dict))
        self._spelt |= {("fields", key(name)): name for card in cards for name in card}
        self.rule_ids = {name: re.sub(r"\W+", "-", self.spelling("rules", name))[:60] for name in written.rules}
        self.cited = [
            rule
            for rule in api.rules_of_game(key(written.game or "").replace("_", "-"))
            if key(rule.id) not in written.rules and re.search(rf"\b{re.escape(rule.id)}\b", text, re.IGNORECASE)
        ]
        """It names these rules of its board game, and does not word them itself."""
        self.rule_ids |= {key(rule.id): rule.id for rule in self.cited}
        self.cards = {
            id: CardValue("", id, card.name or spoken(self.spelling("cards", id)), tuple(card.tags))
            for id, card in written.cards.items()
        }
        own = {id: card.model_extra or {} for id, card in written.cards.items()}
        lists = {name for fields in own.values() for name, value in fields.items() if isinstance(value, list)}
        self.fields = {
            id: {name: _field(value, is_list=name in lists) for name, value in own[id].items()}
            | {"id": id, "name": self.cards[id].name, "text": card.text, "tags": ListValue(tuple(card.tags))}
            for id, card in written.cards.items()
        }
        self.card_counters = {name for name, counter in written.counters.items() if counter.per_card}
        self.formulas: dict[str, Formula] = {}
        self.pieces: dict[str, tuple[str | Formula, ...]] = {}

    def prepare(self) -> None:
        """Parse every formula and work out all that is kept, so that no press has to."""
        for place, text in strings_in(self.typed):
            with suppress(Fault):
                if "{" in text:
                    self.pieces[text] = pieces(text)
                elif _ONLY_TEXTS.isdisjoint(map(key, place)):
                    self.formulas[text] = formula(text)
        for name, member in vars(Sheet).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        self.lines.of(())

    # Names

    def spelling(self, part: str, name: str) -> str:
        """Return a name as the designer wrote it. It is folded only to be looked up."""
        return self._spelt.get((part, name), name)

    def title(self, part: str, name: str) -> api.Words:
        """Return what players call one of the sheet's options, counters, piles or fields."""
        if part == "piles" and name in _USUAL_PILES:
            return _USUAL_PILES[name]
        given = self.written.counters[name].name if part == "counters" else None
        return self.languages.words(given or spoken(self.spelling(part, name)))

    def card_name(self, id: str) -> api.Words:
        return self.languages.words(self.cards[id].name)

    def card(self, copy: str) -> CardValue:
        """Return the card of a copy, or no card."""
        card = self.cards.get(id_of(copy))
        return CardValue(copy, card.id, card.name, card.tags) if card else CardValue()

    def shown(self, value: Any) -> api.Words:
        """Return the value of a counter, an option or a field as players read it."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, list):
            return api.in_turn(map(self.shown, value))
        return self.languages.words(value) if isinstance(value, str) else api.show(value)

    @cached_property
    def piles(self) -> dict[str, Pile]:
        piles = {DECK: Pile()} | self.written.piles if DECK not in self.written.piles else dict(self.written.piles)
        for pile in [piles[DECK], *piles.values()]:
            piles.setdefault(pile.discard, Pile(open=True, shared=pile.shared, discard=pile.discard, empty="nothing"))
        return piles | {BOX: piles.get(BOX, Pile(shared=piles[DECK].shared, empty="nothing"))}

    @cached_property
    def blanks(self) -> dict[str, Any]:
        """On a card that lacks it, a field is the nothing of its kind."""
        found = {name: value for fields in self.fields.values() for name, value in fields.items()}
        blanks = {name: nothing_like(value) for name, value in found.items()} | dict.fromkeys(self.card_counters, 0)
        return blanks | {"id": "", "name": "", "text": "", "tags": ListValue(())}

    @cached_property
    def card_names(self) -> dict[str, None]:
        """Steps give these names to cards."""
        named = (step.as_ for step in self.steps if step.names_a_card)
        return dict.fromkeys(["card", *filter(None, named)])

    @cached_property
    def answer_names(self) -> dict[str, None]:
        """Steps give these names to rolls and answers."""
        named = [step.as_ for step in self.steps if step.roll or (step.ask and not step.from_)]
        return dict.fromkeys([*filter(None, named), *(name for step in self.steps for name in step.form)])

    @cached_property
    def secrets(self) -> frozenset[str]:
        """These names may stand for something that the player has not seen."""
        closed = {name for name, pile in self.piles.items() if not pile.open}
        hidden = {name for name, counter in self.written.counters.items() if counter.hidden}
        opened = self.piles.keys() - closed
        unseen = (one for one in self.steps if one.hidden or {one.find, one.each} - {None, AUTOMA} - opened)
        return frozenset({"drawn", *closed, *hidden, *(step.as_ or "" for step in unseen)})

    def counter_of(self, name: str) -> tuple[str, str] | None:
        """Return the counter that a name means, and the name of its card if it has one: `last_wear` is `last.wear`."""
        if name in self.written.counters:
            return name, "card" * (name in self.card_counters)
        ends = ((name[at + 1 :], name[:at]) for at, letter in enumerate(name) if letter == "_")
        return next((one for one in ends if one[0] in self.card_counters and one[1] in self.card_names), None)

    # The course of a game

    @cached_property
    def phases(self) -> list[Phase]:
        """With none written, the round is its one phase."""
        if self.written.phases:
            return self.written.phases
        play = list(SheetStep(play=DECK).within(("cards",)))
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

    # What players are shown

    @cached_property
    def edition(self) -> str:
        """The version has a mark that tells apart two files whose designer gave them the same."""
        return f"{self.version} ({blake2s(self.source.encode(), digest_size=2).hexdigest()})"

    def picture(self, image: object, title: api.Words, alt: api.Words) -> api.Revealed | None:
        """Return the picture that an `image` names, if the sheet came with it."""
        digest = self.attached.files.get(image.strip()) if isinstance(image, str) else None
        return api.Revealed(title, alt, picture=digest) if digest else None

    @cached_property
    def rules(self) -> tuple[api.Rule, ...]:
        """Its own rules come first, and then its cards."""
        words, rules = self.languages.words, []
        for name, rule in self.written.rules.items():
            title = words(rule.title) if rule.title else changed(words(rule.text), _opening)
            picture = self.picture(rule.image, title, words(rule.alt or rule.text))
            rules.append(api.Rule(self.rule_ids[name], title, words(rule.text), picture=picture))
        rules += self.cited
        for id, card in self.written.cards.items():
            said = [changed(words(text), unstyled) for text in (card.text, *(step.say for step in card.do)) if text]
            text = api.on_lines(*said, *self._printed(id).values()) or _("This card has no text.")
            face = self.faces[id]
            rules.append(api.Rule(CARD_RULE + id, face.title, text, picture=face if face.picture else None))
        return (*rules, STEPS_RULE)

    def _printed(self, id: str) -> dict[str, api.Words]:
        fields = self.written.cards[id].model_extra or {}
        unprinted = ("image", "alt") if self.picture(fields.get("image"), "", "") else ()
        return {
            name: _("{name}: {value}.", name=self.title("fields", name), value=self.shown(value))
            for name, value in fields.items()
            if name not in unprinted
        }

    @cached_property
    def faces(self) -> dict[str, api.Revealed]:
        """A card's face has what is the same in every game: its picture, or its text and short fields."""
        faces = {}
        for id, card in self.written.cards.items():
            fields, name = card.model_extra or {}, self.card_name(id)
            text = changed(self.languages.words(card.text), lambda text: "" if "{" in text else unstyled(text))
            short = [
                line
                for field, line in self._printed(id).items()
                if field not in ("rule", "image") and len(value := api.show(fields[field])) <= 20 and "{" not in value
            ]
            text = changed(text, lambda text: text[:200])
            face = api.on_lines(text, *short[:8]) if short else text
            alt = self.shown(fields["alt"]) if "alt" in fields else face
            faces[id] = self.picture(fields.get("image"), name, alt) or api.Revealed(name, face)
        return faces


def _field(value: Any, *, is_list: bool) -> Any:
    """Where other cards have a list, a single item needs no brackets."""
    return from_toml([value] if is_list and not isinstance(value, list | dict) else value)


def unstyled(text: str) -> str:
    """Return a text without its marks for bold and italics, for a place that cannot show them."""
    return re.sub(r"(\*{1,3})(?=\S)([^*]+)(?<=\S)\1", r"\2", text)


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words.rstrip(".") if len(words) <= 50 else words[:50].rpartition(" ")[0] + "…"
