"""What a set of games adds up to."""

from collections import Counter
from pathlib import Path

from attrs import Factory, define, frozen

from questlog.events.errors import FileProblem
from questlog.replays.simulate.intervals import Interval, wilson
from questlog.replays.simulate.trial import Played, Trial

MOST_FAILURES = 100  # A broken rule may fail every one of a million games.


@frozen
class Failure:
    game: int
    error: str
    saved_as: str


@frozen
class Summary:
    """`interval` is Wilson's 95% for the win rate. Means are over the finished games.

    `errors` counts every game that crashed or stuck, and `failures` lists the first hundred.
    """

    games: int
    finished: int
    errors: int
    wins: int
    win_rate: float
    interval: Interval
    deaths: float
    rounds: float
    entries: float
    rules_fired: dict[str, int]
    failures: list[Failure]


@define
class Tally:
    """The running totals of one trial. Games that fail are saved in `save_in`."""

    trial: Trial
    save_in: Path | None
    finished: int = 0
    errors: int = 0
    wins: int = 0
    deaths: int = 0
    rounds: int = 0
    entries: int = 0
    rules_fired: Counter[str] = Factory(Counter)
    failures: list[Failure] = Factory(list)

    def add(self, index: int, game: Played) -> None:
        self.rules_fired.update(game.rules_fired)
        if game.error:
            self.errors += 1
            if len(self.failures) < MOST_FAILURES:
                self.failures.append(self._failure(index, game.error))
            return
        self.finished += 1
        if game.won:
            self.wins += 1
        self.deaths += game.deaths
        self.rounds += game.rounds
        self.entries += game.entries

    def _failure(self, index: int, error: str) -> Failure:
        if self.save_in is None:
            return Failure(index, error, "")
        try:
            return Failure(index, error, str(self.trial.save(index, self.save_in)))
        except FileProblem as problem:  # Not worth the loss of a long run.
            return Failure(index, f"{error} (not saved: {problem})", "")

    def summary(self) -> Summary:
        divisor = max(self.finished, 1)
        return Summary(
            games=self.finished + self.errors,
            finished=self.finished,
            errors=self.errors,
            wins=self.wins,
            win_rate=self.wins / divisor,
            interval=wilson(self.wins, self.finished),
            deaths=self.deaths / divisor,
            rounds=self.rounds / divisor,
            entries=self.entries / divisor,
            rules_fired=dict(sorted(self.rules_fired.items())),
            failures=self.failures,
        )
