"""A move on an open table as a player words it, and the way that it stands for."""

import re
from collections.abc import Iterator, Sequence

from questlog.engine.answers import ANSWER_VERBS
from questlog.engine.commands import params
from questlog.engine.geometry.pathfinding import Pathfinder, Way
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import Figure
from questlog.projections.geometry.shapes import Point, Shape, inches, place, point

TOWARD, CONTACT, OFF = "toward", "contact", "off"
RESERVED = (TOWARD, "towards", CONTACT, OFF, "to", "into", "via", "then")
MOST_WAYPOINTS = 12
_USAGE = "a point such as 12,8.5, several points, toward FIGURE, contact FIGURE, or off"
_NUMBERS = r"(?:[0-9][0-9.,]* )+"
_POINTS = rf"{_NUMBERS}(?:(?:then to |then |to ){_NUMBERS})*"
_ROUTE = rf"(?:to |via )?(?P<to>{_POINTS})(?:via (?P<via>{_POINTS}))?"

# The notation parts "12,8" at its comma, so numbers come singly. Dice must follow the word `dice`.
WORDS = Param(
    "WHERE", params.WORD.read, fits=lambda word: type(word) is str and word not in ANSWER_VERBS
).optional(many=True)


def is_coordinate(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9][0-9.,]*", word))


def _written_points(words: Sequence[str], most: int) -> list[str]:
    numbers = [number for word in words for number in word.split(",")]
    if len(numbers) not in range(2, 2 * most + 1, 2) or not all(map(is_coordinate, numbers)):
        wanted = "one point:" if most == 1 else f"from 1 to {most} points, each"
        raise Refused("malformed", f"Give {wanted} two numbers such as 12,8.5.")
    return [f"{x},{y}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def read_points(table: Table, words: Sequence[str]) -> list[Point]:
    return [point(table.space.read_place(pair)) for pair in _written_points(words, MOST_WAYPOINTS)]


def read_point(table: Table, words: Sequence[str]) -> Point:
    return point(table.space.read_place(_written_points(words, 1)[0]))


def must_be_a_point(words: Sequence[str]) -> None:
    """A point that is not needed may be left out, but no other words may stand in its place."""
    if words:
        _written_points(words, 1)


def plot(finder: Pathfinder, words: Sequence[str]) -> Way:
    """The way that some words ask for. Refuses one that is blocked or costs too much."""
    table, figure = finder.space.table, finder.figure
    match list(words):
        case ["toward" | "towards", *target] if target:
            way = finder.toward(_goals(finder, target))
            if len(way.points) == 1 or way.end == finder.start:
                raise Refused("blocked", f"{figure} can get no closer.", table.rule)
            return way
        case ["contact", name] | ["contact", "with", name]:
            found = finder.to(finder.contacts(_outline(finder, name)))
        case ["to" | "into", "contact", *rest]:
            return plot(finder, [CONTACT, *rest])
        case ["off"]:
            found = finder.to(finder.exits())
        case _ if waypoints := _in_order_of_travel(words):
            found = _by_waypoints(finder, read_points(table, waypoints))
        case _:
            raise Refused("malformed", f"Say where {figure} goes: {_USAGE}.")
    if found is None:
        raise Refused("blocked", f"{figure} has no way there.", table.rule)
    if found.cost > finder.allowance:
        reason = f"That takes {inches(found.cost)}, and {figure} has {inches(finder.allowance)}."
        table.refuse(reason, code="too-far")
    return found


def must_be_a_course(table: Table, figure: Figure, words: Sequence[str]) -> None:
    """With no positions a course is taken on trust, but its words must still be one."""
    match list(words):
        case [] | ["off"]:
            pass
        case ["toward" | "towards", at] if is_coordinate(at):
            must_be_a_point([at])
        case ["toward" | "towards" | "contact", name] | ["contact", "with", name]:
            params.FIGURE.read(table, None, name)
        case ["to" | "into", "contact", *rest]:
            must_be_a_course(table, figure, [CONTACT, *rest])
        case ["toward" | "towards", *at] if at:
            must_be_a_point(at)
        case _ if waypoints := _in_order_of_travel(words):
            _written_points(waypoints, MOST_WAYPOINTS)
        case _:
            raise Refused("malformed", f"Say where {figure} goes: {_USAGE}.")


def _in_order_of_travel(words: Sequence[str]) -> list[str]:
    """The numbers in "to A then B", "via A to B" or "B via A", in the order of travel."""
    route = re.fullmatch(_ROUTE, " ".join(words) + " ")
    if route is None:
        return []
    return [word for word in f"{route['via'] or ''}{route['to']}".split() if is_coordinate(word)]


def _outline(finder: Pathfinder, name: str) -> Shape:
    space = finder.space
    if pieces := [piece for piece in space.terrain if piece.feature.id == name]:
        return pieces[0].shape
    other: Figure = params.FIGURE.read(space.table, None, name)
    if other.id == finder.figure.id or not space.stands(other):
        raise Refused("rule", f"{finder.figure} cannot move to {other}.", space.table.rule)
    return space.outline(other)


def _goals(finder: Pathfinder, words: Sequence[str]) -> list[Point]:
    if is_coordinate(words[0]):
        return [read_point(finder.space.table, words)]
    if len(words) > 1:
        raise Refused("malformed", f"{words[1][:20]!r} is too much. Dice follow the word `dice`.")
    shape = _outline(finder, words[0])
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
