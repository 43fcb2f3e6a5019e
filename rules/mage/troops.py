"""Units and individuals: bringing them on, hurting them, and their morale."""

from attrs import evolve

from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop.moments import Overruled
from questlog.events.parts import DEAD, Figure, Side
from questlog.projections.geometry.shapes import Shape
from questlog.projections.geometry.terrain import BASE, read_base
from questlog.rules.mage.box import BOX, INDIVIDUAL, MAGE, UNIT, Troop, own_wargame, pack

UNIT_BASE = "3.2x1.6"  # 80 by 40 mm, to the nearest size that the table's tenths can hold.
INDIVIDUAL_STRENGTH = 3
FORMATION, COMMANDER = "formation", "commander"  # Markers on a unit.


@moment
class Fallen(Moment):
    """A figure has left the battle, for whatever reason."""


def _base(troop: Troop) -> str:
    return troop.base or ("1.0" if troop.individual or troop.school else UNIT_BASE)


def base_for(table: Table, kind: str) -> Shape:
    return read_base(_base(BOX(table).troops[kind]))


def enlist(table: Table, figure: Figure, place: str = "") -> Figure:
    """Bring a figure on, with the stat line of its kind and whatever its own profile changes."""
    troop = BOX(table).troops[figure.kind]
    alone = troop.individual or bool(troop.school)
    usual = INDIVIDUAL_STRENGTH if alone else int(table.option("unit-strength"))
    profile = {"strength": troop.strength or usual, "combat": troop.combat, "move": troop.move}
    if alone:
        usual = int(table.option("default-charisma"))
        profile["charisma"] = usual if troop.charisma is None else troop.charisma
    profile |= ({"range": troop.range} if troop.range else {}) | dict(figure.profile)
    tags = (*figure.tags, INDIVIDUAL if alone else UNIT, *[MAGE] * bool(troop.school), *troop.tags)
    with table.citing("mage.base.unit"):
        figure = table.place(evolve(figure, rule=table.rule, profile=profile, tags=tags), place)
        table.set_counter(figure, "strength", profile["strength"])
    with table.citing("mage.base.charisma"):
        table.set_counter(figure, "charisma", profile.get("charisma", 0))
    table.mark(figure, BASE, _base(troop))
    for effect in troop.effects:
        table.gain(figure, effect)
    return figure


def numbered(table: Table, kind: str, side: Side, seat: str) -> Figure:
    id = next_id(table, kind)
    return Figure(id, id.replace("-", " ").capitalize(), kind, side, seat, "")


def units(table: Table, side: Side | None = None) -> list[Figure]:
    return [figure for figure in table.figures(side) if UNIT in figure.tags]


def formation(table: Table, unit: Figure) -> list[Figure]:
    """The units that it stands with. One that was put in no formation is its own."""
    name = table.markers(unit).get(FORMATION)
    alike = [u for u in units(table, unit.side) if table.markers(u).get(FORMATION) == name]
    return alike if name else [unit]


def missing(table: Table, figure: Figure) -> int:
    return max(figure.profile["strength"] - table.counter(figure, "strength"), 0)


def d3(table: Table, figure: Figure, purpose: str) -> int:
    roll = table.total(figure, purpose)
    with table.citing("mage.base.d3"):
        table.say(figure, f"As a D3, that is {(roll + 1) // 2}.")
    return (roll + 1) // 2


def left_to_the_table(table: Table, figure: Figure, text: str) -> bool:
    """With the table's own wargame, only report what befalls anyone but a mage."""
    if theirs := own_wargame(table) and MAGE not in figure.tags:
        with table.citing("mage.base.own-wargame"):
            table.remind(figure, text)
    return theirs


def hit(table: Table, figure: Figure, hits: int = 1) -> None:
    if left_to_the_table(table, figure, f"{figure} takes {hits} hit{'s' * (hits != 1)}."):
        return
    if not table.add(figure, "strength", -min(hits, table.counter(figure, "strength"))):
        with table.citing("mage.base.unit"):
            remove(table, figure)
    elif table.lose(figure, "brittle"):
        with table.citing("mage.light.boost-morale"):
            table.lose(figure, "shaken")
            table.gain(figure, "routed")


def remove(table: Table, figure: Figure, status: str = DEAD) -> None:
    table.remove(figure, status)
    table.announce(Fallen(figure))


@pack.on(Overruled, "mage.base.unit")
def after_the_gms_word(table: Table, figure: Figure, _: Overruled) -> None:
    if not table.in_play(figure):
        table.announce(Fallen(figure))
    elif table.counter(figure, "strength") <= 0:
        remove(table, figure)


def check_morale(table: Table, figure: Figure) -> None:
    if "fearless" in figure.tags or not table.in_play(figure):
        return
    with table.citing("mage.base.morale"):
        change = table.stat(figure, "morale", base=0)
        text = f"{figure} takes a morale check{f' at {change:+}' * bool(change)}."
        if left_to_the_table(table, figure, text) or table.has(figure, "routed"):
            return
        if table.total(figure, "morale", stat="morale") < int(table.option("morale-target")):
            table.gain(figure, "routed" if table.lose(figure, "shaken") else "shaken")


def wavering(table: Table, figure: Figure) -> bool:
    return table.has(figure, "shaken") or table.has(figure, "routed")
