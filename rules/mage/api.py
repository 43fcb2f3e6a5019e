"""What house rules for the mage game may use, besides `questlog.authoring`.

The rules call a round a turn, and a figure's turn its activation. `BATTLE` and `ACTIVATION` are
their machines; a verb with `step="act"` is a figure's one action. `moments` has its own two.

To harm a figure use `hit` and `check_morale`, which only report to a table that plays its
`own_wargame`. `d3` rolls one. On a map, `field_of(table)` measures, `plan` finds a figure's way
and `go` takes it.
`COMPONENTS(table)` gives the troops, terrain and spells, and `castings` the spells that last.
"""

# mypy: implicit-reexport

from questlog.rules.mage import moments
from questlog.rules.mage.battlefield import field_of, own_wargame
from questlog.rules.mage.castings import castings
from questlog.rules.mage.components import COMPONENTS
from questlog.rules.mage.harm import check_morale, d3, hit
from questlog.rules.mage.movement import go, plan
from questlog.rules.mage.phases import ACTIVATION, BATTLE
