"""This module holds the screens on which an owner finishes a card, puts a part of it right, or leaves it
to the table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine.core.errors import Illegal
from engine.core.phrases import Phrase, Words, _, all_of, on_lines
from engine.core.questions import Option, Several, Text
from engine.last_light.cards import exact_form, values
from engine.last_light.cards.english import reader
from engine.last_light.cards.kinds import events
from engine.last_light.cards.mending import MenuLine, Screen, additions_to, changes_to, menu, narrowed
from engine.last_light.cards.power import CardKind, Power, Reading
from engine.last_light.cards.sense import fault_of
from engine.last_light.cards.stored import reading_of
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS

_MOMENTS: dict[str, tuple[events.CardEvent, Phrase]] = {
    **{card: (events.Action(card=card), _("After its owner plays {card}", card=names.card(card))) for card in CARDS},
    "action": (events.Action(), _("After each of its owner's actions")),
    "before command": (events.BeforeAction(card="command"), _("Before its owner's ships move")),
    "before action": (events.BeforeAction(), _("Before each of its owner's actions")),
    **{
        event.id: (event, event.title)
        for event in (
            *(events.Exhaust(), events.EntersPlay(), events.Symbol(), events.Attacks(), events.Attacked()),
            *(events.Destroys(unit="any"), events.Loses(unit="any"), events.Flips(), events.Builds(unit="any")),
            *(events.BuildsTech(), events.RivalAction(), events.Rotation()),
            *(events.RoundStart(), events.RoundEnd(), events.GameEnd()),
        )
    },
}
_WIDE = ("destroys", "loses", "flips", "builds", "rival_action")
"""The owner goes on to say which unit, token or action these moments mean."""
NEVER = "never"


@dataclass(frozen=True)
class Review:
    """A Review is a card as it stands on the way. Each method gives the next screen, or the reading once it is
    finished.
    """

    name: Words
    kind: CardKind
    reading: Reading
    remark: Words = ""
    several: bool = False
    """The owner goes on changing parts until they say that it is done."""
    as_read: tuple[Power, ...] = ()
    """Where some words were not understood, this is what the reader made of the rest, until a part is changed."""
    at: int = 0
    """This is the power that the menus show."""

    @property
    def _power(self) -> Power:
        return self.reading.powers[self.at]

    def _fault(self) -> Phrase | None:
        faults = (fault_of(power, self.kind) for power in self.reading.powers)
        unsettled = None if self.reading.settled else _("Say when it acts.")
        too_long = len(exact_form.written(self.reading)) > exact_form.MAX_LENGTH
        return _("That is more than one card can hold.") if too_long else next(filter(None, faults), unsettled)

    def _changed(self, power: Power) -> Screen | Reading:
        powers = (*self.reading.powers[: self.at], power, *self.reading.powers[self.at + 1 :])
        new = replace(self, reading=replace(self.reading, powers=powers), remark="", as_read=())
        return replace(new, several=True).screen() if new.several or new._fault() else new.reading

    def _with_powers(self, powers: tuple[Power, ...], at: int) -> Screen:
        return replace(
            self, reading=replace(self.reading, powers=powers), at=at, several=True, remark="", as_read=()
        ).screen()

    def _other_powers(self) -> list[MenuLine]:
        powers = self.reading.powers
        entries = [
            MenuLine(
                f"power {at}",
                _("Go to power {number}", number=at + 1),
                replace(self, at=at).screen,
                power.words(self.kind),
            )
            for at, power in enumerate(powers)
            if at != self.at
        ]
        if len(powers) < exact_form.MAX_PARTS:
            more = partial(self._with_powers, (*powers, blank_power(self.kind)), len(powers))
            entries.append(MenuLine("add power", _("Another, separate power"), more))
        if len(powers) > 1:
            fewer = partial(self._with_powers, powers[: self.at] + powers[self.at + 1 :], 0)
            entries.append(MenuLine("remove power", _("Remove power {number}", number=self.at + 1), fewer))
        return entries

    def _shown(self) -> Phrase:
        powers = self.reading.powers
        said = [power.words(self.kind) for power in powers]
        if len(powers) > 1:
            said = [_("Power {number}: {power}", number=at, power=one) for at, one in enumerate(said, 1)]
            said.append(_("The lists below change power {number}.", number=self.at + 1))
        fault = self._fault()
        return on_lines(
            self.remark or _("Change {card} until it is right, then press Play it so.", card=self.name),
            _("The card says: {text}", text=self.reading.quoted) if self.reading.text else "",
            on_lines(_("What I have:"), *said) if any(said) else "",
            _("Before I can play it: {fault}", fault=fault) if fault and not self.as_read else "",
        )

    def screen(self) -> Screen:
        change = _("Change a part") if self.several else _("Change what I have")
        add = _("Add a part") if self.several else _("Add what is missing")
        additions = [*additions_to(self._power, self._changed), *self._other_powers()]
        entries = [
            *(replace(entry, group=change) for entry in changes_to(self._power, self._changed)),
            *(replace(entry, group=add) for entry in additions),
        ]
        if self.kind == "token" and self._power.events == (events.EntersPlay(),):
            entries = [entry for entry in entries if entry.id not in ("events.0", "add event", "add change")]
        play = MenuLine("play", _("That is all it does") if self.as_read else _("Play it so"), lambda: self.reading)
        ends = [*[play] * (not self._fault()), MenuLine("table", _("Leave it to the table"), self.leave_to_the_table)]
        entries += ends[::-1] if self.as_read else ends
        if len(self.reading.powers) > 1 and self._power.events and not self._power.at_table:
            label = _("Leave only power {number} to the table", number=self.at + 1)
            entries.append(MenuLine("table one", label, partial(self._changed, replace(self._power, at_table=True))))
        if not self.several:
            entries.append(
                MenuLine(
                    "several", _("Change several parts"), replace(self, several=True, remark="", as_read=()).screen
                )
            )
        entries.append(MenuLine("retype", _("Type it again"), self.retype))
        return menu(
            self._shown(), _("Choose one"), entries, "play" if self.several else "table" if self.as_read else None
        )

    def retype(self) -> Screen:
        field = Text("text", _("The card's words"), values.checked, default=self.reading.text, long=True)
        text = _("Type what {card} says, word for word.", card=self.name)
        return Screen(text, [field], lambda given: typed(self.name, self.kind, given["text"]))

    def leave_to_the_table(self) -> Screen | Reading:
        """Each power keeps its event, condition, price and limit. For the rest, the owner says when they matter."""
        left = [replace(power, at_table=True, options=(), changes=()) for power in self.as_read or self.reading.powers]
        known = tuple(dict.fromkeys(power for power in left if power.events))
        if all(power.events for power in left):
            return replace(self.reading, powers=known)

        def with_events(chosen: tuple[events.CardEvent, ...]) -> Reading:
            return replace(self.reading, powers=(*known, Power(events=chosen, at_table=True)) if chosen else known)

        def with_moments(given: Mapping[str, Any]) -> Any:
            if NEVER in given["when"] and len(given["when"]) > 1:
                raise Illegal(_("Choose either Never or the moments at which it matters."))
            exact = [_MOMENTS[id][0] for id in given["when"] if id not in (NEVER, *_WIDE)]
            wide = [_MOMENTS[id][0] for id in given["when"] if id in _WIDE]
            return narrowed(wide, lambda more: with_events((*exact, *more)))

        which = _("Next you choose which kind.")
        options = [Option(id, label, which if id in _WIDE else "") for id, (_event, label) in _MOMENTS.items()]
        options.append(Option(NEVER, _("Never: do not ask about it")))
        text = _(
            "Choose each moment at which {card} matters. I will show the card then, and ask you what changed.",
            card=self.name,
        )
        return Screen(
            text, [Several("when", _("When it matters"), tuple(options), 1, exact_form.MAX_PARTS)], with_moments
        )


def blank_power(kind: CardKind) -> Power:
    """Return a power with nothing but the event that its kind of card implies (CARD-1)."""
    return Power(events={"ability": (events.Symbol(),), "token": (events.EntersPlay(),)}.get(kind, ()))


def opened(name: Words, kind: CardKind, reading: Reading, remark: Words) -> Screen:
    return Review(name, kind, replace(reading, powers=reading.powers or (blank_power(kind),)), remark).screen()


def unfinished(name: Words, kind: CardKind, partial_reading: Reading) -> Screen:
    """Return the screen for a text that was not read in full. What was understood fills in its menus."""
    named = reader.under_a_heading(partial_reading.text, kind)
    drafts = named or tuple(replace(power, at_table=False) for power in partial_reading.powers)
    unread = [Reading(words).quoted for words in reader.unread(partial_reading.text, kind)]
    remark = on_lines(
        _("I did not understand these words of {card}: {words}", card=name, words=all_of(unread))
        if unread
        else _("I did not understand all of {card}.", card=name),
        _("If that is only its name, press That is all it does.") if named else "",
        _("Press Leave it to the table: then you carry it out whenever it comes up, and tell me what changed."),
        _("Or finish it from the lists, but only if they offer just what it says."),
    )
    at = next((at for at, power in enumerate(drafts) if fault_of(power, kind)), len(drafts) - 1)
    draft = replace(partial_reading, powers=drafts)
    return Review(name, kind, draft, remark, as_read=partial_reading.powers, at=at).screen()


def typed(name: Words, kind: CardKind, text: str) -> Screen | Reading:
    """Return the reading of what was just typed, or the screen on which to finish it. No text opens the menus."""
    if not text:
        remark = _("Build {card} from the list below, one part at a time.", card=name)
        return Review(name, kind, Reading("", (blank_power(kind),)), remark, several=True).screen()
    reading = reading_of(text, kind)
    return (
        reading
        if reading.followed or (exact_form.is_exact(text) and reading.settled)
        else unfinished(name, kind, reading)
    )
