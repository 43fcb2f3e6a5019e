"""A board of squares as shapes."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import count

from questlog.events.parts import Feature
from questlog.projections.derived import derived
from questlog.projections.geometry.grid import column, is_square, square, xy
from questlog.projections.render.pictures import (
    Box,
    Picture,
    Shape,
    Token,
    emblem,
    label,
    pieces,
    secrecy,
    title_of,
)
from questlog.projections.render.pictures.icons import FOE, icon_for
from questlog.projections.state import State

Cell = tuple[int, int]
TINTS = 6
SMALLEST = 6  # Squares across, so that one room does not fill the screen.
_FACINGS = {"north": 0, "east": 90, "south": 180, "west": 270}
_UNDRAWN = ("section",)  # The floor already shows it.


def _cells(cells: Collection[Cell]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(cells))


def side(a: Cell, b: Cell, inset: float = 0, size: int = 1, span: int = 1) -> str:
    """The edge between two cells that share one, carried on down or right for `span` cells."""
    x, y = max(a[0], b[0]) * size, max(a[1], b[1]) * size
    inset, length = inset * size, (span - 2 * inset) * size
    return f"M{x} {y + inset:g}v{length:g}" if a[1] == b[1] else f"M{x + inset:g} {y}h{length:g}"


def walls(cells: Collection[Cell], parted: Callable[[Cell, Cell], bool], size: int = 1) -> Shape:
    steps = ((1, 0), (0, 1), (-1, 0), (0, -1))
    pairs = (((x, y), (x + dx, y + dy)) for x, y in cells for dx, dy in steps)
    sides = {side(a, b, 0, size) for a, b in pairs if parted(a, b)}
    return Shape("path", "wall", {"d": "".join(sorted(sides))})


def _runs(pairs: Collection[tuple[Cell, Cell]]) -> Iterator[tuple[Cell, Cell, int]]:
    """Pairs of cells that lie side by side, as the first pair and how many there are."""
    ordered = {(min(pair), max(pair)) for pair in pairs}

    def has(a: Cell, b: Cell, steps: int) -> bool:
        dx, dy = (0, steps) if a[1] == b[1] else (steps, 0)
        return ((a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy)) in ordered

    for a, b in sorted(ordered):
        if not has(a, b, -1):
            yield a, b, next(steps for steps in count(1) if not has(a, b, steps))


def door(feature: Feature, size: int = 1, inset: float = 0.1) -> Iterator[Shape]:
    """A frame in the wall, filled by a leaf unless the door is open."""
    cells = [xy(place) for place in feature.places]
    runs = list(_runs(list(zip(cells[::2], cells[1::2], strict=False))))
    style, title = f"{feature.kind} {feature.state} {secrecy(feature)}", title_of(feature)
    for part, margin in (("jamb", inset), ("door-leaf", inset + 0.1 / size)):
        path = "".join(side(a, b, margin, size, span) for a, b, span in runs)
        yield Shape("path", f"{part} {style}", {"d": path}, title=title)


def _feature(feature: Feature) -> Iterator[Shape]:
    cells, title = [xy(place) for place in feature.places], title_of(feature)
    if _is_door(feature):
        yield from door(feature)
        return
    (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*cells, strict=True))
    width, height = right - left + 1, bottom - top + 1
    style = f"{feature.kind} {feature.state} {secrecy(feature)}"
    if len(cells) < width * height or feature.kind == "water":
        yield Shape("path", f"feature {style}", {"d": _cells(cells)}, title=title)
        if feature.kind == "water":
            ripples = (f"M{x + 0.2} {y + 0.5}q.15 -.15 .3 0t.3 0" for x, y in cells)
            yield Shape("path", "ripples", {"d": "".join(ripples)})
        return
    box = {"x": left + 0.1, "y": top + 0.1, "width": width - 0.2, "height": height - 0.2}
    rounding = 0.4 if feature.kind == "monster" else 0.1
    yield Shape("rect", f"feature {style}", {**box, "rx": rounding}, title=title)
    if feature.kind == "stairway":
        steps = (f"M{left + 0.1} {top + n * height / 7}h{width - 0.2}" for n in range(1, 7))
        yield Shape("path", "steps", {"d": "".join(steps)})
        return
    size = 0.55 if min(width, height) == 1 else 0.9
    yield emblem(icon_of(feature), left + width / 2, top + height / 2, size, style)


def icon_of(feature: Feature) -> str:
    if feature.kind in ("monster", "lurker"):
        return icon_for(feature.label, otherwise=FOE)
    return icon_for(feature.label, feature.kind)


def _is_door(feature: Feature) -> bool:
    return feature.kind.endswith("door") and not len(feature.places) % 2


def _span(values: Collection[int]) -> tuple[int, int]:
    low, high = min(values) - 1, max(values) + 2
    spare = max(0, SMALLEST - (high - low))
    low = max(0, low - spare // 2)
    return low, max(high + (spare + 1) // 2, low + SMALLEST)


def _around(cells: Collection[Cell]) -> Box:
    (left, right), (top, bottom) = (_span(axis) for axis in zip(*cells, strict=True))
    return left - 0.8, top - 0.8, right - left + 1, bottom - top + 1


def _coordinates(area: Collection[Cell]) -> Iterator[Shape]:
    xs, ys = zip(*area, strict=True)
    yield from (label(column(x), x + 0.5, min(ys) - 0.4) for x in range(min(xs), max(xs) + 1))
    yield from (label(str(y + 1), min(xs) - 0.4, y + 0.5) for y in range(min(ys), max(ys) + 1))


def _tokens(state: State) -> Iterator[Token]:
    for id in filter(state.places.__contains__, state.figures):
        x, y = xy(state.places[id])
        facing = _FACINGS.get(state.markers.get(id, {}).get("facing", ""))
        yield Token(id, x + 0.5, y + 0.5, 0.4, facing)


class _Board:
    """What is drawn of the printed board, which stays the same from one entry to the next."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.area = area = {
            (x, y): a for y, row in enumerate(rows) for x, a in enumerate(row) if a not in " #"
        }
        self.fog = Shape("path", "fog", {"d": _cells(area)})
        self.walls = walls(area, lambda a, b: area[a] != area.get(b))
        self.coordinates = list(_coordinates(area)) if area else []
        self.corners = _corners(area)


