"""Rolling, walking and opening doors."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Refused, Table, bestiary, one_of, turns
from questlog.rules.heroquest import geometry, large, moments, sight, traps
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN, Turn
from questlog.rules.heroquest.routes import CONSENT, TRAIL, wayfinder
from questlog.rules.heroquest.walk import Walk

ROLLED = "movement-roll"  # In the tally of a turn: the roll has been used, and gave so much.


def rolled(table: Table, figure: Figure) -> int | None:
    """The squares that this turn's movement roll gave, or None if it has not been used."""
    return table.state.spent.get(figure.id, {}).get(ROLLED)


def _has_dice(table: Table, figure: Figure) -> bool:
    """Whether a figure rolls to move: as a hero does, or by the GM's word."""
    if "move-dice" in figure.profile:
        return True
    return any(m.rule == ql.OVERRIDE for m in table.reckon(figure, "move-dice").modifiers)


def known_movement(table: Table, figure: Figure) -> int | None:
    """The squares left to move, or None if that is still to be rolled or stated."""
    if rolled(table, figure) is not None or turns.moved(table, figure):
        return table.counter(figure, ql.MOVEMENT)
    if _has_dice(table, figure) or bestiary.lacks(table, figure, "move"):
        return None
    return table.stat(table.state.figures[figure.id], "move")


def movement(table: Table, figure: Figure) -> int:
    """The squares left to move, rolled or asked for now if need be."""
    if not _has_dice(table, figure):
        bestiary.supply(table, figure, "move")
    if (squares := known_movement(table, figure)) is None:
        squares = roll_movement(table, figure)
        with table.citing("hq.move.distance"):
            table.set_counter(figure, ql.MOVEMENT, squares)
    return squares


@pack.modifier("move", ql.OVERRIDE, when="roll")
def stride(table: Table, figure: Figure, _: Query) -> Change | None:
    """A figure that has both dice and a Move adds the two."""
    squares = figure.profile.get("move")
    return Change("add", squares) if squares else None


def roll_movement(table: Table, figure: Figure) -> int:
    """Use the movement roll of this turn."""
    pool = table.reckon(figure, "move-dice")
    stat = "move" if pool.value > 0 else ""  # With no dice, there is nothing to add to.
    with table.citing("hq.move.distance"):
        squares = max(0, table.total(figure, "movement", pool, stat=stat, tags=["roll"]))
        table.expire(figure, moments.Lasts.MOVEMENT_ROLL)
        turns.spend(table, figure, ROLLED, squares)
    return squares


def _must_be_able(table: Table, figure: Figure) -> None:
    dice, modifiers = table.reckon(figure, "move-dice")
    if "move-dice" in figure.profile and dice <= 0:
        table.refuse(f"{figure} has no dice to move with.", modifiers[-1].rule)


@pack.verb("roll", "hq.move.distance", step="roll", order=2)
def roll(table: Table, figure: Figure) -> None:
    """Roll for movement before choosing where to go."""
    if (left := known_movement(table, figure)) is not None:
        raise Refused("rule", f"{figure} has {left} squares left, and nothing to roll.", table.rule)
    _must_be_able(table, figure)
    movement(table, figure)
    if not table.mapped:  # The roll may be all that we hear of the move.
        _moved_unseen(table, figure)


def _moved_unseen(table: Table, figure: Figure) -> None:
    """With no positions, end what lasts until a figure moves, or rolls to."""
    table.expire(figure, moments.Lasts.STEP, moments.Lasts.MOVEMENT_ROLL)
    table.space.forget(figure)


def _walk_unseen(table: Table, figure: Figure) -> None:
    turns.walk(table, figure, (), 0)
    _moved_unseen(table, figure)


def is_moving(table: Table, figure: Figure) -> bool:
    return table.phase(TURN, figure) in (Turn.MOVING, Turn.LEAVING)


def _goal(table: Table, figure: Figure, word: str) -> object:
    return (ql.PLACE if ql.is_square(word) else ql.FIGURE).read(table, figure, word)


def figure_unless_square(table: Table, _: object, words: Sequence[str]) -> ql.Match | None:
    return None if ql.is_square(words[0]) else ql.figure_at(table, words)


