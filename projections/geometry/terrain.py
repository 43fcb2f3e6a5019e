"""An open table as the state holds it. Whatever draws one needs this module and no rule pack.

- `state.geometry` is "inches", and `state.board` is one place: the corner opposite 0,0.
- `state.places` holds the centre of each base. A figure's marker "_base" gives the base: "2.0" is
  round and 2" across, "3.2x1.6" is a rectangle square to the table. With none it is 1" round.
- A feature with the detail "shape" is terrain. Its label is its kind, such as "woods", and its
  other details are the fields of `Ground` that differ from their defaults. A shape is one of:

      circle 18,18 8          a centre and a diameter
      box 4,4 10,7.5          two opposite corners
      area 0,0 6,1 4,5        the corners of a convex outline
      line 3,20 9,24          a wall or hedge, 0.2" thick
"""

from collections.abc import Mapping
from functools import lru_cache

import attrs
from attrs import field, validators

from questlog.events.classes import frozen
from questlog.events.parts import Feature, Name
from questlog.projections.derived import derived
from questlog.projections.geometry.shapes import Point, Shape, box, disc, hull, place, point, tenths
from questlog.projections.state import State

BASE = "_base"
LOOKS = ("open", "woods", "rough", "hill", "water", "planks", "wall", "hedge", "works", "storm")
LOW, DEEP, BLOCKED = "low", "deep", "blocked"
IMPASSABLE = 0


@frozen
class Ground:
    """A kind of terrain.

    `cost` is the movement that an inch of it takes, judged by the centre of a base, or IMPASSABLE.
    A piece in a higher `layer`, such as a bridge, replaces what lies under it. No base overlaps
    what is `solid`, and no move ends where there is no `footing`. `height` is that of its top, in
    inches. `cover` is what it takes from a shot. `sight` is LOW, DEEP, BLOCKED or empty.
    """

    look: Name = field(default="open", validator=validators.in_(LOOKS))
    cost: int = field(default=1, validator=validators.ge(0))
    layer: int = field(default=0, validator=validators.ge(0))
    solid: bool = False
    footing: bool = True
    height: int = field(default=0, validator=validators.ge(0))
    sight: Name = field(default="", validator=validators.in_(("", LOW, DEEP, BLOCKED)))
    cover: int = 0
    tags: tuple[Name, ...] = ()

    def details(self) -> dict[str, str]:
        given = attrs.asdict(self, filter=lambda field, value: value != field.default)
        return {k: " ".join(v) if k == "tags" else str(v).lower() for k, v in given.items()}


@frozen
class Terrain:
    feature: Feature
    shape: Shape
    ground: Ground

    @property
    def kind(self) -> str:
        return self.feature.label

    def __str__(self) -> str:
        return self.kind.replace("-", " ")


def read_shape(text: str) -> Shape:
    """Raises ValueError."""
    match text.lower().split():
        case "circle", centre, across if tenths(across) > 1:
            return disc(point(centre), tenths(across))
        case "box", a, b if len((shape := box(point(a), point(b))).corners) > 2:
            return shape
        case "line", a, b if point(a) != point(b):
            return Shape(hull((point(a), point(b))), 1)
        case "area", *corners if 2 < len(corners) <= 24:
            if len(outline := hull(map(point, corners))) < len(corners):
                raise ValueError("an area must bulge outward at every corner; use two that overlap")
            return Shape(outline)
    raise ValueError(
        f"{text[:40]!r} is not a shape. Write circle X,Y ACROSS, box X,Y X,Y, line X,Y X,Y "
        "or area X,Y X,Y X,Y..."
    )


def shifted(shape: str, dx: int, dy: int) -> str:
    """The text of a shape that has been moved, but no corner of it past the top or left edge."""
    words = (point(word) if "," in word else word for word in shape.split())
    return " ".join(
        w if isinstance(w, str) else place((max(w[0] + dx, 0), max(w[1] + dy, 0))) for w in words
    )


@lru_cache(maxsize=64)
def read_base(text: str) -> Shape:
    """A base with its centre at 0,0. Raises ValueError."""
    sizes = [tenths(size) for size in text.split("x", 1)]
    if not all(4 <= size <= 120 and size % 2 == 0 for size in sizes):
        raise ValueError('a base measures 0.4" to 12", in steps of 0.2"')
    x, y = sizes[0] // 2, sizes[-1] // 2
    return box((-x, -y), (x, y)) if len(sizes) == 2 else disc((0, 0), sizes[0])


def base_of(state: State, id: str) -> Shape:
    markers = state.markers.get(id)
    return read_base(markers.get(BASE, "1") if markers else "1")


def table_size(state: State) -> Point:
    return point(state.board[0])


def terrain(state: State) -> tuple[Terrain, ...]:
    """The pieces that everyone can see, in the order in which they were laid."""
    return _terrain(state.features)


@derived
def _terrain(features: Mapping[str, Feature]) -> tuple[Terrain, ...]:
    return tuple(_piece(f) for f in features.values() if "shape" in f.details and not f.audience)


@lru_cache(maxsize=1 << 10)
def _piece(feature: Feature) -> Terrain:
    given = feature.details.get
    ground = Ground(
        look=given("look", "open"),
        cost=int(given("cost", 1)),
        layer=int(given("layer", 0)),
        solid=given("solid") == "true",
        footing=given("footing") != "false",
        height=int(given("height", 0)),
        sight=given("sight", ""),
        cover=int(given("cover", 0)),
        tags=tuple(given("tags", "").split()),
    )
    return Terrain(feature, read_shape(feature.details["shape"]), ground)
