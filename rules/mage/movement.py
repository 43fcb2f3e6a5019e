"""How far a figure may go, over what, and by whose order."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from attrs import evolve

from questlog.engine.api import Figure, Refused, Table, bestiary, searching, turns
from questlog.engine.geometry import api as geo
from questlog.engine.geometry.api import INCH, Going, Pathfinder, Way, inches, waypoints
from questlog.rules.mage import battlefield, moments, troops
from questlog.rules.mage.components import COMPONENTS
from questlog.rules.mage.pack import pack
from questlog.rules.mage.weather import exposed_to_a_storm, in_storm, poor_weather, storms

LIGHT_GOING = 2
UNLED_MOVES_ON = 4
CALM = "_calm"  # An effect: for this activation, Bloodlust has found nobody to fight.


def _pace(table: Table, figure: Figure) -> Fraction:
    """In inches: flat bonuses, and then a quarter off for each spell of poor weather."""
    return max(table.stat(figure, "move"), 0) * Fraction(3, 4) ** poor_weather(table, figure)


def _allowance(move: Fraction, *, stormbound: bool = False) -> int:
    """Halved in a storm, and then down to a half inch."""
    if stormbound:
        move /= 2
    return int(move * 2) * INCH // 2


def pathfinder(table: Table, figure: Figure, *, stormbound: bool = False) -> Pathfinder:
    kinds = COMPONENTS(table).terrain
    going = Going(flying="flyer" in figure.tags and not stormbound)
    if "ethereal" in figure.tags:
        going = Going(dict.fromkeys(kinds, 1), tuple(kinds))
    elif table.has(figure, "spirit-feet"):
        light = (kind for kind, ground in kinds.items() if ground.cost == LIGHT_GOING)
        going = Going(dict.fromkeys(light, 1), flying=going.flying)
    most = _allowance(_pace(table, figure), stormbound=stormbound)
    return Pathfinder(battlefield.field_of(table), figure, most, going)


@searching
def plan(table: Table, figure: Figure, find: Callable[[Pathfinder], Way]) -> Way:
    """The way that `find` gives, found again at half speed if it meets a storm."""
    if not in_storm(table, figure):
        way, base = find(pathfinder(table, figure)), battlefield.field_of(table).base(figure)
        if not any(way.meets(geo.grown(storm.shape, base)) for storm in storms(table, figure)):
            return way
    with table.citing("mage.element.storm"):
        return find(pathfinder(table, figure, stormbound=True))


def go(table: Table, figure: Figure, way: Way, *, provoking: bool = True) -> None:
    if len(way.points) > 1:
        with table.citing("mage.base.movement"):
            route = [geo.place(at) for at in way.points[1:]]
            turns.walk(table, figure, route, geo.divided(way.length, INCH))
        table.announce(moments.Moved(figure, provoking))


def how_far(table: Table, figure: Figure) -> str:
    """For those who measure for themselves."""
    if "move" not in figure.profile:
        return "one move"
    pace = _pace(table, figure)
    text = inches(_allowance(pace))
    if exposed_to_a_storm(table, figure):
        text += f" ({inches(_allowance(pace, stormbound=True))} in a storm)"
    if table.has(figure, "spirit-feet"):
        text += ", taking Light terrain as Open"
    return text


def commander(table: Table, unit: Figure) -> Figure | None:
    chief = table.state.figures.get(table.markers(unit).get(troops.COMMANDER, ""))
    return chief if chief and table.in_play(chief) and chief.side == unit.side else None


def bloodthirsty(table: Table, unit: Figure) -> bool:
    """Whether Bloodlust drives a unit in this activation."""
    return table.has(unit, "bloodlust") and not table.has(unit, CALM)


def _needs_orders(table: Table, unit: Figure) -> bool:
    commanded = troops.COMMANDER in table.markers(unit) and table.in_force("mage.base.pip")
    return commanded and not bloodthirsty(table, unit)


def lacks_orders(table: Table, unit: Figure) -> bool:
    chief = commander(table, unit)
    return bool(chief and _needs_orders(table, unit) and table.counter(chief, "pips") < 1)


def _ordered(table: Table, unit: Figure) -> bool:
    """Spend a PIP on a unit's move, or with its commander gone, see whether it stirs."""
    if not _needs_orders(table, unit):
        return True
    with table.citing("mage.base.pip"):
        if chief := commander(table, unit):
            table.add(chief, "pips", -min(table.counter(chief, "pips"), 1))
        elif table.total(unit, "initiative") < UNLED_MOVES_ON:
            table.say(unit, f"With no commander, {unit} stays where it is.")
            return False
    return True


def _offers(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if not table.mapped:
        yield ()
    elif not lacks_orders(table, figure):
        yield from waypoints.sample_courses(pathfinder(table, figure), table.enemies(figure))


*_ON_THE_TABLE, _OFF = waypoints.COURSE
_COURSE = (*_ON_THE_TABLE, evolve(_OFF, applies=lambda table, _: False))


@pack.verb("move", "mage.base.movement", *_COURSE, step="move", offers=_offers, order=2)
def move(table: Table, figure: Figure, *course: Any) -> None:
    """Move to a point, by several, `toward` a figure or point, or into `contact` with a figure."""
    march(table, figure, waypoints.Course(*course))


def march(table: Table, figure: Figure, course: waypoints.Course) -> bool:
    """Returns whether the figure moved, as one with no commander may not."""
    if lacks_orders(table, figure):
        reason = f"{commander(table, figure)} has no PIP for {figure}. He rolls them on his card."
        table.refuse(reason, "mage.base.pip")
    if course.off:
        raise Refused("rule", "Only the routed leave the table.", table.rule)
    way = None
    if table.mapped:
        figure = bestiary.supply(table, figure, "move")
        way = plan(table, figure, partial(waypoints.way_for, course=course))
    if not _ordered(table, figure):
        return False
    if way:
        go(table, figure, way)
    else:
        turns.walk(table, figure, (), 0)
        if "move" in figure.profile:
            table.remind(figure, f"{figure} moves up to {how_far(table, figure)}.")
    return True
