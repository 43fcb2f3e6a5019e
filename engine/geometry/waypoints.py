"""A move on an open table as a player words it, and the way that it stands for."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine.answers import ANSWER_VERBS
from questlog.engine.commands import params
from questlog.engine.commands.naming import figure_unless_feature
from questlog.engine.geometry.pathfinding import Pathfinder, Way
from questlog.engine.matching import Match
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import INCHES, Feature, Figure
from questlog.projections.geometry.shapes import Point, Shape, inches, place, point

TOWARD, CONTACT, OFF = "toward", "contact", "off"
RESERVED = (TOWARD, "towards", CONTACT, OFF, "to", "into", "via", "then")
MOST_WAYPOINTS = 12
_USAGE = "a point such as 12,8.5, several points, toward FIGURE, contact FIGURE, or off"
_LEADING = ("to", "then", "at")  # Small words that may come before a point.


def is_coordinate(word: str) -> bool:
    return type(word) is str and bool(re.fullmatch(r"[0-9][0-9.,]*", word))


def _not_a_point() -> Refused:
    reason = "Give one point: two numbers such as 12,8.5. Dice follow the word `dice`."
    return Refused("malformed", reason)


def _point_at(table: Table, _: object, words: Sequence[str]) -> Match:
    """The notation parts "12,8" at its comma, so a point may come as several words."""
    numbers: list[str] = []
    for length, word in enumerate(words, 1):
        if is_coordinate(word):
            numbers += word.split(",")
        elif word not in ((",",) if numbers else _LEADING):
            break
        if len(numbers) == 2:
            return Match(",".join(numbers), length)
    raise _not_a_point()


def _only_point_at(table: Table, _: object, words: Sequence[str]) -> Match:
    found = _point_at(table, None, words)
    if any(map(is_coordinate, words[found.length : found.length + 1])):
        raise _not_a_point()
    return found


def _read_point(table: Table, _: object, word: str) -> Point:
    """With no positions a point is taken on trust, but it must still be one."""
    try:
        return point(table.space.read_place(word) if table.state.geometry == INCHES else word)
    except ValueError as error:
        raise Refused("malformed", f"{error}.") from None


def _read_goal(table: Table, _: object, word: str) -> Figure | Feature:
    goal: Figure | Feature = table.state.features.get(word) or params.FIGURE.read(table, None, word)
    return goal


def _others(table: Table, figure: Figure) -> list[str]:
    return [other.id for other in table.others(figure)]


def _or_a_point(param: Param) -> Param:
    def read(table: Table, figure: Figure, word: str) -> object:
        return (_read_point if is_coordinate(word) else param.read)(table, figure, word)

    def match(table: Table, figure: Figure, words: Sequence[str]) -> Match | None:
        find = _only_point_at if is_coordinate(words[0]) else figure_unless_feature
        return find(table, figure, words)

    return evolve(param, name=f"{param.name}|X,Y", read=read, match=match, also="point")


POINT = Param(
    "X,Y",
    _read_point,
    kind="point",
    label="Point",
    match=_only_point_at,
    fits=lambda word: type(word) is str and word not in ANSWER_VERBS,
)
_WAYPOINT = evolve(
    POINT, label="", match=_point_at, fits=lambda word: is_coordinate(word) or word in _LEADING
)
_GOAL = Param("FIGURE", _read_goal, _others, kind="figure", match=figure_unless_feature)
_INTO_CONTACT = [f"{to}contact{with_}" for to in ("", "to ", "into ") for with_ in ("", " with")]

# The parameters of a move, in the order of the fields of `Course`.
COURSE = (
    evolve(_WAYPOINT, label="To").optional(many=True),
    _WAYPOINT.optional("via", many=True),
    evolve(_or_a_point(_GOAL), phrases=("towards",)).optional(TOWARD),
    evolve(_GOAL, phrases=tuple(_INTO_CONTACT)).optional(CONTACT),
    params.flag(OFF),
)


@frozen
class Course:
    """Where a figure is told to go. With no positions, it may be told nothing."""

    to: Sequence[Point] = ()
    via: Sequence[Point] = ()
    toward: Figure | Feature | Point | None = None
    contact: Figure | Feature | None = None
    off: bool | None = None

    def __attrs_post_init__(self) -> None:
        if sum(map(bool, (self.points, self.toward, self.contact, self.off))) > 1:
            raise Refused("malformed", f"Give only one of these: {_USAGE}.")
        if len(self.points) > MOST_WAYPOINTS:
            raise Refused("malformed", f"Give from 1 to {MOST_WAYPOINTS} points.")

    @property
    def points(self) -> list[Point]:
        return [*self.via, *self.to]


def way_for(finder: Pathfinder, course: Course) -> Way:
    """The way that a course asks for. Refuses one that is blocked or costs too much."""
    table, figure = finder.space.table, finder.figure
    if course.toward:
        way = finder.toward(_goals(finder, course.toward))
        if len(way.points) == 1 or way.end == finder.start:
            raise Refused("blocked", f"{figure} can get no closer.", table.rule)
        return way
    if course.contact:
        found = finder.to(finder.contacts(_outline(finder, course.contact)))
    elif course.off:
        found = finder.to(finder.exits())
    elif course.points:
        found = _by_waypoints(finder, course.points)
    else:
        raise Refused("malformed", f"Say where {figure} goes: {_USAGE}.")
    if found is None:
        raise Refused("blocked", f"{figure} has no way there.", table.rule)
    if found.cost > finder.allowance:
        reason = f"That takes {inches(found.cost)}, and {figure} has {inches(finder.allowance)}."
        table.refuse(reason, code="too-far")
    return found


def _outline(finder: Pathfinder, goal: Figure | Feature) -> Shape:
    space = finder.space
    if pieces := [piece for piece in space.terrain if piece.feature == goal]:
        return pieces[0].shape
    if isinstance(goal, Feature) or goal.id == finder.figure.id or not space.stands(goal):
        raise Refused("rule", f"{finder.figure} cannot move to {goal}.", space.table.rule)
    return space.outline(goal)


def _goals(finder: Pathfinder, goal: Figure | Feature | Point) -> list[Point]:
    if isinstance(goal, tuple):
        return [goal]
    shape = _outline(finder, goal)
    return finder.contacts(shape) or [shape.centre]


def _by_waypoints(finder: Pathfinder, points: Sequence[Point]) -> Way | None:
    finder.space.must_be_free(place(points[-1]), finder.figure)
    way = Way((finder.start,))
    for at in points:
        if not finder.space.on_table(finder.base, at) or not (more := finder.to([at], way.end)):
            return None
        way = way.then(more)
    return way


def take(table: Table, figure: Figure, way: Way) -> None:
    table.move(figure, place(way.end), [place(at) for at in way.points[1:-1]])


def sample_courses(finder: Pathfinder, others: Sequence[Figure]) -> Iterator[tuple[str, ...]]:
    """A useful few of the endless moves: at the nearest figures, and half a move each way."""
    for other in finder.space.by_distance(finder.figure, others)[:2]:
        yield TOWARD, other.id
    (x, y), step = finder.start, finder.allowance // 2
    for at in ((x, y - step), (x + step, y), (x, y + step), (x - step, y)):
        if step and finder.free(at) and finder.leg(finder.start, at) is not None:
            yield (place(at),)
