"""The open table: how figures stand to obstacles, and its answers to the base game's questions."""

from collections.abc import Sequence
from math import isqrt

from questlog.authoring import Figure, Relation, Space, Table
from questlog.authoring import inches as geo
from questlog.authoring.inches import INCH, Inches, Point, Terrain, along, apart
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import ALOFT, on_inches
from questlog.rules.warhammer_quest import api as whq

REACH, FIREBALL = 1 * INCH, 2 * INCH
OUT_OF_LINE = INCH // 2  # How far two centres may be offset along a barrier.


def _nearest_side(piece: Terrain, at: Point) -> tuple[Point, Point]:
    return min(piece.shape.edges, key=lambda edge: geo.Shape(edge).clearance(at))


def touched(field: Inches, figure: Figure, tag: str) -> list[Terrain]:
    return [piece for piece in field.tagged(tag) if field.touches(figure, piece)]


def parts(field: Inches, piece: Terrain, figure: Figure, other: Figure) -> bool:
    """Whether two figures are on opposite sides of a piece."""
    return piece.shape.cuts(field.at(figure), field.at(other))


def barrier_between(field: Inches, figure: Figure, other: Figure) -> Terrain | None:
    """The low barrier that two figures face each other straight across."""
    (x, y), (ox, oy) = field.at(figure), field.at(other)
    for piece in touched(field, figure, "barrier"):
        if field.touches(other, piece) and parts(field, piece, figure, other):
            (ax, ay), (bx, by) = _nearest_side(piece, (x, y))
            length = isqrt((bx - ax) ** 2 + (by - ay) ** 2) or 1
            if abs(geo.divided((ox - x) * (bx - ax) + (oy - y) * (by - ay), length)) <= OUT_OF_LINE:
                return piece
    return None


def walled_off(field: Inches, figure: Figure, other: Figure) -> bool:
    pieces = field.crossed(field.at(figure), field.at(other))
    return any(piece.ground.sight == geo.BLOCKED for piece in pieces)


def across(field: Inches, figure: Figure, piece: Terrain) -> Point:
    """Where a figure that touches a piece would touch it straight across from here."""
    here = field.at(figure)
    feet = (geo.foot(here, a, b) for a, b in piece.shape.edges)
    nearest = min(feet, key=lambda at: apart(at, here))
    length = apart(here, nearest) + 1
    while field.gap_to(figure, piece.shape, along(here, nearest, length)) < 0:
        length += 1
    return along(here, nearest, length)


class Field(Inches):
    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        table = self.table
        if not (self.stands(figure) and self.stands(other)) or figure.id == other.id:
            together = table.effect(figure, ALOFT) and table.effect(other, ALOFT)
            return bool(together) and figure.id != other.id and relation.kind != "pins"
        match relation.kind:
            case "pins" | "beside":
                return self.gap(figure, other) <= 0
            case "touching":
                gap = self.gap(figure, other)
                return gap <= 0 or (gap <= REACH and bool(barrier_between(self, figure, other)))
            case "ranks":
                return self.gap(figure, other) <= REACH and self._clear_to_strike(figure, other)
            case "room":
                near = self.gap(figure, other) <= int(table.option("section-spell-range")) * INCH
                return near and not self.obstruction(figure, other)
            case "blast":
                return self.gap_to(other, geo.disc(self.at(figure), FIREBALL)) < 0
            case "clear-sight" if table.option("models-block-missiles") == "no":
                return not self.obstruction(figure, other)
        return super().holds(relation, figure, other)

    def _clear_to_strike(self, figure: Figure, other: Figure) -> bool:
        friends = all(f.side == figure.side for f in self.between(figure, other))
        return friends and not walled_off(self, figure, other)

    def who(self, relation: Relation, figure: Figure, among: Sequence[Figure]) -> list[Figure]:
        if relation == whq.BLAST:
            self.table.say(figure, f'A 2" template lies on {figure}.', "outdoors.spell.template")
        return super().who(relation, figure, among)


def _by_the_board(table: Table) -> Space:
    return Field(table) if on_inches(table) else whq.Dungeon(table)


pack.geometry = _by_the_board
field_of = Field.of  # Only for a battle `on_inches`.
