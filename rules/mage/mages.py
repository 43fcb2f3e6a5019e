"""The mage's turn: accumulate, and then start, hold or finish. He may overload at any moment."""

from collections.abc import Iterator, Sequence

from questlog.engine.commands import params
from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import within_inches
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import Figure
from questlog.rules.mage import troops
from questlog.rules.mage.aiming import SHIFTS, candidates, largest, likely_targets, take_aim
from questlog.rules.mage.box import (
    ACTIVATION,
    ACTIVE,
    AT_WORK,
    BOX,
    ENERGY_DICE,
    MAGE,
    MAGES_TURN,
    TARGETS,
    own_wargame,
    pack,
)
from questlog.rules.mage.spells import resolve

ENERGY = "energy"
SPELL = "spell"  # The marker that names the spell under way.
NOTHING = "nothing"
HOLDS_ON = 3
BLAST = within_inches(4)
SCORCHING, FATAL = 5, 8  # Scores on the mishap table.


def under_way(table: Table, mage: Figure) -> str:
    return table.markers(mage).get(SPELL, "")


def known_spells(table: Table, mage: Figure) -> list[str]:
    """The spells that he can start."""
    box = BOX(table)
    barred = ["create-undead"] * (table.option("create-undead") == "disabled")
    own = (name for name, s in box.spells.items() if s.school == box.troops[mage.kind].school)
    return [name for name in own if name not in barred and not box.spells[name].started_as]


def accumulate(table: Table, mage: Figure) -> None:
    with table.citing("mage.turn.accumulate"):
        table.advance(MAGES_TURN, "accumulate", mage)
        die = ENERGY_DICE[table.option("energy-die")]
        table.add(mage, ENERGY, max(table.total(mage, ENERGY, die=die, stat=ENERGY), 0))
    if _excess(table, mage) > 0:
        overload(table, mage)
        return
    with table.citing("mage.turn.sequence"):
        table.advance(MAGES_TURN, "carry-on" if under_way(table, mage) else "choose", mage)


def _excess(table: Table, mage: Figure) -> int:
    return table.counter(mage, ENERGY) - int(table.option("control-limit"))


def _overloaded(table: Table) -> Figure | None:
    mages = (figure for figure in table.figures() if MAGE in figure.tags)
    return next((mage for mage in mages if _excess(table, mage) > 0), None)


def _let_go(table: Table, mage: Figure) -> None:
    table.unmark(mage, SPELL)
    table.set_counter(mage, ENERGY, 0)


# As a step, this also answers a change that the GM makes to the store or to the limit.
@pack.step("overload", "mage.turn.control-limit", _overloaded, order=-5)
def overload(table: Table, mage: Figure) -> None:
    excess = _excess(table, mage)
    with table.citing("mage.turn.control-limit"):
        table.say(mage, f"{mage} holds {excess} more than he can control.")
        if table.phase(MAGES_TURN, mage) in AT_WORK or table.phase(ACTIVATION, mage) in ACTIVE:
            table.advance(ACTIVATION, "stop", mage)
        table.advance(MAGES_TURN, "overload", mage)
    with table.citing("mage.turn.mishap"):
        _let_go(table, mage)
        if table.option("mishap") == "mage-removed":
            troops.remove(table, mage)
        else:
            _mishap(table, mage, table.total(mage, "mishap") + excess)


def _mishap(table: Table, mage: Figure, score: int) -> None:
    table.say(mage, f"With the excess, the mishap scores {score}.")
    near = []
    if score >= SCORCHING and own_wargame(table):
        hits = "its own D3 hits" if score >= FATAL else "1 hit"
        table.remind(mage, f'Each unit within 4" of {mage} takes {hits}.')
    elif score >= SCORCHING:
        near = table.space.who(BLAST, mage, troops.units(table))
    if score >= FATAL:
        troops.remove(table, mage)
    else:
        table.gain(mage, "dazed")
        if score >= SCORCHING:
            troops.hit(table, mage)
    for unit in near:
        troops.hit(table, unit, troops.d3(table, unit, "mishap") if score >= FATAL else 1)


