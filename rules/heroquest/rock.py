"""Solid rock on the printed board. It would give a quest's shape away, so it shows when found."""

from collections.abc import Collection

from questlog.engine.geometry.layout import DIAGONALS, grid
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.parts import GM, PLAN, Feature
from questlog.rules.heroquest.components import ROCK


def lay_board(table: Table, rows: tuple[str, ...], printed: tuple[str, ...]) -> None:
    table.record(ev.BoardLaid, "squares", printed)
    if rows != printed:
        table.features.put(
            Feature(PLAN, PLAN, PLAN, details={"rows": "\n".join(rows)}, audience=GM)
        )


def true_rows(table: Table) -> tuple[str, ...]:
    plan = table.state.features.get(PLAN)
    return tuple(plan.details["rows"].split("\n")) if plan else table.state.board


def is_rock(table: Table, place: str) -> bool:
    return grid(true_rows(table)).area[place] == ROCK


def chart(table: Table, squares: Collection[str]) -> None:
    """Show the rock in and around some squares."""
    if PLAN in table.state.features:
        true, known = grid(true_rows(table)), grid(table.state.board)
        near = {p for s in squares for p in (s, *true.around(s), *true.around(s, DIAGONALS))}
        if found := sorted(p for p in near if true.area[p] != known.area[p]):
            table.record(ev.AreaLaid, ROCK, tuple(found))
