"""Light magic. Shield, and Light's ward against the Dark, are part of resolving any spell."""

from questlog.engine.table import Table
from questlog.engine.table.effects import Lost
from questlog.engine.tabletop import life
from questlog.events.parts import Figure
from questlog.rules.mage import castings, harm
from questlog.rules.mage.aiming import Aim
from questlog.rules.mage.battlefield import own_wargame
from questlog.rules.mage.castings import EACH_TURN, Casting
from questlog.rules.mage.components import ONE_DIE
from questlog.rules.mage.pack import pack
from questlog.rules.mage.spells import RADIUS, working


@working("rally")
def rally(table: Table, aim: Aim) -> None:
    for unit in aim.figures:
        text = f"{unit} rallies one step: routed to shaken, or shaken to steady."
        if harm.left_to_the_table(table, unit, text):
            continue
        if table.lose(unit, "routed"):
            table.gain(unit, "shaken")
            if table.option("rally-routed") != "recovers":
                table.gain(unit, "brittle")
        else:
            table.lose(unit, "shaken")


@working("heal")
def heal(table: Table, aim: Aim) -> None:
    left = table.total(aim.caster, "heal", ONE_DIE)
    if own_wargame(table):
        table.remind(aim.caster, f"The formation of {aim.figures[0]} recovers {left} hits.")
        return
    hurt = [unit for unit in aim.figures if life.missing(table, unit)]
    while hurt and left:
        unit = hurt.pop(0)
        most = min(left, life.missing(table, unit))
        least = min(most, max(left - sum(life.missing(table, other) for other in hurt), 0))
        text = f"How many of the {left} hits left does {unit} recover?"
        share = most if least == most else table.ask_number(aim.caster, "share", text, least, most)
        life.heal(table, unit, share, by=aim.caster, cause=aim.name)
        left -= share
    if left:
        table.say(aim.caster, f"The formation has no use for the {left} left over.")


@working("destroy")
def destroy_undead(table: Table, aim: Aim) -> None:
    shared = table.option("destroy-undead-hits") == "one-roll-shared"
    left = table.total(aim.caster, "hits", ONE_DIE) if shared else 0
    for unit in aim.figures:
        hits = left if shared else table.total(aim.caster, "hits", ONE_DIE)
        if shared and left and unit != aim.figures[-1]:
            text = f"How many of the {left} hits left does {unit} take?"
            hits = table.ask_number(aim.caster, "share", text, 0, left)
        left -= hits
        if hits:
            harm.hit(table, unit, aim.caster, aim.name, hits)
            _crumble(table, unit, aim)


def _crumble(table: Table, unit: Figure, aim: Aim) -> None:
    with table.citing("mage.light.destroy-undead-removal"):
        if harm.left_to_the_table(table, unit, f"Remove {unit} if it is below half strength."):
            return
        if table.in_play(unit) and 2 * life.left(table, unit) < life.most(table, unit):
            life.kill(table, unit, aim.caster, aim.name)


@working("light")
def light(table: Table, aim: Aim) -> None:
    castings.begin(table, aim.caster, "light", [aim.caster.id])
    # An older Light is still there only if castings stack.
    radius = max(4 * 2 ** (aim.size - 1), table.counter(aim.caster, RADIUS))
    table.set_counter(aim.caster, RADIUS, radius)


@pack.on(Lost, "mage.light.light")
def darkness_returns(table: Table, mage: Figure, lost: Lost) -> None:
    if lost.effect == "light":
        table.set_counter(mage, RADIUS, 0)


def _burn_down(table: Table, casting: Casting) -> None:
    if table.option("light-duration") == "one-turn":
        castings.release(table, casting)


EACH_TURN["light"] = _burn_down
