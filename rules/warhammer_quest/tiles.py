"""Where a tile's squares and doorways fall, once it is turned to face away from its entrance."""

from collections.abc import Iterator
from typing import NamedTuple

from questlog.engine.api import DIRECTIONS, Feature, square, xy
from questlog.rules.warhammer_quest.components import Tile

Cell = tuple[int, int]
COMPASS = tuple(DIRECTIONS)
QUARTER_TURNS = {"left": -1, "ahead": 0, "right": 1, "back": 2}
WIDEST, DEEPEST = 200, 98  # The edges of the table, in squares.


def turned(facing: str, side: str) -> str:
    return COMPASS[(COMPASS.index(facing) + QUARTER_TURNS[side]) % 4]


def step(cell: Cell, direction: str, times: int = 1) -> Cell:
    dx, dy = DIRECTIONS[direction]
    return cell[0] + dx * times, cell[1] + dy * times


class Footprint(NamedTuple):
    """`anchor` is the left of the two squares just inside the entrance."""

    anchor: Cell
    facing: str
    width: int
    length: int

    @classmethod
    def of_tile(cls, tile: Tile, anchor: Cell, facing: str) -> "Footprint":
        return cls(anchor, facing, len(tile.rows[0]), len(tile.rows))

    @classmethod
    def of(cls, section: Feature) -> "Footprint":
        facts = section.details
        return cls(xy(facts["anchor"]), facts["facing"], int(facts["width"]), int(facts["length"]))

    def cell(self, row: int, column: int) -> Cell:
        """Rows count from the entrance and columns from the left, both from 0."""
        inward = step(self.anchor, self.facing, row)
        return step(inward, turned(self.facing, "right"), column - self.width // 2 + 1)

    def cells(self) -> list[Cell]:
        return [self.cell(r, c) for r in range(self.length) for c in range(self.width)]

    def marked(self, tile: Tile) -> Iterator[tuple[str, str]]:
        """Each square with its character in the tile's drawing."""
        for r, row in enumerate(reversed(tile.rows)):
            yield from ((square(*self.cell(r, c)), mark) for c, mark in enumerate(row))

    def doorway(self, side: str) -> tuple[Cell, Cell]:
        """The two squares in the middle of a wall, left first for someone going out."""
        row, column = self.length // 2, self.width // 2
        if side == "ahead":
            return self.cell(self.length - 1, column - 1), self.cell(self.length - 1, column)
        if side == "left":
            return self.cell(row - 1, 0), self.cell(row, 0)
        return self.cell(row, self.width - 1), self.cell(row - 1, self.width - 1)

    def fits(self, board: tuple[str, ...]) -> bool:
        """It leaves a margin at the table's edge, so that its doorways have squares to name."""
        return all(
            0 < x < WIDEST and 0 < y < DEEPEST and not "".join(board[y : y + 1])[x : x + 1].strip()
            for x, y in self.cells()
        )
