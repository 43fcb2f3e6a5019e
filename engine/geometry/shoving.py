"""Forced movement on squares: being swept along a line, or set down on the nearest free square."""

from collections.abc import Callable, Iterable

from questlog.engine.geometry.layout import DIRECTIONS, steps_from
from questlog.engine.geometry.squares import Squares
from questlog.events.parts import Figure
from questlog.projections.geometry.grid import xy


def ahead(board: Squares, place: str, direction: str) -> str:
    """The next square in a direction, or "" if a wall or closed door is in the way."""
    beyond = board.layout.grid.around(place, [DIRECTIONS[direction]])
    return beyond[0] if beyond and board.layout.joined(place, beyond[0]) else ""


def free_run(board: Squares, place: str, direction: str, most: int) -> list[str]:
    """The squares, up to `most`, that something pushed from a place crosses before it stops."""
    run: list[str] = []
    while len(run) < most and (place := ahead(board, place, direction)) and board.free(place):
        run.append(place)
    return run


def downstream_first(board: Squares, figures: Iterable[Figure], direction: str) -> list[Figure]:
    """The order in which to push figures so that none is stopped by one that is yet to move."""
    dx, dy = DIRECTIONS[direction]

    def upstream(figure: Figure) -> int:
        x, y = xy(board.table.place_of(figure))
        return -(x * dx + y * dy)

    return sorted(figures, key=upstream)


def nearest_free(board: Squares, place: str, fit: Callable[[str], bool] = bool) -> list[str]:
    """The free squares that are fewest steps from a place, diagonals included."""
    costs = steps_from(board.layout, place, diagonally=True)
    free = [there for there in costs if board.free(there) and fit(there)]
    least = min((costs[there] for there in free), default=0)
    return [there for there in free if costs[there] == least]
