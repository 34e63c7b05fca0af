"""This module plays some games of a comparison again with their reasons, to show where the two settings part."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from engine.core.decisions import decisions
from engine.core.events import LINES, Block, blocks
from engine.simulation.compare import Comparison
from engine.simulation.play import commands, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table

SAMPLE = 10
"""A rule's decisions are counted in so many games, since a game with its reasons is slow."""
_OUTCOMES = ("automa", "skip", *LINES)


class ToldTurn(Struct, frozen=True):
    """This is one turn, as Why? tells it."""

    round: int
    heading: str
    lines: list[str]
    rules: list[str]


class Parting(Struct, frozen=True):
    """The two settings first differ in this turn. One of them has none if its game was over."""

    game: int
    a: ToldTurn | None
    b: ToldTurn | None


class Causes(Struct, frozen=True):
    first_difference: Parting | None
    decided: dict[str, tuple[float, float]]
    """For each rule that changed, these are its decisions in a game of A and in a game of B."""
    sample: int = SAMPLE


def _turns(setting: Setting, number: int) -> Iterator[tuple[int, Block]]:
    table = open_table(setting, number)
    for command in commands(table):
        round = table.game.standing(table.state).round
        yield from ((round, block) for block in blocks(run(table, command, explain=True).events))


def _outcome(turn: tuple[int, Block] | None) -> list[str]:
    """Return what came of a turn. Its reasons are left out, since they may quote the very number that was changed."""
    events = [turn[1].head, *turn[1].events] if turn else []
    return [one.tag if one.kind == "skip" else str(one.text) for one in events if one and one.kind in _OUTCOMES]


def _played(turn: tuple[int, Block] | None, other: tuple[int, Block] | None) -> ToldTurn | None:
    """Return the decisions of a turn that the other setting did not make, or else its lines."""
    if turn is None:
        return None
    round, block = turn
    made, theirs = (
        decisions([one.head, *one.events] if one.head else one.events) for one in (block, (other or turn)[1])
    )
    own = [one for one in made if one not in theirs][:3] or made[-3:]
    lines = [f"{', '.join(one.rules)}  {one.text}".strip() for one in own] or _outcome(turn)
    return ToldTurn(round, str(block.head.text) if block.head else "", lines, list(own[0].rules) if own else [])


def _parting(first: Setting, second: Setting, number: int) -> Parting | None:
    """An automa's turn is preferred, since set-up may only name the option that was changed."""
    games = [[turn for turn in _turns(setting, number) if _outcome(turn)] for setting in (first, second)]
    automas = [[turn for turn in game if turn[1].head and turn[1].head.kind == "automa"] for game in games]
    for a, b in (*zip_longest(*automas), *zip_longest(*games)):
        if _outcome(a) != _outcome(b):
            return Parting(number, _played(a, b), _played(b, a))
    return None


def _decisions_a_game(setting: Setting) -> dict[str, float]:
    turns = (block for number in range(1, SAMPLE + 1) for _round, block in _turns(setting, number))
    counts = Counter(rule for block in turns for one in decisions(block.events) for rule in one.rules)
    return {rule: count / SAMPLE for rule, count in counts.items()}


def causes(first: Setting, second: Setting, comparison: Comparison) -> Causes:
    """If no rule is known to have changed, those of the first decision that differed are counted."""
    parting = _parting(first, second, comparison.differing[0]) if comparison.differing else None
    rules = open_table(first, 1).changed_rules(first, second)
    if parting and not rules:
        rules = list(dict.fromkeys(rule for one in (parting.a, parting.b) if one for rule in one.rules))
    a, b = (_decisions_a_game(setting) if rules else {} for setting in (first, second))
    return Causes(parting, {rule: (a.get(rule, 0), b.get(rule, 0)) for rule in rules})
