"""What rules for an open table are written with, beside `questlog.engine.api`.

Lengths are whole tenths of an inch, so two inches are `2 * INCH`. `Inches.of(table)` measures.
Packs outside Questlog have the same names in `questlog.authoring.inches`.
"""

# mypy: implicit-reexport

from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import (
    Inches,
    Piece,
    foot,
    lay,
    lay_table,
    uppermost,
    within_inches,
)
from questlog.engine.geometry.pathfinding import Going, Pathfinder, Way
from questlog.projections.geometry.shapes import (
    INCH,
    Point,
    Shape,
    along,
    apart,
    disc,
    divided,
    grown,
    hull,
    inches,
    moved,
    place,
    point,
    ring,
)
from questlog.projections.geometry.terrain import (
    BASE,
    BLOCKED,
    DEEP,
    LOW,
    Ground,
    Terrain,
    read_base,
    read_shape,
    shifted,
)
