"""Getting past what stops a move: barriers, cliffs and rivers, or by way of the sky."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import GM, QUEST, TEXT, Figure, Refused, Table, Until, life, one_of, turns
from questlog.authoring import inches as geo
from questlog.authoring.inches import INCH, Piece, Point, Terrain, along, apart, lay, place
from questlog.rules.outdoors.components import BOX
from questlog.rules.outdoors.geometry import across, field_of, touched
from questlog.rules.outdoors.movement import HELD_UP, Moved, gets_away
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import ALOFT, battle, must_be_outdoors, on_inches, test
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

RAFT_SPEED, TREE_LENGTH, CLIMB = 2 * INCH, 6 * INCH, 2
_POINT = geo.waypoints.POINT.optional()  # With no positions, none is needed.


def _given(at: Point | None) -> Point:
    if at is None:
        raise Refused("malformed", "Give one point: two numbers such as 12,8.5.")
    return at


def beside(table: Table, figure: Figure, tag: str) -> Terrain | None:
    """A piece that the figure must be touching. With no positions, that is taken on trust."""
    must_be_outdoors(table)
    if not on_inches(table):
        return None
    if not field_of(table).stands(figure) or not (pieces := touched(field_of(table), figure, tag)):
        raise Refused("rule", f"{figure} touches nothing of the kind ({tag}).", table.rule)
    return pieces[0]


def _room_at(table: Table, figure: Figure, at: Point) -> str:
    field_of(table).must_be_free(place((max(at[0], 0), max(at[1], 0))), figure)
    return place(at)


def _step_to(table: Table, figure: Figure, there: str) -> None:
    if there:
        table.move(figure, there)
    table.announce(Moved(figure))


def _use_the_whole_move(table: Table, figure: Figure) -> None:
    turns.spend(table, figure, HELD_UP, table.stat(figure, "move") * INCH)


def _get_across(table: Table, figure: Figure) -> bool:
    piece = beside(table, figure, "barrier")
    there = _room_at(table, figure, across(field_of(table), figure, piece)) if piece else ""
    if free := gets_away(table, figure):
        _step_to(table, figure, there)
    return free


def _barriers_take_a_move(table: Table) -> bool:
    return bool(battle(table)) and table.option("barrier-cost") == "move-only"


@pack.verb("cross", "outdoors.move.short-barrier", step="toil", order=8, where=battle)
def cross(table: Table, figure: Figure) -> None:
    """Get over the hedge, fence or low wall that the figure touches."""
    _get_across(table, figure)


@pack.verb(
    "cross", "outdoors.move.short-barrier", step="move", order=8, where=_barriers_take_a_move
)
def cross_as_the_move(table: Table, figure: Figure) -> None:
    """Get over the hedge, fence or low wall that the figure touches."""
    if table.phase(whq.TURN, figure) != whq.Turn.READY:
        table.refuse(f"That takes the whole move, and {figure} has begun his.")
    if _get_across(table, figure):
        _use_the_whole_move(table, figure)


def _over(table: Table, figure: Figure, piece: Terrain) -> tuple[str, int]:
    """Where a climb ends, and its height."""
    field = field_of(table)
    here = field.at(figure)
    if piece.ground.solid:
        return _room_at(table, figure, across(field, figure, piece)), piece.ground.height
    edge = next(field.contacts(geo.Shape(((0, 0),)), piece.shape, here))
    if not 0 < apart(here, edge) <= INCH:
        raise Refused("rule", f"{figure} must stand just by the edge of the {piece}.", table.rule)
    there = along(here, edge, apart(here, edge) + INCH // 2)
    return _room_at(table, figure, there), abs(field.height(there) - field.height(here))


@pack.verb("climb", "outdoors.move.obstacle", step="toil", order=8, where=battle)
def climb(table: Table, figure: Figure) -> None:
    """Climb the cliff or high wall that the figure touches."""
    piece = beside(table, figure, "climbable")
    if table.option("climbing") == "gm-only":
        table.refuse("Climbing is for the GM to rule on, with `gm move`.")
    there, height = _over(table, figure, piece) if piece else ("", 0)
    if not gets_away(table, figure):
        return
    if not piece:
        height = table.ask_number(figure, "height", "How many inches is the climb?", 1, 24)
    if all(test(table, figure, "initiative") for _ in range(ceil(height / CLIMB))):
        _step_to(table, figure, there)
    else:
        life.wound(table, figure, table.total(figure, "fall"), cause="fall")


@pack.verb("fell", "outdoors.move.river", step="toil", order=8)
def fell(table: Table, figure: Figure) -> None:
    """Try to fell the tree that the figure touches. It falls away from him, as a bridge."""
    tree = beside(table, figure, "tree")
    if test(table, figure, "strength") and tree:
        root = tree.shape.centre
        top = along(root, field_of(table).at(figure), -TREE_LENGTH)
        dx, dy = (root[1] - top[1]) // 10, (top[0] - root[0]) // 10
        trunk = tuple((x + s * dx, y + s * dy) for x, y in (root, top) for s in (1, -1))
        table.features.remove(tree.feature)
        shape = "area " + " ".join(map(place, geo.hull((max(x, 0), max(y, 0)) for x, y in trunk)))
        lay(table, Piece("felled-tree", shape), BOX(table).terrain["felled-tree"])


@pack.verb("pole", "outdoors.move.river", _POINT, step="toil", listed=False, where=battle)
def pole(table: Table, figure: Figure, goal: Point | None) -> None:
    """Move the raft that the figure is on 2" toward a point, with all aboard."""
    if not (raft := beside(table, figure, "raft")):
        table.remind(figure, 'The raft moves up to 2".')
        return
    field, here, goal = field_of(table), raft.shape.centre, _given(goal)
    if table.effect(QUEST, poled := f"_poled-{raft.feature.id}"):
        table.refuse("The raft has moved this turn.")
    there = along(here, goal, min(RAFT_SPEED, apart(here, goal)))
    if not any("water" in piece.ground.tags for piece in field.under(there)):
        table.refuse("A raft must stay on the water.")
    dx, dy = there[0] - here[0], there[1] - here[1]
    aboard = {f: field.at(f) for f in field.standing() if raft.shape.covers(field.at(f))}
    landing = {f: (x + dx, y + dy) for f, (x, y) in aboard.items()}
    ashore = [f for f in field.standing() if f not in aboard]
    for rider, at in landing.items():
        clear = all(field.gap(rider, other, at) >= 0 for other in ashore)
        if not clear or not field.on_table(field.base(rider), at):
            raise Refused("occupied", f"There is no room there for {rider}.", table.rule)
    table.gain(QUEST, poled, Until.ROUND_END)
    shape = geo.shifted(raft.feature.details["shape"], dx, dy)
    details = {**raft.feature.details, "shape": shape}
    table.features.put(evolve(raft.feature, places=(place(there),), details=details))
    for rider, at in landing.items():
        _step_to(table, rider, place(at))


