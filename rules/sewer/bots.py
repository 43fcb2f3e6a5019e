"""What warrior bots do in the sewers, before they fall back on the base game's ideas."""

from collections.abc import Iterator

from questlog.authoring import MONSTERS, Command, Figure, Idea, Table, layout_of, steps_from, turns
from questlog.rules.sewer import rooms, water
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import covered_by, in_sewers, in_water, inside
from questlog.rules.warhammer_quest import api as whq


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Idea | Command]:
    is_ready = table.phase(whq.TURN, figure) == whq.Turn.READY
    if not in_sewers(table) or figure.side != whq.WARRIORS or not is_ready:
        return
    if inside(table, figure, rooms.SHANTY):
        yield Command("", "market")
    if table.has(figure, "glop-foot"):
        yield "use", "lime-powder"
    if table.has(figure, "holding-urchin"):
        yield ("calm",)
    if inside(table, figure, rooms.BASE):
        yield "search", "provisions", "shield"
    if not table.mapped or table.figures(MONSTERS):
        return
    if not table.counter(figure, water.FATIGUE) and not in_water(table, figure):
        yield ("end",)
    yield from _clear_the_way(table, figure)


def _clear_the_way(table: Table, figure: Figure) -> Iterator[Idea]:
    """With the goal cut off, work at whichever obstacle within reach is nearest to it."""
    layout, goals = whq.board(table).layout, whq.next_goal(table)
    reach = steps_from(layout, table.place_of(figure), diagonally=True) if layout.solid else goals
    if not goals or any(place in reach for place in goals):
        return
    left = steps_from(layout_of(table.state.board, whq.doors(table)), *goals, diagonally=True)
    edge = [p for p in sorted(layout.solid) if any(n in reach for n in layout.steps(p))]
    edge.sort(key=lambda place: left.get(place, whq.FAR))
    if edge and edge[0] in covered_by(table, "gate"):
        yield ("force",)
    yield from (("push", place) for place in edge[:4] if place in covered_by(table, "rubble"))
    beside = [near for place in edge[:2] for near in layout.steps(place) if near in reach]
    turn = turns.round_number(table) % max(1, len(beside))
    yield from whq.head_for(table, figure, beside[turn : turn + 1] or goals, whq.lit_squares(table))
    yield ("end",)
