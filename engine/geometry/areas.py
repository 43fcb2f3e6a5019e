"""The geometry of areas: each holds any number of figures, and distance is counted in links."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from questlog.engine.content.reader import Source
from questlog.engine.geometry.layout import DIRECTIONS
from questlog.engine.table import Table
from questlog.engine.table.space import Relation, Space
from questlog.events import vocabulary as ev
from questlog.events.errors import unknown
from questlog.events.parts import AREAS, Feature, Figure
from questlog.projections.derived import derived
from questlog.projections.geometry.areas import OPEN, Links, doors, links, read_links
from questlog.projections.geometry.grid import square, xy

SAME_AREA = Relation("area", "in the area with {}")
LONGEST_SIDE = 26
Doorway = frozenset[str]  # The two areas that a door joins.
Ways = Mapping[str, tuple[str, ...]]


def beyond(area: str, direction: str) -> str:
    """The name that an area in this direction would have. North is the top of the map."""
    (x, y), (dx, dy) = xy(area), DIRECTIONS[direction]
    return square(x + dx, y + dy) if min(x + dx, y + dy) >= 0 else ""


def read_map(source: Source, rows: Sequence[str], openings: Iterable[str]) -> Links:
    """Each character but "." is an area, linked to its like neighbours. An opening is "b2 c2"."""
    if len(rows) > LONGEST_SIDE or any(len(row) > LONGEST_SIDE for row in rows):
        source.problem("map", f"a map is at most {LONGEST_SIDE} areas each way.")
        source.check()
    room = {
        square(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c not in ". "
    }
    found = {a: [b for d in DIRECTIONS if room.get(b := beyond(a, d)) == room[a]] for a in room}
    for opening in openings:
        ends = [source.known("map", "area", word, room) for word in opening.split()]
        if len(ends) != 2 or ends[0] == ends[1]:
            source.problem("map", f"{opening[:40]!r} must name two areas.")
        elif all(end in room for end in ends) and ends[1] not in found[ends[0]]:
            found[ends[0]].append(ends[1])
            found[ends[1]].append(ends[0])
    return {area: tuple(linked) for area, linked in found.items()}


def lay_map(table: Table, linked: Links) -> None:
    table.record(ev.BoardLaid, AREAS, tuple(" ".join((a, *to)) for a, to in linked.items()))


def routes_over(linked: Links, start: str) -> Ways:
    """A shortest way to each area that can be reached, nearest first, without the start."""
    found: dict[str, tuple[str, ...]] = {start: ()}
    for area in (queue := [start]):
        for to in linked.get(area, ()):
            if to not in found:
                found[to] = (*found[area], to)
                queue.append(to)
    return found


@lru_cache(maxsize=4096)
def _open_routes(rows: tuple[str, ...], shut: frozenset[Doorway], start: str) -> Ways:
    """Rules ask for the same routes many times between one door and the next."""
    return routes_over(_open_links(rows, shut), start)


@lru_cache(maxsize=256)
def _open_links(rows: tuple[str, ...], shut: frozenset[Doorway]) -> Links:
    linked = dict(read_links(rows))
    for pair in shut:
        for end in pair:
            linked[end] = tuple(to for to in linked[end] if to not in pair)
    return linked


@derived
def _shut_doors(features: Mapping[str, Feature]) -> frozenset[Doorway]:
    return frozenset(pair for pair, door in doors(features).items() if door != OPEN)


class Areas(Space):
    table: Table

    @property
    def open_links(self) -> Links:
        """The links that no door bars."""
        return _open_links(self.table.state.board, _shut_doors(self.table.state.features))

    def read_place(self, word: str) -> str:
        if word not in (areas := links(self.table.state)):
            raise unknown("area", word, areas)
        return str(word)

    def routes(self, start: str) -> Ways:
        return _open_routes(self.table.state.board, _shut_doors(self.table.state.features), start)

    def figures_in(self, area: str) -> list[Figure]:
        return [figure for figure in self.table.figures() if self.table.place_of(figure) == area]

    def sight_exits(self, here: str, there: str) -> list[str]:
        """The neighbours by which a clear line from one area's centre to another's leaves it.

        A line exactly through a corner may pass on either side of it, so there can be two.
        """
        return [
            first for first in self._onward(here, here, there) if self._clear(here, first, there)
        ]

    def _clear(self, start: str, at: str, end: str) -> bool:
        reached = [at]
        while reached and end not in reached:
            reached = list(dict.fromkeys(b for a in reached for b in self._onward(start, a, end)))
        return bool(reached)

    def _onward(self, start: str, at: str, end: str) -> Iterator[str]:
        """Where the line goes on to from an area that it crosses, if nothing cuts it there."""
        (x0, y0), (x, y), (x1, y1) = xy(start), xy(at), xy(end)
        # How far along the line the next upright and the next level edge are, on one scale.
        upright = (2 * abs(x - x0) + 1) * abs(y1 - y0)
        level = (2 * abs(y - y0) + 1) * abs(x1 - x0)
        directions = []
        if x != x1 and upright <= level:
            directions.append("east" if x1 > x else "west")
        if y != y1 and level <= upright:
            directions.append("south" if y1 > y else "north")
        for direction in directions:
            if (to := beyond(at, direction)) in self.open_links.get(at, ()):
                yield to

    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        here, there = self.table.place_of(figure), self.table.place_of(other)
        if not here or not there or figure.id == other.id:
            return False
        if here == there or relation is SAME_AREA:
            return here == there
        if relation.kind == "within":
            route = self.routes(here).get(there)
            return route is not None and len(route) <= relation.reach
        return bool(self.sight_exits(here, there))