SQUARE = evolve(ql.PLACE, applies=lambda table, _: table.mapped)
GOAL = evolve(SQUARE, name="SQUARE|FIGURE", read=_goal, match=figure_unless_square, also="figure")
VIA = SQUARE.optional("via", many=True)


def _destinations(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if not table.mapped:
        if not is_moving(table, figure):
            yield ()
    elif left := known_movement(table, figure):
        yield from ([place] for place in wayfinder(table, figure).within(left))


@pack.verb(
    "move",
    "hq.move.steps",
    GOAL.optional("toward"),
    evolve(GOAL, label="To").optional(),
    VIA,
    step="move",
    offers=_destinations,
    order=3,
)
def move(
    table: Table,
    figure: Figure,
    toward: Figure | str | None,
    goal: Figure | str | None,
    via: list[str],
) -> None:
    """Move to a square, or as near to a square or figure as the roll allows."""
    if toward and goal:
        raise Refused("malformed", f"Give one goal, not both {toward} and {goal}.")
    _must_be_able(table, figure)
    if not table.mapped:
        return _walk_unseen(table, figure)
    if not (aim := toward or goal):
        raise Refused("malformed", f"Say where {figure} goes.")
    finder, left = wayfinder(table, figure), known_movement(table, figure)
    if isinstance(aim, Figure) or toward:
        near = finder.beside(aim) if isinstance(aim, Figure) else [aim]
        route = finder.toward(near)
        route = finder.route([*via, route[-1]]) if via and route else route
        if not finder.cut(route, len(route) if left is None else left):
            raise Refused("rule", f"{figure} can get no nearer to {aim}.", table.rule)
    else:
        route = finder.route([*via, aim])
        if aim in finder.others or not route:
            raise Refused("rule", f"{finder.others.get(aim, figure)} is on {aim}.", table.rule)
        if finder.in_rock(aim) and not edition(table).deadly_rock:
            table.refuse(f"{aim} is solid rock.", "hq.spell.pass-through-rock")
        if left is not None and len(route) > left:
            reason = f"The way to {aim} is {len(route)} squares, and {figure} has {left} left."
            table.refuse(reason, "hq.move.distance", [f"{figure.id} move toward {aim}"])
        if left is not None:
            return walk(table, figure, route)
    return go(table, figure, route, whole=aim if isinstance(aim, str) and not toward else "")


def go(table: Table, figure: Figure, route: Sequence[str], whole: str = "") -> None:
    """Follow a route as far as this turn's movement goes. It may end in a trap only at `whole`."""
    left = movement(table, figure)
    if len(route) > left or (route and route[-1] != whole):
        route = wayfinder(table, figure).cut(route, left)
    if route:
        walk(table, figure, route)


def leap(table: Table, figure: Figure, route: Sequence[str], reach: int) -> None:
    """Move over any traps, in place of the roll. With no positions, the route is empty."""
    turns.spend(table, figure, ROLLED, reach)
    if table.mapped:
        walk(table, figure, route, leaping=True)
    else:
        _walk_unseen(table, figure)


def walk(table: Table, figure: Figure, route: Sequence[str], *, leaping: bool = False) -> None:
    """Walk until the route ends, a trap is sprung, or something comes into view."""
    start = table.place_of(figure)
    table.advance(TURN, "move", figure)  # A rule may move a figure that was given no `move`.
    if not table.in_play(figure):
        return
    walked = Walk(table, figure, movement(table, figure), leaping)
    walked.follow(route)
    if walked.entered:
        table.expire(figure, moments.Lasts.STEP)
        large.spread(table, figure, [walked.came_from])
    if table.option("revisit") == "forbidden":
        before = table.effect(figure, TRAIL)
        trail = " ".join([before.source if before else start, *walked.entered])
        table.gain(figure, TRAIL, ql.Until.TURN_END, source=trail)
    if walked.trap:
        dodged = not traps.spring(table, figure, walked.trap, walked.came_from)
        if dodged and (rest := route[len(walked.entered) :]):
            walk(table, figure, rest)
    elif table.phase(TURN, figure) == Turn.LEAVING and not (
        table.counter(figure, ql.MOVEMENT) or _doors_here(table, figure)
    ):
        turns.cut_short(table, figure)


def compel(
    table: Table,
    figure: Figure,
    text: str,
    targets: Callable[[], Sequence[Figure]],
    *,
    only_if_reached: bool = False,
    nearest: bool = False,
) -> Figure | None:
    """Make a figure close with one of some targets. Returns the target, if it ends beside it.

    With no positions, `text` is a reminder, and `targets` is never asked.
    """
    if not table.in_play(figure):
        return None
    if not table.mapped:
        table.remind(figure, text)
        return None
    if table.phase(TURN, figure) != Turn.READY or not (found := targets()):
        return None
    if beside := table.space.who(ql.BESIDE, figure, found):
        return table.choose(figure, "quarry", f"{text} Which one?", beside)
    finder = wayfinder(table, figure)
    routes = {target.id: finder.toward(finder.beside(target)) for target in found}
    options = sorted((t for t in found if routes[t.id]), key=lambda t: len(routes[t.id]))
    if options and only_if_reached:
        left = movement(table, figure)
        ends = {id: finder.cut(route, left)[-1:] for id, route in routes.items()}
        options = [t for t in options if set(ends[t.id]) & set(finder.beside(t))]
    if not options:
        return None
    if nearest:
        del options[1:]
    table.say(figure, text)
    target = table.choose(figure, "quarry", f"{text} Which one?", options)
    here = ""
    while here != table.place_of(figure) and table.phase(TURN, figure) in (Turn.READY, Turn.MOVING):
        here, finder = table.place_of(figure), wayfinder(table, figure)
        go(table, figure, finder.toward(finder.beside(target)))  # Again, if a sighting stopped it.
    arrived = table.in_play(figure) and table.space.holds(ql.BESIDE, figure, target)
    return target if arrived else None


def _doors_here(table: Table, figure: Figure) -> list[ql.Feature]:
    here = table.features.at([table.place_of(figure)], "door")
    return [door for door in here if door.state == "closed" and ql.HERO in figure.tags]


def doors_at_hand(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    here = table.place_of(figure)
    sides = (place for door in _doors_here(table, figure) for place in door.places)
    return ([place] for place in sides if place != here)


@pack.verb("open", "hq.door.open", SQUARE.optional(), step="open", offers=doors_at_hand, order=1)
def open_door(table: Table, figure: Figure, place: str | None) -> None:
    """Open the door at hand, or walk to the door at a square and open it."""
    if ql.HERO not in figure.tags:
        table.refuse(f"{figure} cannot open doors.")
    if not table.mapped:
        return table.say(figure, f"{figure} opens a door.")
    closed = geometry.closed_doors(table)
    here = table.place_of(figure)
    doors = [door for door in closed if (place or here) in door.places]
    doors = [door for door in doors if here in door.places] or doors
    if len(doors) != 1:
        what = "are several doors" if doors else "is no closed door"
        reason = f"There {what} at {place or here}."
        allowed = [f"{figure.id} open {p}" for door in doors or closed for p in door.places]
        raise Refused("rule", reason, table.rule, allowed)
    if here not in doors[0].places:
        _must_be_able(table, figure)
        finder = wayfinder(table, figure)
        route, left = finder.toward(doors[0].places), known_movement(table, figure)
        if not finder.cut(route, len(route) if left is None else left):
            raise Refused("rule", f"{figure} can get no nearer to the {doors[0]}.", table.rule)
        with table.citing("hq.move.steps"):
            go(table, figure, route)
    if table.place_of(figure) in doors[0].places and table.phase(TURN, figure) != Turn.DONE:
        table.features.open(doors[0], figure)
        sight.look(table, figure)
        if trap := traps.in_door(table, doors[0]):
            traps.spring(table, figure, trap)
    return None


@pack.verb("consent", "hq.move.through", one_of("who", ("nobody", "friends", "all")), listed=False)
def consent(table: Table, figure: Figure, who: str) -> None:
    """Say who may pass through this figure."""
    table.mark(figure, CONSENT, who)
