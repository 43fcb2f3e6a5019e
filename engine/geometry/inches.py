"""The geometry of an open table: bases, terrain, heights, sight, cover and templates.

Lengths are whole tenths of an inch. Distances run between the edges of bases, and sight between
their centres.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from attrs import evolve

from questlog.engine.content.reader import Source
from questlog.engine.table import Table
from questlog.engine.table.memo import memoised
from questlog.engine.table.space import Relation, Space
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import INCHES, Feature, Figure, Name
from questlog.projections.geometry import shapes
from questlog.projections.geometry.shapes import (
    INCH,
    WHOLE,
    Bounds,
    Point,
    Shape,
    grown,
    moved,
    place,
    point,
)
from questlog.projections.geometry.terrain import (
    BLOCKED,
    DEEP,
    LOW,
    Ground,
    Terrain,
    base_of,
    read_shape,
    table_size,
    terrain,
)

DEEPEST_SIGHT = 2 * INCH  # How much DEEP terrain, such as woods, a line of sight may cross.
MOST_TERRAIN = 200


def within_inches(reach: int) -> Relation:
    return Relation("within", f'within {reach}" of {{}}', reach)


@frozen
class Piece:
    """One piece of terrain in a file. `height` replaces that of its kind."""

    kind: Name
    shape: str
    height: int | None = None

    def check(self, source: Source, where: str, kinds: Iterable[str]) -> None:
        source.known(where, "terrain", self.kind, kinds)
        if self.height is not None and not 0 <= self.height <= 99:
            source.problem(where, "a height is from 0 to 99 inches.")
        with source.reading(where):
            read_shape(self.shape)


def lay_table(table: Table, size: Point) -> None:
    table.record(ev.BoardLaid, INCHES, (place(size),))
    table.forget_space()


def lay(table: Table, piece: Piece, ground: Ground, state: str = "") -> Feature:
    """Put terrain on the table, named by its kind and a number."""
    features = table.state.features
    if len(features) >= MOST_TERRAIN:
        raise Refused("too-large", f"A table holds at most {MOST_TERRAIN} pieces.", table.rule)
    ground = ground if piece.height is None else evolve(ground, height=piece.height)
    ids = (f"{piece.kind}-{n + 1}" for n in range(len(features) + 1))
    id = next(id for id in ids if id not in features)
    details = {"shape": piece.shape, **ground.details()}
    middle = (place(read_shape(piece.shape).centre),)
    return table.features.put(Feature(id, "terrain", piece.kind, middle, state, details=details))


def split_by_terrain(
    pieces: Iterable[Terrain], a: Point, b: Point
) -> Iterator[tuple[int, list[Terrain]]]:
    """A straight line in parts: the share of each, and the pieces that it lies in."""
    spans = [(span, piece) for piece in pieces if (span := piece.shape.span(a, b))]
    for start, end in pairwise(sorted({0, WHOLE, *(t for span, _ in spans for t in span)})):
        yield end - start, [piece for (enter, leave), piece in spans if enter <= start < leave]


def uppermost(pieces: Sequence[Terrain]) -> Sequence[Terrain]:
    """Of pieces that overlap, those that count: the last laid of the top layer, or else all."""
    top = max(reversed(pieces), key=lambda piece: piece.ground.layer, default=None)
    return [top] if top and top.ground.layer else pieces


@memoised
def _taken(table: Table, base: Shape) -> list[tuple[str, Bounds, Shape]]:
    """For each figure, where the centre of a base cannot be because of it."""
    standing = ((id, point(there)) for id, there in table.state.places.items() if there)
    taken = ((id, moved(grown(base_of(table.state, id), base), at)) for id, at in standing)
    return [(id, keep_out.bounds, keep_out) for id, keep_out in taken]


class Inches(Space):
    """Where a method takes `at`, it answers as if the figure stood there."""

    table: Table

    # What is where

    @property
    def size(self) -> Point:
        return table_size(self.table.state)

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        return terrain(self.table.state)

    def tagged(self, tag: str) -> list[Terrain]:
        return [piece for piece in self.terrain if tag in piece.ground.tags]

    def at(self, figure: Figure) -> Point:
        if (where := self.table.state.places.get(figure.id)) is None:
            raise Refused("not-in-play", f"{figure} is not on the table.")
        return point(where)

    def stands(self, figure: Figure) -> bool:
        """Whether a figure is on the table, as one that is in play need not be."""
        return bool(self.table.state.places.get(figure.id))

    def standing(self) -> list[Figure]:
        places = self.table.state.places
        return [figure for figure in self.table.figures() if places.get(figure.id)]

    def base(self, figure: Figure) -> Shape:
        return base_of(self.table.state, figure.id)

    def outline(self, figure: Figure, at: Point | None = None) -> Shape:
        return moved(self.base(figure), at or self.at(figure))

    def under(self, at: Point) -> list[Terrain]:
        return [piece for piece in self.terrain if piece.shape.covers(at)]

    def height(self, at: Point) -> int:
        return max((p.ground.height for p in self.under(at) if not p.ground.solid), default=0)

    # Distances and templates

    def gap_to(self, figure: Figure, shape: Shape, at: Point | None = None) -> int:
        """From a base to a shape: 0 if they touch, and below 0 if they overlap."""
        return grown(shape, self.base(figure)).clearance(at or self.at(figure))

    def gap(self, figure: Figure, other: Figure, at: Point | None = None) -> int:
        """From base to base, in tenths of an inch."""
        state, (x, y), (ox, oy) = self.table.state, at or self.at(figure), self.at(other)
        return _gap_between(base_of(state, figure.id), base_of(state, other.id), (x - ox, y - oy))

    def touches(self, figure: Figure, piece: Terrain) -> bool:
        return self.gap_to(figure, piece.shape) <= 0

    def caught(self, *template: Shape) -> list[Figure]:
        """The figures whose bases a template overlaps."""
        return [f for f in self.standing() if any(self.gap_to(f, part) < 0 for part in template)]

    def by_distance(self, figure: Figure, others: Iterable[Figure]) -> list[Figure]:
        return sorted(filter(self.stands, others), key=lambda other: self.gap(figure, other))

    # Where a base may stand

    def read_place(self, word: str) -> str:
        try:
            (x, y), (width, depth) = point(word), self.size
        except ValueError as error:
            raise Refused("malformed", f"{error}.") from None
        if x > width or y > depth:
            reason = f"{word} is off the table, whose far corner is {place(self.size)}."
            raise Refused("unknown", reason, self.table.rule)
        return place((x, y))

    def on_table(self, base: Shape, at: Point) -> bool:
        (_, _, x, y), (width, depth) = base.bounds, table_size(self.table.state)
        return x <= at[0] <= width - x and y <= at[1] <= depth - y

    def unsupported(self, at: Point) -> Terrain | None:
        counted = uppermost(self.under(at))
        return next((p for p in counted if not p.ground.footing or not p.ground.cost), None)

    def hindrance(self, base: Shape, at: Point, figure: Figure | None = None) -> str:
        """What keeps a base from standing at a point, if anything. `figure` is in nobody's way."""
        if not self.on_table(base, at):
            return "the edge of the table"
        mover, (x, y) = figure.id if figure else "", at
        for id, (left, top, right, bottom), keep_out in _taken(self.table, base):
            if left < x < right and top < y < bottom and id != mover and keep_out.clearance(at) < 0:
                return self.table.state.figures[id].name
        solid = (p for p in self.terrain if p.ground.solid and grown(p.shape, base).buries(at))
        piece = next(solid, None) or self.unsupported(at)
        return f"the {piece}" if piece else ""

    def must_be_free(self, place: str, figure: Figure | None = None) -> None:
        base = base_of(self.table.state, figure.id if figure else "")
        if what := self.hindrance(base, point(place), figure):
            reason = f"No base can stand at {place}, because of {what}."
            raise Refused("occupied", reason, self.table.rule)

    def free_spot(
        self,
        base: Shape,
        near: Point,
        figure: Figure | None = None,
        suits: Callable[[Point], bool] = lambda at: True,
        within: int = 60 * INCH,
    ) -> Point | None:
        """The point nearest another, to half an inch, that suits and has room for a base."""
        rings = (at for radius in range(5, within + 1, 5) for at in shapes.ring(near, radius))
        spots = chain([near], rings)
        return next((p for p in spots if not self.hindrance(base, p, figure) and suits(p)), None)

    def contacts(self, base: Shape, shape: Shape, start: Point) -> Iterator[Point]:
        """Points at which a base touches a shape, first of all the one that faces `start`."""
        keep_out = grown(shape, base)
        if spot := _nearest_edge_point(keep_out, start):
            yield spot
        yield from _edge_points(keep_out)

    # Sight and cover

    def crossed(self, a: Point, b: Point) -> list[Terrain]:
        return [piece for piece in self.terrain if piece.shape.cuts(a, b)]

    def deep_terrain_on(self, a: Point, b: Point) -> int:
        """How much DEEP terrain lies on a line. Where pieces overlap, it counts once."""
        parts = split_by_terrain(self.terrain, a, b)
        deep = (n for n, here in parts if any(p.ground.sight == DEEP for p in uppermost(here)))
        return shapes.length_of_share(a, b, sum(deep))

    def obstruction(self, figure: Figure, target: Figure | Point) -> Terrain | None:
        """The terrain that hides a figure or a point, which is the same from either end."""
        if isinstance(target, Figure):
            ends, there = [figure, target], self.at(target)
        else:
            ends, there = [figure], target
        a, b = sorted((self.at(figure), there))
        for piece in self.crossed(a, b):
            ground = piece.ground
            if ground.sight == BLOCKED or (ground.sight == DEEP and self._too_deep(a, b)):
                return piece
            if ground.sight == LOW:
                level = self.height(a) == self.height(b) <= self.height(piece.shape.centre)
                if level and not any(self.touches(end, piece) for end in ends):
                    return piece
            elif ground.height and ground.height > max(self.height(a), self.height(b)):
                return piece
        return None

    def _too_deep(self, a: Point, b: Point) -> bool:
        return self.deep_terrain_on(a, b) > DEEPEST_SIGHT

    def between(self, figure: Figure, other: Figure) -> list[Figure]:
        """The figures whose bases lie on the line between two others."""
        a, b = self.at(figure), self.at(other)
        rest = (f for f in self.standing() if f.id not in (figure.id, other.id))
        return [f for f in rest if self.outline(f).cuts(a, b)]

    def cover(self, shooter: Figure, target: Figure) -> Terrain | None:
        """The best cover: terrain that the target is in, or touches and the shot crosses."""
        a, b = self.at(shooter), self.at(target)
        found = (
            piece
            for piece in self.terrain
            if piece.ground.cover
            and (piece.shape.covers(b) or (piece.shape.cuts(a, b) and self.touches(target, piece)))
        )
        return max(found, key=lambda piece: piece.ground.cover, default=None)

    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        if figure.id == other.id or not (self.stands(figure) and self.stands(other)):
            return False
        match relation.kind:
            case "beside" | "touching":
                return self.gap(figure, other) <= 0
            case "within":
                return self.gap(figure, other) <= relation.reach * INCH
            case "sight":
                return not self.obstruction(figure, other)
            case "clear-sight":
                return not self.obstruction(figure, other) and not self.between(figure, other)
            case "front":
                return True  # Bases have no facing.
        raise ValueError(f"an open table knows no relation {relation.kind!r}")


