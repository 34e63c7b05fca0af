"""This module asks the table which techs came up, in one form however many of them are new."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.core.errors import Malformed
from engine.core.letters import signs
from engine.core.phrases import Phrase, Words, _, all_of, n_, sentences
from engine.core.questions import MAX_FIELDS, Answers, Field, Several, Text, as_options
from engine.core.values import ANSWER_PREFIX, read_name
from engine.core.words import fold, means_nothing, nearest, spelt, split
from engine.last_light.cards import tech_lines
from engine.last_light.cards.tech_lines import TechLine, is_ran_out
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model import names as nouns
from engine.last_light.model import values
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.turn import Turn

CLOSE_ENOUGH = 80
LIST_LENGTH = 25
MAX_NAMES = 40
LINE_HINT = _("One a line: name, kind (civ, mod or ability), cost. Such as: Flak, mod, 2 grey")


def meet(turn: Turn, names: list[str]) -> None:
    """Ask for a kind or cost that was left off its line, two techs to a form so that none is split between forms."""
    specs, known = (values.TECH_KIND, values.TECH_COST), turn.state.pack.values
    new = [name for name in dict.fromkeys(names) if any(spec.key(name) not in known for spec in specs)]
    for pair in (new[start : start + 2] for start in range(0, len(new), 2)):
        text = _(
            "Give the kind and the cost of {techs}. I ask what a tech does only once it is built.", techs=all_of(pair)
        )
        turn.learn(text, [spec(name) for name in pair for spec in specs])


def names_field(id: str, label: Words, count: int | None, hint: Words = "") -> Text:
    """Return a field for card names typed in one go: exactly `count`, or any number."""

    def parse(typed: Any) -> list[str]:
        names = [read_name(name) for name in split(typed) if not means_nothing(name)]
        if len(names) > MAX_NAMES:
            raise Malformed(_("{label}: give at most {most} names.", label=label, most=MAX_NAMES))
        if count is not None and count != len(names):
            wanted = n_(
                "{label}: give {count} name, not {given}.",
                "{label}: give {count} names with commas between them, not {given}.",
                count,
            )
            raise Malformed(wanted.filled(label=label, given=len(names)))
        return names

    return Text(id, label, parse, hint or _("The names, with commas between them"), required=count is not None)


def _known_techs(state: LastLight) -> list[str]:
    known = [name for spec in (values.TECH_KIND, TECH_EFFECT) for name in state.pack.names(spec)]
    return known + [name for seat in state.seats for name in [*seat.hand, *sorted(seat.techs)]]


def _same_or_new(turn: Turn, typed: str, close: str) -> str:
    options = {close: _("Yes, it is {card}", card=close), typed: _("No, it is a new card")}
    text = _("You typed “{typed}”. Did you mean {card}, which I already know?", typed=typed, card=close)
    return turn.choose(f"spelling:{typed}", text, options, topic="spelling")


def recognise(turn: Turn, typed: list[str], *, faction: bool = False) -> list[str]:
    """Return typed names as the game spells them. Case never matters, and a near miss is put to the table."""
    known = turn.state.pack.names(FACTION_EFFECT) if faction else _known_techs(turn.state)
    names = []
    for name in typed:
        if not (found := spelt(name, known)):
            begun = [card for card in known if len(name) > 2 and fold(card).startswith(fold(name))]
            close = begun[0] if begun else nearest(name, known, CLOSE_ENOUGH)
            found = _same_or_new(turn, name, close) if close and signs(close) == signs(name) else name
            known.append(found)
        names.append(found)
    return names


def _spelt_lines(known: list[str], typed: list[str]) -> list[TechLine]:
    lines: list[TechLine] = []
    for line in tech_lines.read(typed):
        lines.append(line._replace(name=spelt(line.name, [*known, *(one.name for one in lines)]) or line.name))
    return lines


def with_printed_values(state: LastLight, id: str) -> Callable[[Answers], Answers]:
    """Return a form's last step, which makes the kinds and costs on its lines answers that the server keeps."""
    pack, known = state.pack, _known_techs(state)

    def add(given: Answers) -> Answers:
        lines = _spelt_lines(known, given.get(id, []))[::-1]
        return given | {ANSWER_PREFIX + key: value for line in lines for key, value in line.printed(pack).items()}

    return add


def _kept_instead(kept: TechLine) -> Phrase:
    return _(
        "I keep what I was told about {tech}: its kind is “{kind}”, and it costs {cost}. /pack set corrects that.",
        tech=kept.name,
        kind=values.TECH_KIND.options.get(kept.kind or "", "?"),
        cost="?" if kept.cost is None else nouns.pieces(kept.cost),
    )


