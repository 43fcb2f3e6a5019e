"""What the table states: attacks entered as results, its own potions, and bonuses to rolls."""

from collections.abc import Sequence
from typing import TypeVar

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Table, events, inventory, life, stating
from questlog.rules.mage import aiming, combat, harm, movement, spells
from questlog.rules.mage.battlefield import own_wargame
from questlog.rules.mage.components import COMPONENTS, MAGE
from questlog.rules.mage.energy import ENERGY, release_energy, spell_under_way
from questlog.rules.mage.pack import pack

E = TypeVar("E")
BONUSES = {"energy": "energy-roll", "morale": "morale-roll", "pips": "pips-roll"}
HEAL, DAMAGE = "heal", "damage"


def _is_a_shot(table: Table, figure: Figure, target: Figure) -> bool:
    """With no positions, those who can shoot are taken to."""
    is_engaged = table.space.forbids(ql.TOUCHING, figure, target)
    is_driven = movement.bloodthirsty(table, figure) or table.has(figure, "rogue")
    return table.stat(figure, "range") > 0 and not is_engaged and not is_driven


def _declare(table: Table, figure: Figure, targets: Sequence[Figure], _: str) -> None:
    if MAGE in figure.tags:
        _declare_a_spell(table, figure, targets)
        return
    for target in targets:
        verb = "shoot" if _is_a_shot(table, figure, target) else "fight"
        ql.must_not_be_banned(table, figure, verb)
        table.check(ql.Attempt(figure, verb, [target]))
        combat.must_be_free_to_attack(table, figure, target)
        if verb == "fight":
            combat.must_be_in_contact(table, figure, target)
        elif table.mapped:
            combat.must_have_a_shot(table, figure, target)


def _declare_a_spell(table: Table, mage: Figure, targets: Sequence[Figure]) -> None:
    """A mage's result finishes the spell under way. With none, it is one of the table's own."""
    for target in targets:
        aiming.must_reach(table, mage, target)
    if spell := COMPONENTS(table).spells.get(name := spell_under_way(table, mage)):
        if (store := table.counter(mage, ENERGY)) < spell.cost:
            reason = f"The spell needs {spell.cost} energy, and {mage} has {store}."
            table.refuse(reason, "mage.turn.finish")
        table.commit()
        release_energy(table, mage, name, min(spell.cost, store), targets)


def _land(table: Table, figure: Figure, target: Figure, amount: int, _: str) -> None:
    result = _latest(table, events.ResultEntered)
    if MAGE in figure.tags and not spells.unshielded(table, figure, [target]):
        return
    cast = _latest(table, events.SpellCast)
    cause = cast.spell if cast else ""
    if own_wargame(table) and result and result.result == "wound":
        harm.hit(table, target, figure, cause, amount)
        return
    is_close_combat = MAGE not in figure.tags and not _is_a_shot(table, figure, target)
    lost = life.wound(table, target, amount, figure, cause=cause)
    if lost and is_close_combat and not own_wargame(table):
        harm.check_morale(table, target)


def _latest(table: Table, kind: type[E]) -> E | None:
    return next((event for event in reversed(table.events) if isinstance(event, kind)), None)


pack.use(
    ql.Results(declare=_declare, land=_land),
    ql.OwnCards(numbers=(HEAL, DAMAGE), known=lambda table: COMPONENTS(table).spells),
    ql.Stats(lambda table: BONUSES.values()),
)


@pack.modifier(" ".join(BONUSES), ql.OVERRIDE)
def bonus(table: Table, figure: Figure, query: Query) -> Change | None:
    amount = table.stat(figure, BONUSES[query.stat])
    return Change("add", amount, f"{figure.id}/{BONUSES[query.stat]}") if amount else None


@pack.verb(
    "use", ql.OVERRIDE, inventory.BELONGING, ql.FIGURE.optional(), step="handle", listed=False
)
def use(table: Table, figure: Figure, name: str, target: Figure | None) -> None:
    """Use an item. One with `heal` or `damage` is used up; the GM states what any other does."""
    healing, damage = table.number(name, HEAL), table.number(name, DAMAGE)
    if damage and not target:
        raise ql.Refused("malformed", f"Say whom the {name} is used on.", table.rule)
    if not healing and not damage:
        stating.use_by_name(table, figure, name, target)
        return
    with inventory.using(table, figure, name, target):
        table.take(figure, inventory.held(table, figure, name))
    life.heal(table, target or figure, healing, by=figure, cause=name)
    if target and damage:
        harm.hit(table, target, figure, name, damage)
