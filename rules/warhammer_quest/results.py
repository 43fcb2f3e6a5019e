"""Attacks that were rolled at the real table, and are entered as their results."""

from collections.abc import Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, life, turns
from questlog.rules.warhammer_quest import combat, moments
from questlog.rules.warhammer_quest.combat import MELEE, MISSILE, RESULT
from questlog.rules.warhammer_quest.pack import pack


def _in_hand(table: Table, figure: Figure) -> list[str]:
    return [name for tag in ("weapon", "bow") if (name := combat.wielded(table, figure, tag))]


def _kind_of(table: Table, weapon: str) -> str:
    return MISSILE if "bow" in table.tags(weapon) else MELEE


def _kind(table: Table, figure: Figure, target: Figure, weapon: str) -> str:
    """A result that names no weapon is a shot only if it could not be a blow."""
    if weapon:
        return _kind_of(table, weapon)
    blow = moments.Attacking(figure, target, combat.wielded(table, figure, "weapon"), MELEE)
    could_be_a_blow = (
        combat.in_reach(table, figure, target)
        and not turns.spent(table, figure, MISSILE)
        and not ql.ban_on(table, figure, "attack")
        and not table.objection(blow)
    )
    return MISSILE if combat.can_shoot(table, figure) and not could_be_a_blow else MELEE


def _allowed(table: Table, figure: Figure, target: Figure, weapon: str) -> moments.Attacking:
    if _kind(table, figure, target, weapon) == MISSILE:
        return combat.may_shoot(table, figure, target)
    ql.must_not_be_banned(table, figure, "attack")
    return combat.may_strike(table, figure, target)


def _declare(table: Table, figure: Figure, targets: Sequence[Figure], weapon: str) -> None:
    declared = [_allowed(table, figure, target, weapon) for target in targets]
    if "attacks" not in figure.profile:  # Only the table knows how many it has.
        turns.spend(table, figure, RESULT)
        return
    if ql.HERO in figure.tags:  # A warrior's several kills may all be one death-blow.
        declared = declared[:1]
    for attack in declared or [moments.Attacking(figure, figure, weapon, _kind_of(table, weapon))]:
        combat.count_blow(table, attack, RESULT)


def _land(table: Table, attacker: Figure, target: Figure, amount: int, weapon: str) -> None:
    blow = moments.Blow(attacker, target, _kind(table, attacker, target, weapon), entered=True)
    if amount:
        table.announce(moments.Struck(target, blow))
        life.wound(table, target, amount, attacker, blow.kind)
    table.announce(moments.Attacked(attacker, blow))


pack.use(ql.Results("attack", _declare, _land, _in_hand))
