"""This module writes a report as a position file, and runs such a file again."""

import re
from dataclasses import asdict

from pydantic import TypeAdapter

from bot.service.reports.logged_turns import LoggedTurn
from bot.store.reports import Report
from engine.core.decisions import reasons
from engine.core.errors import Malformed
from engine.core.files import validate
from engine.core.game import Ask
from engine.core.languages import ENGLISH, speaking
from engine.core.positions import Position, read_position, write_position
from engine.core.replay import Played, Verdict, changes, played, replay
from engine.core.settings import Variant
from engine.core.state import State
from engine.games import GAMES, find_game
from engine.sheets.checking.recording import as_example
from engine.sheets.model.state import SheetState

_DISCORD_ID = re.compile(r"<(?:@[!&]?|#)\d+>|\d{15,}")
_PLAYED = TypeAdapter(Played)


def file_stem(report: Report) -> str:
    """Nothing that anyone typed goes into a file's name."""
    return f"{report.game}-report-{report.id}"


def example_of(position: bytes) -> bytes:
    """Return a report on a sheet as an example for that sheet."""
    found = read_position(position, find_game)
    assert isinstance(found.state, SheetState)
    return as_example(found.state, found.command, found.answers, found.about).encode()


def has_example(report: Report) -> bool:
    return not GAMES[report.game].start.listed if report.game in GAMES else False


@speaking(ENGLISH)
def freeze(report: Report, turn: LoggedTurn, before: State, after: State | None) -> bytes:
    """Return the position before a step, with what the step did as its `expect`. It names no person or place."""
    game, step = GAMES[report.game], turn.step.detail
    notes = {
        "kind": report.kind,
        "turn": str(report.title),
        "revision": report.revision,
        "release": report.release,
        **({"edition": f"{report.pack}, {report.edition}"} if report.edition else {}),
        "rules": report.rules,
        "why": [f"{rule} {text}" for rule, text in reasons(turn.events + game.differences(before))],
        **asdict(played(game, before, step.events, after)),
    }
    expect = changes(game, before, after) if after else {}
    position = Position(game, before, step.command, step.answers, _DISCORD_ID.sub("(id removed)", report.text), notes)
    return write_position(position, {"cites": turn.deciding_rules, **expect}).encode()


@speaking(ENGLISH)
def recheck(content: bytes, variant: Variant | None = None) -> tuple[Position, Verdict]:
    """Return a report's position and how today's rules play it, or else how a variant departs from those."""
    position = read_position(content, find_game)
    if "moves" not in position.report:
        raise Malformed("This position is no report: it has no recorded moves to compare. automa decide runs it.")
    then = validate(_PLAYED, position.report)
    game, state = position.game, position.state
    try:
        if variant:
            today = game.step(state, position.command, position.answers)
            then = played(game, state, today.events, None if isinstance(today, Ask) else today.state)
            state.variant = variant
        return position, replay(game, state, position.command, position.answers, then)
    except (LookupError, ValueError) as error:
        raise Malformed(f"The position contradicts itself, and cannot be played ({error!r}).") from error
