"""This module defines what the engine asks when it cannot know: a few typed shapes that any front end can show."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.core.errors import Ambiguous, Malformed, Refused
from engine.core.phrases import Phrase, Words, _, in_turn, on_lines
from engine.core.words import NOTHING, figures, fold, match, read_number, spelling, split

Answers = dict[str, Any]
"""Answers are replies by field id. Each is plain JSON data, never null."""

MAX_FIELDS = 5
MAX_TEXT = 2000


class Option(NamedTuple):
    id: str
    label: Words
    detail: Words = ""
    group: Words = ""
    """The options of a Choice that share a group follow each other, and are shown as one list under this title."""


def as_options(options: Iterable[Option | str] | Mapping[str, Words]) -> tuple[Option, ...]:
    """Make options from names, or from a mapping of id to label."""
    if isinstance(options, Mapping):
        return tuple(Option(key, label) for key, label in options.items())
    return tuple(option if isinstance(option, Option) else Option(option, option) for option in options)


def _pick(typed: object, options: tuple[Option, ...]) -> str:
    if any(option.id == typed for option in options):
        return str(typed)
    by_label = {str(option.label): option.id for option in options}
    return by_label[match(str(typed), by_label, _("option here"))]


@dataclass(frozen=True, slots=True)
class Choice:
    """Choose one. The answer is an option's id."""

    id: str
    label: Words
    options: tuple[Option, ...]
    default: str | None = None

    def read(self, raw: object) -> str:
        return _pick(raw, self.options)

    def forced(self) -> str | None:
        return self.options[0].id if len(self.options) == 1 else None


@dataclass(frozen=True, slots=True)
class Several:
    """Choose some. The answer is a list of ids, in the options' order."""

    id: str
    label: Words
    options: tuple[Option, ...]
    least: int = 0
    most: int | None = None
    default: tuple[str, ...] = ()

    @property
    def limit(self) -> int:
        return len(self.options) if self.most is None else min(self.most, len(self.options))

    def read(self, raw: object) -> list[str]:
        typed = [] if isinstance(raw, str) and fold(raw) in NOTHING else split(raw)
        chosen = {_pick(item, self.options) for item in typed}
        if not self.least <= len(chosen) <= self.limit:
            exactly, between = _("Choose {least}, not {given}."), _("Choose {least} to {most}, not {given}.")
            refusal = exactly if self.least == self.limit else between
            raise Malformed(refusal.filled(least=self.least, most=self.limit, given=len(chosen)))
        return [option.id for option in self.options if option.id in chosen]

    def forced(self) -> list[str] | None:
        if self.limit == 0 or self.least >= len(self.options):
            return [option.id for option in self.options[: self.limit]]
        return None


@dataclass(frozen=True, slots=True)
class Number:
    """A Number asks for a whole number within bounds. Left blank, it is the default, if there is one."""

    id: str
    label: Words
    low: int
    high: int
    default: int | None = None

    def read(self, raw: object) -> int:
        if self.default is not None and not str(raw).strip():
            return self.default
        if self.default and figures(raw).lstrip().startswith("+"):
            raise Ambiguous(
                _("{field} is now {value}. Give the new total, with no sign.", field=self.label, value=self.default)
            )
        return read_number(raw, str(self.label), self.low, self.high)

    def forced(self) -> int | None:
        return self.low if self.low == self.high else None


@dataclass(frozen=True, slots=True)
class Text:
    """A Text asks for typed words. `parse` raises Refused, or returns JSON data that it would accept again."""

    id: str
    label: Words
    parse: Callable[[Any], Any] = str
    hint: Words = ""
    default: Words = ""
    options: tuple[Option, ...] = ()
    """These ready answers are offered beside typing. An option's id stands for the typed text, as does its label."""
    required: bool = True
    long: bool = False
    say: Callable[[Any], Words] | None = None
    """It puts an answer in plain words, if its stored form is not plain."""

    def read(self, raw: object) -> Any:
        if isinstance(raw, str):
            if len(raw) > MAX_TEXT:
                raise Malformed(_("Please type at most {most} characters.", most=MAX_TEXT))
            raw = next((one.id for one in self.options if spelling(str(one.label)) == spelling(raw)), raw.strip())
        return self.parse(raw)

    def forced(self) -> None:
        return None


