"""Walls, doors and obstacles on a grid of squares: where one can step, and what one can see."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from sys import maxsize
from threading import Lock

from questlog.events.parts import Feature
from questlog.projections.geometry.grid import square, xy

CORRIDOR, ROCK = ".", " "
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
DIAGONALS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
Cost = Callable[[str, str], int | None]  # Of a step from one square to the next; None forbids it.


class Grid:
    """The printed board: each square's area, and its neighbours whether or not a wall is there."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        cells = {(x, y): a for y, row in enumerate(rows) for x, a in enumerate(row) if a != ROCK}
        self.at = {cell: square(*cell) for cell in cells}
        self.area = {self.at[cell]: area for cell, area in cells.items()}
        self.squares: dict[str, list[str]] = {}
        for place, area in self.area.items():
            self.squares.setdefault(area, []).append(place)

    def around(
        self, place: str, offsets: Iterable[tuple[int, int]] = tuple(DIRECTIONS.values())
    ) -> list[str]:
        x, y = xy(place)
        return [near for dx, dy in offsets if (near := self.at.get((x + dx, y + dy)))]


grid = lru_cache(maxsize=16)(Grid)


def distance(a: str, b: str) -> int:
    """Orthogonal steps, ignoring walls."""
    (ax, ay), (bx, by) = xy(a), xy(b)
    return abs(ax - bx) + abs(ay - by)


class Layout:
    """A grid with its open doors and obstacles. It never changes, so it remembers its answers."""

    def __init__(
        self,
        rows: tuple[str, ...],
        doors: frozenset[tuple[str, ...]],
        solid: frozenset[str],
        opaque: frozenset[str],
    ) -> None:
        self.grid = grid(rows)
        self.doors = doors | {door[::-1] for door in doors}
        self.solid, self.opaque = solid, opaque
        self._steps: dict[str, list[str]] = {}
        self._diagonal_steps: dict[str, list[str]] = {}
        self._corridor: dict[str, frozenset[str]] = {}
        self._view: dict[str, frozenset[str]] = {}

    def joined(self, a: str, b: str) -> bool:
        """Whether no wall or closed door parts two squares that share a side."""
        return self.grid.area[a] == self.grid.area[b] or (a, b) in self.doors

    def steps(self, place: str, diagonally: bool = False) -> list[str]:
        """A diagonal step may not cut the corner of a wall."""
        known = self._diagonal_steps if diagonally else self._steps
        if place not in known:
            area, doors = self.grid.area, self.doors
            sides = self.grid.around(place)
            near = [n for n in sides if area[n] == area[place] or (place, n) in doors]
            if diagonally:
                near += self._diagonals(place, near)
            known[place] = [n for n in near if n not in self.solid]
        return known[place]

    def _diagonals(self, place: str, sides: Collection[str]) -> list[str]:
        (x, y), at, joined = xy(place), self.grid.at, self.joined
        found = []
        for dx, dy in DIAGONALS:
            corner, a, b = (
                at.get((x + dx, y + dy)),
                at.get((x, y + dy), ""),
                at.get((x + dx, y), ""),
            )
            if corner and a in sides and b in sides and joined(a, corner) and joined(b, corner):
                found.append(corner)
        return found

    def ways_round(self, a: str, b: str) -> list[str]:
        """The squares by which two diagonal neighbours are joined."""
        (ax, ay), (bx, by) = xy(a), xy(b)
        corners = self.grid.at.get((ax, by)), self.grid.at.get((bx, ay))
        return [way for way in corners if way and self.joined(a, way) and self.joined(way, b)]

    def line(self, a: str, b: str, blockers: Collection[str] = ()) -> bool:
        """Whether a line from centre to centre is clear. Grazing one corner does not cut it."""
        (x, y), (bx, by) = xy(a), xy(b)
        wide, high = abs(bx - x), abs(by - y)
        dx = 1 if bx > x else -1
        dy = 1 if by > y else -1
        at, area = self.grid.at, self.grid.area
        here, lead = a, wide - high  # Positive while the next side crossed is a vertical one.
        while here != b:
            if here != a and (here in self.opaque or here in blockers):
                return False
            across, down = lead >= 0, lead <= 0
            if across:
                x += dx
                lead -= 2 * high
            if down:
                y += dy
                lead += 2 * wide
            there = at.get((x, y))
            if there is None:
                return False
            if across and down:
                ways = self.ways_round(here, there)
                if not ways or all(way in self.opaque or way in blockers for way in ways):
                    return False
            elif area[here] != area[there] and (here, there) not in self.doors:
                return False
            here = there
        return True

    def room(self, place: str) -> Collection[str]:
        """The squares of a room, or of the straight stretches of corridor that meet at a square."""
        area = self.grid.area[place]
        if area != CORRIDOR:
            return self.grid.squares[area]
        if place not in self._corridor:
            stretch = (p for p in self.view(place) if self._straight_corridor(place, p))
            self._corridor[place] = frozenset(stretch)
        return self._corridor[place]

    def _straight_corridor(self, a: str, b: str) -> bool:
        (left, right), (top, bottom) = map(sorted, zip(xy(a), xy(b), strict=True))
        cells = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return all(self.grid.area.get(self.grid.at.get(cell, "")) == CORRIDOR for cell in cells)

    def view(self, place: str) -> frozenset[str]:
        """The corridor squares that can be seen from a square."""
        if place not in self._view:
            corridors = self.grid.squares.get(CORRIDOR, ())
            self._view[place] = frozenset(p for p in corridors if self.line(place, p))
        return self._view[place]


