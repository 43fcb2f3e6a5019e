"""Solid rock and room tiles. They would give a quest's shape away, so they show when found."""

from collections.abc import Collection

from questlog.engine.api import DIAGONALS, GM, Feature, Table, distance, events, grid
from questlog.events.parts import PLAN
from questlog.rules.heroquest.components import ROCK
from questlog.rules.heroquest.geometry import board

FIRST_TILE = "\u4e00"  # The areas of room tiles have symbols from here on.


def lay_board(table: Table, rows: tuple[str, ...], printed: tuple[str, ...]) -> None:
    table.record(events.BoardLaid, "squares", printed)
    if rows != printed:
        details = {"rows": "\n".join(rows)}
        table.features.put(Feature(PLAN, PLAN, PLAN, details=details, audience=GM))


def true_rows(table: Table) -> tuple[str, ...]:
    plan = table.state.features.get(PLAN)
    return tuple(plan.details["rows"].split("\n")) if plan else table.state.board


def is_rock(table: Table, place: str) -> bool:
    return grid(true_rows(table)).area[place] == ROCK


def bars(table: Table, here: str, there: str) -> bool:
    """Whether a step that the printed board allows leads into rock, or into a room tile's wall."""
    area = grid(true_rows(table)).area
    if area[there] == ROCK:
        return True
    on_a_tile = max(area[here], area[there]) >= FIRST_TILE
    if PLAN not in table.state.features or not on_a_tile or distance(here, there) != 1:
        return False
    return area[here] != area[there] and (here, there) not in board(table).layout.doors


def chart(table: Table, squares: Collection[str]) -> None:
    """Show the rock in and around some squares, and what room tiles have made of them."""
    if PLAN not in table.state.features:
        return
    true, known = grid(true_rows(table)), grid(table.state.board)
    found: dict[str, set[str]] = {}
    for place in squares:
        for near in (place, *true.around(place), *true.around(place, DIAGONALS)):
            area = true.area[near]
            if area != known.area[near] and (area == ROCK or known.area[near] == known.area[place]):
                found.setdefault(area, set()).add(near)
    for area, places in sorted(found.items()):
        table.record(events.AreaLaid, area, tuple(sorted(places)))
