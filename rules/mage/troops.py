"""Units and individuals: their stat lines, their bases and their formations."""

from collections.abc import Mapping

from questlog.engine.api import Figure, StatLine, Table, bestiary, derived
from questlog.engine.geometry.api import BASE, Shape, read_base
from questlog.rules.mage.battlefield import units
from questlog.rules.mage.components import COMPONENTS, INDIVIDUAL, MAGE, UNIT, Troop

UNIT_BASE = "3.2x1.6"  # 80 by 40 mm, to the nearest size that the table's tenths can hold.
INDIVIDUAL_BASE = "1.0"
INDIVIDUAL_STRENGTH = 3
FORMATION, COMMANDER = "formation", "commander"  # Markers on a unit.


def troop_of(table: Table, kind: str) -> Troop:
    """The troop that gives a kind its base and its special rules. One like none is a plain unit."""
    return COMPONENTS(table).troops.get(bestiary.model_of(table, kind), Troop())


def _base(troop: Troop) -> str:
    return troop.base or (INDIVIDUAL_BASE if troop.is_individual else UNIT_BASE)


def base_for(table: Table, kind: str) -> Shape:
    return read_base(_base(troop_of(table, kind)))


def _stat_line(troop: Troop, unit_strength: int, charisma: int) -> StatLine:
    usual = INDIVIDUAL_STRENGTH if troop.is_individual else unit_strength
    profile = {"strength": troop.strength or usual, "combat": troop.combat, "move": troop.move}
    if troop.is_individual:
        profile["charisma"] = charisma if troop.charisma is None else troop.charisma
    if troop.range:
        profile["range"] = troop.range
    tags = [INDIVIDUAL if troop.is_individual else UNIT]
    if troop.school:
        tags.append(MAGE)
    return StatLine(profile, (*tags, *troop.tags), "mage.base.unit")


@derived
def _stat_lines(troops: Mapping[str, Troop], strength: int, charisma: int) -> dict[str, StatLine]:
    return {kind: _stat_line(troop, strength, charisma) for kind, troop in troops.items()}


def stat_lines(table: Table) -> Mapping[str, StatLine]:
    strength, charisma = table.option("unit-strength"), table.option("default-charisma")
    return _stat_lines(COMPONENTS(table).troops, int(strength), int(charisma))


def shown(id: str) -> str:
    return id.replace("-", " ").capitalize()


def fit_out(table: Table, figure: Figure) -> None:
    """Give a new figure its Charisma, its base and the effects of its kind."""
    troop = troop_of(table, figure.kind)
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
