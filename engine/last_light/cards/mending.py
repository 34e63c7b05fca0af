"""This module changes a card part by part, from menus that the table of kinds fills. Nothing here asks: it gives
screens.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from engine.core.phrases import Phrase, Words, _
from engine.core.questions import Choice, Field, Option, Text
from engine.core.values import read_name
from engine.core.words import means_nothing
from engine.last_light.cards.exact_form import MAX_PARTS, blank_of, hints_of
from engine.last_light.cards.kinds.changes import Change
from engine.last_light.cards.kinds.conditions import Condition
from engine.last_light.cards.kinds.counts import Count
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.kinds.events import CardEvent
from engine.last_light.cards.kinds.limits import Limit
from engine.last_light.cards.kinds.part import Part, kinds_of
from engine.last_light.cards.kinds.prices import Price
from engine.last_light.cards.power import Power

LIST_LENGTH = 25
NONE = "none"
Path = tuple[str | int, ...]
"""A Path is the way from a power to one of its parts or blanks: `("options", 0, 1, "number")`."""


class Screen(NamedTuple):
    """A Screen is a question, and what its replies lead to, which is another screen or a result. Replies go by the
    fields' ids.
    """

    text: Words
    fields: Sequence[Field]
    then: Callable[[Mapping[str, Any]], Any]


@dataclass(frozen=True)
class MenuLine:
    """A MenuLine is a line of a menu."""

    id: str
    label: Words
    chosen: Callable[[], Any]
    detail: Words = ""
    group: Words = ""


def menu(text: Words, label: Words, entries: Sequence[MenuLine], default: str | None = None) -> Screen:
    by_id = {entry.id: entry for entry in entries}
    options = tuple(Option(entry.id, entry.label, entry.detail, entry.group) for entry in entries)
    return Screen(text, [Choice("choice", label, options, default)], lambda given: by_id[given["choice"]].chosen())


def _with(holder: Any, path: Path, value: Any) -> Any:
    """Return a copy with the value at that path. In a tuple, None removes an item, and so does an empty option."""
    if not path:
        return value
    step, *rest = path
    if isinstance(step, str):
        return replace(holder, **{step: _with(getattr(holder, step), tuple(rest), value)})
    item = _with(holder[step] if step < len(holder) else (), tuple(rest), value)
    return (*holder[:step], *([item] if item else []), *holder[step + 1 :])


def _parts(power: Power) -> Iterator[tuple[Path, Part]]:
    for name in ("events", "conditions", "prices", "changes"):
        yield from (((name, number), part) for number, part in enumerate(getattr(power, name)))
    for number, option in enumerate(power.options):
        yield from ((("options", number, place), effect) for place, effect in enumerate(option))
    if power.limit:
        yield ("limit",), power.limit


def _blank_field(part: Part, name: str) -> Field:
    blank, now = blank_of(hints_of(type(part))[name]), getattr(part, name)
    assert blank
    if blank.open:
        hint = _("A colour, or empty for any")
        return Text(name, blank.label, _any_or_name, hint, "" if now == "any" else now, required=False)
    return Choice(name, blank.label, tuple(Option(str(one), words) for one, words in blank.choices.items()), str(now))


def _any_or_name(typed: Any) -> str:
    return "any" if means_nothing(str(typed)) else read_name(typed).lower()


def _blanks(part: Part) -> list[str]:
    """Return the names of its blanks. "For every" and "at most" mean something only once it counts something."""
    unused = ("every", "most") if getattr(part, "per", True) is None else ()
    return [name for name, hint in hints_of(type(part)).items() if blank_of(hint) and name not in unused]


def _filled(part: Part, names: Sequence[str], given: Mapping[str, Any]) -> Part:
    for name in names:
        blank = blank_of(hints_of(type(part))[name])
        assert blank
        part = _with(part, (name,), next((one for one in blank.choices if str(one) == given[name]), given[name]))
    return part


def _fill_in(part: Part, names: list[str], then: Callable[[Part], Any]) -> Any:
    fields = [_blank_field(part, name) for name in names]
    text = _("{part}: {blank}", part=part.title, blank=fields[0].label) if len(names) == 1 else part.title
    return Screen(text, fields, lambda given: then(_filled(part, names, given))) if names else then(part)


def narrowed(parts: Sequence[Part], then: Callable[[tuple[Any, ...]], Any]) -> Any:
    """Ask for the blanks of each part in turn."""
    if not parts:
        return then(())
    return _fill_in(parts[0], _blanks(parts[0]), lambda one: narrowed(parts[1:], lambda rest: then((one, *rest))))


def _new_part(kind: type[Part], old: Part | None, then: Callable[[Part], Any]) -> Any:
    """Ask for all its blanks, and then for what it counts if it must count something."""
    part = old if isinstance(old, kind) else kind()

    def counted(filled: Part) -> Any:
        return _choose_kind(Count, None, lambda count: then(_with(filled, ("count",), count)))

    return _fill_in(part, _blanks(part), counted if "count" in hints_of(kind) else then)


_QUESTIONS: dict[type, Phrase] = {
    CardEvent: _("When does it act?"),
    Condition: _("What must be so for it to act?"),
    Price: _("What does it cost to use?"),
    Limit: _("How often may it be used?"),
    Effect: _("What does it do?"),
    Change: _("What does it change, for as long as it is in play?"),
    Count: _("What does it count?"),
}


def _choose_kind(family: Any, old: Part | None, then: Callable[[Any], Any]) -> Any:
    entries = [MenuLine(kind.id, kind.title, partial(_new_part, kind, old, then)) for kind in kinds_of(family)]
    if old:
        entries.append(MenuLine(NONE, _("Remove this part"), partial(then, None)))
    return entries[0].chosen() if len(entries) == 1 else menu(_QUESTIONS[family], _("Choose one"), entries)


def _entries_of(power: Power, path: Path, part: Part, then: Callable[[Power], Any]) -> Iterator[MenuLine]:
    """Yield the ways to change one part: as a whole, one blank at a time, or in what it counts."""

    def put(new: Part | None, *further: str) -> Any:
        return then(_with(power, (*path, *further), new))

    id, said = ".".join(map(str, path)), part.words()
    family = next(one for one in _QUESTIONS if isinstance(part, one))
    yield MenuLine(id, said, partial(_choose_kind, family, part, put), _("Replace or remove this part"))
    for name in _blanks(part):
        field, now = _blank_field(part, name), str(getattr(part, name))
        shown = next((one.label for one in getattr(field, "options", ()) if one.id == now), now)
        label = _("{blank}: {now}", blank=field.label, now=shown)
        yield MenuLine(f"{id}.{name}", label, partial(_fill_in, part, [name], put), said)
    if "per" in hints_of(type(part)):
        yield MenuLine(f"{id}.per", _("So many for each of something"), partial(_choose_count, part, put), said)


def _choose_count(part: Part, then: Callable[[Part], Any]) -> Screen:
    """Ask what the part counts, and then in one form for the count's blanks, "for every" and "at most"."""
    old, scale = vars(part)["per"], ("every", "most")

    def form(kind: type[Count]) -> Screen:
        count = old if isinstance(old, kind) else kind()
        names = _blanks(count)
        fields = [*(_blank_field(count, name) for name in names), *(_blank_field(part, name) for name in scale)]
        return Screen(
            kind.title,
            fields,
            lambda given: then(_with(_filled(part, scale, given), ("per",), _filled(count, names, given))),
        )

    entries = [MenuLine(kind.id, kind.title, partial(form, kind)) for kind in kinds_of(Count)]
    plain = _with(_filled(part, scale, {"every": "1", "most": "0"}), ("per",), None)
    entries += [MenuLine(NONE, _("Nothing: it is a fixed number"), partial(then, plain))] * bool(old)
    return menu(_QUESTIONS[Count], _("Choose one"), entries)


