"""What house rules for the mage game may use, besides `questlog.authoring`.

The rules call a round a turn, and a figure's turn its activation. `BATTLE` and `ACTIVATION` are
their machines; a verb with `step="act"` is a figure's one action. `moments` has what can be hooked.

To harm a figure use `hit`, which only reports the hit to a table that plays its `own_wargame`.
`COMPONENTS(table)` gives the troops, terrain and spells, and `castings` the spells that last.
"""

from questlog.rules.mage import moments
from questlog.rules.mage.battlefield import FIELD, FOES, FRIENDS, field_of, own_wargame, units
from questlog.rules.mage.castings import Casting, castings, release
from questlog.rules.mage.components import COMPONENTS, INDIVIDUAL, MAGE, SUMMONED, UNIT
from questlog.rules.mage.energy import ENERGY, spell_under_way
from questlog.rules.mage.harm import check_morale, d3, hit, leave_the_battle, left_to_the_table
from questlog.rules.mage.phases import ACTIVATION, BATTLE, Activation, Battle
from questlog.rules.mage.troops import enlist, formation, numbered

__all__ = [
    "ACTIVATION",
    "BATTLE",
    "COMPONENTS",
    "ENERGY",
    "FIELD",
    "FOES",
    "FRIENDS",
    "INDIVIDUAL",
    "MAGE",
    "SUMMONED",
    "UNIT",
    "Activation",
    "Battle",
    "Casting",
    "castings",
    "check_morale",
    "d3",
    "enlist",
    "field_of",
    "formation",
    "hit",
    "leave_the_battle",
    "left_to_the_table",
    "moments",
    "numbered",
    "own_wargame",
    "release",
    "spell_under_way",
    "units",
]
