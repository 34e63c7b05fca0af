"""This benchmark finds which single changes to the designer's rules help the automa most.

    python -m benchmarks.changes --games 300 refresh_spent=1 crowd=10

Each change is played by one seat among three usual automas, and with --greedy by three automas against the greedy
player. With no change named, those of CANDIDATES are tried.
"""

from statistics import fmean
from typing import Annotated, NamedTuple

import typer

from benchmarks.boxes import setting_for
from engine.simulation.intervals import mean, proportion
from engine.simulation.play import advance
from engine.simulation.tables import open_table

CANDIDATES = (
    "aggressive_fleet=11", "aggressive_draws=6", "research_colours=4", "mine_pieces=4", "trade_greys=9",
    "refresh_spent=1", "refresh_spent=3", "site_order=innermost", "attacks_elsewhere=no", "raid_lead=4",
    "attack_fleet=11", "least_firepower=1", "enough_firepower=1", "slots_are_sites=no", "sites_wanted=2",
    "goal_order=attack,desperate,centre", "crowd=10", "hold_limits_attacks=yes", "stays_in_the_centre=yes",
)  # fmt: skip


class Result(NamedTuple):
    won: bool
    light: int


def results(change: str, first: str, games: int, seed: int) -> list[Result]:
    """Return the first player's results. If that is an automa it alone has the change, and otherwise its rivals do."""
    setting, found = setting_for("practice", f"{first},normal,normal,normal", seed), []
    name, _, value = change.partition("=")
    for number in range(1, games + 1):
        table = open_table(setting, number)
        followed, *rivals = map(table.state.seat, table.players())
        for seat in rivals if followed.human else [followed]:
            seat.settings = {name: value} if change else {}
        found.append(Result(followed.id in advance(table).state.winners, followed.light))
    return found


def _wins(found: list[Result]) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*proportion(sum(one.won for one in found), len(found)))


def main(
    changes: Annotated[list[str] | None, typer.Argument()] = None, games: int = 100, seed: int = 1, greedy: bool = False
) -> None:
    usual = results("", "normal", games, seed)
    for change in ["", *(changes or CANDIDATES)]:
        found = results(change, "normal", games, seed) if change else usual
        gain = mean([after.light - before.light for before, after in zip(usual, found, strict=True)])
        light = "{:+.1f} ({:+.1f} to {:+.1f})".format(*gain) if change else f"{fmean(one.light for one in usual):.1f}"
        against = [_wins(results(change, "greedy", games, seed))] if greedy else []
        typer.echo(f"| {' | '.join([f'`{change}`' if change else 'None', _wins(found), light, *against])} |")


if __name__ == "__main__":
    typer.run(main)
