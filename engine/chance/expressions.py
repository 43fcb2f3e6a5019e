"""Dice expressions such as "2d6+2", "d3" or "d6x20", and tables of results to roll on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, repeat
from math import ceil
from typing import NamedTuple, TypeVar

from attrs import evolve

from questlog.engine.content.reader import Source
from questlog.engine.dice import D6, MOST_DICE
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Reckoning
from questlog.events.parts import Figure

T = TypeVar("T")
D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))
_DIGIT = evolve(D6, digits=True)
_TERM = re.compile(r"([+-])(?:(\d{0,3})d([236])|(\d{1,6}))(?=[+-]|$)")
_PRODUCT = re.compile(r"(?:(\d{1,4})x)?\(?([^x()]+)\)?(?:x(\d{1,4}))?")
_AS_PRINTED = str.maketrans({"*": "x", "\u00d7": "x", "\u2212": "-", "\u2013": "-"})
_SPAN = re.compile(r"(\d{1,3})(?:-(\d{1,3}))?")
_FORM = f"a number, or up to {MOST_DICE} d6, d3 or d2 as in 2d6+2, d6+d3 or d6x20"


class Expression(NamedTuple):
    """(A die for each of `sides`, plus `plus`) times `times`. A d3 or a d2 is read off a d6."""

    sides: tuple[int, ...] = ()
    plus: int = 0
    times: int = 1

    @property
    def dice(self) -> int:
        return len(self.sides)

    def value(self, faces: Iterable[int]) -> int:
        """Any dice beyond the expression's own count as d6s."""
        dice = zip(faces, chain(self.sides, repeat(6)), strict=False)
        return self.of_total(sum(ceil(face * sides / 6) for face, sides in dice))

    def of_total(self, total: int) -> int:
        return max(0, total + self.plus) * self.times


@lru_cache(maxsize=256)
def expression(text: str) -> Expression:
    """Raises ValueError."""
    mistake = ValueError(f"{text[:40]!r} is not {_FORM}")
    product = _PRODUCT.fullmatch("".join(text[:200].lower().translate(_AS_PRINTED).split()))
    if not product or len(text) > 200:
        raise mistake
    terms = _TERM.findall(f"+{product[2]}")
    if "".join(term[0] for term in _TERM.finditer(f"+{product[2]}")) != f"+{product[2]}":
        raise mistake
    sides = [int(size) for _, count, size, _ in terms if size for _ in range(int(count or 1))]
    if len(sides) > MOST_DICE or any(sign == "-" and size for sign, _, size, _ in terms):
        raise mistake
    plus = sum(int(sign + number) for sign, _, _, number in terms if number)
    return Expression(tuple(sides), plus, int(product[1] or 1) * int(product[3] or 1))


def roll(
    table: Table, figure: Figure | None, purpose: str, text: str, pool: Reckoning | None = None
) -> int:
    """Asks for a total where that is enough, and for nothing if there are no dice.

    `pool` is the number of dice, where a stat or the GM may have changed it.
    """
    dice = expression(text)
    if not (pool.value if pool else dice.dice):
        return dice.of_total(0)
    if set(dice.sides) <= {6}:
        return dice.of_total(table.total(figure, purpose, pool or dice.dice))
    are_alike = len(set(dice.sides)) == 1 and not pool  # A changed pool may add d6s.
    return dice.value(faces(table, figure, purpose, pool or dice.dice, any_order=are_alike))


def faces(
    table: Table,
    figure: Figure | None,
    purpose: str,
    dice: int | Reckoning,
    *,
    any_order: bool = False,
) -> list[int]:
    return [int(face) for face in table.faces(figure, purpose, pool=dice, any_order=any_order)]


def d66(table: Table, figure: Figure | None, purpose: str) -> int:
    return int("".join(table.faces(figure, purpose, _DIGIT, 2)))


def _scores_of(key: str) -> range:
    match = _SPAN.fullmatch(key)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)


def look_up(rows: Mapping[str, T], score: int) -> T:
    """The row whose key, such as "3" or "1-2", covers a score. A later row wins."""
    return next(row for key, row in reversed([*rows.items()]) if score in _scores_of(key))


def _faults(keys: Iterable[str], scores: Iterable[int]) -> Iterator[str]:
    spans, possible = {key: _scores_of(key) for key in keys}, list(scores)
    for key, span in spans.items():
        if not any(score in span for score in possible):
            yield f"{key[:20]!r} is not a score that can be rolled, or a range such as 1-2."
    if gaps := [str(n) for n in possible if not any(n in span for span in spans.values())]:
        yield f"there is no row for {', '.join(gaps)}."


def check_table(source: Source, place: str, keys: Iterable[str], scores: Iterable[int]) -> None:
    for fault in _faults(keys, scores):
        source.problem(place, fault)


def check_dice(source: Source, place: str, *texts: str) -> None:
    for text in filter(None, texts):
        with source.reading(place, text):
            expression(text)
