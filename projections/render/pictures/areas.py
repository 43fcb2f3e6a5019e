"""A map of areas as shapes. Each area is drawn as a tile with room for its figures."""

from collections.abc import Collection, Iterator
from math import ceil, sqrt

from questlog.projections.geometry.grid import xy
from questlog.projections.narration import words
from questlog.projections.render.areas import DOOR, links
from questlog.projections.render.pictures import (
    Picture,
    Point,
    Shape,
    Token,
    emblem,
    label,
    pieces,
    secrecy,
)
from questlog.projections.render.pictures.icons import icon_for
from questlog.projections.render.pictures.squares import TINTS, door, icon_of, walls
from questlog.projections.state import State

SIZE = 3
LINE = 0.34  # The height of a thing's name.


def _things(state: State, area: str) -> Iterator[tuple[str, str, str]]:
    """What is in an area besides figures: its icon, its name and its style."""
    for feature in pieces(state):
        if feature.places[0] == area and feature.kind != DOOR:
            name = " to ".join((words(feature.label), *feature.places[1:]))
            yield icon_of(feature), name, secrecy(feature)
    for name, side in state.markers.get(area, {}).items():
        if not name.startswith("_"):
            yield icon_for(name), words(name), side
    for item in state.items.get(area, ()):
        yield icon_for(item.name, item.kind), words(item.name), ""
    x, y = xy(area)
    for other in links(state)[area]:
        if abs(xy(other)[0] - x) + abs(xy(other)[1] - y) > 1:
            yield icon_for("ladder"), f"way to {other}", ""


def _tile(state: State, area: str) -> Iterator[Shape]:
    x, y = xy(area)
    left, top = x * SIZE, y * SIZE
    box = {"x": left, "y": top, "width": SIZE, "height": SIZE}
    yield Shape("rect", f"floor area tint-{(x + 2 * y) % TINTS}", box)
    yield Shape("rect", "flagstones", box)
    yield label(area, left + 0.38, top + 0.35, "area-name")
    for n, (icon, name, style) in enumerate(_things(state, area)):
        line = top + SIZE - 0.33 - LINE * n
        yield emblem(icon, left + 0.36, line, 0.3, style)
        yield label(name, left + 0.58, line, f"thing {style}")


def _tokens(state: State, area: str) -> Iterator[Token]:
    here = [id for id in state.figures if state.places.get(id) == area]
    across = ceil(sqrt(len(here)))
    written = min(LINE * len(list(_things(state, area))), 1)  # Figures keep clear of the names.
    step, (x, y) = min(1.05, (2.3 - written) / max(across, 1)), xy(area)
    for n, id in enumerate(here):
        row, column = divmod(n, across)
        dx, dy = column - (across - 1) / 2, row - (ceil(len(here) / across) - 1) / 2
        at = (
            round((x + 0.5) * SIZE + dx * step, 2),
            round((y + 0.5) * SIZE + dy * step - written / 2, 2),
        )
        yield Token(id, *at, step * 0.4)


def _corner(area: str) -> Point:
    """Where an area is marked, clear of its figures."""
    x, y = xy(area)
    return (x + 1) * SIZE - 0.45, y * SIZE + 0.45


def picture(state: State, places: Collection[str]) -> Picture | None:
    if not (linked := links(state)):
        return None
    joined = {(xy(area), xy(other)) for area, others in linked.items() for other in others}
    shapes = [shape for area in linked for shape in _tile(state, area)]
    shapes.append(walls(set(map(xy, linked)), lambda a, b: (a, b) not in joined, SIZE))
    shapes += (s for each in pieces(state) if each.kind == DOOR for s in door(each, SIZE, 0.28))
    xs, ys = zip(*map(xy, linked), strict=True)
    width, height = ((max(axis) - min(axis) + 1) * SIZE + 1 for axis in (xs, ys))
    frame = min(xs) * SIZE - 0.5, min(ys) * SIZE - 0.5, width, height
    tokens = [token for area in linked for token in _tokens(state, area)]
    spots = {area: _corner(area) for area in linked if area in places}
    return Picture(frame, frame, SIZE, shapes, tokens, spots)
