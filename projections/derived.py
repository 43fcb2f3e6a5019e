"""Keeping what is worked out from a part of the state, such as its features."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Part = TypeVar("Part")
More = TypeVarTuple("More")
R = TypeVar("R")

MOST_KEPT = 128


def derived(work_out: Callable[[Part, *More], R]) -> Callable[[Part, *More], R]:
    """Cache a function by the identity of its first argument, and the values of the others.

    A reducer replaces the parts that it changes, so the same object still holds the same things.
    """
    kept: dict[Hashable, tuple[Part, R]] = {}  # A part is kept too, or its ID could be used again.

    @wraps(work_out)
    def cached(part: Part, /, *more: *More) -> R:
        key = id(part), more
        found = kept.get(key)
        if found is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[key] = part, work_out(part, *more)
        return found[1]

    return cached
