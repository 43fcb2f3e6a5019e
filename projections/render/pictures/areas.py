"""A map of areas as shapes. Each area is drawn as a tile with room for its figures."""

from collections.abc import Collection, Iterator
from math import ceil, sqrt

from questlog.projections.geometry.grid import xy
from questlog.projections.narration import words
from questlog.projections.render.areas import contents, doors, links
from questlog.projections.render.board import badges
from questlog.projections.render.pictures import Picture, Point, Shape, Token, label
from questlog.projections.render.pictures.squares import TINTS, side, walls
from questlog.projections.state import State

SIZE = 3


def _tile(state: State, area: str) -> Iterator[Shape]:
    x, y = xy(area)
    box = {"x": x * SIZE, "y": y * SIZE, "width": SIZE, "height": SIZE}
    yield Shape("rect", f"floor area tint-{(x + 2 * y) % TINTS}", box)
    yield label(area, x * SIZE + 0.4, y * SIZE + 0.35, "area-name")
    for n, thing in enumerate(contents(state, area)):
        yield label(words(thing), (x + 0.5) * SIZE, (y + 1) * SIZE - 0.35 - 0.32 * n, "thing")


def _tokens(state: State, area: str) -> Iterator[Token]:
    here = {id: badge for id, badge in badges(state).items() if state.places[id] == area}
    across = ceil(sqrt(len(here)))
    step, (x, y) = min(0.95, 2 / max(across, 1)), xy(area)
    for n, (id, badge) in enumerate(here.items()):
        row, column = divmod(n, across)
        dx, dy = column - (across - 1) / 2, row - (ceil(len(here) / across) - 1) / 2
        at = round((x + 0.5) * SIZE + dx * step, 2), round((y + 0.5) * SIZE + dy * step, 2)
        yield Token(id, badge, *at, step * 0.44)


def _corner(area: str) -> Point:
    """Where an area is tapped, clear of its figures."""
    x, y = xy(area)
    return (x + 1) * SIZE - 0.5, y * SIZE + 0.5


def picture(state: State, places: Collection[str]) -> Picture | None:
    if not (linked := links(state)):
        return None
    joined = {(xy(area), xy(other)) for area, others in linked.items() for other in others}
    shapes = [shape for area in linked for shape in _tile(state, area)]
    shapes.append(walls(set(map(xy, linked)), lambda a, b: (a, b) not in joined, SIZE))
    for pair, door in doors(state).items():
        a, b = map(xy, sorted(pair))
        shapes.append(
            Shape("path", f"door {door}", {"d": side(a, b, 0.3, SIZE)}, title=f"{door} door")
        )
    xs, ys = zip(*map(xy, linked), strict=True)
    width, height = ((max(axis) - min(axis) + 1) * SIZE + 1 for axis in (xs, ys))
    frame = min(xs) * SIZE - 0.5, min(ys) * SIZE - 0.5, width, height
    tokens = [token for area in linked for token in _tokens(state, area)]
    return Picture(
        frame, shapes, tokens, {area: _corner(area) for area in linked if area in places}
    )
