"""Moving in inches: terrain, leaving the table, and monsters closing in."""

from collections.abc import Iterator, Sequence
from typing import Any

from questlog.authoring import Figure, Moment, Refused, Table, moment, turns
from questlog.authoring import inches as geo
from questlog.authoring.inches import INCH, Pathfinder, Way, place, waypoints
from questlog.rules.outdoors import deployment, geometry
from questlog.rules.outdoors.components import BOX
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import ALOFT, MOUNTED, battle, is_a, on_inches
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

HELD_UP = "held-up"  # In the tally of a turn, what its move has cost beyond the distance.


@moment
class Moved(Moment):
    """A figure has left the spot where it stood."""


@moment
class Leaving(Moment):
    """A figure has reached the edge of the table, and goes off it."""


def _in_woods(table: Table, figure: Figure) -> tuple[bool, str]:
    """Whether a figure keeps its speed among trees, and by which rule."""
    if is_a(table, figure, "woodland"):
        return True, "outdoors.move.forest-creatures"
    if is_a(table, figure, "high-elf"):
        return False, "outdoors.move.high-elves"
    if is_a(table, figure, "elf", "wardancer", "halfling") and not table.effect(figure, MOUNTED):
        return True, "outdoors.move.woodland-folk"
    return False, "outdoors.move.slow-terrain"


def _leaps(table: Table, figure: Figure) -> bool:
    return is_a(table, figure, "leap") and not table.effect(figure, MOUNTED)


def _spent(table: Table, figure: Figure) -> int:
    if table.phase(whq.TURN, figure) != whq.Turn.MOVING:
        return 0
    return turns.moved(table, figure) + turns.spent(table, figure, HELD_UP)


def pathfinder(table: Table, figure: Figure) -> Pathfinder:
    kinds = BOX(table).terrain.items()
    woods = [kind for kind, g in kinds if "woods" in g.tags] if _in_woods(table, figure)[0] else []
    low = [kind for kind, g in kinds if "barrier" in g.tags] if _leaps(table, figure) else []
    going = geo.Going(dict.fromkeys(woods, 1), low, "fly" in figure.tags)
    left = table.stat(figure, "move") * INCH - _spent(table, figure)
    return Pathfinder(geometry.field_of(table), figure, max(left, 0), going)


def _remark(table: Table, figure: Figure, piece: geo.Terrain) -> tuple[str, str] | None:
    ground = piece.ground
    if "woods" in ground.tags:
        quick, rule = _in_woods(table, figure)
        return rule, f"{figure} {'keeps pace in' if quick else 'is slowed by'} the {piece}."
    if "barrier" in ground.tags:
        return "outdoors.move.leap", f"{figure} leaps the {piece}."
    if "crossing" in ground.tags:
        return "outdoors.move.river", f"{figure} goes by the {piece}."
    if ground.height:
        return "outdoors.move.tiered-hill", f"{figure} goes by the {piece}."
    if ground.cost > 1:
        return "outdoors.move.slow-terrain", f"The {piece} slows {figure}."
    return None


def go(table: Table, figure: Figure, way: Way) -> None:
    if way.end == way.points[0] and len(way.points) < 3:
        return
    underfoot = () if "fly" in figure.tags else geometry.field_of(table).terrain
    for piece in underfoot:
        met = way.meets(piece.shape) or piece.shape.covers(way.end)
        if met and (remark := _remark(table, figure, piece)):
            rule, text = remark
            table.say(figure, text, rule)
    with table.citing("outdoors.move.inches"):
        route = [place(at) for at in (*way.points[1:-1], way.end)]
        turns.walk(table, figure, route, way.length)
        if way.cost != way.length:
            turns.spend(table, figure, HELD_UP, way.cost - way.length)
    table.announce(Moved(figure))


def gets_away(table: Table, figure: Figure) -> bool:
    with table.citing("outdoors.base.pinning"):
        if figure.side == whq.WARRIORS and whq.pinned(table, figure):
            with table.uncommitted():
                table.say(figure, f"{figure} is in base contact, and must break away.")
        return whq.break_free(table, figure)


def _moves(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if on_inches(table) and geometry.field_of(table).stands(figure):
        yield from waypoints.sample_courses(pathfinder(table, figure), whq.foes(table, figure))
    elif not table.mapped and table.phase(whq.TURN, figure) == whq.Turn.READY:
        yield ()
    yield (waypoints.OFF,)


def _plot(table: Table, figure: Figure, course: waypoints.Course) -> Way:
    for end in course.points[-1:]:
        if piece := geometry.field_of(table).unsupported(end):
            rule = "outdoors.move.support" if piece.ground.cost else "outdoors.move.obstacle"
            raise Refused("rule", f"No move can end on the {piece} at {place(end)}.", rule)
    return waypoints.way_for(pathfinder(table, figure), course)


@pack.verb(
    "move",
    "outdoors.move.inches",
    *waypoints.COURSE,
    step="move",
    offers=_moves,
    order=7,
    where=battle,
)
def move(table: Table, figure: Figure, *where: Any) -> None:
    """Move to a point, `toward` something, into `contact` with it, or `off` the table."""
    if table.effect(figure, ALOFT):
        raise Refused("rule", f"{figure} must first `land`.", "outdoors.fly.land")
    if on_inches(table) and not geometry.field_of(table).stands(figure):
        raise Refused("rule", f"{figure} has no place of its own to move from.", table.rule)
    course = waypoints.Course(*where)
    way = _plot(table, figure, course) if on_inches(table) else None
    if not gets_away(table, figure):
        return
    if way:
        go(table, figure, way)
    else:
        turns.walk(table, figure, (), 0)
        most = geo.inches(table.stat(figure, "move") * INCH)
        table.remind(figure, f"{figure} moves up to {most}.")
        table.space.forget(figure)
        table.announce(Moved(figure))
    if course.off:
        table.announce(Leaving(figure))


def approach(table: Table, figure: Figure, other: Figure) -> None:
    finder, outline = pathfinder(table, figure), geometry.field_of(table).outline(other)
    go(table, figure, finder.toward(finder.contacts(outline) or [outline.centre]))


@pack.on(moments.Closing, "outdoors.base.turn")
def _close_in(table: Table, monster: Figure, closing: moments.Closing) -> None:
    if not on_inches(table) or not geometry.field_of(table).stands(closing.target):
        return
    if table.effect(monster, ALOFT):
        _put_by(table, monster, closing.target)
        table.lose(monster, ALOFT)
    elif not whq.pinned(table, monster) and not whq.in_reach(table, monster, closing.target):
        approach(table, monster, closing.target)


def _put_by(table: Table, figure: Figure, other: Figure) -> None:
    field = geometry.field_of(table)
    at = field.at(other) if field.stands(other) else deployment.centre(field)
    table.move(figure, deployment.near(field, field.base(figure), at))


@pack.on(moments.Deploying, "outdoors.base.turn", where=on_inches)
def _deploy(table: Table, figure: Figure, deploying: moments.Deploying) -> None:
    _put_by(table, figure, deploying.target)
