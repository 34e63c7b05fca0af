"""This module defines `automa replay`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import naming, read_file
from engine.core.errors import Malformed
from engine.core.replay import Verdict, played
from engine.core.replay import replay as replay_step
from engine.core.telling import transcript
from engine.core.words import plural

if TYPE_CHECKING:
    from bot.service.exports.export_file import Export


def echo(*lines: str) -> None:
    """Print text from a file or a report, less the control characters that a terminal would obey."""
    typer.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(lines)))


def difference(verdict: Verdict) -> list[str]:
    return [f"  In:   {verdict.under}"] * bool(verdict.under) + [f"  Then: {verdict.then}", f"  Now:  {verdict.now}"]


def _today(verdict: Verdict) -> list[str]:
    return ["", "On today's rules:", *transcript(verdict.events, why=True)] if verdict.events else []


def _replay_report(content: bytes) -> bool:
    from bot.service.reports.report_file import recheck

    position, verdict = recheck(content)
    notes = position.report
    title = notes.get("edition") or position.game.title
    echo(f"{title}, {notes.get('kind')}: {notes.get('turn')} (release {notes.get('release')})")
    echo(*(f"> {line}" for line in position.about.splitlines()), *_today(verdict), "")
    if verdict.kind == "same":
        echo("Today's rules play it the same.")
    elif verdict.kind == "reworded":
        echo("Today's rules play it the same, and tell it in other words:", *difference(verdict))
    else:
        echo("The first decision that differs:", *difference(verdict))
    return verdict.kind != "differs"


def _replay_game(export: "Export") -> bool:
    """Each step runs from its own stored state, so one that is only reworded does not hide those after it."""
    game, steps = export.game, [step for step in export.steps if not step.undone]
    title, reworded = f"{game.edition(export.packs[0]).title}, played on release {export.release}", 0
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        goes_on = following is not None and following.revision == step.revision
        after = following.before_id if following and goes_on else export.entries[step.revision - 1].snapshot_id
        before, detail = export.state(step.before_id), step.unpacked().detail
        try:
            then = played(game, before, detail.events, export.state(after))
            verdict = replay_step(game, before, detail.command, detail.answers, then)
        except (LookupError, ValueError) as error:
            raise Malformed(f"The position at #{step.revision} contradicts itself ({error!r}).") from error
        if verdict.kind == "differs":
            echo(title, *_today(verdict), "")
            echo(f"The first decision that differs is in #{step.revision} of the log:", *difference(verdict))
            return False
        reworded += verdict.kind == "reworded"
    told = f" They tell {reworded} in other words." * bool(reworded)
    echo(title, f"Today's rules play its {plural(len(steps), 'step')} the same.{told}")
    return True


def replay(file: Annotated[Path, typer.Argument(help="A file from /report export or /game export.")]) -> None:
    """Run a report or an exported game on today's rules. Exit status 1 means that a decision differs."""
    from bot.service.exports.export_file import NotAnExport, read_export
    from bot.service.exports.export_limits import MAX_BYTES

    with naming(file):
        content = read_file(file, MAX_BYTES)
        try:
            same = _replay_game(read_export(content))
        except NotAnExport:
            same = _replay_report(content)
    raise typer.Exit(0 if same else 1)
