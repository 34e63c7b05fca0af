"""A turn is a step in progress, which a rule uses to ask, to choose and to tell."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from engine.core.errors import Illegal, Refused
from engine.core.events import LINES, TABLE, TOLD, Event, Kind
from engine.core.packs import Pack
from engine.core.phrases import Words, _
from engine.core.questions import (
    MAX_FIELDS,
    Answerer,
    Answers,
    Choice,
    Field,
    Number,
    Option,
    Question,
    Several,
    Unanswered,
    as_options,
)
from engine.core.sieve import Criterion, Sieve, sieve
from engine.core.state import State
from engine.core.values import ANSWER_PREFIX, EACH_TIME, Slot, Spec

S = TypeVar("S", bound=State)
T = TypeVar("T")
Options = Iterable[Option | str] | Mapping[str, Words]
Ids = Iterable[str] | Mapping[str, Words]
"""These are options by their ids, with or without their words."""

OVERRULE_PREFIX = "overrule:"
CANCEL_PREFIX = "cancel:"
"""An answer under this and a question's id declines that question."""


class Cancelled(Refused):
    """This is raised at a question that was declined. A rule that catches Refused may go on without that part."""


class Listener(Protocol):
    """A Listener hears how far a step has come, and may change its state there."""

    def is_due(self, asked: Collection[str] = ()) -> bool:
        """Return whether `reach` would now carry out a correction."""

    def reach(self, asked: Collection[str] = ()) -> None:
        """This is called after each line, and before each question with the ids of its fields."""


