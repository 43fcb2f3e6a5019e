"""Fatigue, swimming and bridges, and the checks that these rules call for."""

from collections.abc import Iterator, Sequence

from questlog import authoring as ql
from questlog.authoring import HERO, Change, Figure, Form, Query, Refused, Table, life, turns
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import covered_by, in_sewers, in_water, open_water
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

FATIGUE, POOL = "fatigue", "most-fatigue"
STROKES = "strokes"  # In the tally of a turn, the squares that were swum.
SWIMMING_COST, USUAL_WILLPOWER = 2, 3
LOWERED = "move ws strength toughness initiative attacks willpower"


@pack.modifier(LOWERED, "sewer.base.random")
def _never_below_one(table: Table, figure: Figure, query: Query) -> Change | None:
    return Change("at-least", 1) if HERO in figure.tags and query.stat in figure.profile else None


@pack.modifier(LOWERED, "sewer.base.check", when="test")
def _unlisted(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.stat in figure.profile:
        return None
    return Change("set", USUAL_WILLPOWER if query.stat == "willpower" else 1)


@pack.modifier("fumble", "sewer.base.check")
def _ordinary_ones(table: Table, figure: Figure, _: Query) -> Change | None:
    return Change("set", 0) if table.option("check-natural-one") == "ordinary" else None


@pack.on(ql.QuestBegun, "sewer.fatigue.pool", where=in_sewers)
def _roll_pool(table: Table, warrior: Figure, _: ql.QuestBegun) -> None:
    dice = table.stat(whq.knowing(table, warrior, "toughness"), "toughness")
    rolled = table.option("fatigue-pool") == "rolled"
    pool = table.total(warrior, FATIGUE, dice) if rolled else 3 * dice
    if "dwarf" in warrior.tags:
        pool -= pool // 2
    table.set_counter(warrior, POOL, pool)
    table.set_counter(warrior, FATIGUE, pool)


@pack.on(ql.QuestOver, "sewer.fatigue.pool")
def _out_of_the_sewers(table: Table, warrior: Figure, _: ql.QuestOver) -> None:
    table.set_counter(warrior, FATIGUE, 0)


@pack.after(whq.ROUND, "win", "lose", rule="sewer.fatigue.pool")
def _forget_the_pools(table: Table) -> None:
    for figure in table.state.figures.values():
        table.set_counter(figure, POOL, 0)


pack.use(Form(covers=lambda table, hero, name: name in (FATIGUE, POOL)))  # No party file has these.


def tire(
    table: Table, figure: Figure, points: int, dice: str = "d3", rule: str = "sewer.fatigue.drown"
) -> None:
    """Take Fatigue Points from a warrior, and Wounds for each that he cannot pay."""
    if HERO not in figure.tags:
        return
    paid = max(0, min(points, table.counter(figure, FATIGUE)))
    table.add(figure, FATIGUE, -paid)
    with table.citing(rule):
        drowning = sum(ql.roll(table, figure, "drowning", dice) for _ in range(points - paid))
        life.wound(table, figure, drowning, cause="drowning")


def refresh(table: Table, warrior: Figure, points: int) -> None:
    spent = table.counter(warrior, POOL) - table.counter(warrior, FATIGUE)
    table.add(warrior, FATIGUE, max(0, min(points, spent)))


@pack.on(ql.RoundEnded, "sewer.fatigue.recover")
def _rest_or_tread(table: Table, warrior: Figure, _: ql.RoundEnded) -> None:
    if in_water(table, warrior):
        if not turns.spent(table, warrior, STROKES):
            with table.citing("sewer.swim.move"):
                tire(table, warrior, 1)
    elif (spent := table.counter(warrior, POOL) - table.counter(warrior, FATIGUE)) > 0:
        rests = spent > 1 and not whq.has_been_busy(table, warrior)
        refresh(table, warrior, table.total(warrior, "rest") if rests else 1)


def _at_home_in_water(figure: Figure) -> bool:
    return "swimmer" in figure.tags or "fly" in figure.tags


@pack.on(moments.Planning, "sewer.water.warrior")
def _deep_water(table: Table, figure: Figure, planning: moments.Planning) -> None:
    going, water = planning.going, open_water(table)
    going.wet |= water
    if not _at_home_in_water(figure):
        going.costs |= dict.fromkeys(water, SWIMMING_COST)
        going.eventful |= water
    if HERO in figure.tags:
        going.eventful |= covered_by(table, "bridge")


def _stroke(table: Table, warrior: Figure) -> None:
    with table.citing("sewer.water.warrior"):
        turns.spend(table, warrior, STROKES)
    with table.citing("sewer.swim.move"):
        tire(table, warrior, 1 + sum(whq.burdens(table, warrior).values()))


@pack.on(moments.Stepped, "sewer.water.monster")
def _swim(table: Table, figure: Figure, _: moments.Stepped) -> None:
    if in_water(table, figure) and HERO in figure.tags:
        _stroke(table, figure)
    elif in_water(table, figure):
        table.say(figure, f"{figure} wades, at {SWIMMING_COST} Movement a square.")


def _keeps_his_feet(table: Table, warrior: Figure) -> bool:
    with table.citing("sewer.bridge.check"):
        return whq.passes(table, warrior, "initiative")


@pack.on(moments.Stepped, "sewer.bridge.fall", order=10)
def _cross(table: Table, warrior: Figure, stepped: moments.Stepped) -> None:
    here = table.place_of(warrior)
    if here not in covered_by(table, "bridge") or _keeps_his_feet(table, warrior):
        return
    stepped.draft.settled = True
    right = table.total(warrior, "side") > 3
    (x, y), (ox, oy) = ql.xy(here), ql.xy(stepped.origin)

    def on_that_side(place: str) -> bool:
        px, py = ql.xy(place)
        rightward = (x - ox) * (py - y) - (y - oy) * (px - x)
        return rightward > 0 if right else rightward < 0

    space, area = whq.board(table), whq.board(table).layout.grid.area
    water = [p for p in sorted(open_water(table)) if space.free(p) and area[p] == area[here]]
    if water := [place for place in water if on_that_side(place)] or water:
        table.move(warrior, min(water, key=lambda place: ql.distance(here, place)))
        _stroke(table, warrior)


def set_down(table: Table, figure: Figure, route: Sequence[str]) -> None:
    """Move a figure that is not walking. A warrior may still come into a new section."""
    if route:
        before, after = whq.section_of(table, figure), whq.section_at(table, route[-1])
        table.move(figure, route[-1], route[:-1])
        if figure.side == whq.WARRIORS and before.id != after.id:
            whq.come_into(table, figure, after)


def _flounders(table: Table, figure: Figure) -> bool:
    return not _at_home_in_water(figure) and in_water(table, figure)


@pack.modifier("to-hit attacks", "sewer.swim.combat", when=whq.MELEE)
def _fights_badly(table: Table, figure: Figure, query: Query) -> Change | None:
    has_one_attack = HERO not in figure.tags and figure.profile.get("attacks", 0) < 2
    last = query.stat == "attacks" and has_one_attack
    return Change("add", -1) if _flounders(table, figure) and not last else None


@pack.veto(moments.Attacking, "sewer.swim.combat")
def _no_missiles(table: Table, figure: Figure, attack: moments.Attacking) -> str | None:
    wet = attack.kind == whq.MISSILE and _flounders(table, figure)
    return f"{figure} cannot shoot while swimming." if wet else None


def must_be_unmapped(table: Table) -> None:
    if table.mapped or not in_sewers(table):
        raise Refused("rule", "That is for sewers played with no positions.", "core.positions")


def _one(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    yield ("1",)


SQUARES = ql.whole_number("SQUARES", 1, 12)


@pack.verb("swim", "sewer.swim.move", SQUARES, step="move", offers=_one, order=8)
def swim(table: Table, figure: Figure, count: int) -> None:
    """With no positions, swim some squares. The figure is in the water until `ashore`."""
    must_be_unmapped(table)
    if count * SWIMMING_COST > table.stat(figure, "move"):
        table.refuse(f"Each square of water takes {SWIMMING_COST} of {figure}'s Move.")
    if whq.break_free(table, figure):
        turns.walk(table, figure, (), count)
        table.lose(figure, "aboard")
        table.gain(figure, "swimming")
        if HERO in figure.tags:
            for _ in range(count):
                _stroke(table, figure)


@pack.verb("ashore", "sewer.swim.move", step="handle", order=8)
def ashore(table: Table, figure: Figure) -> None:
    """With no positions, say that a figure has left the water or the skiff."""
    if not table.lose(figure, "swimming") and not table.lose(figure, "aboard"):
        raise Refused("rule", f"{figure} has not been said to be afloat.", table.rule)


@pack.verb(
    "cross", "sewer.bridge.fall", SQUARES, step="move", offers=_one, order=8, where=in_sewers
)
def cross(table: Table, warrior: Figure, count: int) -> None:
    """With no positions, walk some squares of a bridge."""
    must_be_unmapped(table)
    if HERO not in warrior.tags:
        table.refuse("Monsters cross bridges with no check.", "sewer.bridge.check")
    turns.walk(table, warrior, (), count)
    if not all(_keeps_his_feet(table, warrior) for _ in range(count)):
        side = "right" if table.total(warrior, "side") > 3 else "left"
        table.remind(warrior, f"{warrior} falls into the water on his {side}, and his move ends.")
        table.gain(warrior, "swimming")
        table.gain(warrior, "fallen-in")
        _stroke(table, warrior)
