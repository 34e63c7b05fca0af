"""The command plays the games and prints the figures of README.md."""

import json
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from benchmarks.effort.games import MAX_ROUNDS, PARTS, run
from benchmarks.effort.phone import EARLY, Tally

Figures = dict[str, dict[str, float]]
WITH_A_BOX = ("first_mapped", "later_mapped", "first_unmapped")


def _per_round(games: list[Tally], what: str) -> float:
    return sum(getattr(game, what).total() for game in games) / sum(game.rounds for game in games)


def figures(played: dict[str, list[Tally]]) -> Figures:
    found: Figures = {}
    for name in filter(played.get, WITH_A_BOX):
        games = played[name]
        early_rounds = sum(min(game.rounds, len(EARLY)) for game in games)
        found[name] = {
            "set_up": mean(game.by_round[0] for game in games),
            "early_per_round": sum(game.by_round[round] for game in games for round in EARLY) / early_rounds,
            "whole_game_per_round": sum(game.by_round.total() - game.by_round[0] for game in games)
            / sum(game.rounds for game in games),
            "worst_round": max(count for game in games for round, count in game.by_round.items() if round),
            "fields_per_round": _per_round(games, "fields"),
        }
    if "drillers first" in played:
        first, second = (mean(g.interactions.total() for g in played[f"drillers {n}"]) for n in ("first", "second"))
        found["drillers"] = {"first_minus_second": first - second}
    if games := played.get("by post"):
        visits = sum(game.visits for game in games)
        found["by_post"] = {
            "waits_per_round": _per_round(games, "waits"),
            "waits_per_round_with_no_queue": _per_round(played["by post, no queue"], "waits"),
            "visits_per_player_and_round": visits / (3 * sum(game.rounds for game in games)),
            "interactions_per_visit": sum(game.interactions.total() for game in games) / visits,
        }
    return found


def _breakdown(name: str, games: list[Tally]) -> str:
    lines = [f"{name}: {mean(game.rounds for game in games):.1f} rounds a game, and in a game:"]
    for what in ("interactions", "early", "fields", *["waits"] * bool(games[0].waits)):
        total = sum((getattr(game, what) for game in games), Counter())
        kinds = ", ".join(f"{kind} {count / len(games):.1f}" for kind, count in total.most_common())
        lines.append(f"  {total.total() / len(games):.0f} {what}: {kinds}")
    return "\n".join(lines)


def main(
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    seeds: Annotated[int, typer.Option(min=1, help="Games of each kind.")] = 6,
    rounds: Annotated[int, typer.Option(min=1, help="End Last Light's box games after this round.")] = MAX_ROUNDS,
    part: Annotated[list[str] | None, typer.Option(help=f"Only these, of: {', '.join(list(PARTS))}.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Games played side by side.")] = 6,
    breakdown: Annotated[bool, typer.Option(help="Say where the effort goes, on standard error.")] = False,
    transcript: Annotated[Path | None, typer.Option(help="A folder for every game's screens, as text.")] = None,
) -> None:
    """Play whole games through the real bot, and count what they ask of the player."""
    parts = part or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        raise typer.BadParameter(f"There is no part {', '.join(sorted(unknown))}.")
    played: dict[str, list[Tally]] = defaultdict(list)
    with ProcessPoolExecutor(jobs) as pool:
        tasks = [pool.submit(run, *one, rounds) for one in product(parts, range(1, seeds + 1))]
        for task in tasks:
            for name, tally in task.result().items():
                played[name].append(tally)
    found = figures(played)
    for name, games in played.items():
        if breakdown:
            typer.echo(_breakdown(name, games), err=True)
        for seed, game in enumerate(games if transcript else (), 1):
            transcript.mkdir(parents=True, exist_ok=True)
            (transcript / f"{name} {seed}.txt").write_text("\n".join(game.screens), encoding="utf-8")
    found = {name: {key: round(figure, 3) for key, figure in group.items()} for name, group in found.items()}
    lines = [f"{name}.{key}: {figure:g}" for name, group in found.items() for key, figure in group.items()]
    typer.echo(json.dumps(found, indent=2) if as_json else "\n".join(lines))


if __name__ == "__main__":
    typer.run(main)
