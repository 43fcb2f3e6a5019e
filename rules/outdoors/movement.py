"""Moving in inches: terrain, leaving the table, and monsters closing in."""

from collections.abc import Iterator, Sequence

from questlog.engine.geometry import waypoints
from questlog.engine.geometry.pathfinding import Going, Pathfinder, Way
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import Figure
from questlog.projections.geometry.shapes import INCH, inches, place
from questlog.projections.geometry.terrain import Terrain
from questlog.rules.outdoors.box import (
    ALOFT,
    BOX,
    MOUNTED,
    battle,
    is_a,
    note,
    on_inches,
    pack,
)
from questlog.rules.outdoors.deployment import centre, near
from questlog.rules.outdoors.geometry import field_of
from questlog.rules.warhammer_quest import combat
from questlog.rules.warhammer_quest.box import TURN, foes
from questlog.rules.warhammer_quest.moments import Closing, Deploying, TurnEnded
from questlog.rules.warhammer_quest.movement import break_free
from questlog.rules.warhammer_quest.turns import MOVED, spend

SPENT = "_spent"  # How much of this turn's move is gone. MOVED is the distance itself.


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
    begun = table.phase(TURN, figure) == "moving" and table.counter(figure, MOVED)
    return table.counter(figure, SPENT) if begun else 0


def pathfinder(table: Table, figure: Figure) -> Pathfinder:
    kinds = BOX(table).terrain.items()
    woods = [kind for kind, g in kinds if "woods" in g.tags] if _in_woods(table, figure)[0] else []
    low = [kind for kind, g in kinds if "barrier" in g.tags] if _leaps(table, figure) else []
    going = Going(dict.fromkeys(woods, 1), low, "fly" in figure.tags)
    left = table.stat(figure, "move") * INCH - _spent(table, figure)
    return Pathfinder(field_of(table), figure, max(left, 0), going)


def _remark(table: Table, figure: Figure, piece: Terrain) -> tuple[str, str]:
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
    return "outdoors.move.slow-terrain" * (ground.cost > 1), f"The {piece} slows {figure}."


def go(table: Table, figure: Figure, way: Way) -> None:
    if way.end == way.points[0] and len(way.points) < 3:
        return
    for piece in () if "fly" in figure.tags else field_of(table).terrain:
        if way.meets(piece.shape) or piece.shape.covers(way.end):
            rule, text = _remark(table, figure, piece)
            if rule:
                note(table, figure, rule, text)
    with table.citing("outdoors.move.inches"):
        waypoints.take(table, figure, way)
        if table.phase(TURN, figure) == "moving":
            table.set_counter(figure, SPENT, _spent(table, figure) + way.cost)
            table.add(figure, MOVED, way.length)
    table.announce(Moved(figure))


@pack.on(TurnEnded, "outdoors.base.turn", order=-50)
def _move_is_over(table: Table, figure: Figure, _: TurnEnded) -> None:
    table.set_counter(figure, SPENT, 0)


def gets_away(table: Table, figure: Figure) -> bool:
    with table.citing("outdoors.base.pinning"):
        if figure.side == "warriors" and combat.pinned(table, figure):
            table.say(figure, f"{figure} is in base contact, and must break away.")
        return break_free(table, figure)


def _moves(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if on_inches(table) and field_of(table).stands(figure):
        yield from waypoints.sample_courses(pathfinder(table, figure), foes(table, figure))
    elif not table.mapped and table.phase(TURN, figure) == "ready":
        yield ()
    yield (waypoints.OFF,)


def _plot(table: Table, figure: Figure, words: Sequence[str]) -> Way:
    if words and all(map(waypoints.is_coordinate, words)):
        end = waypoints.read_points(table, words)[-1]
        if piece := field_of(table).unsupported(end):
            rule = "outdoors.move.support" if piece.ground.cost else "outdoors.move.obstacle"
            raise Refused("rule", f"No move can end on the {piece} at {place(end)}.", rule)
    return waypoints.plot(pathfinder(table, figure), words)


@pack.verb(
    "move",
    "outdoors.move.inches",
    waypoints.WORDS,
    step="move",
    offers=_moves,
    order=7,
    where=battle,
)
def move(table: Table, figure: Figure, words: list[str]) -> None:
    """Move to a point, `toward` something, into `contact` with it, or `off` the table."""
    if table.effect(figure, ALOFT):
        raise Refused("rule", f"{figure} must first `land`.", "outdoors.fly.land")
    if not on_inches(table):
        waypoints.must_be_a_course(table, figure, words)
    way = _plot(table, figure, words) if on_inches(table) else None
    if not gets_away(table, figure):
        return
    spend(table, figure, "move")
    if way:
        go(table, figure, way)
    else:
        table.remind(figure, f"{figure} moves up to {inches(table.stat(figure, 'move') * INCH)}.")
        table.space.forget(figure)
        table.announce(Moved(figure))
    if words == [waypoints.OFF]:
        table.announce(Leaving(figure))


def approach(table: Table, figure: Figure, other: Figure) -> None:
    finder, outline = pathfinder(table, figure), field_of(table).outline(other)
    go(table, figure, finder.toward(finder.contacts(outline) or [outline.centre]))


@pack.on(Closing, "outdoors.base.turn")
def _close_in(table: Table, monster: Figure, closing: Closing) -> None:
    if not on_inches(table) or not field_of(table).stands(closing.target):
        return
    if table.effect(monster, ALOFT):
        _put_by(table, monster, closing.target)
        table.lose(monster, ALOFT)
    elif not combat.pinned(table, monster) and not combat.in_reach(table, monster, closing.target):
        approach(table, monster, closing.target)


def _put_by(table: Table, figure: Figure, other: Figure) -> None:
    field = field_of(table)
    at = field.at(other) if field.stands(other) else centre(field)
    table.move(figure, near(field, field.base(figure), at))


@pack.on(Deploying, "outdoors.base.turn")
def _deploy(table: Table, figure: Figure, deploying: Deploying) -> None:
    if on_inches(table):
        _put_by(table, figure, deploying.target)