_board = lru_cache(maxsize=8)(_Board)


def _corners(cells: Collection[Cell]) -> set[Cell]:
    """Two cells that take up as much room as all of these."""
    if not cells:
        return set()
    xs, ys = zip(*cells, strict=True)
    return {(min(xs), min(ys)), (max(xs), max(ys))}


@derived
def _floor(seen: frozenset[str], board: _Board) -> tuple[list[Shape], set[Cell]]:
    """With its corners. One shape for each area, so that little changes from entry to entry."""
    cells = set(map(xy, seen))
    rooms: dict[str, list[Cell]] = {}
    for cell in cells & board.area.keys():
        rooms.setdefault(board.area[cell], []).append(cell)
    shapes = []
    for symbol, room in sorted(rooms.items()):
        tint = "corridor" if symbol == "." else f"tint-{ord(symbol) % TINTS}"
        outline = {"d": _cells(room)}
        shapes += [Shape("path", f"floor {tint}", outline), Shape("path", "flagstones", outline)]
    return shapes, _corners(cells)


@lru_cache(maxsize=4096)
def _shapes_of(feature: Feature) -> tuple[Shape, ...]:
    return tuple(_feature(feature))


def picture(state: State, places: Collection[str]) -> Picture | None:
    board = _board(state.board)
    if not board.area:
        return None
    cells = [xy(place) for place in places if is_square(place)]
    spots = {square(x, y): (x + 0.5, y + 0.5) for x, y in cells if (x, y) in board.area}
    features = [feature for feature in pieces(state) if feature.kind not in _UNDRAWN]
    floor, seen = _floor(state.seen, board)
    public = (place for feature in features if not feature.audience for place in feature.places)
    known = seen | set(map(xy, (*state.places.values(), *spots, *public)))
    features.sort(key=lambda feature: (_is_door(feature), -len(feature.places)))
    shapes = [
        board.fog,
        *floor,
        board.walls,
        *(shape for feature in features for shape in _shapes_of(feature)),
        *board.coordinates,
    ]
    frame, focus = _around(board.corners | known), _around(known or board.corners)
    return Picture(frame, focus, 1, shapes, list(_tokens(state)), spots)
