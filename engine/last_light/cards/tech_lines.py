"""The table types a tech as its name, and for a new one its kind and cost on the same line."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from engine.core.errors import Malformed, Refused
from engine.core.packs import Pack
from engine.core.phrases import _, p_
from engine.core.questions import Answers
from engine.core.values import read_name
from engine.core.words import figures, fold, in_english, split
from engine.last_light.model import values
from engine.last_light.model.pieces import RESOURCES, Resource, TechKind

RAN_OUT = "none"
MAX_ITEMS = 60

_KINDS: dict[str, TechKind] = {
    "civilization": "civilization", "civ": "civilization", "mod": "mod", "modification": "mod", "ability": "ability",
}  # fmt: skip
_TYPED = (
    *(p_("typed", "civilization"), p_("typed", "civ"), p_("typed", "mod"), p_("typed", "ability")),
    *(p_("typed", "grey"), p_("typed", "purple"), p_("typed", "orange"), p_("typed", "free"), p_("typed", "cost")),
)
_KIND = rf"(?:ship )?(?:{'|'.join(_KINDS)})(?: tech)?"
_PIECES = rf"(?:\d+ ?)?(?:x )?(?:{'|'.join(RESOURCES)})s?"
_COST = rf"(?:(?:costs?|for) )?(?:free|none|nothing|0|{_PIECES}(?: (?:and )?{_PIECES})*)"


class TechLine(NamedTuple):
    name: str
    kind: TechKind | None = None
    cost: tuple[Resource, ...] | None = None

    def __str__(self) -> str:
        """Return the line as `read` reads it again."""
        pieces = ", ".join(f"{count} {piece}" for piece, count in Counter(self.cost).items())
        cost = None if self.cost is None else pieces or "free"
        return ", ".join(filter(None, [self.name, self.kind, cost]))

    def printed(self, pack: Pack) -> Answers:
        """Return what it says that the pack lacks, by key."""
        said = {values.TECH_KIND.key(self.name): self.kind, values.TECH_COST.key(self.name): self.cost}
        stored = {key: list(value) if isinstance(value, tuple) else value for key, value in said.items()}
        return {key: value for key, value in stored.items() if value is not None and key not in pack.values}


def _plain(words: str) -> str:
    return fold(figures(in_english(words, [word.template for word in _TYPED])))


def _with_details(line: TechLine, typed: str) -> TechLine:
    """Return the line with a kind, a cost or both added."""
    words = _plain(typed)
    kind, cost = line.kind, line.cost
    if named := re.search(rf"\b{_KIND}\b", words):
        if kind:
            twice = _("{tech} is given two kinds. Start each tech on a line of its own, with its name.", tech=line.name)
            raise Malformed(twice)
        kind, words = _KINDS[named[0].removeprefix("ship ").removesuffix(" tech")], words.replace(named[0], "")
    if words := re.sub(r"\b(costs?|for)\b", "", words).strip():
        cost = tuple(values.TECH_COST.read("none" if words == "free" else [*(cost or ()), words]))
    return TechLine(line.name, kind, cost)


def _named(item: str) -> TechLine:
    """Read `Flak mod 2 grey`. With no comma after the name it takes both details, since a name may end like one."""
    words = item.split()[:MAX_ITEMS]
    for length in range(1, len(words)):
        rest = " ".join(words[length:])
        if re.fullmatch(rf"{_KIND} {_COST}|(?=\d|cost){_COST} {_KIND}", _plain(rest)):
            with suppress(Refused):
                return _with_details(TechLine(read_name(" ".join(words[:length]))), rest)
    return TechLine(read_name(item))


def _is_detail(item: str, line: TechLine) -> bool:
    words = _plain(item)
    if words == RAN_OUT or (words[:1].isdigit() and line.kind):
        return line.kind is not None and (line.cost is None or words != RAN_OUT)
    return bool(re.fullmatch(rf"{_KIND}(?: {_COST})?|{_COST}(?: {_KIND})?", words))


def _items(row: str) -> list[str]:
    """Commas part them. So does a colon, bracket or dash, but only before a kind or a cost: a name may hold one."""
    items = []
    for item in split(row, ","):
        marks = re.finditer(r"[:(/|]|\s[-\N{EN DASH}—]\s", item)
        cut = next((mark for mark in marks if _is_detail(item[mark.end() :], TechLine(""))), None)
        items += split([item[: cut.start()], item[cut.end() :]]) if cut else [item]
    return items


def read(typed: Any) -> list[TechLine]:
    """Read a tech a line, or several with commas between them."""
    if len(split(typed)) > MAX_ITEMS:
        raise Malformed(_("That is more techs than I asked for."))
    lines: list[TechLine] = []
    for row in split(typed, ";\n"):
        for number, item in enumerate(_items(re.sub(r"^(?:\d[.)]|[-*•])\s+", "", row))):
            if number and _is_detail(item, lines[-1]):
                lines[-1] = _with_details(lines[-1], item)
            else:
                lines.append(_named(item))
    return lines


def is_ran_out(name: str) -> bool:
    return _plain(name) == RAN_OUT


def parse(typed: Any) -> list[str]:
    """Return the lines in their clean form, as a Text field keeps them."""
    return [str(line) for line in read(typed)]
