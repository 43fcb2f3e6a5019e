"""A board of squares as text: only what has been seen, in rows of styled pieces."""

from collections.abc import Collection, Iterator
from itertools import chain, pairwise

from questlog.events.parts import AREAS, Feature
from questlog.projections.geometry.grid import column, square, xy
from questlog.projections.render.drawing import StyledText
from questlog.projections.state import State

Cell = tuple[int, int]

_GLYPHS = {
    "stairway": "//",
    "rubble": "##",
    "furniture": "[]",
    "pit": "()",
    "trap": "!!",
    "water": "~~",
    "bridge": "==",
    "gate": "II",
    "ladder": "|-",
    "skiff": "<>",
}
_CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # By the walls that meet: north 1, east 2, south 4, west 8.


def badges(state: State) -> dict[str, str]:
    """Two characters for each figure on the board: "Ba" for the barbarian, "o2" for orc-2."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    initials: dict[str, str] = {}  # Figures of a kind share a letter, which no other kind has.
    # A map of areas prints their names, so the badge "c1" would look like one.
    columns = {row[0] for row in state.board} if state.geometry == AREAS else set()
    for id in state.figures:
        stem, _, number = id.rpartition("-")
        letters = [letter for letter in id if letter.isascii() and letter.isalpha()] or ["x"]
        if stem and number.isdigit():
            used = {*initials.values(), *columns}
            free = (letter for letter in letters if letter not in used)
            initial = initials.setdefault(stem, next(free, letters[0]))
            tries = [(initial + number)[-2:], *(letter + number[-1] for letter in letters)]
        else:
            tries = [letters[0].upper() + letter for letter in letters[1:]]
        if id in state.places:
            spare = (f"{letters[0]}{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
            found[id] = next((badge for badge in chain(tries, spare) if badge not in taken), "??")
            taken.add(found[id])
    return found


def _glyph(feature: Feature) -> StyledText:
    glyph = _GLYPHS.get(feature.label) or _GLYPHS.get(feature.kind) or feature.label[:2].ljust(2)
    if feature.kind == "gate" and feature.state == "open":
        return "::", "feature"
    return glyph, feature.kind if feature.kind in ("trap", "water") else "feature"


class _Drawing:
    def __init__(self, state: State, marked: Collection[str]) -> None:
        rows = state.board
        self.area = {(x, y): a for y, row in enumerate(rows) for x, a in enumerate(row) if a != " "}
        self.cells: dict[Cell, StyledText] = {xy(place): (" .", "floor") for place in state.seen}
        self.cells |= {xy(place): (" *", "marked") for place in marked}
        self.doors: dict[frozenset[Cell], str] = {}
        shown = (feature for feature in state.features.values() if not feature.audience)
        for feature in sorted(shown, key=lambda feature: feature.kind not in ("water", "scenery")):
            if feature.kind == "door":
                for pair in zip(feature.places[::2], feature.places[1::2], strict=True):
                    self.doors[frozenset(map(xy, pair))] = feature.state
            else:
                self.cells |= {xy(place): _glyph(feature) for place in feature.places}
        for id, badge in badges(state).items():
            style = "monster" if state.figures[id].side == "monsters" else "hero"
            self.cells[xy(state.places[id])] = badge, style

    def walled(self, a: Cell, b: Cell) -> bool:
        known = a in self.cells or b in self.cells
        return known and self.area.get(a) != self.area.get(b)

    def edge(self, a: Cell, b: Cell, wall: str, closed: str) -> StyledText:
        gap = " " * len(wall)
        door = self.doors.get(frozenset((a, b)))
        if door is None:
            return (wall if self.walled(a, b) else gap), "wall"
        return (gap if door == "open" else closed), "door"

    def corner(self, x: int, y: int) -> StyledText:
        """The corner at the top left of a square."""
        around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y), (x - 1, y - 1)]
        sides = zip((1, 2, 4, 8), pairwise(around), strict=True)
        return _CORNERS[sum(bit for bit, (a, b) in sides if self.walled(a, b))], "wall"


def draw(state: State, marked: Collection[str] = ()) -> Iterator[list[StyledText]]:
    """Rows with no wall in them are left out, so that the board fits a terminal."""
    drawing = _Drawing(state, marked)
    if not drawing.cells:
        return
    xs, ys = (range(min(axis), max(axis) + 2) for axis in zip(*drawing.cells, strict=True))
    yield [("   " + " ".join(column(x).rjust(2) for x in xs[:-1]), "label")]
    for y in ys:
        above: list[StyledText] = [("  ", "label")]
        row: list[StyledText] = [(square(0, y)[1:].rjust(2), "label")]
        for x in xs:
            above += drawing.corner(x, y), drawing.edge((x, y - 1), (x, y), "──", "++")
            row += (
                drawing.edge((x - 1, y), (x, y), "│", "+"),
                drawing.cells.get((x, y), ("  ", "floor")),
            )
        if any(text.strip(" │") for text, _ in above):
            yield above[:-1]
        if y != ys[-1]:
            yield row[:-1]
