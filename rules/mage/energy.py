"""A mage's store of energy, and the spell that he has under way."""

from questlog.engine.table import Table
from questlog.events.parts import Figure

ENERGY = "energy"
SPELL = "spell"  # The marker that names the spell under way.


def spell_under_way(table: Table, mage: Figure) -> str:
    return table.markers(mage).get(SPELL, "")


def excess_energy(table: Table, mage: Figure) -> int:
    return table.counter(mage, ENERGY) - int(table.option("control-limit"))


def lose_spell_and_store(table: Table, mage: Figure) -> None:
    table.unmark(mage, SPELL)
    table.set_counter(mage, ENERGY, 0)
