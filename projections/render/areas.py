"""A map of areas, drawn as text."""

from collections.abc import Collection, Iterator

from questlog.projections.geometry.areas import DOOR, OPEN, doors, links
from questlog.projections.geometry.grid import square, xy
from questlog.projections.render.board import badges
from questlog.projections.render.drawing import StyledText
from questlog.projections.state import State

WIDTH = 11  # Characters inside an area: room for four badges.
_ARROWS = {(1, 0): ">", (-1, 0): "<", (0, 1): "v", (0, -1): "^"}


def contents(state: State, area: str) -> list[str]:
    """What is in an area besides figures, in words."""
    found = []
    for feature in state.features.values():
        if feature.places[:1] == (area,) and feature.kind != DOOR and not feature.audience:
            found.append(feature.label + "".join(_arrow(area, to) for to in feature.places[1:]))
    for name, side in state.markers.get(area, {}).items():
        found.append(f"({name})" if side == "inactive" else name)
    found += (item.name for item in state.items.get(area, ()))
    return found + [f"to {to}" for to in links(state)[area] if not _arrow(area, to)]


def _arrow(here: str, there: str) -> str:
    (x, y), (far_x, far_y) = xy(here), xy(there)
    return _ARROWS.get((far_x - x, far_y - y), "")


def _figures_by_area(state: State) -> dict[str, list[StyledText]]:
    found: dict[str, list[StyledText]] = {}
    for id, badge in badges(state).items():
        style = "monster" if state.figures[id].side == "monsters" else "hero"
        found.setdefault(state.places[id], []).append((badge.ljust(3), style))
    return found


def _inside(
    state: State, area: str, here: list[StyledText], marked: bool
) -> list[list[StyledText]]:
    """The lines of an area: its name, its figures and its contents."""
    return [
        [(f"{area} *", "marked") if marked else (area, "floor")],
        *(here[first : first + 4] for first in range(0, len(here), 4)),
        *([(thing, "feature")] for thing in contents(state, area)),
    ]


def _fitted(line: list[StyledText]) -> list[StyledText]:
    *most, (text, style) = line or [("", "floor")]
    room = WIDTH - sum(len(part) for part, _ in most)
    fitted = text[: room - 1] + "…" if len(text.rstrip()) > room else text[:room]
    return [*most, (fitted.ljust(room), style)]


def draw(state: State, marked: Collection[str] = ()) -> Iterator[list[StyledText]]:
    """Walls are solid and open edges dotted. A door is D when closed, and L when locked."""
    linked, gates = links(state), doors(state.features)
    if not linked:
        return
    figures = _figures_by_area(state)
    area_at = {xy(area): area for area in linked}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*area_at, strict=True))

    def edge(a: tuple[int, int], b: tuple[int, int], wall: str, gap: str) -> StyledText:
        if a not in area_at and b not in area_at:
            return " " * len(wall), "floor"
        if a not in area_at or area_at.get(b) not in linked[area_at[a]]:
            return wall, "wall"
        door = gates.get(frozenset((square(*a), square(*b))), OPEN)
        if door == OPEN:
            return gap, "floor"
        return ("L" if door == "locked" else "D").center(len(wall), "="), "door"

    def corner(x: int, y: int) -> StyledText:
        touching = any((x - dx, y - dy) in area_at for dx in (0, 1) for dy in (0, 1))
        return "+" if touching else " ", "wall"

    for y in (*rows, rows.stop):
        tops = (
            (corner(x, y), edge((x, y - 1), (x, y), "─" * WIDTH, " ·" * 5 + " ")) for x in columns
        )
        yield [*(piece for pair in tops for piece in pair), corner(columns.stop, y)]
        row = {x: area for x in columns if (area := area_at.get((x, y)))}
        cells = {
            x: _inside(state, area, figures.get(area, []), area in marked)
            for x, area in row.items()
        }
        if not cells:
            continue
        for n in range(max(2, *map(len, cells.values()))):
            line: list[StyledText] = []
            for x in columns:
                line.append(edge((x - 1, y), (x, y), "│", ":"))
                line += _fitted(cells[x][n] if n < len(cells.get(x, ())) else [])
            yield [*line, edge((columns[-1], y), (columns.stop, y), "│", ":")]
