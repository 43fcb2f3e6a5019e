"""Bots for mages and troops. They yield ideas, best first; the first legal one is played."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from questlog.engine.api import Figure, Idea, Table, life, turns
from questlog.engine.geometry.api import INCH
from questlog.rules.mage import aiming, combat, movement
from questlog.rules.mage.battlefield import field_of, units
from questlog.rules.mage.components import COMPONENTS, MAGE, TARGETS, UNIT
from questlog.rules.mage.energy import ENERGY, spell_under_way
from questlog.rules.mage.mages import NOTHING, affordable, known_spells
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION, AT_WORK, Activation

KINDLY = ("shield", "bloodlust")  # Spells for either side that a bot keeps for its own.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Idea]:
    plans = _magic if table.phase(ACTIVATION, figure) in AT_WORK else _battle
    yield from plans(table, figure)
    yield ("end",)


def _by_distance(table: Table, figure: Figure, others: Sequence[Figure]) -> list[Figure]:
    return field_of(table).by_distance(figure, others) if table.mapped else list(others)


def _targets(table: Table, mage: Figure, name: str) -> list[Figure]:
    spell = COMPONENTS(table).spells[name]
    if spell.target not in TARGETS:
        return _by_distance(table, mage, [u for u in units(table) if u.side != mage.side])
    friendly = spell.side == "friend" or name in KINDLY
    found = (f for f in aiming.candidates(table, mage, spell) if (f.side == mage.side) == friendly)
    fresh = [f for f in found if not table.has(f, name)]
    if spell.does == "heal":
        fresh = [unit for unit in fresh if life.missing(table, unit)]
    return _by_distance(table, mage, fresh)


def _magic(table: Table, mage: Figure) -> Iterator[Idea]:
    spells, store = COMPONENTS(table).spells, table.counter(mage, ENERGY)
    if (name := spell_under_way(table, mage)) in spells:
        if name == "summon":
            yield from (("finish", "banish", f.id) for f in _targets(table, mage, "banish"))
        if store < spells[name].cost:
            yield ("hold",)
        yield from _finishes(table, mage, name)
        if store > 6:
            yield "finish", NOTHING
    if any(_targets(table, mage, "banish")):
        yield "start", "summon"
    # Variety without dice: the choice depends on the store and the state of the battle.
    mood = f"{turns.round_number(table)} {store} {table.state.depth}"
    for name in sorted(known_spells(table, mage), key=lambda s: crc32(f"{s} {mood}".encode()) % 97):
        if _targets(table, mage, name) and not table.has(mage, name):
            yield "start", name


def _finishes(table: Table, mage: Figure, name: str) -> Iterator[Idea]:
    spell, targets = COMPONENTS(table).spells[name], [f.id for f in _targets(table, mage, name)]
    size = affordable(table, mage, name)
    if spell.target in ("none", "beside"):
        yield "finish", "size", str(size)
    elif spell.target in ("spot", "bases"):
        shift = ["rougher"] if spell.does == "change-terrain" else []
        yield from (("finish", *shift, target) for target in targets)
    elif spell.target == "formation":
        yield from (("finish", target, "size", str(size)) for target in targets)
    elif targets:
        yield "finish", *targets[:size]
        yield "finish", targets[0]


def _battle(table: Table, figure: Figure) -> Iterator[Idea]:
    foes = _by_distance(table, figure, table.enemies(figure))
    if not table.mapped:
        prey = [foe for foe in foes if UNIT in foe.tags and UNIT in figure.tags]
        shoots = table.stat(figure, "range") and not movement.bloodthirsty(table, figure)
        yield from (("shoot" if shoots else "fight", foe.id) for foe in prey)
        return
    if touching := combat.engaged(table, figure):
        yield "fight", min(touching, key=lambda foe: table.counter(foe, "strength")).id
    if table.stat(figure, "range"):
        yield from (("shoot", foe.id) for foe in foes[:3])
    is_ready = table.phase(ACTIVATION, figure) == Activation.READY
    if not foes or not is_ready or movement.lacks_orders(table, figure):
        return
    gap = field_of(table).gap(figure, foes[0])
    if UNIT in figure.tags or gap > (18 if MAGE in figure.tags else 12) * INCH:
        yield "move", "toward", foes[0].id
