"""Attacking and defending."""

from collections.abc import Iterator, Sequence

from questlog.engine.commands import params
from questlog.engine.commands.params import ENEMY, one_of
from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.table.modifiers import SHEET, Query, Reckoning
from questlog.engine.table.space import BESIDE, TOUCHING
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import HEROES, READY, Figure
from questlog.rules.heroquest import gear
from questlog.rules.heroquest.body import kill, wound
from questlog.rules.heroquest.box import BLACK, SKULL, TURN, WHITE, pack
from questlog.rules.heroquest.dice import combat_die
from questlog.rules.heroquest.edition import trait
from questlog.rules.heroquest.moments import (
    MAIN,
    MELEE,
    MISSILE,
    Aiming,
    Attacking,
    AttackMade,
    Declaring,
    WasAttacked,
)
from questlog.rules.heroquest.sight import board_allows, must_see
from questlog.rules.heroquest.turns import spend

UNARMED = "nothing"
HITS = (SKULL, "hit")


def shield_colour(figure: Figure) -> str:
    return WHITE if figure.side == HEROES else BLACK


def _block_nouns(figure: Figure) -> tuple[str, ...]:
    colour = shield_colour(figure)
    return "block", "shield", colour, colour.partition("-")[0]


def blocks(table: Table, figure: Figure, purpose: str, pool: int | Reckoning) -> int:
    colour = shield_colour(figure)
    return table.count(figure, purpose, combat_die(table), pool, colour, _block_nouns(figure))


def defend(table: Table, figure: Figure, against: Figure | None, *tags: str) -> int:
    pool = table.reckon(figure, "defend", *tags, other=against)
    with table.citing("hq.combat.block"):
        blocked = blocks(table, figure, "defence", pool)
    table.expire(figure, "defence")
    return blocked


def strike(
    table: Table, attacker: Figure, target: Figure, pool: int | Reckoning, weapon: str, *tags: str
) -> int:
    """Roll one attack and its defence. Returns the Body that the target lost."""
    table.record(ev.Attacked, attacker.id, target.id, weapon)
    with table.citing("hq.combat.dice"):
        purpose = "attack" if MAIN in tags else weapon
        rolled = table.count(attacker, purpose, combat_die(table), pool, SKULL, HITS)
    skulls = table.stat(attacker, "skulls", *tags, base=rolled)
    blocked = 0
    if skulls:
        blocked = defend(table, target, attacker, *tags)
    else:
        table.action.pass_over(_block_nouns(target))
    wounds = wound(table, target, skulls - blocked, attacker, *tags)
    table.expire(target, "attacked")
    table.announce(AttackMade(attacker, target, tags, wounds))
    table.announce(WasAttacked(target, attacker, tags))
    return wounds


def main_attack(
    table: Table, attacker: Figure, target: Figure, how: str = MELEE, using: tuple[str, ...] = ()
) -> None:
    table.announce(Attacking(attacker, target, (MAIN, how)))
    if table.in_play(attacker) and table.in_play(target):
        pool = table.reckon(attacker, "attack", MAIN, how, other=target, using=using)
        table.expire(attacker, "attack")
        with table.citing("hq.combat.resolve"):
            strike(table, attacker, target, pool, "".join(using[:1]), MAIN, how)
    else:
        table.action.pass_over(HITS)
        table.action.pass_over(_block_nouns(target))


def weapons(table: Table, figure: Figure) -> list[str]:
    """The weapons at hand, best first."""
    names = [i.name for i in table.items(figure, "gear", READY) if "weapon" in table.tags(i.name)]
    return sorted(names, key=lambda name: -gear.number(table, name, "attack"))


def _wielded(table: Table, figure: Figure, first: str) -> tuple[str, ...]:
    """A weapon, and those that strike with it if the figure can wield several."""
    if first == UNARMED:
        return ()
    others = [name for name in weapons(table, figure) if "ranged" not in table.tags(name)]
    if first in others:
        others.remove(first)
    shields = [i for i in table.items(figure, "gear", READY) if "shield" in table.tags(i.name)]
    free = gear.hands(table, figure) - len(shields) - gear.number(table, first, "hands")
    using = [first]
    for name in others:
        if (
            len(using) < table.stat(figure, "weapons", base=1)
            and gear.number(table, name, "hands") <= free
        ):
            using.append(name)
            free -= gear.number(table, name, "hands")
    return tuple(using)


def _ways(table: Table, figure: Figure, named: str | None = None) -> list[tuple[str, ...]]:
    """The sets of weapons that a figure could attack with, most dice first."""
    ways = [
        _wielded(table, figure, w)
        for w in ([named] if named else [*weapons(table, figure), UNARMED])
    ]

    def dice(way: tuple[str, ...]) -> int:
        return (
            gear.number(table, way[0], "attack") + len(way) - 1 if way else figure.profile["attack"]
        )

    return sorted(ways, key=lambda way: -dice(way))


