"""Bots play many games, to show what a set of rules does to the party."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from itertools import chain, repeat
from math import sqrt
from pathlib import Path

from attrs import evolve, frozen

from questlog.engine.decide.driver import follow
from questlog.engine.decide.referee import Decision
from questlog.engine.rulebook.book import Library
from questlog.engine.table.inputs import no_files
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import DEAD, HERO, IN_PLAY
from questlog.events.store.file import FileLog
from questlog.replays.audit.verify import Progress
from questlog.replays.history import cited
from questlog.replays.opening import Setup, opening
from questlog.replays.timeline import Timeline

MOST_GAMES = 1_000_000
Z = 1.959964  # For a 95% interval.


@frozen
class Trial:
    """What every game of a simulation shares. It is sent to the workers, so it can be pickled."""

    library: Library
    setup: Setup
    read_file: Callable[[str], str] = no_files

    def game(self, index: int) -> Iterator[Decision]:
        setup = evolve(self.setup, seed=f"{self.setup.seed}/{index}", bots=True)
        referee, first = opening(self.library, setup, self.read_file)
        for decision in first:
            yield decision
        yield from follow(referee, decision.state, bots=True)


@frozen
class Played:
    outcome: str
    error: str
    deaths: int
    entries: int
    rounds: int
    rules_fired: Counter[str]


@frozen
class Failure:
    game: int
    error: str
    saved_as: str


@frozen
class Summary:
    """`interval` is Wilson's 95% for the win rate. Means are over the finished games."""

    games: int
    finished: int
    errors: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    deaths: float
    rounds: float
    entries: float
    rules_fired: dict[str, int]
    failures: list[Failure]


def play(trial: Trial, index: int) -> Played:
    fired: Counter[str] = Counter()
    deaths = rounds = 0
    state, error = None, ""
    try:
        for decision in trial.game(index):
            state = decision.state
            told = (e for e in decision.events if not isinstance(e, ev.OptionSet | ev.StatChanged))
            fired.update({*chain.from_iterable(map(cited, told))})
            for event in decision.events:
                if isinstance(event, ev.RoundBegun):
                    rounds += 1
                elif isinstance(event, ev.FigureRemoved) and event.figure in state.figures:
                    hero = state.figures[event.figure]
                    deaths += HERO in hero.tags and event.status == DEAD and hero.status != IN_PLAY
    except Exception as crash:  # A simulation is there to find these.
        error = f"crashed: {crash!r}"
    outcome = state.outcome if state and not error else ""
    error = error or ("" if outcome else "stuck: the bots could not finish it")
    return Played(outcome, error, deaths, state.entry if state else 0, rounds, fired)


def _save(trial: Trial, index: int, folder: Path) -> str:
    """Play a failed game again, which goes the same way, into a file."""
    path, copies = folder / f"failed-{index}.questlog", 0
    while os.path.lexists(path):
        copies += 1
        path = folder / f"failed-{index}-{copies}.questlog"
    with FileLog.create(path) as log:
        timeline, game = Timeline(log), trial.game(index)
        while True:
            try:
                decision = next(game)
            except Exception:  # The end of the game, or the same crash again.
                return str(path)
            timeline.append(decision)


def simulate(
    trial: Trial,
    games: int,
    executor: Executor | None = None,
    progress: Progress | None = None,
    save_in: Path | None = None,
) -> Summary:
    """Game n is seeded from the trial's seed and n alone, so workers cannot change the result."""
    if not 1 <= games <= MOST_GAMES:
        raise Refused("too-large", f"Simulate from 1 to {MOST_GAMES:,} games.", "core.seats")
    list(opening(trial.library, trial.setup, trial.read_file)[1])  # Refuses a bad set-up at once.
    work = repeat(trial), range(games)
    results = (
        executor.map(play, *work, chunksize=1 + games // 2000) if executor else map(play, *work)
    )
    fired: Counter[str] = Counter()
    sums: Counter[str] = Counter()
    failures = []
    for index, game in enumerate(results):
        fired += game.rules_fired
        if game.error:
            failures.append(
                Failure(index, game.error, _save(trial, index, save_in) if save_in else "")
            )
        else:
            sums.update(finished=1, wins=int(game.outcome == "won"), deaths=game.deaths)
            sums.update(rounds=game.rounds, entries=game.entries)
        if progress:
            progress(index + 1, games)
    n = sums["finished"]
    rate, deaths, rounds, entries = (
        sums[k] / max(n, 1) for k in ("wins", "deaths", "rounds", "entries")
    )
    return Summary(
        *(games, n, len(failures), sums["wins"], rate, _wilson(rate, n), deaths, rounds, entries),
        dict(sorted(fired.items())),
        failures,
    )


def _wilson(rate: float, n: int) -> tuple[float, float]:
    if not n:
        return 0.0, 1.0
    centre, spread = rate + Z * Z / (2 * n), Z * sqrt(rate * (1 - rate) / n + Z * Z / (4 * n * n))
    return max(0.0, (centre - spread) / (1 + Z * Z / n)), min(
        1.0, (centre + spread) / (1 + Z * Z / n)
    )
