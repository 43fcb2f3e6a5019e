"""How figures stand to hedges, walls and other obstacles."""

from math import isqrt

from questlog.authoring import Figure
from questlog.rules.warhammer_quest import api as whq

OUT_OF_LINE = whq.INCH // 2  # How far two centres may be offset along a barrier.


def _nearest_side(piece: whq.Terrain, at: whq.Point) -> tuple[whq.Point, whq.Point]:
    return min(piece.shape.edges, key=lambda edge: whq.Shape(edge).clearance(at))


def touched(field: whq.Inches, figure: Figure, tag: str) -> list[whq.Terrain]:
    return [piece for piece in field.tagged(tag) if field.touches(figure, piece)]


def parts(field: whq.Inches, piece: whq.Terrain, figure: Figure, other: Figure) -> bool:
    """Whether two figures are on opposite sides of a piece."""
    return piece.shape.cuts(field.at(figure), field.at(other))


def barrier_between(field: whq.Inches, figure: Figure, other: Figure) -> whq.Terrain | None:
    """The low barrier that two figures face each other straight across."""
    (x, y), (ox, oy) = field.at(figure), field.at(other)
    for piece in touched(field, figure, "barrier"):
        if field.touches(other, piece) and parts(field, piece, figure, other):
            (ax, ay), (bx, by) = _nearest_side(piece, (x, y))
            length = isqrt((bx - ax) ** 2 + (by - ay) ** 2) or 1
            if abs(whq.divided((ox - x) * (bx - ax) + (oy - y) * (by - ay), length)) <= OUT_OF_LINE:
                return piece
    return None


def walled_off(field: whq.Inches, figure: Figure, other: Figure) -> bool:
    pieces = field.crossed(field.at(figure), field.at(other))
    return any(piece.ground.sight == whq.BLOCKED for piece in pieces)


def across(field: whq.Inches, figure: Figure, piece: whq.Terrain) -> whq.Point:
    """Where a figure that touches a piece would touch it straight across from here."""
    here = field.at(figure)
    nearest = min(
        (whq.foot(here, a, b) for a, b in piece.shape.edges), key=lambda p: whq.apart(p, here)
    )
    length = whq.apart(here, nearest) + 1
    while field.gap_to(figure, piece.shape, whq.along(here, nearest, length)) < 0:
        length += 1
    return whq.along(here, nearest, length)
