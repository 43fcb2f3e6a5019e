"""Points and shapes on an open table, in whole tenths of an inch, so that every machine agrees.

A place is "X,Y" in inches from the top left corner, such as "12.5,8.0". Distances are rounded to
the nearest tenth before they are compared, so 8" is within 8" and 8.1" is not.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist, isqrt

from attrs import field, frozen

Point = tuple[int, int]
Bounds = tuple[int, int, int, int]  # Left, top, right and bottom.
Span = tuple[int, int]  # A stretch of a straight line, from 0 at its start to WHOLE at its end.

INCH = 10
WHOLE = 1_000_000
_LENGTH = re.compile(r"([0-9]{1,3})(?:\.([0-9]))?")
_COSINES = (1000, 966, 866, 707, 500, 259, 0)  # In thousandths, by steps of 15 degrees.
_QUARTER = [(_COSINES[n], _COSINES[6 - n]) for n in range(6)]
COMPASS = (
    *_QUARTER,
    *((-y, x) for x, y in _QUARTER),
    *((-x, -y) for x, y in _QUARTER),
    *((y, -x) for x, y in _QUARTER),
)


def tenths(text: str) -> int:
    """ "2.5" is 25. Raises ValueError."""
    if not (match := _LENGTH.fullmatch(text)):
        raise ValueError(f"{text[:20]!r} is not a length in inches, such as 4 or 2.5")
    return int(match[1]) * INCH + int(match[2] or 0)


def decimal(length: int) -> str:
    return f"{length // INCH}.{length % INCH}"


def inches(length: int) -> str:
    return decimal(length).removesuffix(".0") + '"'


@lru_cache(maxsize=1 << 14)
def point(place: str) -> Point:
    """Raises ValueError."""
    x, comma, y = place.partition(",")
    if not comma:
        raise ValueError(f"{place[:20]!r} is not a point, such as 12,8.5")
    return tenths(x.strip()), tenths(y.strip())


def place(at: Point) -> str:
    return f"{decimal(at[0])},{decimal(at[1])}"


def divided(number: int, by: int) -> int:
    """To the nearest whole number."""
    return (2 * number + by) // (2 * by)


def _rounded_root(square: int, over: int = 1) -> int:
    return (isqrt(4 * square // over) + 1) // 2


def apart(a: Point, b: Point) -> int:
    """Exact, since the root of a whole number is never so near a half that a float could err."""
    return round(dist(a, b))


def length_of_share(a: Point, b: Point, share: int) -> int:
    """A `share` of WHOLE is all of the line."""
    return _rounded_root(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) * share * share, WHOLE * WHOLE)


def along(a: Point, b: Point, length: int) -> Point:
    """The point at a length from `a` toward `b`, or beyond it. A negative length leads away."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    whole = isqrt((dx * dx + dy * dy) * WHOLE) or 1
    return a[0] + divided(dx * length * 1000, whole), a[1] + divided(dy * length * 1000, whole)


def ring(centre: Point, radius: int, every: int = 1) -> Iterator[Point]:
    for x, y in COMPASS[::every]:
        yield centre[0] + divided(x * radius, 1000), centre[1] + divided(y * radius, 1000)


def _side_of(a: Point, b: Point, p: Point) -> int:
    """Above 0 on the inner side of an edge from a to b, and below 0 on the outer."""
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def _distance_to_line(p: Point, a: Point, b: Point) -> int:
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], p[0] - a[0], p[1] - a[1]
    ahead, square = x * dx + y * dy, dx * dx + dy * dy
    if ahead <= 0:
        return apart(p, a)
    if ahead >= square:
        return apart(p, b)
    return _rounded_root((dx * y - dy * x) ** 2, square)


def hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """The corners of the smallest convex outline round some points, in order."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        half: list[Point] = []
        for p in sweep:
            while len(half) > 1 and _side_of(half[-2], half[-1], p) <= 0:
                half.pop()
            half.append(p)
        corners += half[:-1]
    return tuple(corners or ordered)


@frozen(cache_hash=True)
class Shape:
    """All within `radius` of a convex core: one corner is a disc, two a wall, more an area."""

    corners: tuple[Point, ...]
    radius: int = 0
    bounds: Bounds = field(init=False, eq=False)
    edges: tuple[tuple[Point, Point], ...] = field(init=False, eq=False, repr=False)

    @bounds.default
    def _bounds(self) -> Bounds:
        (xs, ys), r = zip(*self.corners, strict=True), self.radius
        return min(xs) - r, min(ys) - r, max(xs) + r, max(ys) + r

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.bounds
        return (left + right) // 2, (top + bottom) // 2

    @edges.default
    def _edges(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(pairwise((*self.corners, self.corners[0])))

    def clearance(self, p: Point) -> int:
        """How far a point is from the edge: 0 on it, and below 0 inside."""
        if len(self.corners) == 1:
            return apart(p, self.corners[0]) - self.radius
        # The core is convex, so its nearest point lies on an edge that faces the point.
        facing = [_distance_to_line(p, a, b) for a, b in self.edges if _side_of(a, b, p) <= 0]
        return min(facing, default=-1) - self.radius

    def is_near(self, a: Point, b: Point) -> bool:
        """Whether the box round a straight line meets the box round the shape."""
        (ax, ay), (bx, by), (left, top, right, bottom) = a, b, self.bounds
        return (
            (ax >= left or bx >= left)
            and (ax <= right or bx <= right)
            and (ay >= top or by >= top)
            and (ay <= bottom or by <= bottom)
        )

    def buries(self, p: Point) -> bool:
        """Whether a point is inside, and not just on the edge."""
        left, top, right, bottom = self.bounds
        return left < p[0] < right and top < p[1] < bottom and self.clearance(p) < 0

    def covers(self, p: Point) -> bool:
        """Whether a point is inside or on the edge."""
        if not self.is_near(p, p):
            return False
        if len(self.corners) == 1:
            x, y = self.corners[0]
            return (p[0] - x) ** 2 + (p[1] - y) ** 2 <= self.radius**2
        if self.radius:
            return self.clearance(p) <= 0
        return all(_side_of(a, b, p) >= 0 for a, b in self.edges)

    def cuts(self, a: Point, b: Point) -> bool:
        """Whether a straight line passes inside. Grazing the edge does not count."""
        if not self.is_near(a, b):
            return False
        corners, radius = self.corners, self.radius
        if len(corners) == 1:
            return _distance_to_line(corners[0], a, b) < radius
        if len(corners) == 2:
            c, d = corners
            if (
                _side_of(a, b, c) * _side_of(a, b, d) < 0
                and _side_of(c, d, a) * _side_of(c, d, b) < 0
            ):
                return True
        elif self._clip(a, b, 1):
            return True
        return bool(radius) and (
            any(_distance_to_line(corner, a, b) < radius for corner in corners)
            or self.buries(a)
            or self.buries(b)
        )

    def span(self, a: Point, b: Point) -> Span | None:
        """The stretch of a straight line that a disc or an area covers."""
        if not self.is_near(a, b) or a == b or len(self.corners) == 2:
            return None
        if len(self.corners) > 2:
            return self._clip(a, b, 0)
        dx, dy = b[0] - a[0], b[1] - a[1]
        x, y = self.corners[0][0] - a[0], self.corners[0][1] - a[1]
        square, ahead = dx * dx + dy * dy, (x * dx + y * dy) * WHOLE
        half = isqrt(max(self.radius**2 * square - (dx * y - dy * x) ** 2, 0) * WHOLE * WHOLE)
        start, end = max((ahead - half) // square, 0), min((ahead + half) // square, WHOLE)
        return (start, end) if start < end else None

    def _clip(self, a: Point, b: Point, margin: int) -> Span | None:
        start, end = 0, WHOLE
        for c, d in self.edges:
            first, last = _side_of(c, d, a), _side_of(c, d, b)
            if first < margin and last < margin:
                return None
            if first < 0:
                start = max(start, first * WHOLE // (first - last))
            elif last < 0:
                end = min(end, first * WHOLE // (first - last))
        return (start, end) if start < end else None


def disc(centre: Point, diameter: int) -> Shape:
    return Shape((centre,), diameter // 2)


def box(a: Point, b: Point) -> Shape:
    return Shape(hull((a, b, (a[0], b[1]), (b[0], a[1]))))


@lru_cache(maxsize=1 << 12)
def moved(shape: Shape, by: Point) -> Shape:
    return Shape(tuple((x + by[0], y + by[1]) for x, y in shape.corners), shape.radius)


@lru_cache(maxsize=1 << 12)
def grown(shape: Shape, base: Shape) -> Shape:
    """Where the centre of a base is when the base overlaps the shape."""
    sums = ((x + dx, y + dy) for x, y in shape.corners for dx, dy in base.corners)
    return Shape(hull(sums), shape.radius + base.radius)