def changes_to(power: Power, then: Callable[[Power], Any]) -> list[MenuLine]:
    """Return a list of what may be changed in it. If that is too long, each part is changed as a whole."""
    by_part = [list(_entries_of(power, path, part, then)) for path, part in _parts(power)]
    entries = [entry for entries in by_part for entry in entries]
    whole = [entry for entries in by_part for entry in entries if entry is entries[0] or entry.id.endswith(".per")]
    return entries if len(entries) <= LIST_LENGTH else whole


def additions_to(power: Power, then: Callable[[Power], Any]) -> list[MenuLine]:
    last = max(len(power.options) - 1, 0)
    effects = len(power.options[last]) if power.options else 0
    places: list[tuple[str, Phrase, type, Path]] = [
        ("effect", _("Something that it does"), Effect, ("options", last, effects)),
        ("event", _("A moment at which it acts"), CardEvent, ("events", len(power.events))),
        ("change", _("A lasting change, such as +1 die or a discount"), Change, ("changes", len(power.changes))),
        ("condition", _("A condition (“if …”)"), Condition, ("conditions", len(power.conditions))),
        ("price", _("A price (“spend …”)"), Price, ("prices", len(power.prices))),
    ]
    if power.options:
        places.append(("option", _("Another choice (“or …”)"), Effect, ("options", len(power.options), 0)))
    if not power.limit:
        places.append(("limit", _("A limit (“once per round”)"), Limit, ("limit",)))

    def put(path: Path, part: Part) -> Any:
        return then(_with(power, path, part))

    entries = [
        MenuLine(f"add {id}", label, partial(_choose_kind, family, None, partial(put, path)))
        for id, label, family, path in places
        if MAX_PARTS not in path and len(list(_parts(power))) < LIST_LENGTH // 2
    ]
    may = _("Make it compulsory") if power.optional else _("Make it optional (“you may”)")
    who = _("Let the bot play this power") if power.at_table else _("Leave this power to the table")
    return [
        *entries,
        MenuLine("optional", may, lambda: then(replace(power, optional=not power.optional))),
        MenuLine("at table", who, lambda: then(replace(power, at_table=not power.at_table))),
    ]
