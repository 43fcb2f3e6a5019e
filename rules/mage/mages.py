"""The mage's turn: accumulate, and then start, hold or finish."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, matching
from questlog.engine.geometry.api import waypoints
from questlog.rules.mage import aiming, battlefield, energy, spells, troops
from questlog.rules.mage.aiming import SHIFTS, candidates, formations, largest, likely_targets
from questlog.rules.mage.components import ANY_SCHOOL, COMPONENTS, ENERGY_DICE, TARGETS, Spell
from questlog.rules.mage.energy import ENERGY, SPELL, lose_spell_and_store, spell_under_way
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION
from questlog.rules.mage.troops import COMMANDER, FORMATION

NOTHING = "nothing"
HOLDS_ON = 3


def known_spells(table: Table, mage: Figure) -> list[str]:
    """The spells that he can start."""
    components = COMPONENTS(table)
    school = troops.troop_of(table, mage.kind).school
    barred = ["create-undead"] if table.option("create-undead") == "disabled" else []
    own = (name for name, spell in components.spells.items() if spell.school == school)
    return [name for name in own if name not in barred and not components.spells[name].started_as]


@pack.after(ACTIVATION, "accumulate", rule="mage.turn.accumulate")
def accumulate(table: Table, mage: Figure) -> None:
    die = ENERGY_DICE[table.option("energy-die")]
    table.add(mage, ENERGY, max(table.total(mage, ENERGY, die=die, stat=ENERGY), 0))


def _price_tag(table: Table, mage: Figure, name: str) -> str:
    spell = COMPONENTS(table).spells[name]
    rule = table.book.rules[spell.rule].text if spell.rule != ANY_SCHOOL else spell.means
    return f"{spell.cost} energy. {rule}".strip()


ANY_SPELL = evolve(
    ql.one_of(SPELL, known_spells, valid=lambda table, _: COMPONENTS(table).spells),
    explain=_price_tag,
    group=lambda table, _, name: COMPONENTS(table).spells[name].school,
)


@pack.verb("start", "mage.turn.start", ANY_SPELL, step="start-spell", order=-1)
def start(table: Table, mage: Figure, name: str) -> None:
    """Start a spell, abandoning any other. The store is kept."""
    name = COMPONENTS(table).spells[name].started_as or name
    if name not in (known := known_spells(table, mage)):
        table.refuse(f"{mage} cannot cast {name}.", ANY_SCHOOL, known)
    table.mark(mage, SPELL, name)
    spell = COMPONENTS(table).spells[name]
    more = f", and {spell.extra} more for each step of size" if largest(table, name) > 1 else ""
    for other in _other_endings(table, name):
        more += f", or {COMPONENTS(table).spells[other].cost} to {other}"
    table.say(mage, f"Finishing it will take {spell.cost} energy{more}.")


@pack.verb("hold", "mage.turn.hold", step="hold-spell", order=-2)
def hold(table: Table, mage: Figure) -> None:
    """Try to keep the spell under way until the next card."""
    if table.option("hold-check") == "3-plus" and table.total(mage, "hold") < HOLDS_ON:
        table.say(mage, f"The spell slips from {mage}.")
        lose_spell_and_store(table, mage)


@pack.verb("pass", "mage.turn.sequence", step="pass")
def pass_(table: Table, mage: Figure) -> None:
    """Do nothing, if the table allows it. A spell under way is lost, as it was not held."""


@pack.after(ACTIVATION, "pass", "act", rule="mage.turn.sequence")
def lose_the_unheld_spell(table: Table, mage: Figure) -> None:
    table.unmark(mage, SPELL)


def affordable(table: Table, mage: Figure, name: str) -> int:
    """The greatest size of a spell that his store would pay for, or else 1."""
    spell, most = COMPONENTS(table).spells[name], largest(table, name)
    spare = max(table.counter(mage, ENERGY) - spell.cost, 0)
    return min(1 + spare // spell.extra, most) if spell.extra else most


def _other_endings(table: Table, name: str) -> list[str]:
    return [other for other, spell in COMPONENTS(table).spells.items() if spell.started_as == name]


def _endings(table: Table, mage: Figure) -> Iterator[Sequence[str]]:
    """One way to finish the spell on each likely target."""
    name, spells = spell_under_way(table, mage), COMPONENTS(table).spells
    if spell := spells.get(name):
        shifts = [(s,) for s in SHIFTS] if spell.does == "change-terrain" else [()]
        if spell.target in TARGETS:
            yield from ((id,) for id in likely_targets(table, mage, spell))
        elif spell.target in ("spot", "bases") and table.mapped:
            yield from ((*shift, foe.id) for shift in shifts for foe in table.enemies(mage))
        else:
            sizes = (("size", str(n)) for n in range(2, affordable(table, mage, name) + 1))
            yield from ((*shift, *size) for size in ((), *sizes) for shift in shifts)
    for other in _other_endings(table, name):
        yield from ((other, id) for id in likely_targets(table, mage, spells[other]))
    yield (NOTHING,)


def _spells_to_finish(table: Table, mage: Figure) -> dict[str, Spell]:
    """The spell under way, and any other that it can be finished as."""
    name, spells = spell_under_way(table, mage), COMPONENTS(table).spells
    names = [name, *_other_endings(table, name)] if name in spells else []
    return {each: spells[each] for each in names}


def _only_for(param: ql.Param, needs: Callable[[Spell], object]) -> ql.Param:
    def applies(table: Table, mage: Figure) -> bool:
        return any(map(needs, _spells_to_finish(table, mage).values()))

    return evolve(param, applies=applies)


def _targets(table: Table, mage: Figure) -> Iterator[str]:
    for spell in _spells_to_finish(table, mage).values():
        if spell.target == "formation":
            suited = candidates(table, mage, spell)
            yield from filter(None, map(formations(table).get, suited))
        if spell.target in TARGETS:
            yield from likely_targets(table, mage, spell)
        elif spell.takes_figures:
            yield from (figure.id for figure in table.figures())


def _target_at(table: Table, mage: Figure, words: Sequence[str]) -> ql.Match | None:
    names = {name: name for name in formations(table).values()}
    return matching.whole(words, names) or ql.figure_at(table, words)


_TARGET = ql.Param("TARGET", ql.any_name("").read, _targets, kind="figure", match=_target_at)
_AS = evolve(ql.one_of(SPELL, _spells_to_finish), explain=_price_tag)
_SHIFT = ql.one_of("ground", tuple(SHIFTS))
_DIRECTION = ql.one_of("direction", lambda table, _: ql.DIRECTIONS)
_SIZE = evolve(ql.whole_number("N", 1, 100), label="Size")
_FINISH = (
    _only_for(ql.anywhere(_AS), lambda spell: spell.started_as),
    _only_for(ql.anywhere(_SHIFT), lambda spell: spell.does == "change-terrain"),
    _only_for(_TARGET.optional(many=True), lambda spell: spell.takes_figures),
    _only_for(waypoints.POINT.optional(), lambda spell: spell.takes_a_point),
    _only_for(ql.anywhere(_DIRECTION, many=True), lambda spell: spell.target == "bases"),
    _only_for(_SIZE.optional("size"), lambda spell: spell.most > 1),
    ql.flag(NOTHING),
)


@pack.verb("finish", "mage.turn.finish", *_FINISH, step="finish-spell", offers=_endings, order=-3)
def finish(table: Table, mage: Figure, ending: str | None, *said: Any) -> None:
    """Finish the spell on its targets, with `size N` if it has sizes, or on `nothing`."""
    *aimed, lets_go = said
    name, is_aimed = ending or spell_under_way(table, mage), any(aimed)
    spell, store = COMPONENTS(table).spells.get(name), table.counter(mage, ENERGY)
    if not spell and not lets_go:
        raise Refused("rule", f"{mage} has no spell under way.", table.rule, [NOTHING])
    if lets_go and is_aimed:
        raise Refused("malformed", "Give either a target or `nothing`.", table.rule)
    aimless = spell and spell.target in TARGETS and not any(candidates(table, mage, spell))
    if not spell or lets_go or (aimless and not is_aimed and not battlefield.own_wargame(table)):
        table.say(mage, "With no target, the spell fizzles.", "mage.spell.range")
        lose_spell_and_store(table, mage)
        return
    aim = aiming.take_aim(table, mage, name, aiming.Wish(*aimed))
    if store < aim.cost:
        table.say(mage, f"The spell needs {aim.cost} energy, and fizzles on {store}.")
        lose_spell_and_store(table, mage)
        return
    energy.release_energy(table, mage, name, aim.cost, aim.named)
    spells.resolve(table, aim)


pack.use(
    ql.Marker(SPELL, "mage.turn.start", lambda table: COMPONENTS(table).spells),
    ql.Marker(FORMATION, "mage.base.formation"),
    ql.Marker(COMMANDER, "mage.base.pip"),
)