def _is_ranged(table: Table, way: tuple[str, ...]) -> bool:
    return bool(way) and "ranged" in table.tags(way[0])


def _best_melee(table: Table, figure: Figure) -> tuple[str, ...]:
    return next(way for way in _ways(table, figure) if not _is_ranged(table, way))


def wielding(table: Table, figure: Figure, query: Query) -> tuple[str, ...]:
    """The weapons in a reckoning of attack dice. The sheet shows the best for close combat."""
    return _best_melee(table, figure) if SHEET in query.tags else query.using


@pack.modifier("attack", "hq.combat.gear")
def weapon_dice(table: Table, figure: Figure, query: Query) -> Change | None:
    for name in wielding(table, figure, query)[:1]:
        dice = gear.number(table, name, "attack")
        return Change("set", dice, f"{figure.id}/{name}", table.book.traits[name].rule)
    return None


def _choose_way(
    table: Table, attacker: Figure, target: Figure, named: str | None
) -> tuple[str, tuple[str, ...]]:
    ways = _ways(table, attacker, named)
    for way in ways:
        diagonal = any("diagonal" in trait(table, name).tags for name in way)
        reach = TOUCHING if diagonal else BESIDE
        if not _is_ranged(table, way) and table.space.allows(reach, attacker, target):
            return MELEE, way
    for way in (way for way in ways if _is_ranged(table, way)):
        if table.space.forbids(BESIDE, attacker, target):
            table.refuse(f"{target} is too close for the {way[0]}.", table.book.traits[way[0]].rule)
        must_see(table, attacker, target, MISSILE)
        return MISSILE, way[:1]
    table.refuse(f"{attacker} cannot reach {target}.", "hq.combat.reach")
    return MELEE, ways[0]


def _begin_attack(table: Table, attacker: Figure, target: Figure, how: str) -> bool:
    if target.id == attacker.id:
        raise Refused("rule", f"{attacker} cannot be their own target.", "hq.combat.reach")
    table.check(Aiming(attacker, target, how))
    if not board_allows(table, Declaring(attacker, target, how, needs_sight=how == MISSILE)):
        return False
    first_of_two = table.has(attacker, "heroic") and table.phase(TURN, attacker) in (
        "ready",
        "moving",
    )
    return spend(table, attacker, "first-attack" if first_of_two else "attack")


def targets(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    """The enemies, and with no positions, a sample of a monster that has not been named yet."""
    yield from ([enemy.id] for enemy in table.enemies(figure))
    if not table.mapped and figure.side == HEROES and not table.enemies(figure):
        yield [next_id(table, "orc")]


WEAPON = one_of("weapon", lambda table, figure: [*weapons(table, figure), UNARMED]).optional("with")


@pack.verb("attack", "hq.combat.resolve", ENEMY, WEAPON, step="attack", offers=targets)
def attack(table: Table, attacker: Figure, target: Figure, weapon: str | None = None) -> None:
    """Attack with the best weapon that reaches, or `with` a named one."""
    how, using = _choose_way(table, attacker, target, weapon)
    if _begin_attack(table, attacker, target, how):
        main_attack(table, attacker, target, how, using)


def _throwable(table: Table, figure: Figure) -> list[str]:
    return [name for name in weapons(table, figure) if "thrown" in table.tags(name)]


@pack.verb("throw", "hq.combat.resolve", one_of("weapon", _throwable), ENEMY, step="attack")
def throw(table: Table, attacker: Figure, weapon: str, target: Figure) -> None:
    """Throw a dagger, a hand axe or a spear, and lose it."""
    must_see(table, attacker, target, MISSILE)
    if _begin_attack(table, attacker, target, MISSILE):
        main_attack(table, attacker, target, MISSILE, (weapon,))
        if item := table.item(attacker, weapon, READY):
            with table.citing(table.book.traits[weapon].rule):
                table.take(attacker, item)


@pack.verb("douse", "hq.potion", params.ENEMY, step="attack", having="holy-water")
def douse(table: Table, hero: Figure, target: Figure) -> None:
    """Destroy an undead monster with Holy Water, in place of an attack."""
    if "undead" not in target.tags:
        table.refuse(f"{target} is not undead.")
    must_see(table, hero, target, MISSILE)
    if _begin_attack(table, hero, target, MISSILE) and (water := table.item(hero, "holy-water")):
        table.take(hero, water)
        table.expire(hero, "attack")
        kill(table, target)
