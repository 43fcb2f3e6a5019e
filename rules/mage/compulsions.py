"""Activations that the player does not choose: routs, Bloodlust and rogue elementals."""

from collections.abc import Sequence
from functools import partial

from questlog.engine.api import TOUCHING, Figure, Table, Until, until_refused
from questlog.engine.geometry.api import Pathfinder, apart
from questlog.engine.tabletop.bestiary import supply
from questlog.rules.mage import battlefield, combat, harm
from questlog.rules.mage.movement import CALM, go, how_far, pathfinder, plan
from questlog.rules.mage.weather import spots

TURNS_ON_FRIENDS = 6


def obey_compulsion(table: Table, figure: Figure) -> bool:
    """Play out what a figure must do on its card. Returns whether that was its whole activation."""
    for effect, rule, compel in (
        ("routed", "mage.base.morale", _flee),
        ("rogue", "mage.element.elemental-expiry", _go_rogue),
        ("bloodlust", "mage.spirit.bloodlust", _lust_for_blood),
    ):
        if table.has(figure, effect):
            with table.citing(rule), until_refused(table, figure):
                return compel(table, supply(table, figure, "move") if table.mapped else figure)
            return True
    return False


def _flee(table: Table, figure: Figure) -> bool:
    if table.mapped:
        field, foes = battlefield.field_of(table), table.enemies(figure)
        here, exits = field.at(figure), pathfinder(table, figure).exits()
        for threat in (field.at(foe) for foe in field.by_distance(figure, foes)[:1]):
            exits = [at for at in exits if apart(at, threat) >= apart(here, at)] or exits
        way = plan(table, figure, partial(Pathfinder.toward, goals=exits))
        gone = way.end in exits
        go(table, figure, way, provoking=not gone)
    else:
        text = f"{figure} flees {how_far(table, figure)}. Does it reach the table's edge?"
        gone = table.confirm(figure, "edge", text)
    if gone:
        harm.leave_the_battle(table, figure, "fled")
    return True


def _go_rogue(table: Table, elemental: Figure) -> bool:
    if not table.mapped:
        return _must_attack(table, elemental, "the nearest unit, friend or foe", turncoat=True)
    _rush(table, elemental, [unit for unit in battlefield.units(table) if unit != elemental])
    return True


def _lust_for_blood(table: Table, unit: Figure) -> bool:
    if not table.mapped:
        if table.confirm(unit, "prey", f"Can {unit} see an enemy that nothing keeps it from?"):
            return _must_attack(table, unit, "the nearest such enemy")
    elif _rush(table, unit, [foe for foe in table.enemies(unit) if spots(table, unit, foe)]):
        return True
    with table.citing("mage.spirit.bloodlust-friendly"):
        if table.total(unit, "bloodlust") < TURNS_ON_FRIENDS:
            table.gain(unit, CALM, Until.TURN_END)
            return False
        if not table.mapped:
            return _must_attack(table, unit, "the nearest friends", turncoat=True)
        table.say(unit, f"{unit} turns on its friends.")
        return _rush(table, unit, [f for f in table.others(unit) if f.side == unit.side])


def _must_attack(table: Table, unit: Figure, whom: str, *, turncoat: bool = False) -> bool:
    text = f"{unit} must advance its full {how_far(table, unit)} on {whom}, and fight if it can."
    table.remind(unit, text)
    if turncoat:
        table.gain(unit, combat.TURNCOAT, Until.TURN_END)
    return False


def _rush(table: Table, unit: Figure, prey: Sequence[Figure]) -> bool:
    """Advance on the nearest that can be got at, however far. Returns whether there was one."""
    field, finder = battlefield.field_of(table), pathfinder(table, unit)
    for target in field.by_distance(unit, prey):
        if not field.holds(TOUCHING, unit, target):
            if not (way := finder.to(finder.contacts(field.outline(target)))):
                continue
            go(table, unit, plan(table, unit, partial(Pathfinder.toward, goals=[way.end])))
        if combat.can_fight(table, unit) and field.holds(TOUCHING, unit, target):
            combat.clash(table, unit, target)
        return True
    return False
