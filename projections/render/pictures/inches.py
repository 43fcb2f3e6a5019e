"""An open table as shapes."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from attrs import evolve

from questlog.projections.geometry.shapes import INCH, point
from questlog.projections.geometry.terrain import Terrain, base_of, table_size, terrain
from questlog.projections.render.pictures import Box, Picture, Point, Shape, Token, emblem, label
from questlog.projections.render.pictures.icons import icon_for
from questlog.projections.state import State

RULED_EVERY = 6
ELBOW_ROOM = 4  # Inches shown beyond the outermost figures.


def _inches(at: tuple[int, int]) -> Point:
    return at[0] / INCH, at[1] / INCH


def _ground(piece: Terrain) -> Shape:
    corners, style = [_inches(c) for c in piece.shape.corners], f"ground {piece.ground.look}"
    if len(corners) == 1:
        at = {"cx": corners[0][0], "cy": corners[0][1], "r": piece.shape.radius / INCH}
        return Shape("circle", style, at, title=str(piece))
    points = " ".join(f"{x},{y}" for x, y in corners)
    tag, style = ("polyline", f"{style} line") if len(corners) == 2 else ("polygon", style)
    return Shape(tag, style, {"points": points}, title=str(piece))


def _sign(piece: Terrain) -> Iterator[Shape]:
    x, y = _inches(piece.shape.centre)
    icon = icon_for(piece.ground.look, piece.kind, otherwise="")
    if icon and len(piece.shape.corners) != 2:
        yield emblem(icon, x, y - 0.5, 1.6, "terrain")
    yield label(str(piece), x, y + 0.9, "sign large")


def _ruler(width: float, height: float) -> Iterator[Shape]:
    xs, ys = (range(0, int(length) + 1, RULED_EVERY) for length in (width, height))
    lines = [*(f"M{x} 0v{height}" for x in xs), *(f"M0 {y}h{width}" for y in ys)]
    yield Shape("path", "ruled", {"d": "".join(lines)})
    yield from (label(f'{x}"', x, -0.8, "label large") for x in xs)
    yield from (label(f'{y}"', -1.1, y, "label large") for y in ys[1:])


def _around(tokens: Collection[Token]) -> Box:
    xs, ys = [token.x for token in tokens], [token.y for token in tokens]
    left, top = min(xs) - ELBOW_ROOM, min(ys) - ELBOW_ROOM
    return left, top, max(xs) + ELBOW_ROOM - left, max(ys) + ELBOW_ROOM - top


def picture(state: State, places: Collection[str]) -> Picture:
    width, height = _inches(table_size(state))
    pieces = terrain(state)
    shapes = [
        Shape("rect", "field", {"width": width, "height": height}),
        Shape("rect", "grass", {"width": width, "height": height}),
        *_ruler(width, height),
    ]
    for ground in map(_ground, pieces):
        shapes += ground, evolve(ground, style=f"{ground.style} texture", title="")
    shapes += (shape for piece in pieces for shape in _sign(piece))
    tokens = []
    for id in filter(state.places.__contains__, state.figures):
        _, _, right, bottom = base_of(state, id).bounds
        oblong = _inches((right, bottom)) if len(base_of(state, id).corners) > 1 else None
        at = _inches(point(state.places[id]))
        tokens.append(Token(id, *at, min(right, bottom) / INCH, None, oblong))
    spots = {}
    for place in sorted(places):
        with suppress(ValueError):
            spots[place] = _inches(point(place))
    frame = -2.2, -1.6, width + 3.4, height + 2.4
    return Picture(frame, _around(tokens) if tokens else frame, 0, shapes, tokens, spots)
