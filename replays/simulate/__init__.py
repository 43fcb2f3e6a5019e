"""Bots play many games, to show what a set of rules does to the party."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

from attrs import asdict

from questlog.events.errors import Refused
from questlog.replays.history import Progress
from questlog.replays.simulate.batches import play_all
from questlog.replays.simulate.comparison import Comparison, Pairs
from questlog.replays.simulate.summary import Summary, Tally
from questlog.replays.simulate.trial import Trial

MOST_GAMES = 1_000_000


def simulate(
    trials: Sequence[Trial],
    games: int,
    executor: Executor | None = None,
    progress: Progress | None = None,
    save_in: Path | None = None,
) -> Summary:
    """Sum up one trial, or compare two that are played from the same seeds."""
    if not 1 <= games <= MOST_GAMES:
        raise Refused("too-large", f"Simulate from 1 to {MOST_GAMES:,} games.", "core.seats")
    tallies = [Tally(trial, save_in) for trial in trials]
    compared = len(trials) == 2
    pairs = Pairs()
    with closing(play_all(trials, games, executor)) as results:
        for index, sides in enumerate(results):
            for tally, game in zip(tallies, sides, strict=True):
                tally.add(index, game)
            if compared:
                pairs.add(*sides)
            if progress:
                progress((index + 1) * len(trials), games * len(trials))
    given = tallies[0].summary()
    if not compared:
        return given
    return Comparison(
        **asdict(given, recurse=False), versus=tallies[1].summary(), difference=pairs.difference()
    )
