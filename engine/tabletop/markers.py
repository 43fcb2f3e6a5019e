"""What a pack says of its markers, for forms and sheets."""

from collections.abc import Callable, Iterable
from string import digits

from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.events.classes import frozen


@frozen
class Marker:
    """A kind of marker, with the rule that explains it and the sides that it can show.

    The `name` "spirit" covers spirit-1 and spirit-2. A marker that is named after its card has
    no `name` here, and is known by the side that it shows.
    """

    name: str
    rule: str
    sides: Callable[[Table], Iterable[str]] = lambda table: ()

    def install(self, pack: Pack) -> None:
        """It has no commands or hooks."""


def kind_of(marker: str) -> str:
    return marker.rstrip(digits).removesuffix("-")


def sides_of(table: Table, marker: str) -> list[str]:
    """The sides that its pack declares, and any other that such a marker shows."""
    placed = (pair for markers in table.state.markers.values() for pair in markers.items())
    showing = sorted({side for name, side in placed if kind_of(name) == kind_of(marker)})
    declared = []
    for kind in table.book.parts(Marker):
        sides = list(kind.sides(table))
        if kind.name == kind_of(marker) or (not kind.name and set(sides) & set(showing)):
            declared += sides
    return list(dict.fromkeys([*declared, *showing]))
