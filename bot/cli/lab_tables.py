"""This module formats the lab's results for a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from engine.core.words import listed, plural
from engine.simulation.causes import Causes, Parting
from engine.simulation.compare import Comparison, Difference
from engine.simulation.setting import Setting
from engine.simulation.summary import GROUPS, Summary, spread
from engine.simulation.sweep import Sweep
from engine.simulation.table import STAND_IN
from engine.simulation.tables import open_table

TITLES = {"played": "Cards played", "skipped": "Cards passed over", "light": "Sources of light"}
BLIND = (
    "No win rate is given, because the player's answers were random. The other figures rest on those answers too. "
    "A [stand_in] table in the sheet says how a player answers."
)


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def _table(console: Console, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(head):
        table.add_column(title, justify="right" if index else "left")
    for row in rows:
        table.add_row(*map(str, row))
    if table.rows:
        console.print()
        console.print(table)


def _overview(setting: Setting, summary: Summary) -> Iterable[str]:
    yield f"{setting.title}, seed {setting.seed}"
    yield f"{plural(summary.games, 'game')}, {summary.finished} finished; {summary.turns:,} automa turns"
    if summary.unfinished:
        yield f"Given up: game {listed(summary.unfinished[:10])}{', and more' * (len(summary.unfinished) > 10)}"
    for label, counts in (("Rounds", summary.lengths), (f"Winner's {summary.unit}", summary.winning_scores)):
        if (found := spread(counts)) and not (summary.blind and counts is summary.winning_scores):
            yield f"{label}: {found['min']} to {found['max']}, median {found['median']:g}, mean {found['mean']:.1f}"
    if summary.blind:
        yield from (
            f"Mean {summary.unit} of {summary.seat_names[seat]}: {mean:.1f}"
            for seat, mean in summary.mean_scores().items()
        )
        yield BLIND
        yield from (f"  Answered at random: {asked}" for asked, _games in summary.guessed.most_common(10))
    else:
        yield f"Shared wins: {summary.shared}"
    if STAND_IN in summary.wins["difficulty"] and not summary.blind:
        yield "The player is a stand-in, so a win rate holds against that stand-in and not against people."
    if summary.with_battle:
        each = summary.tags["battle:"] / summary.games
        yield f"Battles: {each:.1f} a game, in {summary.with_battle / summary.games:.0%} of games"


def print_summary(setting: Setting, summary: Summary) -> None:
    console = _console()
    console.print("\n".join(_overview(setting, summary)))
    for group in GROUPS:
        _table(
            console,
            [f"Wins by {group}", "Games", "Won", "95% interval", "If even", f"Mean {summary.unit}"],
            (
                (
                    summary.seat_names[name] if group == "seat" else name,
                    wins.games,
                    f"{rate:.1%}",
                    f"{low:.1%} to {high:.1%}",
                    f"{wins.even:.0%}",
                    f"{wins.mean_score:.1f}",
                )
                for name, wins in summary.ranked(group)
                for rate, low, high in [wins.rate]
            ),
        )
    for group, counts in summary.counts().items():
        if group != "battle":
            rows = ((name, f"{count:,}", f"{count / summary.games:.2f}") for name, count in counts.items())
            _table(console, [TITLES.get(group, group.capitalize()), "Total", "A game"], rows)
    titles = {rule.id: rule.title for rule in setting.game.edition(setting.pack).rules}
    rules = ((f"{id} {titles.get(id, '')}", *counts.values()) for id, counts in summary.rules().items())
    _table(console, ["Rule", "Decided", "Tied"], rules)
    found = [(kind, summary.suspicions[kind]) for kind in open_table(setting, 1).suspicions]
    rows = ((kind, f"{count:,}", f"{count / summary.games:.2f}") for kind, count in found)
    _table(console, ["Suspicious play", "Total", "A game"], rows)
    console.print(f"\nDigest: {summary.digest}")


def print_sweep(baseline: Setting, swept: Setting, sweep: Sweep) -> None:
    console = _console()
    followed = next(iter(open_table(baseline, 1).players().values()))
    games = next(iter(sweep.comparisons.values())).games
    console.print(
        f"{baseline.title}, seed {baseline.seed}\n{games} games for each {sweep.key} (followed seat: {followed})"
    )
    if swept.variant and swept.variant != baseline.variant:
        console.print(f"Each value is laid over the variant {swept.variant.summary()}")
    columns = [sweep.rows(measure) for measure in sweep.measures]
    rows = [["baseline", *(f"{next(iter(column.values())).a:.2f} " for column in columns)]]
    rows += [
        [value, *(f"{one[value].b:.2f}{'*' if one[value].beyond_noise else ' '}" for one in columns)]
        for value in sweep.comparisons
    ]
    _table(console, ["value", *sweep.measures], rows)
    console.print("\nMeans a game. * differs from the baseline beyond noise.")
    effects = (
        (
            value,
            len(one.differing),
            ", ".join(f"{rule} {b:.1f}" for rule, (_a, b) in sweep.causes[value].decided.items()),
            _needed(one.differences[0]) if one.differences else "",
        )
        for value, one in sweep.comparisons.items()
    )
    _table(console, ["value", "Games changed", "Decisions a game", "Pairs to settle the first measure"], effects)
    for value, found in sweep.causes.items():
        if found.first_difference:
            _print_parting(console, found.first_difference, ("baseline", value))
    if any(one.blind for one in sweep.comparisons.values()):
        console.print(f"\n{BLIND}")


def _needed(difference: Difference) -> str:
    if difference.beyond_noise:
        return "settled"
    return "no difference" if difference.games_needed is None else f"about {difference.games_needed:,}"


def _print_parting(console: Console, parting: Parting, names: Sequence[str]) -> None:
    console.print(f"\nThe first decision that differed is in game {parting.game}.")
    for name, played in zip(names, (parting.a, parting.b), strict=True):
        head = f"round {played.round}. {played.heading}" if played else "the game was over."
        console.print("\n  ".join([f"{name}: {head}", *(played.lines if played else [])]))


def print_comparison(
    settings: Sequence[Setting], typed: Sequence[Sequence[str]], comparison: Comparison, causes: Causes
) -> None:
    console = _console()
    console.print(f"{settings[0].title}, seed {settings[0].seed}")
    for name, setting, changes in zip("AB", settings, typed, strict=True):
        followed = next(iter(open_table(setting, 1).players().values()))
        console.print(f"{name}: {' '.join(changes) or 'unchanged'} (followed seat: {followed})")
    console.print(f"{comparison.games} pairs of games; {comparison.identical} went the same way in both")
    _table(
        console,
        ["A game", "A", "B", "B less A", "95% interval", "Pairs to settle"],
        (
            (one.measure, f"{one.a:.2f}", f"{one.b:.2f}", f"{change:+.2f}", f"{low:+.2f} to {high:+.2f}", _needed(one))
            for one in comparison.differences
            for change, low, high in [one.change]
        ),
    )
    beyond = [one.measure for one in comparison.differences if one.beyond_noise]
    console.print(f"\nBeyond noise: {listed(beyond)}." if beyond else "\nNo difference is beyond noise.")
    if comparison.blind:
        console.print(BLIND)
    decided = ((rule, f"{a:.1f}", f"{b:.1f}") for rule, (a, b) in causes.decided.items())
    _table(console, [f"Decisions a game by the changed rule, in games 1 to {causes.sample}", "A", "B"], decided)
    if causes.first_difference:
        _print_parting(console, causes.first_difference, "AB")
    elif not comparison.differing:
        console.print("\nThe change made no difference in any game.")
