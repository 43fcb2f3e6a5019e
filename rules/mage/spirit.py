"""Spirit magic. What Bloodlust makes a unit do on its card is among the compulsions."""

from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.events.parts import Figure
from questlog.rules.mage import harm
from questlog.rules.mage.aiming import Aim
from questlog.rules.mage.castings import strength_of
from questlog.rules.mage.pack import pack
from questlog.rules.mage.spells import dismiss, lay_effect, working


@working("confuse")
def confuse(table: Table, aim: Aim) -> None:
    for unit in aim.figures:
        text = f"{unit} does nothing on its next activation, and until then cannot charge."
        if not harm.left_to_the_table(table, unit, text):
            table.gain(unit, "confusion")


@working("voices")
def voices(table: Table, aim: Aim) -> None:
    lasting = table.option("voices-duration") == "while-active"
    if lasting:
        lay_effect(table, aim)
    for victim in aim.figures:
        more = ", and any more while it lasts" if lasting else ""
        text = f"{victim} loses his next activation{more}."
        if not harm.left_to_the_table(table, victim, text):
            table.gain(victim, "dazed")


@working("banish")
def banish(table: Table, aim: Aim) -> None:
    for host in aim.figures:
        if table.total(aim.caster, "banish") >= int(table.option("banish-target")):
            dismiss(table, host)
        else:
            table.say(host, f"{host} will not be banished.")


def _while_it_lasts(spell: str, stat: str, amount: int) -> None:
    @pack.modifier(stat, f"mage.spirit.{spell}", having=spell)
    def change(table: Table, unit: Figure, _: Query) -> Change:
        return Change("add", amount * strength_of(table, unit, spell))


_while_it_lasts("haunt", "morale", -1)
_while_it_lasts("spirits-aid", "combat", 2)
_while_it_lasts("spirit-feet", "move", 4)


@pack.modifier("combat", "mage.spirit.bloodlust-hatred", having="bloodlust")
def hatred(table: Table, unit: Figure, _: Query) -> Change | None:
    return None if table.has(unit, "hatred") else Change("add", 1)
