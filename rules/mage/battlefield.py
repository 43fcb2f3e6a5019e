"""The field, and the two armies on it."""

from typing import Final

from questlog.engine.api import HEROES, MONSTERS, Figure, Side, Table
from questlog.engine.geometry.inches import Inches
from questlog.rules.mage.components import UNIT

FRIENDS: Final = HEROES  # The side that the party fights for.
FOES: Final = MONSTERS
FIELD = "battle"  # Owns the turn counter.


def field_of(table: Table) -> Inches:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Inches)
    return table.space


def own_wargame(table: Table) -> bool:
    """Whether the table plays the battle by its own rules, and leaves us only the mages."""
    return table.option("wargame") == "own"


def other_side(side: Side) -> Side:
    return FOES if side == FRIENDS else FRIENDS


def units(table: Table, side: Side | None = None) -> list[Figure]:
    return [figure for figure in table.figures(side) if UNIT in figure.tags]
