"""Whether a change of rules made a difference, judged from games with the same seeds."""

from collections import Counter
from typing import Literal

from attrs import Factory, define, frozen

from questlog.replays.simulate.intervals import Interval, mean, paired_means, paired_rates
from questlog.replays.simulate.summary import Summary
from questlog.replays.simulate.trial import Played

# Five pairs all lean the same way by luck one time in 16, which is more often than 5%.
FEWEST_DIFFERING = 6

Verdict = Literal["higher", "lower", "unclear"]


@frozen
class Change:
    """The second set's figure less the first's. Under two pairs there is no 95% `interval`.

    `higher` and `lower` count the pairs in which the second game's figure was so.
    """

    change: float
    interval: Interval | None
    higher: int
    lower: int
    verdict: Verdict

    @property
    def differing(self) -> int:
        return self.higher + self.lower


@frozen
class Difference:
    """`pairs` counts the seeds whose games finished under both sets of rules."""

    pairs: int
    win_rate: Change
    deaths: Change


@frozen
class Comparison(Summary):
    """The summary of the rules as given, with that of the changed rules and the difference."""

    versus: Summary
    difference: Difference


@define
class Pairs:
    """Running counts of the pairs, by their difference in wins and in deaths."""

    both_won: int = 0
    wins: Counter[int] = Factory(Counter)
    deaths: Counter[int] = Factory(Counter)

    def add(self, given: Played, versus: Played) -> None:
        if given.error or versus.error:
            return
        if given.won and versus.won:
            self.both_won += 1
        self.wins[int(versus.won) - int(given.won)] += 1
        self.deaths[versus.deaths - given.deaths] += 1

    def difference(self) -> Difference:
        pairs = self.wins.total()
        if pairs < 2:
            return Difference(pairs, _change(self.wins, None), _change(self.deaths, None))
        both_lost = self.wins[0] - self.both_won
        wins = paired_rates(self.both_won, self.wins[-1], self.wins[1], both_lost)
        deaths = paired_means(self.deaths)
        return Difference(pairs, _change(self.wins, wins), _change(self.deaths, deaths))


def _change(differences: Counter[int], interval: Interval | None) -> Change:
    higher = sum(times for value, times in differences.items() if value > 0)
    lower = sum(times for value, times in differences.items() if value < 0)
    return Change(mean(differences), interval, higher, lower, _verdict(interval, higher + lower))


def _verdict(interval: Interval | None, differing: int) -> Verdict:
    if interval is None or differing < FEWEST_DIFFERING:
        return "unclear"
    low, high = interval
    if low > 0:
        return "higher"
    if high < 0:
        return "lower"
    return "unclear"
