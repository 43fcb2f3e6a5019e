"""The field, the two armies on it, and when a battle is decided."""

from collections.abc import Mapping
from typing import Final

from questlog.engine.api import HEROES, IN_PLAY, MONSTERS, Figure, Side, Table, derived, turns
from questlog.engine.geometry.api import Inches
from questlog.rules.mage.components import SUMMONED, UNIT

FRIENDS: Final = HEROES  # The side that the party fights for.
FOES: Final = MONSTERS
OURS = "our-"  # In the table's own wargame, the name of a friend starts with this.
FIELD = "battle"  # Owns the turn counter.

field_of = Inches.of  # Only for a table that is `mapped`.
LAST_TURN = "last-turn"
TO_THE_END = "_to-the-end"  # A marker: both armies began with units, so one can be wiped out.


def own_wargame(table: Table) -> bool:
    """Whether the table plays the battle by its own rules, and leaves us only the mages."""
    return table.option("wargame") == "own"


def units(table: Table, side: Side | None = None) -> list[Figure]:
    return [figure for figure in table.figures(side) if UNIT in figure.tags]


def is_last_turn(table: Table) -> bool:
    return turns.round_number(table) == table.counter(FIELD, LAST_TURN)


def _is_an_armys_own(figure: Figure) -> bool:
    return UNIT in figure.tags and SUMMONED not in figure.tags


def an_army_is_gone(table: Table) -> bool:
    if TO_THE_END not in table.markers(FIELD):
        return not table.figures()
    return not _sides_with_units(table.state.figures) >= {FRIENDS, FOES}


@derived  # This is asked after every entry.
def _sides_with_units(figures: Mapping[str, Figure]) -> set[Side]:
    return {f.side for f in figures.values() if f.status == IN_PLAY and _is_an_armys_own(f)}


def strength_standing(table: Table, side: Side) -> int:
    """The strength of the units that an army brought and that still hold the field."""
    army = filter(_is_an_armys_own, table.figures(side))
    return sum(table.counter(unit, "strength") for unit in army if not table.has(unit, "routed"))


def friends_are_stronger(table: Table) -> bool:
    """The number of units breaks a tie."""
    ours = strength_standing(table, FRIENDS), len(units(table, FRIENDS))
    theirs = strength_standing(table, FOES), len(units(table, FOES))
    return ours > theirs
