"""What befalls a mage who holds more energy than he can control."""

from questlog.engine.api import Figure, Table, life, settle
from questlog.engine.geometry.api import within_inches
from questlog.rules.mage import battlefield, energy, harm
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION

MISHAP = "mishap"
BLAST = within_inches(4)
SCORCHING, FATAL = 5, 8  # Scores on the mishap table.


@pack.after(ACTIVATION, "overload", rule="mage.turn.control-limit")
def overload(table: Table, mage: Figure) -> None:
    excess = energy.excess_energy(table, mage)
    table.say(mage, f"{mage} holds {excess} more than he can control.")
    with table.citing("mage.turn.mishap"):
        energy.lose_spell_and_store(table, mage)
        if table.option("mishap") == "mage-removed":
            life.kill(table, mage, cause=MISHAP)
        else:
            _suffer(table, mage, table.total(mage, MISHAP) + excess)
    settle(table, ACTIVATION, mage)


def _suffer(table: Table, mage: Figure, score: int) -> None:
    table.say(mage, f"With the excess, the mishap scores {score}.")
    near = []
    if score >= SCORCHING and battlefield.own_wargame(table):
        blast = "its own D3 hits" if score >= FATAL else "1 hit"
        table.remind(mage, f'Each unit within 4" of {mage} takes {blast}.')
    elif score >= SCORCHING:
        near = table.space.who(BLAST, mage, battlefield.units(table))
    if score >= FATAL:
        life.kill(table, mage, cause=MISHAP)
    else:
        table.gain(mage, "dazed")
        if score >= SCORCHING:
            harm.hit(table, mage, None, MISHAP)
    for unit in near:
        hits = harm.d3(table, unit, MISHAP) if score >= FATAL else 1
        harm.hit(table, unit, mage, MISHAP, hits)