_layout = lru_cache(maxsize=256)(Layout)


def layout_of(rows: tuple[str, ...], features: Collection[Feature]) -> Layout:
    """A door of four squares is two wide: it joins the first pair and the second pair."""
    doors: list[tuple[str, ...]] = []
    solid: list[str] = []
    opaque: list[str] = []
    for feature in features:
        if feature.kind == "door" and feature.state == "open":
            doors += (feature.places[i : i + 2] for i in range(0, len(feature.places), 2))
        if feature.blocks:
            solid += feature.places
        if feature.blocks == "sight":
            opaque += feature.places
    return _layout(rows, frozenset(doors), frozenset(solid), frozenset(opaque))


class Routes:
    """The cheapest way from one square to each other, up to a cost of `most`.

    Ties go to the way found first. The search goes only as far as what is asked of it needs.
    """

    def __init__(
        self,
        start: str,
        steps: Callable[[str], Iterable[str]],
        cost: Cost = lambda here, there: 1,
        most: int = maxsize,
    ) -> None:
        self._steps, self._cost, self._most = steps, cost, most
        self._costs, self._came_from = {start: 0}, {start: ""}
        self._frontier, self._order = [(0, 0, start)], count(1)
        self._searching = Lock()  # Routes are cached, and so shared by games on other threads.

    def _search(self, goals: Collection[str] = ()) -> None:
        """Go on until no way to any of the goals could be cheaper than the best one known."""
        costs, frontier, steps, cost = self._costs, self._frontier, self._steps, self._cost
        with self._searching:
            best = min([costs[goal] for goal in goals if goal in costs], default=self._most)
            while frontier and frontier[0][0] < best:
                spent, _, here = heappop(frontier)
                if spent > costs[here]:
                    continue
                for there in steps(here):
                    if there in costs and costs[there] <= spent + 1:  # No step costs less than 1.
                        continue
                    if (price := cost(here, there)) is None:
                        continue
                    if (total := spent + price) < costs.get(there, self._most + 1):
                        costs[there], self._came_from[there] = total, here
                        heappush(frontier, (total, next(self._order), there))
                        if there in goals:
                            best = min(best, total)

    @property
    def costs(self) -> Mapping[str, int]:
        """Of every square that can be reached."""
        self._search()
        return self._costs

    def cost_to(self, place: str) -> int | None:
        """None if it cannot be reached."""
        self._search((place,))
        return self._costs.get(place)

    def to(self, place: str) -> list[str]:
        """The squares entered on the way to one that can be reached, that one included."""
        self._search((place,))
        route = []
        while self._came_from[place]:
            route.append(place)
            place = self._came_from[place]
        return route[::-1]

    def nearest(self, places: Iterable[str]) -> str | None:
        if not (goals := dict.fromkeys(places)):
            return None
        self._search(goals)
        reached = (place for place in goals if place in self._costs)
        return min(reached, key=self._costs.__getitem__, default=None)


@lru_cache(maxsize=256)
def steps_from(layout: Layout, *starts: str, diagonally: bool = False) -> Mapping[str, int]:
    """The steps to each square from the nearest start, nearest first, whoever is in the way."""
    found, frontier = dict.fromkeys(starts, 0), list(starts)
    for here in frontier:
        for there in layout.steps(here, diagonally):
            if there not in found:
                found[there] = found[here] + 1
                frontier.append(there)
    return found
