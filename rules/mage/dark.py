"""Dark magic: slow corruption, and sudden dread."""

from attrs import evolve

from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.events.parts import HERO, Figure, Side
from questlog.rules.mage import castings, troops
from questlog.rules.mage.aiming import Aim
from questlog.rules.mage.box import ENERGY_DICE, FOES, FRIENDS, MAGE, pack, turn_number
from questlog.rules.mage.castings import EACH_TURN, Casting
from questlog.rules.mage.spells import working

ROT = "rot"  # The counter of Mindrot's penalty, which outlasts the spell.
ENDS_ON, BITES_ON = 1, 5


@working("corrupt")
def corrupt(table: Table, aim: Aim) -> None:
    for figure in aim.figures:
        castings.begin(table, aim.caster, aim.name, [figure.id])


def _fester(table: Table, casting: Casting) -> None:
    if casting.turn == turn_number(table) and table.option("corruption-first-roll") == "next-turn":
        return
    for victim in casting.figures(table):
        with table.citing("mage.dark.timing"):
            roll = table.total(victim, casting.spell)
        if roll == ENDS_ON:
            castings.release(table, casting)
        elif roll >= BITES_ON:
            {"despair": _despair, "mindrot": _rot}.get(casting.spell, troops.hit)(table, victim)


EACH_TURN["corrupt"] = _fester


def _despair(table: Table, victim: Figure) -> None:
    if table.add(victim, "charisma", -1) >= 0:
        return
    with table.citing("mage.dark.despair-defect"):
        if table.option("despair-defection") == "remove":
            troops.remove(table, victim, "defected")
            return
        side: Side = FOES if victim.side == FRIENDS else FRIENDS
        seat = next((figure.seat for figure in table.figures(side)), victim.seat)
        tags = tuple(tag for tag in victim.tags if tag != HERO)
        table.say(victim, f"{victim} changes sides.")
        table.lose(victim, "despair")
        table.set_counter(victim, "charisma", 0)
        table.place(evolve(victim, side=side, seat=seat, tags=tags), table.place_of(victim))


def _rot(table: Table, victim: Figure) -> None:
    die = ENERGY_DICE[table.option("energy-die") if MAGE in victim.tags else "d6"]
    if (rot := table.add(victim, ROT, 1)) < len(die.faces):
        troops.left_to_the_table(table, victim, f"{victim} makes his PIP rolls at -{rot}.")
    else:
        with table.citing("mage.dark.mindrot-coma"):
            table.say(victim, f"{victim} falls into a coma, and will not wake.")
            troops.remove(table, victim)


@pack.modifier("energy pips", "mage.dark.mindrot")
def rotted(table: Table, figure: Figure, query: Query) -> Change | None:
    suffers = (query.stat == "energy") == (MAGE in figure.tags)
    return Change("add", -rot) if suffers and (rot := table.counter(figure, ROT)) else None


@working("doom")
def doom(table: Table, aim: Aim) -> None:
    for unit in aim.figures:
        troops.check_morale(table, unit)
