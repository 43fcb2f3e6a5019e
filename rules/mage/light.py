"""Light magic. Shield, and Light's ward against the Dark, are part of resolving any spell."""

from questlog.engine.api import Figure, Lost, Table, each_target, life
from questlog.rules.mage import aiming, battlefield, castings, components, harm, spells
from questlog.rules.mage.pack import pack


@spells.working("rally")
def rally(table: Table, aim: aiming.Aim) -> None:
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


@spells.working("heal")
def heal(table: Table, aim: aiming.Aim) -> None:
    left = table.total(aim.caster, "heal", components.ONE_DIE)
    if battlefield.own_wargame(table):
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


@spells.working("destroy")
def destroy_undead(table: Table, aim: aiming.Aim) -> None:
    shared = table.option("destroy-undead-hits") == "one-roll-shared"
    left = table.total(aim.caster, "hits", components.ONE_DIE) if shared else 0
    for unit in each_target(table, aim.caster, aim.figures):
        hits = left if shared else table.total(aim.caster, "hits", components.ONE_DIE)
        if shared and left and unit != aim.figures[-1]:
            text = f"How many of the {left} hits left does {unit} take?"
            hits = table.ask_number(aim.caster, "share", text, 0, left)
        left -= hits
        if hits:
            harm.hit(table, unit, aim.caster, aim.name, hits)
            _crumble(table, unit, aim)


def _crumble(table: Table, unit: Figure, aim: aiming.Aim) -> None:
    with table.citing("mage.light.destroy-undead-removal"):
        if harm.left_to_the_table(table, unit, f"Remove {unit} if it is below half strength."):
            return
        if table.in_play(unit) and 2 * life.left(table, unit) < life.most(table, unit):
            life.kill(table, unit, aim.caster, aim.name)


@spells.working("light")
def light(table: Table, aim: aiming.Aim) -> None:
    castings.begin(table, aim.caster, "light", [aim.caster.id])
    # An older Light is still there only if castings stack.
    radius = max(4 * 2 ** (aim.size - 1), table.counter(aim.caster, spells.RADIUS))
    table.set_counter(aim.caster, spells.RADIUS, radius)


@pack.on(Lost, "mage.light.light")
def darkness_returns(table: Table, mage: Figure, lost: Lost) -> None:
    if lost.effect == "light":
        table.set_counter(mage, spells.RADIUS, 0)


def _burn_down(table: Table, casting: castings.Casting) -> None:
    if table.option("light-duration") == "one-turn":
        castings.release(table, casting)


castings.EACH_TURN["light"] = _burn_down
