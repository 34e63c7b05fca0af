"""This module defines the model of a card: its own words, and the powers that they come to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.core.phrases import Phrase, _, all_of, on_lines, sentences
from engine.last_light.cards.kinds.changes import Change
from engine.last_light.cards.kinds.conditions import Condition
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.kinds.events import AtWill, CardEvent, Exhaust
from engine.last_light.cards.kinds.limits import Limit
from engine.last_light.cards.kinds.part import Part
from engine.last_light.cards.kinds.prices import Price, offered
from engine.last_light.cards.scene import Facts

CardKind = Literal["civilization", "mod", "ability", "faction", "token"]
Effects = tuple[Effect, ...]


@dataclass(frozen=True, kw_only=True)
class Power:
    """A Power holds effects at an event, or standing changes."""

    events: tuple[CardEvent, ...] = ()
    """It acts at each of these. Standing changes have none."""
    conditions: tuple[Condition, ...] = ()
    prices: tuple[Price, ...] = ()
    limit: Limit | None = None
    options: tuple[Effects, ...] = ()
    """Its owner chooses one of these, and most powers have only one."""
    changes: tuple[Change, ...] = ()
    optional: bool = False
    """The card says "may"."""
    at_table: bool = False
    """The table carries it out (CARD-6). Its effects and changes only fill in the menus, and are never played.

    If it has no events, its owner has yet to say when it matters.
    """

    def acts_at(self, raised: CardEvent) -> bool:
        for event in self.events:  # noqa: SIM110  Asked so often that a generator's cost shows.
            if event.covers(raised):
                return True
        return False

    def holds(self, facts: Facts) -> bool:
        return not self.conditions or all(condition.holds(facts) for condition in self.conditions)

    @cached_property
    def exhausts(self) -> bool:
        return Exhaust() in self.events or self.limit == Limit(period="refresh")

    @cached_property
    def may_be_declined(self) -> bool:
        return self.optional or self.exhausts or AtWill() in self.events or bool(self.prices)

    def parts(self) -> Iterator[Part]:
        yield from (*self.events, *self.conditions, *self.prices, *filter(None, [self.limit]), *self.changes)
        for option in self.options:
            yield from option

    def button(self, option: Effects) -> Phrase:
        """Return the label by which its owner takes the option, with the number that `words` gives it."""
        if len(self.options) == 1:
            return _("Use it")
        deeds = all_of(effect.button() for effect in option)
        return _("({number}) {option}", number=self.options.index(option) + 1, option=deeds)

    def words(self, kind: CardKind | Literal[""] = "") -> Phrase:
        frame = sentences(
            *(event.words_on(kind) for event in self.events),
            *(condition.words() for condition in self.conditions),
            self.limit.words() if self.limit else "",
            offered(self.prices) if self.prices else "",
        )
        if self.at_table:
            asked = _("I show it then, and the table tells me what it changes.")
            return sentences(frame, asked if self.events else _("I do not play it by myself."))
        done = [sentences(*(effect.words() for effect in option)) for option in self.options]
        if len(done) > 1:
            numbered = (_("({number}) {option}", number=number, option=one) for number, one in enumerate(done, 1))
            done = [_("Its owner chooses one of these."), *numbered]
        if done and self.prices:
            done = [_("If that is paid: {effects}", effects=sentences(*done))]
        elif done and self.optional:
            done = [_("Its owner may use it or not. If it is used: {effects}", effects=sentences(*done))]
        return sentences(frame, *done, *(change.words() for change in self.changes))


@dataclass(frozen=True)
class Reading:
    """A Reading is what the bot takes a card to say."""

    text: str = ""
    """It holds the card's own words, which are empty if the card was built from menus."""
    powers: tuple[Power, ...] = ()

    @property
    def quoted(self) -> Phrase:
        """These are the card's own words in one pair of quotation marks. Any marks inside them become single."""
        bare = re.sub(r'^["“„]([^"“”„]*)["“”]$', r"\1", self.text)
        return _("“{words}”", words=re.sub('["“”„]', "'", bare))

    @property
    def followed(self) -> bool:
        """The bot plays all of it by itself."""
        return not any(power.at_table for power in self.powers)

    @property
    def settled(self) -> bool:
        """The bot knows when each of its powers matters."""
        return all(power.events for power in self.powers if power.at_table)

    def words(self, kind: CardKind | Literal[""] = "") -> Phrase:
        said = on_lines(*(power.words(kind) for power in self.powers))
        return said or _("It does nothing that I need to track.")
