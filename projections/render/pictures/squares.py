"""A board of squares as shapes."""

from collections.abc import Callable, Collection, Iterator

from questlog.events.parts import Feature
from questlog.projections.geometry.grid import column, square, xy
from questlog.projections.narration import words
from questlog.projections.render.board import badges
from questlog.projections.render.pictures import Picture, Shape, Token, label
from questlog.projections.state import State

Cell = tuple[int, int]
TINTS = 6
SMALLEST = 9  # Squares across, so that one room does not fill the screen.
_FACINGS = {"north": 0, "east": 90, "south": 180, "west": 270}
_SIGNS = {"trap": "!", "rubble": "", "stairway": "", "water": ""}


def _cells(cells: Collection[Cell]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(cells))


def side(a: Cell, b: Cell, inset: float = 0, size: int = 1) -> str:
    """The edge between two cells that share one."""
    x, y = max(a[0], b[0]) * size, max(a[1], b[1]) * size
    inset, length = inset * size, (1 - 2 * inset) * size
    return f"M{x} {y + inset:g}v{length:g}" if a[1] == b[1] else f"M{x + inset:g} {y}h{length:g}"


def _floor(area: dict[Cell, str], seen: set[Cell]) -> Iterator[Shape]:
    """One shape for each area, so that a picture changes little from entry to entry."""
    yield Shape("path", "fog", {"d": _cells(area)})
    rooms: dict[str, list[Cell]] = {}
    for cell in sorted(seen & area.keys()):
        rooms.setdefault(area[cell], []).append(cell)
    for symbol, cells in sorted(rooms.items()):
        tint = "corridor" if symbol == "." else f"tint-{ord(symbol) % TINTS}"
        yield Shape("path", f"floor {tint}", {"d": _cells(cells)})


def walls(cells: Collection[Cell], parted: Callable[[Cell, Cell], bool], size: int = 1) -> Shape:
    steps = ((1, 0), (0, 1), (-1, 0), (0, -1))
    pairs = (((x, y), (x + dx, y + dy)) for x, y in cells for dx, dy in steps)
    sides = {side(a, b, 0, size) for a, b in pairs if parted(a, b)}
    return Shape("path", "wall", {"d": "".join(sorted(sides))})


def _feature(feature: Feature) -> Iterator[Shape]:
    cells, title = [xy(place) for place in feature.places], f"{feature} {feature.state}".strip()
    if feature.kind == "door":
        doors = "".join(side(a, b, 0.12) for a, b in zip(cells[::2], cells[1::2], strict=True))
        yield Shape("path", f"door {feature.state}", {"d": doors}, title=title)
        return
    (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*cells, strict=True))
    width, height = right - left + 1, bottom - top + 1
    style = f"feature {feature.kind} {feature.label} {feature.state}"
    if len(cells) < width * height or feature.kind == "water":
        yield Shape("path", style, {"d": _cells(cells)}, title=title)
        if feature.kind == "water":
            ripples = (f"M{x + 0.2} {y + 0.5}q.15 -.15 .3 0t.3 0" for x, y in cells)
            yield Shape("path", "ripples", {"d": "".join(ripples)})
        return
    box = {"x": left + 0.1, "y": top + 0.1, "width": width - 0.2, "height": height - 0.2, "rx": 0.1}
    yield Shape("rect", style, box, title=title)
    if feature.kind == "stairway":
        steps = (f"M{left + 0.1} {top + n * height / 7}h{width - 0.2}" for n in range(1, 7))
        yield Shape("path", "steps", {"d": "".join(steps)})
    elif sign := _SIGNS.get(feature.kind, words(feature.label).split()[-1][: 4 * width + 2]):
        yield label(sign, left + width / 2, top + height / 2, f"sign {feature.kind}")


def _span(values: list[int]) -> tuple[int, int]:
    low, high = min(values) - 1, max(values) + 2
    spare = max(0, SMALLEST - (high - low))
    low = max(0, low - spare // 2)
    return low, max(high + (spare + 1) // 2, low + SMALLEST)


def picture(state: State, places: Collection[str]) -> Picture | None:
    area = {
        (x, y): a for y, row in enumerate(state.board) for x, a in enumerate(row) if a not in " #"
    }
    spots = (
        {square(x, y): (x + 0.5, y + 0.5) for x, y in area if square(x, y) in places}
        if places
        else {}
    )
    features = [f for f in state.features.values() if f.places and not f.audience]
    seen = {xy(place) for place in state.seen}
    known = (*state.places.values(), *spots, *(place for f in features for place in f.places))
    if not (shown := seen | set(map(xy, known))):
        return None
    (left, right), (top, bottom) = (_span(list(axis)) for axis in zip(*shown, strict=True))
    doors_last = sorted(
        features, key=lambda feature: (feature.kind == "door", -len(feature.places))
    )
    shapes = [
        *_floor(area, seen),
        walls(area, lambda a, b: area[a] != area.get(b)),
        *(s for f in doors_last for s in _feature(f)),
    ]
    shapes += [
        Shape(
            "rect",
            "margin",
            {"x": left - 1, "y": top - 1, "width": right - left + 1, "height": 0.93},
        ),
        Shape(
            "rect",
            "margin",
            {"x": left - 1, "y": top - 1, "width": 0.93, "height": bottom - top + 1},
        ),
        *(label(column(x), x + 0.5, top - 0.4) for x in range(left, right)),
        *(label(str(y + 1), left - 0.4, y + 0.5) for y in range(top, bottom)),
    ]
    tokens = [
        Token(
            id,
            badge,
            x + 0.5,
            y + 0.5,
            0.42,
            _FACINGS.get(state.markers.get(id, {}).get("facing", "")),
        )
        for id, badge in badges(state).items()
        for x, y in [xy(state.places[id])]
    ]
    return Picture(
        (left - 0.8, top - 0.8, right - left + 0.9, bottom - top + 0.9), shapes, tokens, spots
    )
