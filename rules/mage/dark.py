"""Dark magic: slow corruption, and sudden dread."""

from attrs import evolve

from questlog.engine.api import HERO, Change, Figure, Query, Table, life, other_side, turns
from questlog.rules.mage import aiming, castings, harm, spells
from questlog.rules.mage.components import ENERGY_DICE, MAGE
from questlog.rules.mage.pack import pack

ROT = "rot"  # The counter of Mindrot's penalty, which outlasts the spell.
ENDS_ON, BITES_ON = 1, 5


@spells.working("corrupt")
def corrupt(table: Table, aim: aiming.Aim) -> None:
    for figure in aim.figures:
        castings.begin(table, aim.caster, aim.name, [figure.id])


def _fester(table: Table, casting: castings.Casting) -> None:
    waits = table.option("corruption-first-roll") == "next-turn"
    if casting.turn == turns.round_number(table) and waits:
        return
    for victim in casting.figures(table):
        with table.citing("mage.dark.timing"):
            roll = table.total(victim, casting.spell)
        if roll == ENDS_ON:
            castings.release(table, casting)
        elif roll >= BITES_ON:
            _bite(table, victim, casting)


def _bite(table: Table, victim: Figure, casting: castings.Casting) -> None:
    if casting.spell == "despair":
        _despair(table, victim)
    elif casting.spell == "mindrot":
        _rot(table, victim, casting)
    else:
        harm.hit(table, victim, casting.cast_by(table), casting.spell)


castings.EACH_TURN["corrupt"] = _fester


def _despair(table: Table, victim: Figure) -> None:
    if table.add(victim, "charisma", -1) >= 0:
        return
    with table.citing("mage.dark.despair-defect"):
        if table.option("despair-defection") == "remove":
            harm.leave_the_battle(table, victim, "defected")
            return
        side = other_side(victim.side)
        seat = next((figure.seat for figure in table.figures(side)), victim.seat)
        tags = tuple(tag for tag in victim.tags if tag != HERO)
        table.say(victim, f"{victim} changes sides.")
        table.lose(victim, "despair")
        table.set_counter(victim, "charisma", 0)
        table.place(evolve(victim, side=side, seat=seat, tags=tags), table.place_of(victim))


def _rot(table: Table, victim: Figure, casting: castings.Casting) -> None:
    die = ENERGY_DICE[table.option("energy-die") if MAGE in victim.tags else "d6"]
    if (rot := table.add(victim, ROT, 1)) < len(die.faces):
        harm.left_to_the_table(table, victim, f"{victim} makes his PIP rolls at -{rot}.")
    else:
        with table.citing("mage.dark.mindrot-coma"):
            table.say(victim, f"{victim} falls into a coma, and will not wake.")
            life.kill(table, victim, casting.cast_by(table), casting.spell)


@pack.modifier("energy pips", "mage.dark.mindrot")
def rotted(table: Table, figure: Figure, query: Query) -> Change | None:
    afflicted = "energy" if MAGE in figure.tags else "pips"
    rot = table.counter(figure, ROT)
    return Change("add", -rot) if rot and query.stat == afflicted else None


@spells.working("doom")
def doom(table: Table, aim: aiming.Aim) -> None:
    for unit in aim.figures:
        harm.check_morale(table, unit)
