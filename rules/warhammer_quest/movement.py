"""Moving on squares, pinning, and where arriving monsters stand."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, shoving, turns
from questlog.rules.warhammer_quest import combat, exploration, geometry, moments
from questlog.rules.warhammer_quest.characteristics import knowing, lacks
from questlog.rules.warhammer_quest.figures import WARRIORS, able, foes, warriors
from questlog.rules.warhammer_quest.geometry import PINS, apart, board, doors, on_squares
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import TURN, Turn

HELD = "pinned"  # An effect: the roll to break away has failed this turn.
FAR = 10_000


def going(table: Table, figure: Figure) -> moments.Going:
    table.consult(planning := moments.Planning(figure, moments.Going()))
    return planning.going


def allowance(table: Table, figure: Figure) -> int:
    if table.phase(TURN, figure) == Turn.MOVING and turns.moved(table, figure):
        return table.counter(figure, ql.MOVEMENT)
    return table.stat(figure, "move")


def _ground(table: Table, figure: Figure) -> ql.Layout:
    flies = "fly" in figure.tags
    return ql.layout_of(table.state.board, doors(table)) if flies else board(table).layout


@ql.memoised
def routes(table: Table, figure: Figure, most: int | None) -> ql.Routes:
    """Where a figure can get to. A warrior who is not free of pinning stops beside a monster."""
    layout, start = _ground(table, figure), table.place_of(figure)
    taken = () if "fly" in figure.tags else board(table).occupants()
    costs, stops = going(table, figure).costs, _pinning_squares(table, figure) - {start}
    return ql.Routes(
        start,
        lambda here: () if here in stops else layout.steps(here, True),
        lambda _, there: None if there in taken else costs.get(there, 1),
        allowance(table, figure) if most is None else most,
    )


def _pinning_squares(table: Table, figure: Figure) -> set[str]:
    space = board(table)
    if figure.side != WARRIORS or table.effect(figure, combat.FREE) or combat.pinned(table, figure):
        return set()
    steps = space.layout.steps
    around = ((foe, p) for foe in foes(table, figure) for p in steps(table.place_of(foe), True))
    return {place for foe, place in around if space.reaches(PINS, foe, place)}


def destinations(table: Table, figure: Figure, most: int | None = None) -> dict[str, int]:
    space, costs = board(table), routes(table, figure, most).costs
    return {place: cost for place, cost in costs.items() if not cost or space.free(place)}


def toward(table: Table, figure: Figure, goals: Sequence[str], among: Collection[str] = ()) -> str:
    """The square within a move that is nearest to any of the goals."""
    left = ql.steps_from(_ground(table, figure), *goals, diagonally=True)
    options = destinations(table, figure)
    allowed = (p for p, cost in options.items() if not among or not cost or p in among)
    return min(allowed, key=lambda place: (left.get(place, FAR), options[place]))


def break_free(table: Table, figure: Figure) -> bool:
    """Roll to escape pinning, if the figure is pinned. Returns whether it may move.

    A figure that is held has used none of its turn, so the verb's trigger is not fired.
    """
    with table.uncommitted():
        free = _escapes_pinning(table, figure)
    if not free:
        table.action.make_free()
    return free


def _always_escapes(table: Table, figure: Figure) -> bool:
    return not lacks(table, figure, "pinning") and table.stat(figure, "pinning") <= 1


def _escapes_pinning(table: Table, figure: Figure) -> bool:
    enemies = foes(table, figure)
    loose = "fly" in figure.tags or table.effect(figure, combat.FREE)
    if loose or not enemies or not table.in_force("whq.pinning"):
        return True
    if figure.side != WARRIORS:
        if combat.pinned(table, figure):
            table.refuse(f"{figure} is pinned.", "whq.pinning")
        return True
    rule = "whq.pinning"
    if table.mapped:
        if not (holders := table.space.who(PINS, figure, enemies)):
            return True
        here = table.place_of(figure)
        if on_squares(table) and all(ql.distance(here, table.place_of(f)) == 2 for f in holders):
            rule = "whq.pinning.diagonal"
    elif not _always_escapes(table, figure) and not table.space.any_enemy(PINS, figure):
        return True
    needed = table.stat(knowing(table, figure, "pinning"), "pinning")
    with table.citing(rule):
        free = needed <= 1 or table.total(figure, "pinning", stat="escape") >= needed
        table.gain(figure, combat.FREE if free else HELD, ql.Until.TURN_END)
    return free


def walk(table: Table, figure: Figure, route: Sequence[str]) -> None:
    """Follow a route, halting wherever the ground has a rule of its own."""
    table.commit()
    in_its_move = table.phase(TURN, figure) == Turn.MOVING
    ground, left, passed = going(table, figure), allowance(table, figure), []
    area, here = board(table).layout.grid.area, table.place_of(figure)
    for there in route:
        left -= ground.costs.get(there, 1)
        origin, here, draft = here, there, moments.Draft()
        crossing = figure.side == WARRIORS and area[origin] != area[there]
        if there != route[-1] and there not in ground.eventful and not crossing:
            passed.append(there)
            continue
        if in_its_move:
            turns.walk(table, figure, [*passed, there], len(passed) + 1, max(0, left))
        else:
            table.move(figure, there, passed)
        passed = []
        if crossing:
            exploration.come_into(table, figure, geometry.section_at(table, there))
        if there in ground.eventful:
            table.announce(moments.Stepped(figure, origin, draft))
        if draft.settled or not able(table, figure):
            table.set_counter(figure, ql.MOVEMENT, 0)
            break


def _goal(table: Table, _: object, word: str) -> tuple[str, ...]:
    if door := table.state.features.get(word):
        return door.places[::2]
    if figure := table.state.figures.get(word):
        return tuple(filter(None, [table.place_of(figure)]))
    return (table.space.read_place(word),)


def _moves(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if on_squares(table):
        yield from ((place,) for place, cost in destinations(table, figure).items() if cost)
    elif table.phase(TURN, figure) == Turn.READY:
        yield ()


def _goals(table: Table, figure: Figure) -> list[str]:
    exits = [door.id for door in doors(table, "closed")]
    return [other.id for other in table.others(figure)] + exits


def _goal_at(table: Table, _: object, words: Sequence[str]) -> ql.Match | None:
    is_a_place = words[0][-1].isdigit() and "-" not in words[0]
    return None if is_a_place or words[0] in table.state.features else ql.figure_at(table, words)


_GOAL = ql.Param("GOAL", _goal, _goals, kind="figure", also="place", match=_goal_at)
TOWARD = evolve(_GOAL, phrases=("towards",), applies=lambda t, _: t.mapped).optional("toward")


@pack.verb("move", "whq.move", TOWARD, ql.PLACE.optional(), step="move", offers=_moves, order=7)
def move(table: Table, figure: Figure, goal: Sequence[str] | None, place: str | None) -> None:
    """Move to a square, or as far as may be toward a square, a figure or a doorway."""
    if not table.mapped:
        if break_free(table, figure):
            turns.walk(table, figure, (), 0)
            table.space.forget(figure)
        return
    if lacks(table, figure, "move"):
        table.refuse(f"Nobody has stated {figure}'s Move. Say `gm set {figure.id} move N`.")
    if not (place := toward(table, figure, goal) if goal else place):
        raise Refused("malformed", f"Say where {figure} goes.", table.rule)
    if place == table.place_of(figure):
        raise Refused("rule", f"{figure} can get no nearer than {place}.", table.rule)
    if not board(table).free(place):
        table.refuse(f"{place} is taken.", "whq.move.block")
        board(table).must_be_free(place)
    route = [place]
    if place in (found := routes(table, figure, None)).costs:
        route = found.to(place)
    else:
        left = allowance(table, figure)
        steps = ql.steps_from(_ground(table, figure), place, diagonally=True)
        if steps.get(table.place_of(figure), FAR) <= left and not going(table, figure).costs:
            table.refuse(f"{figure} cannot reach {place}: the way is blocked.", "whq.move.block")
        else:
            table.refuse(f"{figure} cannot reach {place}: he has {left} movement left.")
    if break_free(table, figure):
        walk(table, figure, route)


@pack.on(moments.Closing, "whq.phase.monsters")
def _close_in(table: Table, monster: Figure, closing: moments.Closing) -> None:
    if not on_squares(table) or combat.pinned(table, monster):
        return
    if not combat.in_reach(table, monster, closing.target):
        place = toward(table, monster, [table.place_of(closing.target)])
        walk(table, monster, routes(table, monster, None).to(place))


def _stand_for(table: Table, monster: Figure, target: Figure) -> str:
    """Shooters keep their distance. Others stand by their target, or by whoever has room."""
    space, there = board(table), table.place_of(target)
    party = [table.place_of(warrior) for warrior in warriors(table)]
    floor = geometry.squares(table, geometry.section_of(table, target))
    free = [place for place in floor if space.free(place)]
    if combat.can_shoot(table, monster):
        return max(free, key=lambda place: min(apart(place, p) for p in party), default="")
    around = (place for near in (there, *party) for place in space.layout.steps(near, True))
    beside = [place for place in around if space.free(place)]
    return next(iter(beside), "") or min(free, key=lambda place: apart(place, there), default="")


@pack.on(moments.Deploying, "whq.monster.placement")
def _deploy(table: Table, figure: Figure, deploying: moments.Deploying) -> None:
    target = deploying.target
    if not table.mapped:
        far = combat.can_shoot(table, figure) and not deploying.cornered
        table.remind(figure, f"Put {figure} {'as far off as can be' if far else f'by {target}'}.")
    elif not on_squares(table):
        return
    elif deploying.cornered:
        if not (free := shoving.nearest_free(board(table), table.place_of(target))):
            raise Refused("rule", f"There is no room for {figure}.", table.rule)
        table.move(figure, free[0])
    elif place := _stand_for(table, figure, target):
        table.move(figure, place)
    else:
        table.say(figure, f"There is no room for {figure}.")
        table.remove(figure, ql.GONE)
