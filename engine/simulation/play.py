"""This module plays one game to its end, in place and with no explanations unless they are wanted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from engine.core.events import LINES
from engine.core.prompts import Standing
from engine.core.state import Command
from engine.core.telling import transcript
from engine.core.turn import Turn
from engine.simulation.setting import Setting
from engine.simulation.table import Suspicion, Table
from engine.simulation.tables import open_table

MAX_ROUNDS = 300
MAX_STEPS = 50_000


class Moment(NamedTuple):
    """A Moment says where to find a suspicion again."""

    number: int
    step: int
    suspicion: Suspicion


@dataclass
class Record:
    """A Record is what one game adds to the statistics."""

    number: int
    standing: Standing
    players: dict[str, str]
    digest: bytes = b""
    lines: int = 0
    """This is a checksum of all that was told, for a game whose table compares that."""
    tags: Counter[str] = field(default_factory=Counter)
    """This counts the tagged events of every seat."""
    decided: Counter[str] = field(default_factory=Counter)
    tied: Counter[str] = field(default_factory=Counter)
    moments: list[Moment] = field(default_factory=list)
    blind: bool = False
    """The stand-in played at random, so the game's winner says nothing of the automa's strength."""
    guessed: set[str] = field(default_factory=set)

    @property
    def turns(self) -> int:
        """Return the turns that a game counts itself, or else the cards that the automas played."""
        counts = ([count for tag, count in self.tags.items() if tag.startswith(kind)] for kind in ("turns:", "played:"))
        return sum(next(filter(None, counts), []))


def commands(table: Table) -> Iterator[Command]:
    """Yield each command as it falls due, until the game ends or is given up. The caller runs it before asking for
    more.
    """
    for _ in range(MAX_STEPS):
        command = table.game.follow_up(table.state)
        if command is None:
            standing = table.game.standing(table.state)
            if standing.over or standing.round > MAX_ROUNDS:
                return
            command = table.act()
        yield command


def run(table: Table, command: Command, *, explain: bool = False) -> Turn[Any]:
    turn: Turn[Any] = table.game.turn_type(table.state, answerer=table.answer, explain=explain)
    table.game.run(turn, command)
    return turn


def advance(table: Table, steps: int | None = None) -> Table:
    """Run so many steps, or the whole game, in a bare loop that counts nothing."""
    for command in islice(commands(table), steps):
        run(table, command)
    return table


def play(setting: Setting, number: int) -> Record:
    table = open_table(setting, number)
    record = Record(number, table.game.standing(table.state), {})
    decided: list[str] = []
    tied: list[str] = []
    for step, command in enumerate(commands(table)):
        turn = run(table, command, explain=table.compares_lines)
        if table.compares_lines:
            told = (str(event.text) for event in turn.events if event.kind in LINES)
            record.lines = crc32("\n".join(told).encode(), record.lines)
        for event in turn.events:
            if event.tag:
                record.tags[event.tag] += event.amount
        decided += turn.decided
        tied += turn.tied
        for suspicion in table.watch(turn.events):
            record.moments.append(Moment(number, step, suspicion))
    record.decided, record.tied = Counter(decided), Counter(tied)
    record.standing, record.players = table.game.standing(table.state), table.players()
    record.blind, record.guessed = table.blind or bool(table.guessed), table.guessed
    record.digest = sha256(table.game.saves.dump(table.state)).digest()
    return record


def tell(setting: Setting, number: int, *, why: bool = False) -> str:
    """Tell one game as text, secrets and all, with the scores as they change and any suspicious play marked."""
    table = open_table(setting, number)
    lines: list[str] = []
    shown = ""
    for command in commands(table):
        events = run(table, command, explain=True).events
        for line in transcript(events, why=why):
            lines += ["", line] if line.startswith("Round ") else [line]
        lines += [f"  !! {suspicion.kind}: {suspicion.text}" for suspicion in table.watch(events)]
        standing = table.game.standing(table.state)
        if any(seat.score is not None for seat in standing.seats) and (scores := _scores(standing)) != shown:
            lines.append(f"  [{scores}]")
            shown = scores
    standing = table.game.standing(table.state)
    names = {seat.id: seat.name for seat in standing.seats}
    seats = ", ".join(f"{names[seat]} ({player})" for seat, player in table.players().items())
    head = f"{setting.title}, game {number} of seed {setting.seed}: {seats}"
    return "\n".join(
        [head, "", *lines, "", f"== {'The end' if standing.over else 'Given up'}. {_scores(standing)}", ""]
    )


def _scores(standing: Standing) -> str:
    known = [f"{seat.name} {seat.score}" for seat in standing.seats if seat.score is not None]
    return f"{str(standing.unit).capitalize()}: {', '.join(known)}"
