"""The obvious mutations that are more than a row of data."""

from questlog.engine.layout import DIRECTIONS
from questlog.engine.modifiers import Query
from questlog.engine.params import one_of
from questlog.engine.pieces import Gained, Lost
from questlog.engine.rows import Change
from questlog.engine.space import BESIDE, DOORWAY, FRONT
from questlog.engine.squares import FACING
from questlog.engine.table import Table
from questlog.events.parts import Figure
from questlog.projections.grid import xy
from questlog.rules.heroquest.box import HEROES, ROUND
from questlog.rules.heroquest.combat import wielding
from questlog.rules.heroquest.gear import number
from questlog.rules.heroquest.moments import (
    MELEE,
    SPELL,
    Aiming,
    AttackMade,
    Barrier,
    MonstersComing,
    Planning,
    QuestBegun,
    QuestOver,
    Stepped,
    WasAttacked,
)
from questlog.rules.taint.common import bearers, extra_attack, is_round, pack

WINGS_FRONT = "taint.obvious.wings-front"


@pack.on(WasAttacked, "taint.obvious.spines", having="spines")
def spines(table: Table, hero: Figure, attack: WasAttacked) -> None:
    if MELEE in attack.tags and "spines" not in attack.tags:
        extra_attack(table, hero, attack.by, "spines")


@pack.modifier("attack defend", "taint.obvious.very-tall", having="very-tall")
def stooping(table: Table, hero: Figure, query: Query) -> Change | None:
    through_door = query.other and table.space.holds(DOORWAY, hero, query.other)
    return Change("add", number(table, "very-tall", "doorway")) if through_door else None


@pack.on(AttackMade, "taint.obvious.scorpion-tail", having="scorpion-tail", order=5)
def scorpion_tail(table: Table, hero: Figure, attack: AttackMade) -> None:
    if is_round(attack.tags) and table.in_play(hero):
        beside = [f for f in table.others(hero) if table.space.allows(BESIDE, hero, f)]
        foes, friends = (
            [f.id for f in beside if (f.side == hero.side) == s] for s in (False, True)
        )
        options = [*foes, "nobody", *friends] if foes else ["nobody"]
        stung = table.choose(hero, "sting", f"Whom does {hero}'s tail sting?", options)
        if stung != "nobody":
            extra_attack(table, hero, table.state.figures[stung], "scorpion-tail")


@pack.modifier("attack", "taint.obvious.tentacles", having="tentacles")
def more_weapons(table: Table, hero: Figure, query: Query) -> Change | None:
    others = len(wielding(table, hero, query)) - 1
    return Change("add", others) if others > 0 else None


@pack.on(Planning, "taint.obvious.wings-block")
def wings_block(table: Table, mover: Figure, planning: Planning) -> None:
    winged = [hero for hero in bearers(table, "wings") if hero.id != mover.id]
    for hero in winged if mover.side == HEROES and not table.has(mover, "misty") else ():
        place, text = table.place_of(hero), f"{mover} cannot pass through {hero}'s wings."
        planning.barriers.append(Barrier.around(table.rule, text, {place}))


@pack.veto(Aiming, WINGS_FRONT)
def only_from_the_front(table: Table, attacker: Figure, aim: Aiming) -> str | None:
    hostile = aim.how != SPELL or attacker.side != aim.target.side
    if (
        hostile
        and table.effect(aim.target, "wings")
        and not table.space.allows(FRONT, aim.target, attacker)
    ):
        return f"{aim.target} has wings, and can be attacked only from the front."
    return None


@pack.on(MonstersComing, WINGS_FRONT, having="wings")
def mind_the_wings(table: Table, hero: Figure, _: MonstersComing) -> None:
    if not table.mapped:
        table.remind(hero, f"{hero} can be attacked only from the front.")


@pack.on(Stepped, WINGS_FRONT, having="wings")
def face_the_way_of_the_step(table: Table, hero: Figure, step: Stepped) -> None:
    (x, y), (was_x, was_y) = xy(table.place_of(hero)), xy(step.came_from)
    ways = (way for way, offset in DIRECTIONS.items() if offset == (x - was_x, y - was_y))
    table.mark(hero, FACING, next(ways))


@pack.on(Gained, WINGS_FRONT, having="wings")
@pack.on(QuestBegun, WINGS_FRONT, having="wings")
def first_facing(table: Table, hero: Figure, _: object) -> None:
    if table.place_of(hero) and FACING not in table.markers(hero):
        table.mark(hero, FACING, "north")


@pack.on(Lost, WINGS_FRONT)
@pack.on(QuestOver, WINGS_FRONT)
def no_facing(table: Table, hero: Figure, moment: object) -> None:
    if moment in (Lost(hero, "wings"), QuestOver(hero)):
        table.unmark(hero, FACING)


@pack.verb("face", WINGS_FRONT, one_of("way", tuple(DIRECTIONS)), having="wings", order=9)
def face(table: Table, hero: Figure, way: str) -> None:
    """Turn to face a way, at any time before the monsters move."""
    if table.phase(ROUND) != HEROES or table.markers(hero).get(FACING) == way:
        table.refuse(f"{hero} can turn to a new way only in the heroes' phase.")
    table.mark(hero, FACING, way)
