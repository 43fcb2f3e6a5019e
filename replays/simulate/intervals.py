"""Confidence intervals at 95%."""

from collections import Counter
from math import sqrt

Interval = tuple[float, float]

Z = 1.959964
# Student's t by degrees of freedom, where they are too few for the series in `student_t`.
_SMALL_T = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445, 5: 2.570582, 6: 2.446912}


def wilson(wins: int, games: int) -> Interval:
    """Wilson's score interval for a rate."""
    if not games:
        return 0.0, 1.0
    rate = wins / games
    centre = rate + Z * Z / (2 * games)
    spread = Z * sqrt(rate * (1 - rate) / games + Z * Z / (4 * games * games))
    scale = 1 + Z * Z / games
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def paired_rates(both: int, only_first: int, only_second: int, neither: int) -> Interval:
    """Newcombe's square-and-add interval for the second rate less the first.

    The arguments count the pairs by which of their two games were won.
    """
    pairs = both + only_first + only_second + neither
    first, second = both + only_first, both + only_second
    margins = first * (pairs - first) * second * (pairs - second)
    agreement: float = both * neither - only_first * only_second
    if agreement > 0:
        agreement = max(agreement - pairs / 2, 0)  # His correction for continuity.
    correlation = agreement / sqrt(margins) if margins else 0.0

    def combined(one: float, other: float) -> float:
        return sqrt(max(one**2 - 2 * correlation * one * other + other**2, 0))

    first_low, first_high = wilson(first, pairs)
    second_low, second_high = wilson(second, pairs)
    change = (second - first) / pairs
    return (
        change - combined(second / pairs - second_low, first_high - first / pairs),
        change + combined(second_high - second / pairs, first / pairs - first_low),
    )


def mean(counts: Counter[int]) -> float:
    """`counts` says how often each value was seen."""
    return sum(value * times for value, times in counts.items()) / max(counts.total(), 1)


def paired_means(differences: Counter[int]) -> Interval:
    """Student's interval for the mean of two or more differences."""
    pairs, centre = differences.total(), mean(differences)
    squares = sum((value - centre) ** 2 * times for value, times in differences.items())
    spread = student_t(pairs - 1) * sqrt(squares / (pairs - 1) / pairs)
    return centre - spread, centre + spread


def student_t(freedom: int) -> float:
    """The 97.5th percentile, to within 0.0001, by Fisher's series in 1 / freedom."""
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
