"""One figure's dice against what chance would give."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import sqrt
from statistics import NormalDist, fmean, pvariance

from attrs import frozen

from questlog.events import vocabulary as ev

Dice = Mapping[str, tuple[str, ...]]  # The faces of each die that a pack has recorded.
TOTAL = "total"


@frozen
class Score:
    """What some dice came to: how often the face `counted` showed, or their "total"."""

    die: str
    counted: str
    dice: int
    scored: int
    expected: float


@frozen
class FaceCount:
    die: str
    face: str
    rolled: int
    expected: float


@frozen
class Luck:
    """`percentile` is the share of fair runs of these rolls that would have scored less."""

    rolls: int
    percentile: int | None
    scores: list[Score]
    faces: list[FaceCount]


def faces_of(known: Dice, die: str) -> tuple[str, ...]:
    if faces := known.get(die):
        return faces
    numbered = re.fullmatch(r"d([0-9]{1,3})", die)
    return tuple(str(n + 1) for n in range(int(numbered[1]))) if numbered else ()


@cache
def _spread(faces: tuple[str, ...], counted: str) -> tuple[float, float]:
    """The mean and the variance of one die's score."""
    values = [int(face) if counted == TOTAL else int(face == counted) for face in faces]
    return fmean(values), pvariance(values)


def _score_of(roll: ev.DiceRolled, faces: tuple[str, ...]) -> tuple[str, int] | None:
    """What a roll counts and how much of it came up, if the record holds its chances."""
    if roll.counted in faces:
        return roll.counted, roll.natural
    if not all(face.isdecimal() for face in faces):
        return None
    if roll.counted == TOTAL:
        return TOTAL, roll.natural
    return (TOTAL, sum(map(int, roll.faces))) if roll.faces else None


class LuckTally:
    def __init__(self) -> None:
        self._rolls = 0
        self._surplus = 0.0  # Each roll's distance from its mean, in standard deviations.
        self._sides: dict[str, tuple[str, ...]] = {}
        self._thrown: Counter[tuple[str, str]] = Counter()
        self._scored: Counter[tuple[str, str]] = Counter()
        self._shown: dict[str, Counter[str]] = {}

    def add(self, roll: ev.DiceRolled, known: Dice) -> None:
        if roll.die not in self._sides:
            self._sides[roll.die] = faces_of(known, roll.die)
        if not (faces := self._sides[roll.die]) or not roll.count:
            return
        if roll.faces:
            self._shown.setdefault(roll.die, Counter()).update(roll.faces)
        if not (score := _score_of(roll, faces)):
            return
        counted, scored = score
        mean, variance = _spread(faces, counted)
        if variance:
            self._rolls += 1
            self._surplus += (scored - roll.count * mean) / sqrt(roll.count * variance)
            self._thrown[roll.die, counted] += roll.count
            self._scored[roll.die, counted] += scored

    def luck(self) -> Luck:
        percentile = None
        if self._rolls:
            share = NormalDist().cdf(self._surplus / sqrt(self._rolls))
            percentile = min(99, max(1, round(100 * share)))
        scores = [self._score(die, counted) for die, counted in self._thrown]
        faces = [
            FaceCount(die, face, shown[face], round(shown.total() * n / len(self._sides[die]), 2))
            for die, shown in self._shown.items()
            for face, n in Counter(self._sides[die]).items()
        ]
        return Luck(self._rolls, percentile, scores, faces)

    def _score(self, die: str, counted: str) -> Score:
        dice, (mean, _) = self._thrown[die, counted], _spread(self._sides[die], counted)
        return Score(die, counted, dice, self._scored[die, counted], round(dice * mean, 2))
