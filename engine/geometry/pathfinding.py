"""Finding a way across an open table, and what it costs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, repeat
from math import dist

from attrs import field

from questlog.engine.geometry.inches import Inches, split_by_terrain, uppermost
from questlog.events.classes import frozen
from questlog.events.parts import Figure
from questlog.projections.geometry import shapes
from questlog.projections.geometry.shapes import INCH, Point, Shape, apart, grown
from questlog.projections.geometry.terrain import IMPASSABLE, Terrain

STEP_COST = 2 * INCH  # For an inch up or down. A greater step is a cliff.
MOST_LEGS = 1200  # How many straight lines one search may try.


@frozen
class Going:
    """How a figure takes the ground.

    `costs` replace those of kinds of terrain, and it `clears` solid terrain of some kinds. One that
    is `flying` passes over everything, figures included.
    """

    costs: Mapping[str, int] = field(factory=dict, hash=False)
    clears: Collection[str] = ()
    flying: bool = False


@frozen
class Way:
    """Straight legs from where a figure stands, and the movement that they take."""

    points: tuple[Point, ...]
    cost: int = 0

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def length(self) -> int:
        return sum(apart(a, b) for a, b in pairwise(self.points))

    def then(self, more: "Way") -> "Way":
        return Way(self.points + more.points[1:], self.cost + more.cost)

    def meets(self, shape: Shape) -> bool:
        """Whether the centre of the base is ever inside a shape."""
        return shape.buries(self.end) or any(shape.cuts(a, b) for a, b in pairwise(self.points))


class Pathfinder:
    """The ways open to one figure that has `allowance` movement to spend."""

    def __init__(self, space: Inches, figure: Figure, allowance: int, going: Going) -> None:
        self.space, self.figure, self.allowance, self.going = space, figure, allowance, going
        self.start, self.base = space.at(figure), space.base(figure)
        # Figures beyond this move's reach will have moved by the time it gets there.
        others = (f for f in space.standing() if f.id != figure.id)
        near = [space.outline(f) for f in others if space.gap(figure, f) <= allowance]
        pieces = () if going.flying else space.terrain
        solid = [p.shape for p in pieces if p.ground.solid and p.kind not in going.clears]
        self.solids = [] if going.flying else [grown(s, self.base) for s in (*near, *solid)]
        self.areas = [p for p in pieces if not p.ground.solid and self._affects_a_move(p)]
        self._last_in_the_way: Shape | None = None  # It is likely to stop the next leg too.

    def _cost_per_inch(self, piece: Terrain) -> int:
        return self.going.costs.get(piece.kind, piece.ground.cost)

    def _affects_a_move(self, piece: Terrain) -> bool:
        return self._cost_per_inch(piece) != 1 or bool(piece.ground.layer or piece.ground.height)

    def leg(self, a: Point, b: Point) -> int | None:
        """The cost of a straight line, or None if it cannot be taken."""
        if self._last_in_the_way and self._last_in_the_way.cuts(a, b):
            return None
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        for solid in self.solids:
            x1, y1, x2, y2 = solid.bounds
            if x1 <= right and left <= x2 and y1 <= bottom and top <= y2 and solid.cuts(a, b):
                self._last_in_the_way = solid
                return None
        if not (near := [piece for piece in self.areas if piece.shape.is_near(a, b)]):
            return apart(a, b)
        share, heights = 0, [self._height(a)]
        for length, here in split_by_terrain(near, a, b):
            rates = [self._cost_per_inch(piece) for piece in uppermost(here)]
            if IMPASSABLE in rates:
                return None
            heights.append(max((piece.ground.height for piece in here), default=0))
            share += length * max(rates, default=1)
        steps = [abs(x - y) for x, y in pairwise([*heights, self._height(b)])]
        if max(steps) > 1:
            return None
        return shapes.length_of_share(a, b, share) + sum(steps) * STEP_COST

    def _height(self, at: Point) -> int:
        raised = (p.ground.height for p in self.areas if p.ground.height and p.shape.covers(at))
        return max(raised, default=0)

    def free(self, at: Point) -> bool:
        return not self.space.hindrance(self.base, at, self.figure)

    def contacts(self, shape: Shape) -> list[Point]:
        spots = dict.fromkeys(self.space.contacts(self.base, shape, self.start))
        return [spot for spot in spots if self.free(spot)]

    def exits(self) -> list[Point]:
        """The nearest point of each edge of the table."""
        (x, y), (_, _, dx, dy), (width, depth) = self.start, self.base.bounds, self.space.size
        return [(x, dy), (x, depth - dy), (dx, y), (width - dx, y)]

    def to(self, goals: Sequence[Point], start: Point | None = None) -> Way | None:
        """The cheapest way found to any of the goals, whatever it costs."""
        way = self._search(start or self.start, goals) if goals else None
        return way if way and way.end in goals else None

    def toward(self, goals: Sequence[Point]) -> Way:
        """As far as the allowance goes on the way to a goal, or to the nearest it can get."""
        return self.cut_short(self._search(self.start, goals))

    def cut_short(self, way: Way) -> Way:
        """The longest start of a way that can be paid for, and ends where the figure can stand."""
        starts = [Way(way.points[:1])]
        for a, b in pairwise(way.points):
            if starts[-1].cost <= self.allowance:
                starts.append(starts[-1].then(Way((a, b), self.leg(a, b) or 0)))
        for so_far, further in reversed(list(pairwise(starts))):
            a, b, left = so_far.end, further.end, self.allowance - so_far.cost
            for length in range(min(left, apart(a, b)), 0, -1):
                end = b if length == apart(a, b) else shapes.along(a, b, length)
                cost = self.leg(a, end)
                if cost is not None and cost <= left and self.free(end):
                    return so_far.then(Way((a, end), cost))
        return starts[0]

    def _search(self, start: Point, goals: Sequence[Point]) -> Way:
        """A* over the corners of things, which prices a leg only when it is the best hope."""
        nearest = min(goals, key=lambda goal: apart(start, goal))
        if self.leg(start, nearest) == apart(start, nearest):
            return Way((start, nearest), apart(start, nearest))
        stops = dict.fromkeys((start, *goals, *self._turning_points()))
        left = {stop: round(min(map(dist, repeat(stop), goals))) for stop in stops}
        ways: dict[Point, Way] = {}
        heap, tried = [(left[start], False, 0, start, start)], 0
        while heap and tried < MOST_LEGS:
            _, unpriced, cost, stop, before = heappop(heap)
            if stop in ways:
                continue
            if unpriced:
                tried += 1
                if (leg := self.leg(before, stop)) is not None:
                    cost = ways[before].cost + leg
                    heappush(heap, (cost + left[stop], False, cost, stop, before))
                continue
            ways[stop] = Way((*ways[before].points, stop) if ways else (stop,), cost)
            if not left[stop]:
                return ways[stop]
            for other, rest in left.items():
                if other not in ways:
                    heappush(heap, (cost + round(dist(stop, other)) + rest, True, 0, other, stop))
        found = [(cost, s, b) for _, unpriced, cost, s, b in heap if not unpriced and not left[s]]
        if found:
            cost, stop, before = min(found)
            return Way((*ways[before].points, stop), cost)
        return min(ways.values(), key=lambda way: (left[way.end], way.cost))

    def _turning_points(self) -> Iterator[Point]:
        outlines = (*self.solids, *(piece.shape for piece in self.areas))
        inside = (p.shape for p in self.areas if p.ground.layer or p.ground.height)
        for at in (
            *(at for shape in outlines for at in _points_around(shape)),
            *(at for shape in inside for at in _points_through(shape)),
        ):
            if self.space.on_table(self.base, at) and not self._is_buried(at):
                yield at

    def _is_buried(self, at: Point) -> bool:
        x, y = at
        for solid in self.solids:
            left, top, right, bottom = solid.bounds
            if left < x < right and top < y < bottom and solid.clearance(at) < 0:
                return True
        return False


@lru_cache(maxsize=1 << 10)
def _points_around(shape: Shape) -> tuple[Point, ...]:
    """Points just outside a shape, close enough together that the lines between them are too."""
    if not shape.radius:
        mx, my = shape.centre
        return tuple((_one_away(x, mx), _one_away(y, my)) for x, y in shape.corners)
    radius = shape.radius * 13 // 12 + 1
    rings = (at for corner in shape.corners for at in shapes.ring(corner, radius, 3))
    return tuple(at for at in rings if len(shape.corners) == 1 or not shape.buries(at))


def _one_away(coordinate: int, middle: int) -> int:
    if coordinate == middle:
        return coordinate
    return coordinate + 1 if coordinate > middle else coordinate - 1


def _points_through(shape: Shape) -> Iterator[Point]:
    """Points by which to use a bridge or a ramp: its middle, and the middle of each side."""
    yield shape.centre
    for a, b in shape.edges:
        yield (a[0] + b[0]) // 2, (a[1] + b[1]) // 2
