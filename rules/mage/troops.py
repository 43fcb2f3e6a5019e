"""Units and individuals: their stat lines, their formations, and bringing them on."""

from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop.bestiary import StatLine, bring_on
from questlog.events.parts import Figure, Side
from questlog.projections.geometry.shapes import Shape
from questlog.projections.geometry.terrain import BASE, read_base
from questlog.rules.mage.battlefield import units
from questlog.rules.mage.components import COMPONENTS, INDIVIDUAL, MAGE, UNIT, Troop
from questlog.rules.mage.moments import Spawned

UNIT_BASE = "3.2x1.6"  # 80 by 40 mm, to the nearest size that the table's tenths can hold.
INDIVIDUAL_BASE = "1.0"
INDIVIDUAL_STRENGTH = 3
FORMATION, COMMANDER = "formation", "commander"  # Markers on a unit.


def _base(troop: Troop) -> str:
    return troop.base or (INDIVIDUAL_BASE if troop.is_individual else UNIT_BASE)


def base_for(table: Table, kind: str) -> Shape:
    return read_base(_base(COMPONENTS(table).troops[kind]))


def stat_line(table: Table, kind: str) -> StatLine:
    troop = COMPONENTS(table).troops[kind]
    usual = INDIVIDUAL_STRENGTH if troop.is_individual else int(table.option("unit-strength"))
    profile = {"strength": troop.strength or usual, "combat": troop.combat, "move": troop.move}
    if troop.is_individual:
        usual = int(table.option("default-charisma"))
        profile["charisma"] = usual if troop.charisma is None else troop.charisma
    if troop.range:
        profile["range"] = troop.range
    tags = [INDIVIDUAL if troop.is_individual else UNIT]
    if troop.school:
        tags.append(MAGE)
    return StatLine(profile, (*tags, *troop.tags), "mage.base.unit")


def stat_lines(table: Table) -> dict[str, StatLine]:
    return {kind: stat_line(table, kind) for kind in COMPONENTS(table).troops}


def numbered(table: Table, kind: str, side: Side, seat: str) -> Figure:
    id = next_id(table, kind)
    return Figure(id, id.replace("-", " ").capitalize(), kind, side, seat, "")


def enlist(table: Table, figure: Figure, place: str = "") -> Figure:
    """Bring a figure on, with the stat line of its kind and whatever its own profile changes."""
    figure = bring_on(table, figure, stat_line(table, figure.kind), place)
    table.announce(Spawned(figure))
    return figure


def fit_out(table: Table, figure: Figure) -> None:
    """Give a new figure its Charisma, its base and the effects of its kind."""
    troop = COMPONENTS(table).troops[figure.kind]
    with table.citing("mage.base.charisma"):
        table.set_counter(figure, "charisma", figure.profile.get("charisma", 0))
    table.mark(figure, BASE, _base(troop))
    for effect in troop.effects:
        table.gain(figure, effect)


def formation(table: Table, unit: Figure) -> list[Figure]:
    """The units that it stands with. One that was put in no formation is its own."""
    name = table.markers(unit).get(FORMATION)
    alike = [u for u in units(table, unit.side) if table.markers(u).get(FORMATION) == name]
    return alike if name else [unit]
