"""The mage's turn: accumulate, and then start, hold or finish."""

from collections.abc import Iterator, Sequence

from questlog.engine.commands import params
from questlog.engine.geometry import waypoints
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import Figure
from questlog.rules.mage.aiming import SHIFTS, candidates, largest, likely_targets, take_aim
from questlog.rules.mage.battlefield import own_wargame
from questlog.rules.mage.components import COMPONENTS, ENERGY_DICE, TARGETS
from questlog.rules.mage.energy import ENERGY, SPELL, lose_spell_and_store, spell_under_way
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION
from questlog.rules.mage.spells import resolve

NOTHING = "nothing"
HOLDS_ON = 3


def known_spells(table: Table, mage: Figure) -> list[str]:
    """The spells that he can start."""
    components = COMPONENTS(table)
    school = components.troops[mage.kind].school
    barred = ["create-undead"] if table.option("create-undead") == "disabled" else []
    own = (name for name, spell in components.spells.items() if spell.school == school)
    return [name for name in own if name not in barred and not components.spells[name].started_as]


@pack.after(ACTIVATION, "accumulate", rule="mage.turn.accumulate")
def accumulate(table: Table, mage: Figure) -> None:
    die = ENERGY_DICE[table.option("energy-die")]
    table.add(mage, ENERGY, max(table.total(mage, ENERGY, die=die, stat=ENERGY), 0))


ANY_SPELL = params.one_of(SPELL, known_spells, valid=lambda table, _: COMPONENTS(table).spells)


@pack.verb("start", "mage.turn.start", ANY_SPELL, step="start-spell", order=-1)
def start(table: Table, mage: Figure, name: str) -> None:
    """Start a spell, abandoning any other. The store is kept."""
    name = COMPONENTS(table).spells[name].started_as or name
    if name not in (known := known_spells(table, mage)):
        table.refuse(f"{mage} cannot cast {name}.", "mage.school.restriction", known)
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


# FOR THE LEAD: this wants step="pass" and a guard, but a refusal would then suggest it always.
@pack.verb("pass", "mage.turn.sequence")
def pass_(table: Table, mage: Figure) -> None:
    """Do nothing, if the table allows it. A spell under way is lost, as it was not held."""
    if table.option("mage-may-pass") == "no":
        table.refuse("A mage must start, hold or finish a spell.")
    table.advance(ACTIVATION, "pass", mage)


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


@pack.verb(
    "finish", "mage.turn.finish", waypoints.WORDS, step="finish-spell", offers=_endings, order=-3
)
def finish(table: Table, mage: Figure, words: list[str]) -> None:
    """Finish the spell on its targets, with `size N` if it has sizes, or on `nothing`."""
    if (name := spell_under_way(table, mage)) not in COMPONENTS(table).spells:
        if words != [NOTHING]:
            raise Refused("rule", f"{mage} has no spell under way.", table.rule, [NOTHING])
    elif words and words[0] in (name, *_other_endings(table, name)):
        name, *words = words
    spell, store = COMPONENTS(table).spells.get(name), table.counter(mage, ENERGY)
    aimless = spell and spell.target in TARGETS and not any(candidates(table, mage, spell))
    if not spell or words == [NOTHING] or (aimless and not words and not own_wargame(table)):
        with table.citing("mage.spell.range"):
            table.say(mage, "With no target, the spell fizzles.")
        lose_spell_and_store(table, mage)
        return
    aim = take_aim(table, mage, name, words)
    if store < aim.cost:
        table.say(mage, f"The spell needs {aim.cost} energy, and fizzles on {store}.")
        lose_spell_and_store(table, mage)
        return
    with table.citing("mage.spell.order"):
        table.unmark(mage, SPELL)
        spent = aim.cost if table.option("finish-energy") == "spend-cost" else store
        table.add(mage, ENERGY, -spent)
    with table.citing(spell.rule):
        table.record(ev.SpellCast, mage.id, name, aim.named[0].id if aim.named else "")
    resolve(table, aim)
