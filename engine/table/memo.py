"""Keeping what is worked out from the state, until the next event changes that."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from questlog.engine.table.recorder import Recorder

Arguments = TypeVarTuple("Arguments")
R = TypeVar("R")
T = TypeVar("T", bound=Recorder)


def memoised(work_out: Callable[[T, *Arguments], R]) -> Callable[[T, *Arguments], R]:
    """For a function of the table and of hashable arguments. Callers share what it returns."""

    @wraps(work_out)
    def recall(table: T, *arguments: *Arguments) -> Any:
        key = (work_out, arguments)
        if key not in table.memo:
            table.memo[key] = work_out(table, *arguments)
        return table.memo[key]

    return recall
