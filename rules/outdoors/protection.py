"""Shielding another figure."""

from questlog.authoring import FIGURE, MONSTERS, TOUCHING, Figure, Refused, Table, last_roll
from questlog.rules.outdoors.pack import pack
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

PROTECTED = "protected"  # An effect whose source is the protector.
CRUSHES_ON = 5  # A monster tagged "crushing" does 2D6 if the die to hit shows this or more.


@pack.verb("protect", "outdoors.protect.declare", FIGURE, step="intervene", order=8)
def protect(table: Table, warrior: Figure, ward: Figure) -> None:
    """Shield an adjacent figure in the coming Monsters' Phase. This is free."""
    if warrior not in whq.warriors(table) or ward.side != whq.WARRIORS or ward.id == warrior.id:
        raise Refused("rule", "A warrior shields another of his own side.", table.rule)
    if table.phase(whq.ROUND) != whq.Round.WARRIORS or not table.figures(MONSTERS):
        table.refuse("This is declared in a fight, before the Monsters' Phase.")
    if not table.space.allows(TOUCHING, warrior, ward):
        table.refuse(f"{ward} is not next to {warrior}.")
    guards = (table.effect(figure, PROTECTED) for figure in table.figures())
    if table.effect(ward, PROTECTED) or any(g and g.source == warrior.id for g in guards):
        table.refuse("A warrior shields one figure, and a figure has one protector.")
    table.gain(ward, PROTECTED, source=warrior.id)


@pack.on(moments.Aiming, "outdoors.protect.test", order=-10)
def _step_in(table: Table, _: Figure, aiming: moments.Aiming) -> None:
    blow = aiming.blow
    if blow.kind != whq.MELEE or not (guard := table.effect_source(blow.target, PROTECTED)):
        return
    if not whq.able(table, guard) or not table.space.allows(TOUCHING, guard, blow.target):
        return
    if table.total(guard, "protect") + table.stat(guard, "initiative", "test") >= whq.PASS_MARK:
        table.say(guard, f"{guard} takes the blow meant for {blow.target}.")
        blow.target, blow.sure = guard, True
    else:
        table.say(guard, f"{guard} is too slow to take it.", "outdoors.protect.fail")


@pack.on(moments.Struck, "outdoors.protect.special")
def _crushing_blow(table: Table, _: Figure, struck: moments.Struck) -> None:
    blow = struck.blow
    if "crushing" not in blow.attacker.tags or blow.kind != whq.MELEE or blow.entered:
        return
    if blow.sure:
        table.total(blow.attacker, "to-hit")
    if last_roll(table, "to-hit").natural >= CRUSHES_ON:
        blow.dice = "2d6"
