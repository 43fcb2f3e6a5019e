"""A map of areas, as it is kept in the state.

An area is named as a square is, such as "c2", and the name is also its position for drawing. Each
row of `state.board` is an area followed by those that it is linked to: "c2 b2 c3". Linked areas
need not touch, as at the two ends of a stair. A feature with one place lies in that area, and one
with two lies on the edge from the first to the second; a "door" there bars the way unless it is
"open". Tokens and dropped items belong to an owner that has the area's name.
"""

from collections.abc import Mapping
from functools import lru_cache

from questlog.events.parts import AREAS, Feature
from questlog.projections.state import State

DOOR, OPEN = "door", "open"
Links = Mapping[str, tuple[str, ...]]


@lru_cache(maxsize=16)
def read_links(board: tuple[str, ...]) -> Links:
    return {area: tuple(linked) for area, *linked in map(str.split, board)}


def links(state: State) -> Links:
    """Every area, with those that it is linked to, whether or not a door is shut between."""
    return read_links(state.board) if state.geometry == AREAS else {}


def doors(features: Mapping[str, Feature]) -> dict[frozenset[str], str]:
    """The state of each door that is known to all, by the two areas that it joins."""
    known = (f for f in features.values() if f.kind == DOOR and not f.audience)
    return {frozenset(door.places): door.state for door in known}
