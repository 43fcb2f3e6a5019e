"""The obvious mutations that are more than a row of data."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table
from questlog.rules.heroquest import api as hq
from questlog.rules.heroquest.api import Aiming
from questlog.rules.taint import combat, gifts
from questlog.rules.taint.pack import pack

OBESE = "taint.obvious.massively-obese"
WINGS_FRONT = "taint.obvious.wings-front"


@pack.on(ql.Gained, OBESE)
@pack.on(ql.Lost, OBESE)
@pack.on(ql.Overruled, OBESE)
def no_armour_at_all(table: Table, hero: Figure, _: object) -> None:
    """A trait's bans are fixed, so the wider ruling is a trait of its own."""
    if table.option("obese-bans") != "all-armour" or not table.has(hero, "massively-obese"):
        table.lose(hero, "no-armour")
    elif not table.has(hero, "no-armour"):
        table.gain(hero, "no-armour")


@pack.on(hq.WasAttacked, "taint.obvious.spines", having="spines")
def spines(table: Table, hero: Figure, attack: hq.WasAttacked) -> None:
    if hq.MELEE in attack.tags and "spines" not in attack.tags:
        combat.extra_attack(table, hero, attack.by, "spines")


@pack.modifier("attack defend", "taint.obvious.very-tall", having="very-tall")
def stooping(table: Table, hero: Figure, query: Query) -> Change | None:
    if query.stat == "defend" and table.option("very-tall-penalty") == "attack-only":
        return None
    through_door = query.other and table.space.holds(ql.DOORWAY, hero, query.other)
    return Change("add", hq.number(table, "very-tall", "doorway")) if through_door else None


def _stung(table: Table, hero: Figure) -> list[Figure]:
    if table.option("scorpion-targets") == "all-adjacent":
        return table.space.who(ql.BESIDE, hero, table.others(hero))
    beside = [other for other in table.others(hero) if table.space.allows(ql.BESIDE, hero, other)]
    foes = [other.id for other in beside if other.side != hero.side]
    friends = [other.id for other in beside if other.side == hero.side]
    # With only friends at hand, the question would hold up every killing blow.
    options = [*foes, combat.NOBODY, *friends] if foes else [combat.NOBODY]
    target = combat.choose_target(table, hero, "sting", f"Whom does {hero}'s tail sting?", options)
    return [target] if target else []


@pack.on(combat.RoundFought, "taint.obvious.scorpion-tail", having="scorpion-tail")
def scorpion_tail(table: Table, hero: Figure, _: combat.RoundFought) -> None:
    for target in _stung(table, hero):
        combat.extra_attack(table, hero, target, "scorpion-tail")


@pack.modifier("attack", "taint.obvious.tentacles", having="tentacles")
def more_weapons(table: Table, hero: Figure, query: Query) -> Change | None:
    others = hq.wielding(table, hero, query)[1:]
    summed = table.option("tentacle-dice") == "sum"
    dice = sum(hq.number(table, name, "attack") if summed else 1 for name in others)
    return Change("add", dice) if dice else None


@pack.on(hq.Planning, "taint.obvious.wings-block")
def wings_block(table: Table, mover: Figure, planning: hq.Planning) -> None:
    if mover.side != ql.HEROES or table.has(mover, "misty"):
        return
    for hero in (winged for winged in gifts.bearers(table, "wings") if winged.id != mover.id):
        place, text = table.place_of(hero), f"{mover} cannot pass through {hero}'s wings."
        planning.barriers.append(hq.Barrier.around(table.rule, text, {place}))


@pack.veto(Aiming, WINGS_FRONT)
@pack.veto(hq.Declaring, WINGS_FRONT)
def only_from_the_front(table: Table, attacker: Figure, aim: Aiming | hq.Declaring) -> str | None:
    hostile = aim.how != hq.SPELL or attacker.side != aim.target.side
    if not hostile or not table.effect(aim.target, "wings"):
        return None
    if isinstance(aim, hq.Declaring):
        text = f"Is {attacker} to the side of {aim.target} or behind, and not in front?"
        barred = table.confirm(attacker, "behind", text, usually=False)
    else:
        barred = not table.space.allows(ql.FRONT, aim.target, attacker)
    return f"{aim.target} has wings, and can be attacked only from the front." if barred else None


@pack.on(hq.MonstersComing, WINGS_FRONT, having="wings")
def mind_the_wings(table: Table, hero: Figure, _: hq.MonstersComing) -> None:
    if not table.mapped:
        table.remind(hero, f"{hero} can be attacked only from the front.")


@pack.on(hq.Stepped, WINGS_FRONT, having="wings")
def face_the_way_of_the_step(table: Table, hero: Figure, step: hq.Stepped) -> None:
    (x, y), (was_x, was_y) = ql.xy(table.place_of(hero)), ql.xy(step.came_from)
    ways = (way for way, offset in ql.DIRECTIONS.items() if offset == (x - was_x, y - was_y))
    table.mark(hero, ql.FACING, next(ways))


@pack.on(ql.Gained, WINGS_FRONT, having="wings")
@pack.on(ql.QuestBegun, WINGS_FRONT, having="wings")
def first_facing(table: Table, hero: Figure, _: object) -> None:
    if table.place_of(hero) and ql.FACING not in table.markers(hero):
        table.mark(hero, ql.FACING, "north")


@pack.on(ql.Lost, WINGS_FRONT)
def no_facing_without_wings(table: Table, hero: Figure, lost: ql.Lost) -> None:
    if lost.effect == "wings":
        table.unmark(hero, ql.FACING)


@pack.on(ql.QuestOver, WINGS_FRONT)
def no_facing_off_the_board(table: Table, hero: Figure, _: ql.QuestOver) -> None:
    table.unmark(hero, ql.FACING)


@pack.verb("face", WINGS_FRONT, ql.one_of("way", tuple(ql.DIRECTIONS)), having="wings", order=9)
def face(table: Table, hero: Figure, way: str) -> None:
    """Turn to face a way, at any time before the monsters move."""
    table.must_be_mapped("turn the miniature")
    if table.phase(hq.ROUND) != hq.Round.HEROES:
        table.refuse(f"{hero} can turn only in the heroes' phase.")
    if table.markers(hero).get(ql.FACING) == way:
        table.refuse(f"{hero} faces {way} already.")
    table.mark(hero, ql.FACING, way)


pack.use(ql.Marker(ql.FACING, WINGS_FRONT, lambda table: ql.DIRECTIONS))
