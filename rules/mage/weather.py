"""Spotting, and what storms and poor weather do to those who are out in them."""

from questlog.engine.table import Table
from questlog.events.parts import Figure
from questlog.projections.shapes import INCH, Point, Shape, point
from questlog.projections.terrain import Terrain
from questlog.rules.mage.box import field_of
from questlog.rules.mage.castings import castings

BANDS = (6, 12, 24, 48)
EVERYWHERE = "table"  # The target of poor weather that has no centre.
WEATHER_RADIUS = 24 * INCH
STORM_PROOF = "_storm-proof"  # An effect whose source is the storm that a Shield kept off.


def poor_weather(table: Table, figure: Figure) -> int:
    """How many spells of poor weather lie on a figure."""
    centres = [casting.targets[0] for casting in castings(table, "poor-weather")]
    under = sum(
        centre == EVERYWHERE
        or field_of(table).gap_to(figure, Shape((point(centre),))) <= WEATHER_RADIUS
        for centre in centres
    )
    return min(under, 1) if table.option("same-spell") == "replace" else under


def spotting_range(table: Table, figure: Figure) -> int:
    return BANDS[max(len(BANDS) - 1 - poor_weather(table, figure), 0)]


def spots(table: Table, figure: Figure, target: Figure | Point) -> bool:
    field = field_of(table)
    shape = field.outline(target) if isinstance(target, Figure) else Shape((target,))
    near = field.gap_to(figure, shape) <= spotting_range(table, figure) * INCH
    return near and not field.obstruction(figure, target)


def storms(table: Table, figure: Figure) -> list[Terrain]:
    """The storms that can touch a figure."""
    proof = table.effect(figure, STORM_PROOF)
    blowing = field_of(table).tagged("storm")
    return [storm for storm in blowing if not (proof and proof.source == storm.feature.id)]


def in_storm(table: Table, figure: Figure) -> bool:
    return any(field_of(table).gap_to(figure, storm.shape) < 0 for storm in storms(table, figure))