Field = Choice | Several | Number | Text


def options_of(field: Field) -> tuple[Option, ...]:
    """Return the answers that can be given without typing."""
    if not isinstance(field, Number):
        return field.options
    return as_options(map(str, range(field.low, field.high + 1))) if field.high - field.low < 15 else ()


def _problem(field: Field, error: Refused) -> Words:
    """Return a refusal that says which field it is about. That of a number says so already."""
    return error.words if isinstance(field, Number) else _("{name}: {value}", name=field.label, value=error.words)


@dataclass(frozen=True, slots=True)
class Question:
    """A Question is one field, or a short form of several. Questions are never stored: running the step again raises
    them again.
    """

    text: Words
    fields: tuple[Field, ...]
    seat: str | None = None
    """This seat must answer; None is the table."""
    secret: bool = False
    topic: str = ""
    """The topic is `value`, `tie`, `geometry`, `dice`, `token` or the like."""
    about: Any = None
    """This is what is asked, as data, for a script that plays the table."""
    then: Callable[[Answers], Answers] | None = None
    """It reads the clean replies together: it refuses replies that do not fit, and adds the answers that follow."""
    usual: Words = ""
    """For a form of texts with defaults, this labels a button that gives the defaults without opening the form."""
    title: Words = ""
    """Its form has this title, of at most 45 characters. A text that short needs none."""

    @property
    def id(self) -> str:
        return self.fields[0].id

    def read(self, raw: Mapping[str, object]) -> Answers:
        """Return the replies to every field in their clean form, or refuse with a line for each that is wrong."""
        replies, errors = {}, []
        for field in self.fields:
            try:
                replies[field.id] = field.read(raw.get(field.id, ""))
            except Refused as error:
                if len(self.fields) == 1:
                    raise
                errors.append((field, error))
        if errors:
            raise Malformed(on_lines(*(_problem(field, error) for field, error in errors)))
        return self.then(replies) if self.then else replies

    def read_numbered(self, replies: Mapping[int, str | list[int]]) -> Answers:
        """Do what `read` does, for a front end: it takes typed text or the chosen options' numbers, by field number."""
        raw: dict[str, object] = {}
        for number, field in enumerate(self.fields):
            reply = replies.get(number, "")
            if isinstance(reply, str):
                raw[field.id] = reply
                continue
            options = options_of(field)
            fits = len(reply) == 1 or isinstance(field, Several)
            if not fits or not all(0 <= index < len(options) for index in reply):
                raise Malformed(_("{field}: that is not one of the choices.", field=field.label))
            chosen = [options[index].id for index in reply]
            raw[field.id] = chosen if isinstance(field, Several) else chosen[0]
        return self.read(raw)

    def restate(self, answers: Answers) -> Words:
        """Return the answers in the words of the options."""
        said = []
        for field in (field for field in self.fields if field.id in answers):
            labels = {option.id: option.label for option in options_of(field)}
            given = answers[field.id] if isinstance(answers[field.id], list) else [answers[field.id]]
            if isinstance(field, Text) and field.say:
                said.append(labels.get(str(answers[field.id])) or field.say(answers[field.id]))
                continue
            said.append(in_turn(labels.get(str(item)) or str(item) for item in given if item != "") or _("none"))
        return Phrase(parts=tuple(said), joint="; ") or _("not yet")


Answerer = Callable[[Question], Mapping[str, object]]
"""An Answerer answers at once, by field id. It is a test, or a simulated player."""


class Unanswered(Exception):  # noqa: N818
    """This exception abandons a step at a question that has no reply yet."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question
