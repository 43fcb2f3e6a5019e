"""What warrior bots do in the sewers, before they fall back on the base game's ideas."""

from collections.abc import Iterator

from questlog.engine.geometry.layout import layout_of
from questlog.engine.notation import Command
from questlog.engine.table import Table
from questlog.events.parts import MONSTERS, Figure
from questlog.rules.sewer.common import covered_by, in_sewers, in_water, inside, pack
from questlog.rules.sewer.rooms import BASE, SHANTY
from questlog.rules.sewer.water import FATIGUE
from questlog.rules.warhammer_quest.bots import Idea, goal, head_for
from questlog.rules.warhammer_quest.box import TURN, WARRIORS
from questlog.rules.warhammer_quest.geometry import board, doors, lit, squares_of
from questlog.rules.warhammer_quest.movement import FAR, steps_to


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Command]:
    if not in_sewers(table) or figure.side != WARRIORS or table.phase(TURN, figure) != "ready":
        return
    if inside(table, figure, SHANTY):
        yield Command("", "market")
    for verb, *args in _ideas(table, figure):
        yield Command(figure.id, verb, tuple(args))


def _ideas(table: Table, figure: Figure) -> Iterator[Idea]:
    if table.has(figure, "glop-foot"):
        yield "use", "lime-powder"
    if table.has(figure, "holding-urchin"):
        yield ("calm",)
    if inside(table, figure, BASE):
        yield "search", "provisions", "shield"
    if not table.mapped or table.figures(MONSTERS):
        return
    if not table.counter(figure, FATIGUE) and not in_water(table, figure):
        yield ("end",)
    yield from _clear_the_way(table, figure)


def _clear_the_way(table: Table, figure: Figure) -> Iterator[Idea]:
    """With the goal cut off, work at whichever obstacle within reach is nearest to it."""
    layout, goals = board(table).layout, goal(table)
    reach = steps_to(layout, (table.place_of(figure),)) if layout.solid else goals
    if not goals or any(place in reach for place in goals):
        return
    left = steps_to(layout_of(table.state.board, doors(table)), tuple(goals))
    edge = [p for p in sorted(layout.solid) if any(n in reach for n in layout.steps(p))]
    edge.sort(key=lambda place: left.get(place, FAR))
    if edge and edge[0] in covered_by(table, "gate"):
        yield ("force",)
    yield from (("push", place) for place in edge[:4] if place in covered_by(table, "rubble"))
    beside = [near for place in edge[:2] for near in layout.steps(place) if near in reach]
    turn = table.counter("quest", "round") % max(1, len(beside))
    yield from head_for(
        table, figure, beside[turn : turn + 1] or goals, squares_of(table, lit(table))
    )
    yield ("end",)
