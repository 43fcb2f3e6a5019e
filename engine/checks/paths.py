"""Walking TOML data whose shape has not been checked yet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from questlog.engine.notation import slug


def children(value: Any) -> Iterable[tuple[str, Any]]:
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, list):
        return ((f"#{n}", item) for n, item in enumerate(value, 1))
    return ()


def follow(value: Any, path: Sequence[str], place: str = "") -> Iterator[tuple[str, Any]]:
    """Each value at a path, with its place. A step "*" is any key, or any row of a list."""
    if not path:
        yield place, value
        return
    for key, child in children(value):
        if path[0] == "*" or slug(path[0]) == slug(key):
            yield from follow(child, path[1:], f"{place} {key}".strip())
