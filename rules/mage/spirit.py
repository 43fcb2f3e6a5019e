"""Spirit magic. What Bloodlust makes a unit do on its card is among the compulsions."""

from questlog.engine.api import Change, Figure, Query, Table, each_target
from questlog.rules.mage import aiming, castings, harm, spells
from questlog.rules.mage.pack import pack


@spells.working("confuse")
def confuse(table: Table, aim: aiming.Aim) -> None:
    for unit in aim.figures:
        text = f"{unit} does nothing on its next activation, and until then cannot charge."
        if not harm.left_to_the_table(table, unit, text):
            table.gain(unit, "confusion")


@spells.working("voices")
def voices(table: Table, aim: aiming.Aim) -> None:
    lasting = table.option("voices-duration") == "while-active"
    if lasting:
        spells.lay_effect(table, aim)
    for victim in aim.figures:
        more = ", and any more while it lasts" if lasting else ""
        text = f"{victim} loses his next activation{more}."
        if not harm.left_to_the_table(table, victim, text):
            table.gain(victim, "dazed")


@spells.working("banish")
def banish(table: Table, aim: aiming.Aim) -> None:
    for host in each_target(table, aim.caster, aim.figures):
        if table.total(aim.caster, "banish") >= int(table.option("banish-target")):
            spells.dismiss(table, host)
        else:
            table.say(host, f"{host} will not be banished.")


def _while_it_lasts(spell: str, stat: str, amount: int) -> None:
    @pack.modifier(stat, f"mage.spirit.{spell}", having=spell)
    def change(table: Table, unit: Figure, _: Query) -> Change:
        return Change("add", amount * castings.strength_of(table, unit, spell))


_while_it_lasts("haunt", "morale", -1)
_while_it_lasts("spirits-aid", "combat", 2)
_while_it_lasts("spirit-feet", "move", 4)


@pack.modifier("combat", "mage.spirit.bloodlust-hatred", having="bloodlust")
def hatred(table: Table, unit: Figure, _: Query) -> Change | None:
    return None if table.has(unit, "hatred") else Change("add", 1)
