"""A map of areas as shapes. Each area is drawn as a tile with room for its figures."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import ceil, sqrt

from questlog.events.parts import Feature
from questlog.projections.derived import derived
from questlog.projections.geometry.areas import DOOR, Links, links
from questlog.projections.geometry.grid import xy
from questlog.projections.narration import words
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

Thing = tuple[str, str, str]  # An icon, a name and a style.

SIZE = 3
LINE = 0.34  # The height of a thing's name.


def _things(state: State, area: str, features: list[Feature], linked: Links) -> Iterator[Thing]:
    """What is in an area besides figures."""
    for feature in features:
        name = " to ".join((words(feature.label), *feature.places[1:]))
        yield icon_of(feature), name, secrecy(feature)
    for name, side in state.markers.get(area, {}).items():
        if not name.startswith("_"):
            yield icon_for(name), words(name), side
    for item in state.items.get(area, ()):
        yield icon_for(item.name, item.kind), words(item.name), ""
    x, y = xy(area)
    for other in linked[area]:
        if abs(xy(other)[0] - x) + abs(xy(other)[1] - y) > 1:
            yield icon_for("ladder"), f"way to {other}", ""


@lru_cache(maxsize=4096)
def _tile(area: str, things: tuple[Thing, ...]) -> tuple[Shape, ...]:
    x, y = xy(area)
    left, top = x * SIZE, y * SIZE
    box = {"x": left, "y": top, "width": SIZE, "height": SIZE}
    shapes = [
        Shape("rect", f"floor area tint-{(x + 2 * y) % TINTS}", box),
        Shape("rect", "flagstones", box),
        label(area, left + 0.38, top + 0.35, "area-name"),
    ]
    for n, (icon, name, style) in enumerate(things):
        line = top + SIZE - 0.33 - LINE * n
        shapes.append(emblem(icon, left + 0.36, line, 0.3, style))
        shapes.append(label(name, left + 0.58, line, f"thing {style}"))
    return tuple(shapes)


@derived
def _walls(linked: Links) -> Shape:
    joined = {(xy(area), xy(other)) for area, others in linked.items() for other in others}
    return walls(set(map(xy, linked)), lambda a, b: (a, b) not in joined, SIZE)


def _tokens(area: str, here: list[str], things: int) -> Iterator[Token]:
    across = ceil(sqrt(len(here)))
    written = min(LINE * things, 1)  # Figures keep clear of the names.
    step, (x, y) = min(1.05, (2.3 - written) / across), xy(area)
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
    features: dict[str, list[Feature]] = defaultdict(list)
    for feature in pieces(state):
        if feature.kind != DOOR:
            features[feature.places[0]].append(feature)
    figures: dict[str, list[str]] = defaultdict(list)
    for id in filter(state.places.__contains__, state.figures):
        figures[state.places[id]].append(id)
    shapes: list[Shape] = []
    tokens: list[Token] = []
    for area in linked:
        things = tuple(_things(state, area, features[area], linked))
        shapes += _tile(area, things)
        if area in figures:
            tokens += _tokens(area, figures[area], len(things))
    shapes.append(_walls(linked))
    shapes += (s for each in pieces(state) if each.kind == DOOR for s in door(each, SIZE, 0.28))
    xs, ys = zip(*map(xy, linked), strict=True)
    width, height = ((max(axis) - min(axis) + 1) * SIZE + 1 for axis in (xs, ys))
    frame = min(xs) * SIZE - 0.5, min(ys) * SIZE - 0.5, width, height
    spots = {area: _corner(area) for area in linked if area in places}
    return Picture(frame, frame, SIZE, shapes, tokens, spots)
