"""What the numbers mean on the table's own weapons, armour, potions, spells and skills."""

from attrs import evolve

from questlog.engine.api import OVERRIDE, Figure, OwnCards, Refused, Statement, Stats, Table
from questlog.rules.warhammer_quest.combat import DAMAGE
from questlog.rules.warhammer_quest.moments import Casting
from questlog.rules.warhammer_quest.pack import pack

SPELL, SKILL = "spell", "skill"
MOST_TARGETS = 12
SPECIAL_STATS = (DAMAGE, "to-hit", "fear", "terror", "ambush", "bow", "dodge", "pinning", "level")


def _as_a_spell(card: Statement) -> Statement:
    """Its changes to stats are for its targets, so they are kept among its numbers."""
    if fixed := [m.stat for m in card.modifiers if m.op == "set" and m.stat != DAMAGE]:
        reason = f"A spell adds to a stat or takes from it. Write {fixed[0]}+N or {fixed[0]}-N."
        raise Refused("malformed", reason, OVERRIDE)
    numbers = {**card.numbers, **{m.stat: m.amount for m in card.modifiers}}
    tags = ("healing", "cures") if "heal" in numbers else ()
    if DAMAGE in numbers:
        tags = ("hostile", "sight")
    numbers |= {"least": 0, "most": MOST_TARGETS}
    return evolve(card, sort=SPELL, numbers=numbers, modifiers=(), tags=tags)


def _interpret(table: Table, card: Statement) -> Statement:
    if card.sort == SPELL or (card.sort == "item" and "cost" in card.numbers):
        return _as_a_spell(card)
    # Each piece of armour counts toward the whole, so armour=2 adds 2.
    pieces = (evolve(m, op="add") if m.stat == "armour" else m for m in card.modifiers)
    card = evolve(card, modifiers=tuple(pieces))
    if card.sort != "item":
        return card
    stated = {m.stat: m.amount for m in card.modifiers}
    if "bow" in stated:
        numbers = {**card.numbers, "strength": stated["bow"]}
        others = tuple(m for m in card.modifiers if m.stat != "bow")
        return evolve(card, sort="weapon", tags=("bow", "arms"), numbers=numbers, modifiers=others)
    if DAMAGE in stated:
        return evolve(card, sort="weapon", tags=("weapon", "arms"))
    if "heal" in card.numbers:
        return evolve(card, tags=("usable",))
    return evolve(card, sort="armour") if "armour" in stated else card


def _may_cast(table: Table, caster: Figure, _: str, target: Figure) -> bool:
    return table.permits(lambda: table.check(Casting(caster, target)))


pack.use(
    Stats(lambda table: SPECIAL_STATS),
    OwnCards(
        ("heal", "cost", "range", "shots", "burden"),
        _interpret,
        cast_step="cast",
        may_cast=_may_cast,
    ),
)