class Turn(Generic[S]):
    """A Turn changes its state in place. A game subclasses it to add its own helpers and caches.

    The asking methods take the keywords of Question: `seat`, `secret`, `topic` and `about`. A field's id must say
    what is asked, so that an answer given before a correction still means the same; asking it again in one step
    gives the same answer. `unique` makes ids for things that recur.
    """

    def __init__(
        self, state: S, answers: Answers | None = None, answerer: Answerer | None = None, *, explain: bool = True
    ) -> None:
        self.state = state
        self.explain = explain
        """This says whether anybody reads the step. If not, only tagged events are kept, and a rule need not word the
        rest. No decision may depend on it.
        """
        self.events: list[Event] = []
        self.used: Answers = {}
        """These are the answers that this run has read."""
        self.decided: list[str] = []
        self.tied: list[str] = []
        self.acting = ""
        """Events are credited to this seat."""
        self.answers = answers or {}
        self.listener: Listener | None = None
        self.corrections = 0
        """This counts the corrections that the listener has carried out. Each may outdate what a rule has kept."""
        self.must_fit: Callable[[Pack, Pack], None] | None = None
        """This is the game's check of a pack before and after it learns a value."""
        self._answerer = answerer
        self._turn = ""
        self._follows = False
        """A line has been told since the last question, so the next may be joined to it."""
        self._seen: dict[str, int] = {}

    # Telling

    def say(self, kind: Kind, text: Words, rule: str = "", **details: Any) -> None:
        """Add an event; `details` are Event's other fields."""
        if not self.explain and "tag" not in details:
            return
        if kind in LINES:
            details["follows"], self._follows = self._follows, True
        self.events.append(Event(kind, text, details.pop("seat", self.acting), rule, self._turn, **details))
        if self.listener and kind in TOLD:
            self.listener.reach()

    def begin(self, seat: str, text: Words, *, automa: bool = False, **details: Any) -> None:
        """Head a new block, and credit what follows to a seat."""
        self.acting, self._turn = seat, seat or TABLE
        self.say("automa" if automa else "heading", text, **details)

    def resume(self, seat: str, text: Words, *, automa: bool = False, **details: Any) -> None:
        """Go on with a turn that began under this heading. It is shown again only if it is needed over what follows."""
        self.begin(seat, text, automa=automa, follows=True, **details)

    def do(self, text: Words, rule: str = "", **details: Any) -> None:
        self.say("do", text, rule, **details)

    def note(self, text: Words, rule: str = "", **details: Any) -> None:
        self.say("note", text, rule, **details)

    def why(self, rule: str, text: Words, **details: Any) -> None:
        self.say("why", text, rule, **details)

    def unique(self, stem: str) -> str:
        """Return `stem`, then `stem#2` and so on."""
        count = self._seen[stem] = self._seen.get(stem, 0) + 1
        return stem if count == 1 else f"{stem}#{count}"

    def answered(self, id: str) -> bool:
        """Return whether the table has given this answer, which then counts as read."""
        if id in self.answers and id not in self.used:
            self.used[id], self._follows = self.answers[id], False
        return id in self.used

    def form(self, text: Words, fields: Sequence[Field], **asked: Any) -> Answers:
        """Return the answers by field id. A field with one possible answer is never shown."""
        if self.listener:
            self.listener.reach([field.id for field in fields])
        found: Answers = {}
        for field in fields:
            if (forced := field.forced()) is not None:
                found[field.id] = forced
            elif (given := self.used.get(field.id, self.answers.get(field.id))) is not None:
                with suppress(Refused):  # An answer that no longer fits is asked for again.
                    found[field.id] = self.used[field.id] = field.read(given)
                    self._follows = False
        missing = [field for field in fields if field.id not in found]
        for start in range(0, len(missing), MAX_FIELDS):
            question = Question(text, tuple(missing[start : start + MAX_FIELDS]), **asked)
            if (declined := CANCEL_PREFIX + question.id) in self.answers:
                self.used[declined] = True
                raise Cancelled(_("Cancelled."))
            if self._answerer is None:
                raise Unanswered(question)
            replies = question.read(self._answerer(question))
            self._follows = False
            self.used |= replies
            found |= replies
        return found

    def ask(self, text: Words, field: Field, **asked: Any) -> Any:
        return self.form(text, [field], **asked)[field.id]

    def choose(self, id: str, text: Words, options: Options, **asked: Any) -> str:
        return str(self.ask(text, Choice(id, _("Choose one"), as_options(options)), **asked))

    def choose_some(
        self, id: str, text: Words, options: Options, least: int = 0, most: int | None = None, **asked: Any
    ) -> list[str]:
        return list(self.ask(text, Several(id, _("Choose"), as_options(options), least, most), **asked))

    def number(self, id: str, text: Words, low: int, high: int, **asked: Any) -> int:
        return int(self.ask(text, Number(id, _("Number"), low, high), **asked))

    # Pack values

    def learn(self, text: Words, slots: Iterable[Slot], title: Words = "") -> None:
        """Ask in one form for those of these values that the pack lacks, and keep them."""
        wanted = list(slots)
        missing = [slot for slot in wanted if slot.key not in self.state.pack.values]
        if self.listener:
            self.listener.reach([ANSWER_PREFIX + slot.key for slot in missing])
        learnt: Answers = {}
        for slot in missing:
            # The server may supply a value in its stored form, which a list of options would not know.
            if (given := self.answers.get(ANSWER_PREFIX + slot.key)) is not None:
                with suppress(Refused):
                    learnt[slot.key] = self.used[ANSWER_PREFIX + slot.key] = slot.spec.read(given)
                    self._follows = False
        if unknown := [slot for slot in missing if slot.key not in learnt]:
            # A field that stands alone shows no label, so the question must say what it is about.
            text = unknown[0].question if len(unknown) == 1 < len(wanted) else text
            replies = self.form(text, [slot.field() for slot in unknown], topic="value", title=title)
            learnt |= {slot.key: slot.spec.read(replies[ANSWER_PREFIX + slot.key]) for slot in unknown}
        pack = self.state.pack.with_values(learnt)
        if learnt and self.must_fit:
            self.must_fit(self.state.pack, pack)
        self.state.pack = pack

    def value_or_none(self, spec: Spec[T], *names: object) -> T | None:
        """Return a pack value, asked for if missing. Return None if it is marked `ask each time`: the rule asks for the
        outcome.
        """
        if (found := self.state.pack.get(spec, *names)) is not None:
            return found
        self.learn(spec(*names).question, [spec(*names)])
        return self.state.pack.get(spec, *names)

    def value(self, spec: Spec[T], *names: object) -> T:
        """Return a pack value, asked for if missing, and once a step if it is marked `ask each time`."""
        found: T | None = self.state.pack.known.get((spec, names))
        if found is not None or (found := self.value_or_none(spec, *names)) is not None:
            return found
        text = _("This time: {question}", question=spec(*names).question)
        given = self.ask(text, spec(*names).field("once:"), topic="once")
        if given == EACH_TIME:
            raise Illegal(_("Give the value that holds this time."))
        return spec.adapter.validate_python(given)

    # Choosing

    def sieve(
        self,
        rule: str,
        options: Iterable[T],
        *criteria: Criterion[T],
        subject: str = "",
        name: Callable[[T], str] = str,
        label: Callable[[T], Words] | None = None,
        topic: Words = "",
        lead: Words = "",
    ) -> T:
        """Return the one option that a priority list leaves.

        `name` gives an option's id and `label` its words. Options with the same id are the same, and no tie.
        `subject`, `topic` and `lead` are those of the `Sieve`.
        """
        offered = list(options)
        record = None
        if self.explain:
            labels = {name(option): (label or name)(option) for option in offered}
            record = self.open_sieve(rule, subject, labels, lead, topic)
        left, decider = sieve(offered, criteria, record, name)
        if len(left) < len(offered) and (len(left) == 1 or len(set(map(name, left))) == 1):
            self.decided.append(decider or rule)
        if record and self.overruled(record):
            return next(option for option in offered if name(option) == record.chosen)
        return self.settle(rule, left, record, subject=subject, name=name)

    def outcome(self, rule: str, subject: str, chosen: str, others: Ids, topic: Words = "") -> str:
        """Return what the rules came to, unless the table has overruled them with another legal outcome."""
        options = {chosen: chosen, **others} if isinstance(others, Mapping) else [chosen, *others]
        if (record := self.open_sieve(rule, subject, options, topic=topic)) is None:
            return chosen
        record.outcome, record.chosen = True, chosen
        self.overruled(record)
        return record.chosen

    def overruled(self, record: Sieve) -> bool:
        """Return whether the table has made this choice itself. The record then holds what it chose."""
        if (wanted := self.answers.get(OVERRULE_PREFIX + record.id)) not in record.options:
            return False
        self.used[OVERRULE_PREFIX + record.id] = record.chosen = wanted
        record.settled = "overruled"
        return True

    def open_sieve(self, rule: str, subject: str, options: Ids, lead: Words = "", topic: Words = "") -> Sieve | None:
        """Start a record, for a rule that calls `sieve` and `settle` itself."""
        if not self.explain:
            return None
        record = Sieve(self.unique(f"{self.acting}:{rule}:{subject}"), rule, subject, list(dict.fromkeys(options)))
        record.lead, record.topic = lead, topic
        if isinstance(options, Mapping):
            record.labels = {id: label for id, label in options.items() if label != id}
        self.say("why", topic or subject, rule, sieve=record)
        return record

    def settle(
        self, rule: str, left: Sequence[T], record: Sieve | None, *, subject: str = "", name: Callable[[T], str] = str
    ) -> T:
        """Choose one of the survivors of a sieve: by a draw or by the table if they differ."""
        if len(left) == 1 and record is None:
            return left[0]
        by_name: dict[str, T] = {}
        for option in left:
            by_name.setdefault(name(option), option)
        names = list(by_name)
        chosen = names[0]
        if len(names) > 1:
            self.tied.append(rule)
            if record:
                record.tied = names
            if self.state.ties == "draw":
                chosen = self.state.random.choice("ties", names)
            else:
                topic = (record and record.topic) or subject or rule
                text = _("{topic}: The automa's rules leave a tie. Which do you choose for it?", topic=topic)
                labels = {id: record.label(id) if record else id for id in names}
                chosen = self.choose(self.unique(f"tie:{self.acting}:{rule}"), text, labels, topic="tie")
            if record:
                record.settled = self.state.ties
        if record:
            record.chosen = chosen
        return by_name[chosen]