def _act(table: Table, mage: Figure, action: str) -> None:
    """Use up the one action of a card. He may then move, if that is ours to referee."""
    table.advance(MAGES_TURN, action, mage)
    if table.phase(ACTIVATION, mage) == "waiting":
        table.advance(ACTIVATION, "stop" if own_wargame(table) else "begin", mage)


ANY_SPELL = params.one_of(SPELL, known_spells, valid=lambda table, _: BOX(table).spells)


@pack.verb("start", "mage.turn.start", ANY_SPELL, step="start", order=-1)
def start(table: Table, mage: Figure, name: str) -> None:
    """Start a spell, abandoning any other. The store is kept."""
    name = BOX(table).spells[name].started_as or name
    if name not in (known := known_spells(table, mage)):
        table.refuse(f"{mage} cannot cast {name}.", "mage.school.restriction", known)
    _act(table, mage, "start")
    table.mark(mage, SPELL, name)
    spell = BOX(table).spells[name]
    more = f", and {spell.extra} more for each step of size" * (largest(table, name) > 1)
    for other in _other_endings(table, name):
        more += f", or {BOX(table).spells[other].cost} to {other}"
    table.say(mage, f"Finishing it will take {spell.cost} energy{more}.")


@pack.verb("hold", "mage.turn.hold", step="hold", order=-2)
def hold(table: Table, mage: Figure) -> None:
    """Try to keep the spell under way until the next card."""
    _act(table, mage, "hold")
    if table.option("hold-check") == "3-plus" and table.total(mage, "hold") < HOLDS_ON:
        table.say(mage, f"The spell slips from {mage}.")
        _let_go(table, mage)


# With no `step`, so that a refusal does not suggest what the table may not allow.
@pack.verb("pass", "mage.turn.sequence")
def pass_(table: Table, mage: Figure) -> None:
    """Do nothing, if the table allows it. A spell under way is lost, as it was not held."""
    if table.option("mage-may-pass") == "no":
        table.refuse("A mage must start, hold or finish a spell.")
    _act(table, mage, "pass")
    table.unmark(mage, SPELL)


def affordable(table: Table, mage: Figure, name: str) -> int:
    """The greatest size of a spell that his store would pay for, or else 1."""
    spell, most = BOX(table).spells[name], largest(table, name)
    spare = max(table.counter(mage, ENERGY) - spell.cost, 0)
    return min(1 + spare // spell.extra, most) if spell.extra else most


def _other_endings(table: Table, name: str) -> list[str]:
    return [other for other, spell in BOX(table).spells.items() if spell.started_as == name]


def _endings(table: Table, mage: Figure) -> Iterator[Sequence[str]]:
    """One way to finish the spell on each likely target."""
    name, spells = under_way(table, mage), BOX(table).spells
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


@pack.verb("finish", "mage.turn.finish", waypoints.WORDS, step="finish", offers=_endings, order=-3)
def finish(table: Table, mage: Figure, words: list[str]) -> None:
    """Finish the spell on its targets, with `size N` if it has sizes, or on `nothing`."""
    if (name := under_way(table, mage)) not in BOX(table).spells:
        if words != [NOTHING]:
            raise Refused("rule", f"{mage} has no spell under way.", table.rule, [NOTHING])
    elif words and words[0] in (name, *_other_endings(table, name)):
        name, *words = words
    spell, store = BOX(table).spells.get(name), table.counter(mage, ENERGY)
    aimless = spell and spell.target in TARGETS and not any(candidates(table, mage, spell))
    if not spell or words == [NOTHING] or (aimless and not words and not own_wargame(table)):
        _act(table, mage, "finish")
        with table.citing("mage.spell.range"):
            table.say(mage, "With no target, the spell fizzles.")
        _let_go(table, mage)
        return
    aim = take_aim(table, mage, name, words)
    _act(table, mage, "finish")
    if store < aim.cost:
        table.say(mage, f"The spell needs {aim.cost} energy, and fizzles on {store}.")
        _let_go(table, mage)
        return
    with table.citing("mage.spell.order"):
        table.unmark(mage, SPELL)
        table.add(
            mage, ENERGY, -aim.cost if table.option("finish-energy") == "spend-cost" else -store
        )
    with table.citing(spell.rule):
        table.record(ev.SpellCast, mage.id, name, aim.named[0].id if aim.named else "")
    resolve(table, aim)
