"""Doors, furniture and the stairway as features, and whether they fit the board."""

from collections.abc import Sequence

from questlog.engine.layout import distance, grid
from questlog.events.parts import EVERYONE, Feature
from questlog.projections.grid import is_square, rectangle, square, xy
from questlog.rules.heroquest.box import BOX

GRID = grid(BOX.board)


class Misplaced(ValueError):
    """A piece does not fit where it is meant to go."""


def on_board(*places: str) -> None:
    for place in places:
        if not is_square(place) or place not in GRID.area:
            raise Misplaced(f"{place[:20]!r} is not a square from a1 to z19.")


def one_square(places: Sequence[str]) -> str:
    if len(places) != 1:
        raise Misplaced("this takes one square.")
    on_board(*places)
    return places[0]


def footprint(corners: Sequence[str]) -> tuple[str, ...]:
    if len(corners) not in (1, 2):
        raise Misplaced("this takes one square, or two opposite corners.")
    on_board(*corners)
    places = rectangle(corners[0], corners[-1])
    if len({GRID.area[place] for place in places}) > 1:
        raise Misplaced(f"a wall runs between {corners[0]} and {corners[-1]}.")
    return places


def door(places: Sequence[str], label: str = "door", audience: str = EVERYONE) -> Feature:
    """A secret door is of a kind of its own until it is found."""
    on_board(*places)
    if len(places) != 2 or distance(*places) != 1 or len({GRID.area[p] for p in places}) == 1:
        raise Misplaced("a door takes the two squares on either side of a wall.")
    a, b = sorted(places, key=xy)
    kind = "door" if audience == EVERYONE else label
    return Feature(f"door-{a}-{b}", kind, label, (a, b), "closed", audience=audience)


def furniture(label: str, corners: Sequence[str], audience: str = EVERYONE) -> Feature:
    places = footprint(corners)
    return Feature(
        f"{label}-{places[0]}", "furniture", label, places, "", "move", audience=audience
    )


def stairway(corner: str) -> Feature:
    on_board(corner)
    x, y = xy(corner)
    return Feature("stairway", "stairway", "stairway", footprint([corner, square(x + 1, y + 1)]))
