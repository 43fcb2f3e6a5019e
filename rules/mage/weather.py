"""Spotting, and what storms and poor weather do to those who are out in them."""

from questlog.engine.api import Figure, Table
from questlog.engine.geometry.api import INCH, Point, Shape, Terrain, point
from questlog.rules.mage.battlefield import field_of
from questlog.rules.mage.castings import Casting, doing

BANDS = (6, 12, 24, 48)
EVERYWHERE = "table"  # The target of poor weather that has no centre.
WEATHER_RADIUS = 24 * INCH


def poor_weather(table: Table, figure: Figure) -> int:
    """How many spells of poor weather lie on a figure."""
    under = len([each for each in doing(table, "weather") if _lies_on(table, each, figure)])
    return min(under, 1) if table.option("same-spell") == "replace" else under


def _lies_on(table: Table, weather: Casting, figure: Figure) -> bool:
    centre = weather.targets[0]
    if not table.mapped and table.option("weather-area") != EVERYWHERE:
        text = f'Is {figure} within 24" of where {weather.id} was cast?'
        return table.confirm(figure, "weather", text)
    if centre == EVERYWHERE:
        return True
    return field_of(table).gap_to(figure, Shape((point(centre),))) <= WEATHER_RADIUS


def spotting_range(table: Table, figure: Figure) -> int:
    return BANDS[max(len(BANDS) - 1 - poor_weather(table, figure), 0)]


def spots(table: Table, figure: Figure, target: Figure | Point) -> bool:
    field = field_of(table)
    shape = field.outline(target) if isinstance(target, Figure) else Shape((target,))
    near = field.gap_to(figure, shape) <= spotting_range(table, figure) * INCH
    return near and not field.obstruction(figure, target)


def proof_against(storm: str) -> str:
    """The effect of a figure whose Shield kept off a storm, named by its casting's target."""
    return f"_proof-against-{storm}"


def exposed_to_a_storm(table: Table, figure: Figure) -> bool:
    """Whether a storm is blowing somewhere that the figure's Shield did not keep off."""
    blowing = (casting.targets[0] for casting in doing(table, "storm"))
    return any(not table.has(figure, proof_against(storm)) for storm in blowing)


def storms(table: Table, figure: Figure) -> list[Terrain]:
    """The storms that can touch a figure."""
    blowing = field_of(table).tagged("storm")
    return [storm for storm in blowing if not table.has(figure, proof_against(storm.feature.id))]


def in_storm(table: Table, figure: Figure) -> bool:
    return any(field_of(table).gap_to(figure, storm.shape) < 0 for storm in storms(table, figure))
