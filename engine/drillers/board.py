"""This module reads what is printed on a bot's board, as people type it."""

import re
from typing import NamedTuple

from engine.api import Malformed, Phrase, _, figures, fold, match, quote, read_number, split
from engine.drillers import wording
from engine.drillers.pieces import MAX_LIST, MILESTONES, MINERALS, read_floor, read_numbers, read_tile
from engine.drillers.wording import in_any_language

STARS = range(1, 5)
FUEL = range(13)
COLUMN_NUMBERS = range(1, 11)
MAX_DRILLS = 20


class Cell(NamedTuple):
    drills: int
    moves: bool

    def __str__(self) -> str:
        return f"{self.drills} move" if self.moves else str(self.drills)

    @property
    def label(self) -> Phrase:
        return (_("{drills} and a move") if self.moves else _("{drills} and no move")).filled(
            drills=wording.drills(self.drills)
        )


@in_any_language
def read_cell(typed: object) -> Cell:
    """Read a cell such as `2`, `3 move`, `3 drills + move` or `2 drills, no move`."""
    text = figures(typed)
    found = re.fullmatch(
        r"(\d+) ?(?:drills?)? ?(?:((?:and )?no(?:ne)? move)|(?:and (?:a )?|then it )?(m|moves?|movement))?", fold(text)
    )
    if not found or "-" in text.partition(found[1])[0]:
        raise Malformed(
            _("{typed} is no cell. Give its drills, and “move” if it moves: “2” or “3 move”.", typed=quote(typed))
        )
    return Cell(read_number(found[1], _("A cell's drills"), 0, MAX_DRILLS), bool(found[3]))


@in_any_language
def read_priorities(typed: object) -> list[str]:
    """Read `ruby, barrier, corridor 3, corridor top, silver`. The commas may be left out, and the lines numbered."""
    text = figures(" ".join(split(typed)))
    if re.match(r"1[.):]", text):
        text = re.sub(r"(?<!\S)\d+[.):](?=\s*[^\W\d])", " ", text)
    text = fold(text)
    words = [word for word in re.findall(r"\d+|[^\d ]+", text) if word not in ("floor", "then", "and")]
    found: list[str] = []
    for word in words[: 2 * MAX_LIST + 1]:
        last = found[-1] if found else ""
        if word.isdecimal() and last in ("barrier", "corridor"):
            found[-1] = str(read_tile(f"{last} {read_floor(word)}"))
        elif word == "top" and last == "corridor":
            found[-1] = "corridor top"
        else:
            found.append("ruby" if word == "rubies" else match(word, (*MINERALS, "barrier", "corridor"), _("priority")))
    if not 1 <= len(found) <= MAX_LIST:
        raise Malformed(_("Give 1 to {most} priorities, as in “ruby, barrier, corridor 3, silver”.", most=MAX_LIST))
    return found


def priority_name(priority: str) -> Phrase:
    """Return the words for one line of a priority list."""
    kinds = {"barrier": _("barrier"), "corridor": _("corridor"), "corridor top": _("corridor top")}
    return (wording.MINERAL_NAMES | kinds).get(priority) or read_tile(priority).label


def read_columns(typed: object) -> list[int]:
    columns = read_numbers(typed, _("A column's slots"), 1, 20)
    if len(columns) not in COLUMN_NUMBERS:
        raise Malformed(
            _("Give the number of slots in each of 1 to {most} columns, from the left.", most=COLUMN_NUMBERS[-1])
        )
    return columns


def read_widths(typed: object) -> list[int]:
    widths = read_numbers(typed, _("A milestone's place"), 1, 99)
    if len(widths) != len(MILESTONES) or widths != sorted(set(widths)):
        raise Malformed(_("Give four rising numbers: the three milestones, then the end of the track."))
    return widths


def read_cards(typed: object) -> list[int]:
    return read_numbers(typed, _("A fuel cost"), FUEL[0], FUEL[-1])


def read_deck(typed: object) -> list[int]:
    if not (cards := read_cards(typed)):
        raise Malformed(_("The deck needs at least one card. Give each card's fuel cost."))
    return cards


@in_any_language
def read_stars(typed: object) -> int:
    """Read stars typed as `2`, `2 stars` or `two`, or as two stars drawn."""
    text = figures(typed).strip()
    if re.fullmatch(r"[*★⭐]+", text):
        text = str(len(text))
    return read_number(re.sub(r"[ -]*stars?$|[*★⭐]$", "", text), _("The bot's stars"), STARS[0], STARS[-1])
