"""How a rule helps `odds`, which plays it once for each way that its dice could fall.

In play, these decorators only call the function.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")


class Oracle(Protocol):
    """Stands in for the dice and the players."""

    def __call__(self, branches: Iterable[tuple[R, Fraction]]) -> R:
        """One of the outcomes of a roll or a draw, each given with its chance."""

    def answer(self, question: str, options: Sequence[str]) -> Sequence[str]:
        """The words that answer a question."""

    def merge(self, table: Any, run: Callable[[], R], arguments: object) -> R: ...

    def search(self, table: Any, run: Callable[[], R]) -> R: ...


def merging(rule: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Mark a step whose dice matter afterwards only by what it returns and what it changes.

    All the rolls that come to the same are then followed further as one.
    """

    @wraps(rule)
    def step(table: Any, /, *args: P.args, **kwargs: P.kwargs) -> R:
        oracle: Oracle | None = table.inputs.oracle
        if oracle is None:
            return rule(table, *args, **kwargs)
        return oracle.merge(table, lambda: rule(table, *args, **kwargs), (args, kwargs))

    return step


def searching(rule: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Mark a costly search, so that it is not made again for every roll that comes after it."""

    @wraps(rule)
    def step(table: Any, /, *args: P.args, **kwargs: P.kwargs) -> R:
        oracle: Oracle | None = table.inputs.oracle
        if oracle is None:
            return rule(table, *args, **kwargs)
        return oracle.search(table, lambda: rule(table, *args, **kwargs))

    return step
