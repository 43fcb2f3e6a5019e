"""Moving from area to area, by choice or by force."""

from collections.abc import Iterator, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, turns
from questlog.rules.sword_sorcery import activities, combat, moments
from questlog.rules.sword_sorcery.board import board
from questlog.rules.sword_sorcery.components import MOVING
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import used
from questlog.rules.sword_sorcery.terms import KO


def steps_left(table: Table, figure: Figure) -> int:
    """It is asked at each step, since Slow bites in mid-move."""
    if not activities.can(table, figure, MOVING) or table.objection(moments.Leaving(figure)):
        return 0
    return table.stat(figure, "move") - used(table, figure, ql.DISTANCE)


def push(table: Table, figure: Figure, area: str) -> None:
    """Force a figure into a neighbouring area."""
    table.move(figure, area)
    table.announce(moments.Entered(figure, area))


def _walk(table: Table, figure: Figure, area: str, distance: int = 1) -> None:
    """`distance` is what the step counts against the figure's Move."""
    turns.walk(table, figure, [area], distance)
    table.announce(moments.Entered(figure, area))


def _break_away(table: Table, figure: Figure) -> bool:
    """Suffer the reactions of the foes in the area. Returns whether the figure lived."""
    if not table.lose(figure, "evading") and table.in_force("ss.area.engaged"):
        standing = [foe for foe in table.enemies(figure) if not table.has(foe, KO)]
        with table.citing("ss.area.engaged"):
            for foe in table.space.who(ql.SAME_AREA, figure, standing):
                if table.in_play(figure):
                    table.say(figure, f"{figure} breaks away from {foe}.")
                    combat.react(table, foe, figure)
    return table.in_play(figure)


def take_step(table: Table, figure: Figure, area: str) -> bool:
    """Go one area on, if the figure still can. Returns whether it did and is still in play."""
    if not table.in_play(figure) or steps_left(table, figure) <= 0:
        return False
    if _break_away(table, figure):
        with table.citing("ss.area"):
            _walk(table, figure, area)
    return table.in_play(figure)


def _route(table: Table, figure: Figure, areas: Sequence[str]) -> list[str]:
    route = [table.place_of(figure)]
    for area in areas:
        if (leg := board(table).routes(route[-1]).get(area)) is None:
            raise Refused("rule", f"No open way leads from {route[-1]} to {area}.", "ss.area")
        route += leg
    if len(route) == 1:
        raise Refused("malformed", f"Name another area for {figure} to go to.", "ss.area")
    return route[1:]


def _within(table: Table, figure: Figure, steps: int) -> Iterator[list[str]]:
    routes = board(table).routes(table.place_of(figure)) if table.mapped else {}
    yield from ([area] for area, route in routes.items() if 0 < len(route) <= steps)
    yield []


AREAS = ql.PLACE.optional(many=True)


@pack.verb(
    "move", "ss.area", AREAS, step="move", offers=lambda t, f: _within(t, f, steps_left(t, f))
)
def move(table: Table, figure: Figure, areas: list[str]) -> None:
    """Go to an area by the shortest way, or by way of those named before it."""
    table.check(moments.Leaving(figure))
    if not table.mapped:
        table.commit()
        if _break_away(table, figure):
            turns.walk(table, figure, [], 0)
        return
    route, steps = _route(table, figure, areas), steps_left(table, figure)
    if len(route) > steps:
        table.refuse(f"{route[-1]} is {len(route)} areas away, and {figure} can go {steps}.")
    table.commit()
    for area in route:
        if not take_step(table, figure, area) and table.in_play(figure):
            if table.action.waiver is None:
                table.say(figure, f"{figure} can go no further.")
                return
            _walk(table, figure, area)


@pack.verb(
    "dash", "ss.activity.actions", AREAS, step="dash", offers=lambda t, f: _within(t, f, 1), order=1
)
def dash(table: Table, figure: Figure, areas: list[str]) -> None:
    """Spend an Action to go one more area, or to stand up from K.O."""
    if table.has(figure, KO):
        if any(areas):
            table.refuse(f"This Dash only stands {figure} up.", "ss.condition.ko.effect", ["dash"])
        table.lose(figure, KO)
        return
    table.check(moments.Leaving(figure))
    route = _route(table, figure, areas) if table.mapped else []
    if len(route) > 1:
        table.refuse("A Dash goes one area.", "ss.activity.budget")
    table.commit()
    if not _break_away(table, figure):
        return
    if route:
        _walk(table, figure, route[-1], distance=0)
    else:
        turns.walk(table, figure, [], 0)


@pack.verb("evade", "ss.activity.actions", step="free", order=4)
def evade(table: Table, figure: Figure) -> None:
    """Leave the area without reactions, if the figure's side controls it."""
    table.check(moments.Doing(figure, MOVING))
    if table.has(figure, "evading"):
        table.refuse(f"{figure} is evading already.")
    if table.mapped:
        area, sides = table.place_of(figure), (figure.side, ql.other_side(figure.side))
        ours, theirs = (combat.presence(table, area, side) for side in sides)
        if not 0 < theirs < ours:
            table.refuse(f"{figure}'s side does not outnumber foes in {area}.", "ss.area.control")
    table.gain(figure, "evading")


@pack.verb("push", "ss.area", ql.FIGURE, ql.PLACE, by=ql.GM)
def gm_push(table: Table, figure: Figure, area: str) -> None:
    """Force a figure to an area. It draws no reactions, but terrain on the way has its effect."""
    table.must_be_mapped("just move the miniature")
    for step in _route(table, figure, [area]):
        if table.in_play(figure):
            push(table, figure, step)