KIND = one_of("terrain", lambda table, _: BOX(table).terrain)
_CORNERS = evolve(geo.waypoints.COURSE[0], label="Corners")
_SHAPE = evolve(TEXT, label="Or a shape, in words").optional()


@pack.verb("terrain", ql.OVERRIDE, KIND, _CORNERS, _SHAPE, by=GM, step="intervene")
def terrain(table: Table, kind: str, corners: Sequence[Point] | None, shape: str | None) -> None:
    """Lay terrain, such as the bridge of a spell, by its corners or by the two ends of a line."""
    if bool(corners) == bool(shape):
        raise Refused("malformed", 'Give either its corners, or a shape such as "box 10,4 14,6".')
    if not shape:
        points = [place(corner) for corner in corners or ()]
        shape = " ".join(["area" if len(points) > 2 else "line", *points])
    if not on_inches(table):
        raise Refused("rule", "There is no open table to lay it on.", "outdoors.base.table")
    try:
        outline = geo.read_shape(shape)
    except ValueError as error:
        raise Refused("malformed", f"{error}.") from None
    ground = BOX(table).terrain[kind]
    if ground.solid and (caught := field_of(table).caught(outline)):
        raise Refused("occupied", f"{caught[0]} is in the way.", "outdoors.move.inches")
    lay(table, Piece(kind, shape), ground)


@pack.verb("soar", "outdoors.fly.high", step="toil", order=8)
def soar(table: Table, figure: Figure) -> None:
    """Fly High, off the table, in place of a move."""
    must_be_outdoors(table)
    if "fly" not in figure.tags or table.effect(figure, ALOFT):
        raise Refused("rule", f"{figure} is no flyer on the ground.", table.rule)
    table.gain(figure, ALOFT)
    table.place(figure)
    table.announce(Moved(figure))


@pack.verb("land", "outdoors.fly.land", _POINT, step="move", having=ALOFT, order=8)
def land(table: Table, figure: Figure, at: Point | None) -> None:
    """Come down on any free spot. That is the move."""
    there = _room_at(table, figure, _given(at)) if table.mapped else ""
    _use_the_whole_move(table, figure)
    table.lose(figure, ALOFT)
    _step_to(table, figure, there)


def _apart(table: Table, figure: Figure, other: Figure) -> str | None:
    split = bool(table.effect(figure, ALOFT)) != bool(table.effect(other, ALOFT))
    return "Nothing passes between the ground and those who Fly High." if split else None


@pack.veto(moments.Attacking, "outdoors.fly.immune")
def _out_of_reach(table: Table, figure: Figure, attack: moments.Attacking) -> str | None:
    return _apart(table, figure, attack.target)


@pack.veto(moments.Casting, "outdoors.fly.immune")
def _out_of_spell_range(table: Table, figure: Figure, casting: moments.Casting) -> str | None:
    return _apart(table, figure, casting.target)


@pack.on(moments.Targeting, "outdoors.fly.immune")
def _ignore_the_sky(table: Table, monster: Figure, targeting: moments.Targeting) -> None:
    if not table.effect(monster, ALOFT):
        targeting.candidates[:] = [f for f in targeting.candidates if not table.effect(f, ALOFT)]