@lru_cache(maxsize=1 << 14)
def _gap_between(base: Shape, other: Shape, offset: Point) -> int:
    """Most figures stand still from one move to the next, so the same gaps are measured again."""
    return grown(other, base).clearance(offset)


def _enclosing_radius(shape: Shape) -> int:
    left, top, right, bottom = shape.bounds
    return (right - left + bottom - top) // 2 + 1


@lru_cache(maxsize=1 << 10)
def _edge_points(shape: Shape) -> tuple[Point, ...]:
    """Points on the edge of a shape, one for each point of the compass."""
    spots = (
        _nearest_edge_point(shape, at) for at in shapes.ring(shape.centre, _enclosing_radius(shape))
    )
    return tuple(spot for spot in spots if spot)


def _nearest_edge_point(shape: Shape, outside: Point) -> Point | None:
    """A point on the edge of a shape, as near as may be to one outside it."""
    core = min(
        (foot(outside, a, b) for a, b in shape.edges), key=lambda p: _squared_distance(p, outside)
    )
    x, y = shapes.along(core, outside, shape.radius)
    near = ((x + dx, y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1))
    return next((at for at in near if shape.clearance(at) == 0), None)


def _squared_distance(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def foot(p: Point, a: Point, b: Point) -> Point:
    """The point of a line that is nearest to another."""
    dx, dy, square = b[0] - a[0], b[1] - a[1], _squared_distance(a, b) or 1
    ahead = min(max((p[0] - a[0]) * dx + (p[1] - a[1]) * dy, 0), square)
    return a[0] + shapes.divided(dx * ahead, square), a[1] + shapes.divided(dy * ahead, square)