def take_in(turn: Turn, typed: list[str]) -> list[str]:
    """Return the names on these lines. One with a kind or a cost is a new tech, so its spelling is not doubted."""
    state = turn.state
    lines = [line for line in _spelt_lines(_known_techs(state), typed) if not is_ran_out(line.name)]
    for line in lines:
        state.pack = state.pack.with_values(line.printed(state.pack))
        kind, cost = state.pack.get(values.TECH_KIND, line.name), state.pack.get(values.TECH_COST, line.name)
        kept = TechLine(line.name, kind, None if cost is None else tuple(cost))
        if line.kind not in (None, kept.kind) or line.cost not in (None, kept.cost):
            turn.note(_kept_instead(kept))
    bare = iter(recognise(turn, [line.name for line in lines if line == TechLine(line.name)]))
    return [next(bare) if line == TechLine(line.name) else line.name for line in lines]


def _must_number(names: list[str], count: int, advice: Words = "") -> None:
    if len(names) != count:
        wanted = n_("Give {count} tech.", "Give {count} techs.", count)
        read = _("I read {number}: {techs}.", number=len(names), techs=all_of(names)) if names else _("I read none.")
        raise Malformed(sentences(wanted, read, advice))


def dealt_field(id: str, label: Words, count: int) -> Text:
    def parse(typed: Any) -> list[str]:
        _must_number([line.name for line in tech_lines.read(typed) if not is_ran_out(line.name)], count)
        return tech_lines.parse(typed)

    return Text(id, label, parse, LINE_HINT, long=True)


def _lists(state: LastLight, id: str, count: int) -> list[Field]:
    """Return the known techs, as far as a form has room. Any of them may be typed instead."""
    known = sorted(state.pack.names(values.TECH_COST), key=fold)
    parts = [known[start : start + LIST_LENGTH] for start in range(0, len(known), LIST_LENGTH)][: MAX_FIELDS - 1]
    ends = [name for part in parts for name in (part[0], part[-1])]
    labels = [_("Known: {first}–{last}", first=_guide(part[0], ends), last=_guide(part[-1], ends)) for part in parts]
    return [
        Several(
            f"{id}:{part[0]}", label if len(parts) > 1 else _("Or tick those that I know"), as_options(part), most=count
        )
        for part, label in zip(parts, labels, strict=True)
    ]


def _guide(name: str, ends: list[str]) -> str:
    """Return as few letters as tell it from the other lists' first and last names, as on a dictionary's spine."""
    others = [other.casefold() for other in ends if other != name]
    starts = (name[:length] for length in range(1, len(name)))
    return next((one for one in starts if not any(other.startswith(one.casefold()) for other in others)), name)


def _drawn(id: str, lists: list[Field], count: int, given: Answers) -> Answers:
    """Return the answers, unless they make too many techs, or too few without saying that the deck ran out."""
    if all(field in given for field in [id, *(one.id for one in lists)]):
        names = [line.name for line in tech_lines.read(given[id])] + [name for one in lists for name in given[one.id]]
        cards = [name for name in names if not is_ran_out(name)]
        if not len(cards) < min(len(names), count):
            _must_number(cards, count, _("If the deck and its discards have run out, end with “none”."))
    return given


def ask_drawn(turn: Turn, seat: Seat, count: int) -> list[str]:
    state, id = turn.state, turn.unique(f"techs:{seat.id}")
    lists = _lists(state, id, count)
    label = _("Type those that are new to me") if lists else _("The techs drawn")
    typed = Text(id, label, tech_lines.parse, LINE_HINT, required=not lists, long=True)
    check, add = partial(_drawn, id, lists, count), with_printed_values(state, id)
    text = n_(
        "Draw {count} tech for {seat}, and tell me which it is.",
        "Draw {count} techs for {seat}, and tell me which they are.",
        count,
        seat=seat.label,
    )
    about = {"seat": seat.id, "count": count}
    given = check(
        turn.form(
            text,
            [typed, *lists],
            topic="techs",
            about=about,
            then=lambda given: add(check(given)),
            title=_("Techs drawn"),
        )
    )
    names = take_in(turn, given[id])
    if ticked := [name for one in lists for name in given[one.id]]:
        names = state.random.shuffled("drawn", ticked + names)
        turn.why(
            "RES-2", _("A ticked list does not tell the order drawn, so I shuffle the cards to get one."), ruling=True
        )
    meet(turn, names)
    return names
