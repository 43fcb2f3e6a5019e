"""Doors, furniture and the stairway as features, and whether they fit the board."""

from collections.abc import Iterable, Sequence

from questlog.engine.api import EVERYONE, Feature, Grid, distance, is_square, square, xy
from questlog.projections.geometry.grid import rectangle
from questlog.rules.heroquest.components import ROCK

WAY = "way"  # The detail that names a family of pieces which lead to each other.


class Misplaced(ValueError):
    """A piece does not fit where it is meant to go."""


def on_board(grid: Grid, *places: str) -> None:
    for place in places:
        if not is_square(place) or place not in grid.area:
            last = next(reversed(grid.area), "a1")
            raise Misplaced(f"{place[:20]!r} is not a square from a1 to {last}.")
        if grid.area[place] == ROCK:
            raise Misplaced(f"{place} is solid rock.")


def one_square(grid: Grid, places: Sequence[str]) -> str:
    if len(places) != 1:
        raise Misplaced("this takes one square.")
    on_board(grid, *places)
    return places[0]


def footprint(grid: Grid, corners: Sequence[str]) -> tuple[str, ...]:
    if len(corners) not in (1, 2):
        raise Misplaced("this takes one square, or two opposite corners.")
    on_board(grid, *corners)
    places = rectangle(corners[0], corners[-1])
    if len({grid.area[place] for place in places}) > 1:
        raise Misplaced(f"a wall runs between {corners[0]} and {corners[-1]}.")
    return places


def door(
    grid: Grid, places: Sequence[str], label: str = "door", audience: str = EVERYONE
) -> Feature:
    on_board(grid, *places)
    if len(places) != 2 or distance(*places) != 1 or len({grid.area[p] for p in places}) == 1:
        raise Misplaced("a door takes the two squares on either side of a wall.")
    return doorway(places, label, audience)


def doorway(places: Sequence[str], label: str, audience: str) -> Feature:
    """A secret door is of a kind of its own until it is found."""
    a, b = sorted(places, key=xy)
    kind = "door" if audience == EVERYONE else label
    return Feature(f"door-{a}-{b}", kind, label, (a, b), "closed", audience=audience)


def furnishing(label: str, places: tuple[str, ...], audience: str) -> Feature:
    id = f"{label}-{places[0]}"
    return Feature(id, "furniture", label, places, blocks="move", audience=audience)


def other_ends(end: Feature, among: Iterable[Feature]) -> list[Feature]:
    ends = (f for f in among if WAY in f.details and f.id != end.id)
    return [f for f in ends if f.details[WAY] == end.details.get(WAY)]


def trapped_squares(traps: Iterable[Feature]) -> dict[str, Feature]:
    """The trap of a door lies on neither of its squares."""
    return {place: trap for trap in traps if trap.label != "door" for place in trap.places}


def stairway(grid: Grid, corner: str) -> Feature:
    on_board(grid, corner)
    x, y = xy(corner)
    places = footprint(grid, [corner, square(x + 1, y + 1)])
    return Feature("stairway", "stairway", "stairway", places)
