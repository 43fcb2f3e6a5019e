"""The `simulate` command, and its report."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from questlog.cli import workers as places
from questlog.cli.common import (
    PATH,
    json_option,
    option_pairs,
    print_json,
    progress,
    say,
    setup_options,
)
from questlog.replays.history import under
from questlog.replays.simulate import MOST_GAMES
from questlog.replays.simulate.comparison import FEWEST_DIFFERING, Change, Comparison, Difference
from questlog.replays.simulate.summary import Summary
from questlog.simulation import simulate as run_simulation

_WINS = {
    "higher": "The party wins more often",
    "lower": "The party wins less often",
    "unclear": "No clear change in the win rate",
}
_DEATHS = {
    "higher": "More heroes die",
    "lower": "Fewer heroes die",
    "unclear": "No clear change in deaths",
}


@click.command()
@setup_options
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=100, show_default=True)
@click.option("--seed", default="", help="The same seed gives the same result.")
@option_pairs("--versus", help="Compare with this option changed, or with rules=PACK.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes.  [default: all cores]")
@click.option(
    "--cluster", metavar="ADDRESS|local", help="Play on this Dask scheduler, or start one here."
)
@click.option("--save-in", type=PATH, default=".", help="Where games that crash or stick go.")
@json_option
def simulate(
    versus: dict[str, str], workers: int | None, cluster: str | None, as_json: bool, **settings: Any
) -> None:
    """Let bots play many games, to see what a house rule does to the party."""
    if cluster == "":
        raise click.UsageError("--cluster needs a scheduler's address, or `local`.")
    if workers and cluster not in (None, places.LOCAL):
        raise click.UsageError("--workers cannot size a cluster that is already running.")
    workers = min(workers or places.cores(), settings["games"])
    place = places.cluster(cluster, workers) if cluster else places.processes(workers)
    with place as executor, progress("Simulating") as update:
        summary = run_simulation(
            **settings, versus=versus or None, executor=executor, progress=update
        )
    sides = [summary, summary.versus] if isinstance(summary, Comparison) else [summary]
    if as_json:
        print_json(summary)
    else:
        _print_table(sides)
        _print_failures(summary, "Game")
        if isinstance(summary, Comparison):
            _print_failures(summary.versus, "Versus game")
            say()
            say("\n".join(conclusion(summary.difference, summary.games)))
    if any(side.errors for side in sides):
        sys.exit(1)


def _print_table(sides: Sequence[Summary]) -> None:
    for title, cells in _rows(sides):
        say(f"{title:<40}{''.join(cell.rjust(18) for cell in cells)}".rstrip())


def _rows(sides: Sequence[Summary]) -> Iterator[tuple[str, list[str]]]:
    if len(sides) > 1:
        yield "", ["as given", "versus"]
    for name in ("games", "finished", "errors"):
        yield name, [f"{getattr(s, name):,}" for s in sides]
    yield "win rate", [f"{s.win_rate:.1%}" for s in sides]
    yield "95% interval", [f"{s.interval[0]:.1%} to {s.interval[1]:.1%}" for s in sides]
    for name in ("deaths", "rounds", "entries"):
        yield f"{name} a game", [f"{getattr(s, name):.2f}" for s in sides]
    yield "\nentries citing each rule, a game", []
    for rule in sorted({rule for s in sides for rule in s.rules_fired if not under(rule, "core")}):
        yield rule, [f"{s.rules_fired.get(rule, 0) / s.games:.2f}" for s in sides]


def _print_failures(summary: Summary, label: str) -> None:
    for failure in summary.failures:
        saved = f" Saved as {failure.saved_as}." if failure.saved_as else ""
        say(f"{label} {failure.game} {failure.error}.{saved}", fg="red")
    if unlisted := summary.errors - len(summary.failures):
        say(f"{unlisted:,} more failed, and were not saved.", fg="red")


def conclusion(difference: Difference, games: int) -> Iterator[str]:
    """The answer to "did it make a difference?", and then the figures behind it."""
    pairs, wins, deaths = difference.pairs, difference.win_rate, difference.deaths
    if pairs < 2:
        yield "Too few games finished under both sets of rules to compare them."
        return
    clear = wins.verdict != "unclear" or deaths.verdict != "unclear"
    answer = "The change made a difference" if clear else "The change made no clear difference"
    yield f"{answer}, in {pairs:,} pairs of games with the same seeds."
    yield f"  {_WINS[wins.verdict]}: {_figures(wins, 'percentage points', scale=100, digits=1)}."
    yield f"  {_DEATHS[deaths.verdict]}: {_figures(deaths, 'a game', scale=1, digits=2)}."
    if pairs < games:
        yield f"Pairs left out because a game failed: {games - pairs:,}. That may skew the answer."
    if not wins.differing and not deaths.differing:
        yield "Each pair ended alike. Check in the table above that the changed rule comes up."
    elif not clear:
        yield "Luck could explain these figures, and so could a real change within the intervals."
        yield "Four times as many --games would make the intervals about half as wide."


def _figures(change: Change, unit: str, scale: int, digits: int) -> str:
    def signed(value: float) -> str:
        return f"{value * scale:+.{digits}f}"

    text = f"{signed(change.change)} {unit}"
    if change.interval is None:
        return text
    low, high = change.interval
    text += f" (95% interval {signed(low)} to {signed(high)})"
    if change.differing < FEWEST_DIFFERING and not low <= 0 <= high:
        text += f", but only {change.differing} pairs differed"
    return text
