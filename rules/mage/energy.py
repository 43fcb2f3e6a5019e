"""A mage's store of energy, and the spell that he has under way."""

from collections.abc import Sequence

from questlog.engine.api import Figure, Table, events
from questlog.rules.mage.components import COMPONENTS

ENERGY = "energy"
SPELL = "spell"  # The marker that names the spell under way.


def spell_under_way(table: Table, mage: Figure) -> str:
    return table.markers(mage).get(SPELL, "")


def excess_energy(table: Table, mage: Figure) -> int:
    return table.counter(mage, ENERGY) - int(table.option("control-limit"))


def lose_spell_and_store(table: Table, mage: Figure) -> None:
    table.unmark(mage, SPELL)
    table.set_counter(mage, ENERGY, 0)


def release_energy(
    table: Table, mage: Figure, spell: str, cost: int, targets: Sequence[Figure]
) -> None:
    with table.citing("mage.spell.order"):
        table.unmark(mage, SPELL)
        spends_all = table.option("finish-energy") != "spend-cost"
        table.add(mage, ENERGY, -(table.counter(mage, ENERGY) if spends_all else cost))
    with table.citing(COMPONENTS(table).spells[spell].rule):
        table.record(events.SpellCast, mage.id, spell, targets[0].id if targets else "")
