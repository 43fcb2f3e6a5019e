"""An open table as text: two characters to the inch across, and one row to the inch down."""

from collections.abc import Collection, Iterator
from itertools import product
from math import ceil

from questlog.projections.geometry.shapes import INCH, Point, Shape, apart, moved, point
from questlog.projections.geometry.terrain import Terrain, base_of, table_size, terrain
from questlog.projections.render.board import badges
from questlog.projections.render.drawing import StyledText
from questlog.projections.state import State

Cell = tuple[int, int]
WIDEST = 48  # Cells. A larger table is drawn at several inches to the cell.
MARGIN = 3  # Empty rows kept above and below all that there is to see.
_LOOKS: dict[str, StyledText] = {
    "open": (" .", "floor"),
    "woods": ("^^", "woods"),
    "rough": ("::", "feature"),
    "hill": ("/{}", "feature"),
    "water": ("~~", "water"),
    "planks": ("==", "door"),
    "wall": ("##", "wall"),
    "hedge": ("%%", "woods"),
    "works": ("[]", "wall"),
    "storm": ("//", "trap"),
}


def _glyph(piece: Terrain) -> StyledText:
    text, style = _LOOKS[piece.ground.look]
    return text.format(min(piece.ground.height, 9)), style


class _Sketch:
    def __init__(self, state: State) -> None:
        width, depth = table_size(state)
        self.scale = INCH * ceil(max(width, depth) / (WIDEST * INCH))
        self.columns, self.rows = ceil(width / self.scale), ceil(depth / self.scale)
        self.cells: dict[Cell, StyledText] = {}

    def middle(self, cell: Cell) -> Point:
        return cell[0] * self.scale + self.scale // 2, cell[1] * self.scale + self.scale // 2

    def cells_around(self, shape: Shape, more: int = 0) -> Iterator[Cell]:
        left, top, right, bottom = (edge // self.scale for edge in shape.bounds)
        xs = range(max(left - more, 0), min(right + more + 1, self.columns))
        return product(xs, range(max(top - more, 0), min(bottom + more + 1, self.rows)))

    def paint(self, shape: Shape, piece: StyledText) -> None:
        slack = self.scale // 2 if len(shape.corners) == 2 else 0  # Or a thin wall would vanish.
        for cell in self.cells_around(shape):
            x, y = self.middle(cell)
            if shape.clearance((x - 1, y - 1)) < slack:
                self.cells[cell] = piece

    def nearest(self, at: Point, taken: Collection[Cell]) -> Cell:
        cells = self.cells_around(Shape((at,)), 2)
        return min(cells, key=lambda cell: (cell in taken, apart(self.middle(cell), at)))


def draw(state: State, marked: Collection[str] = ()) -> Iterator[list[StyledText]]:
    """Empty ground at the top and bottom is left out, so that the field fits a terminal."""
    sketch, pieces = _Sketch(state), terrain(state)
    for piece in sorted(pieces, key=lambda p: (p.ground.solid, p.ground.layer, p.ground.height)):
        sketch.paint(piece.shape, _glyph(piece))
    for place in marked:
        sketch.cells[sketch.nearest(point(place), ())] = " *", "marked"
    named: dict[Cell, StyledText] = {}
    ours = next((figure.side for figure in state.figures.values()), "")
    for id, badge in badges(state).items():
        at, base = point(state.places[id]), base_of(state, id)
        style = "hero" if state.figures[id].side == ours else "monster"
        if base.bounds[2] > INCH // 2:
            sketch.paint(moved(base, at), ("--", style))
        named[sketch.nearest(at, named)] = badge, style
    cells = sketch.cells | named
    used = [y for _, y in cells] or [0]
    top, bottom = max(min(used) - MARGIN, 0), min(max(used) + MARGIN + 1, sketch.rows)
    xs, step = range(sketch.columns), sketch.scale // INCH
    yield [("    " + "".join(str(x * step).ljust(8) for x in xs[::4]).rstrip(), "label")]
    if top == 0:
        yield [("   ┌" + "──" * len(xs) + "┐", "wall")]
    for y in range(top, bottom):
        row = (cells.get((x, y)) or _bare_ground(x, y) for x in xs)
        yield [(str(y * step).rjust(3), "label"), ("│", "wall"), *row, ("│", "wall")]
    if bottom == sketch.rows:
        yield [("   └" + "──" * len(xs) + "┘", "wall")]
    yield from _legend(pieces)


def _bare_ground(x: int, y: int) -> StyledText:
    on_the_grid = x % 4 == 0 and y % 4 == 0
    return (". " if on_the_grid else "  "), "floor"


def _legend(pieces: Collection[Terrain]) -> Iterator[list[StyledText]]:
    names: dict[StyledText, dict[str, None]] = {}
    for piece in pieces:
        names.setdefault(_glyph(piece), {})[str(piece)] = None
    entries = [[glyph, (f" {', '.join(kinds)}  ", "label")] for glyph, kinds in names.items()]
    for first in range(0, len(entries), 5):
        yield [("    ", "label"), *(part for entry in entries[first : first + 5] for part in entry)]
