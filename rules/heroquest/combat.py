"""The combat die, attacking and defending."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import READY, Figure, Reckoning, Table, bestiary, events, life, one_of
from questlog.rules.heroquest import armoury, edition, moments
from questlog.rules.heroquest.components import BLACK, BOX, COMBAT_DIE, SKULL, WHITE
from questlog.rules.heroquest.moments import MAIN, MELEE, MISSILE, Aiming, Attacking, Lasts
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN
from questlog.rules.heroquest.sight import board_allows, must_see

UNARMED = "nothing"
HITS = (SKULL, "hit")
_OWNER, _RECORDED = "_box", "_die"


def combat_die(table: Table) -> ql.Die:
    """Another die is named for its faces, so that rolls of both can be checked in one game."""
    if (faces := BOX(table).combat_die) == COMBAT_DIE.faces:
        return COMBAT_DIE
    counts = {face: [*map(ql.slug, faces)].count(face) for face in (SKULL, WHITE, BLACK)}
    name = "combat-" + "".join(f"{n}{face[0]}" for face, n in counts.items())
    return evolve(COMBAT_DIE, name=name, faces=tuple(f for f in counts for _ in range(counts[f])))


def _is_new(table: Table) -> bool:
    die = combat_die(table)
    return die is not COMBAT_DIE and die.name != table.markers(_OWNER).get(_RECORDED)


@pack.step("new-die", ql.OWN_RULE, _is_new, order=-30)
def record_die(table: Table) -> None:
    """A game keeps the faces of its dice, so that it can be audited without the pack."""
    die, rules = combat_die(table), tuple(pack.rules.values())
    table.record(events.PackAdded, pack.name, pack.version, rules, {die.name: die.faces})
    table.mark(_OWNER, _RECORDED, die.name)


def shield_colour(figure: Figure) -> str:
    return WHITE if figure.side == ql.HEROES else BLACK


def _block_nouns(figure: Figure) -> tuple[str, ...]:
    colour = shield_colour(figure)
    return "block", "shield", colour, colour.partition("-")[0]


def blocks(table: Table, figure: Figure, purpose: str, pool: int | Reckoning) -> int:
    colour = shield_colour(figure)
    return table.count(figure, purpose, combat_die(table), pool, colour, _block_nouns(figure))


def defend(table: Table, figure: Figure, against: Figure | None, *tags: str) -> int:
    pool = table.reckon(bestiary.supply(table, figure, "defend"), "defend", *tags, other=against)
    with table.citing("hq.combat.block"):
        blocked = blocks(table, figure, "defence", pool)
    table.expire(figure, Lasts.DEFENCE)
    return blocked


def strike(
    table: Table, attacker: Figure, target: Figure, pool: int | Reckoning, weapon: str, *tags: str
) -> int:
    """Roll one attack and its defence. Returns the Body that the target lost."""
    table.record(events.Attacked, attacker.id, target.id, weapon)
    with table.citing("hq.combat.dice"):
        purpose = "attack" if MAIN in tags else weapon
        rolled = table.count(attacker, purpose, combat_die(table), pool, SKULL, HITS)
    skulls = table.stat(attacker, "skulls", *tags, base=rolled)
    blocked = 0
    if skulls:
        blocked = defend(table, target, attacker, *tags)
    else:
        table.action.pass_over(_block_nouns(target))
    return _land(table, attacker, target, skulls - blocked, weapon, tags)


def _land(
    table: Table, attacker: Figure, target: Figure, amount: int, weapon: str, tags: tuple[str, ...]
) -> int:
    wounds = life.wound(table, target, amount, attacker, *tags, cause=weapon)
    table.expire(target, Lasts.ATTACKED)
    table.announce(moments.AttackMade(attacker, target, tags, wounds))
    table.announce(moments.WasAttacked(target, attacker, tags))
    return wounds


def main_attack(
    table: Table, attacker: Figure, target: Figure, how: str = MELEE, using: tuple[str, ...] = ()
) -> None:
    table.announce(Attacking(attacker, target, (MAIN, how)))
    if table.in_play(attacker) and table.in_play(target):
        attacker = bestiary.supply(table, attacker, "attack")
        pool = table.reckon(attacker, "attack", MAIN, how, other=target, using=using)
        table.expire(attacker, Lasts.ATTACK)
        with table.citing("hq.combat.resolve"):
            strike(table, attacker, target, pool, using[0] if using else "", MAIN, how)
    else:
        table.action.pass_over(HITS)
        table.action.pass_over(_block_nouns(target))


def weapons(table: Table, figure: Figure) -> list[str]:
    """The weapons at hand, best first."""
    names = [i.name for i in table.items(figure, "gear", READY) if "weapon" in table.tags(i.name)]
    return sorted(names, key=lambda name: -edition.number(table, name, "attack"))


def _wielded(table: Table, figure: Figure, first: str) -> tuple[str, ...]:
    """A weapon, and those that strike with it if the figure can wield several."""
    if first == UNARMED:
        return ()
    others = [name for name in weapons(table, figure) if "ranged" not in table.tags(name)]
    if first in others:
        others.remove(first)
    shields = [i for i in table.items(figure, "gear", READY) if "shield" in table.tags(i.name)]
    free = armoury.hands(table, figure) - len(shields) - edition.number(table, first, "hands")
    using = [first]
    for name in others:
        may_wield_more = len(using) < table.stat(figure, "weapons", base=1)
        if may_wield_more and edition.number(table, name, "hands") <= free:
            using.append(name)
            free -= edition.number(table, name, "hands")
    return tuple(using)


def _weapon_sets(table: Table, figure: Figure, named: str | None = None) -> list[tuple[str, ...]]:
    """The sets of weapons that a figure could attack with, most dice first."""

    def dice(using: tuple[str, ...]) -> int:
        if not using:
            return figure.profile.get("attack", 0)
        return edition.number(table, using[0], "attack") + len(using) - 1

    firsts = [named] if named else [*weapons(table, figure), UNARMED]
    return sorted((_wielded(table, figure, first) for first in firsts), key=dice, reverse=True)


def _is_ranged(table: Table, arms: tuple[str, ...]) -> bool:
    return bool(arms) and "ranged" in table.tags(arms[0])


def _best_melee(table: Table, figure: Figure) -> tuple[str, ...]:
    return next(arms for arms in _weapon_sets(table, figure) if not _is_ranged(table, arms))


def wielding(table: Table, figure: Figure, query: ql.Query) -> tuple[str, ...]:
    """The weapons in a reckoning of attack dice. The sheet shows the best for close combat."""
    return _best_melee(table, figure) if ql.SHEET in query.tags else query.using


@pack.modifier("attack", "hq.combat.gear")
def weapon_dice(table: Table, figure: Figure, query: ql.Query) -> ql.Change | None:
    for name in wielding(table, figure, query)[:1]:
        dice = edition.number(table, name, "attack")
        return ql.Change("set", dice, f"{figure.id}/{name}", table.book.traits[name].rule)
    return None


def _reaching(
    table: Table, attacker: Figure, target: Figure, choices: list[tuple[str, ...]]
) -> tuple[str, ...] | None:
    """The first of some sets of weapons that can strike a target in close combat."""
    for arms in choices:
        diagonal = any("diagonal" in edition.trait(table, name).tags for name in arms)
        reach = ql.TOUCHING if diagonal else ql.BESIDE
        if not _is_ranged(table, arms) and table.space.allows(reach, attacker, target):
            return arms
    return None


def _choose_weapons(
    table: Table, attacker: Figure, target: Figure, named: str | None
) -> tuple[str, tuple[str, ...]]:
    choices = _weapon_sets(table, attacker, named)
    if (in_hand := _reaching(table, attacker, target, choices)) is not None:
        return MELEE, in_hand
    for arms in (arms for arms in choices if _is_ranged(table, arms)):
        if table.space.forbids(ql.BESIDE, attacker, target):
            rule = table.book.traits[arms[0]].rule
            table.refuse(f"{target} is too close for the {arms[0]}.", rule)
        must_see(table, attacker, target, MISSILE)
        return MISSILE, arms[:1]
    table.refuse(f"{attacker} cannot reach {target}.", "hq.combat.reach")
    return MELEE, choices[0]


def _may_attack(table: Table, attacker: Figure, target: Figure, how: str) -> bool:
    if target.id == attacker.id:
        raise ql.Refused("rule", f"{attacker} cannot be their own target.", "hq.combat.reach")
    table.check(Aiming(attacker, target, how))
    return board_allows(table, moments.Declaring(attacker, target, how, needs_sight=how == MISSILE))


def attack_by_rule(table: Table, attacker: Figure, target: Figure) -> None:
    """Make a figure use its action on an attack, with the best weapon that reaches."""
    how, using = _choose_weapons(table, attacker, target, None)
    if _may_attack(table, attacker, target, how):
        table.advance(TURN, "attack", attacker)
        main_attack(table, attacker, target, how, using)


def _declare_result(table: Table, attacker: Figure, foes: Sequence[Figure], weapon: str) -> None:
    """The real table has seen to whatever a house rule would ask about its board."""
    for foe in foes:
        table.check(Aiming(attacker, foe, _choose_weapons(table, attacker, foe, weapon)[0]))
    table.advance(TURN, "attack", attacker)
    if len(foes) > 1 and table.allows(TURN, "attack", attacker):  # Both of a Heroic Brew's.
        table.advance(TURN, "attack", attacker)
    table.expire(attacker, Lasts.ATTACK)
    if not foes:
        table.announce(moments.Missed(attacker))


def _land_result(table: Table, attacker: Figure, target: Figure, amount: int, weapon: str) -> None:
    is_shot = _reaching(table, attacker, target, _weapon_sets(table, attacker, weapon)) is None
    tags = (MAIN, MISSILE if is_shot else MELEE, moments.ENTERED)
    table.announce(Attacking(attacker, target, tags))
    if amount:
        table.expire(target, Lasts.DEFENCE)
    _land(table, attacker, target, amount, weapon, tags)


def targets(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    """The enemies, and with no positions, a sample of a monster that has not been named yet."""
    yield from ([enemy.id] for enemy in table.enemies(figure))
    if not table.mapped and figure.side == ql.HEROES and not table.enemies(figure):
        yield [ql.next_id(table, "orc")]


WEAPON = one_of("weapon", lambda table, figure: [*weapons(table, figure), UNARMED]).optional("with")
pack.use(ql.Results("attack", _declare_result, _land_result, weapons))


@pack.verb("attack", "hq.combat.resolve", ql.ENEMY, WEAPON, step="attack", offers=targets)
def attack(table: Table, attacker: Figure, target: Figure, weapon: str | None = None) -> None:
    """Attack with the best weapon that reaches, or `with` a named one."""
    how, using = _choose_weapons(table, attacker, target, weapon)
    if _may_attack(table, attacker, target, how):
        main_attack(table, attacker, target, how, using)


def _throwable(table: Table, figure: Figure) -> list[str]:
    return [name for name in weapons(table, figure) if "thrown" in table.tags(name)]


@pack.verb("throw", "hq.combat.resolve", one_of("weapon", _throwable), ql.ENEMY, step="attack")
def throw(table: Table, attacker: Figure, weapon: str, target: Figure) -> None:
    """Throw a dagger, a hand axe or a spear, and lose it."""
    must_see(table, attacker, target, MISSILE)
    if _may_attack(table, attacker, target, MISSILE):
        main_attack(table, attacker, target, MISSILE, (weapon,))
        with table.citing(table.book.traits[weapon].rule):
            table.discard(attacker, weapon, READY)


@pack.verb("douse", "hq.potion", ql.ENEMY, step="attack", having="holy-water")
def douse(table: Table, hero: Figure, target: Figure) -> None:
    """Destroy an undead monster with Holy Water, in place of an attack."""
    if "undead" not in target.tags:
        table.refuse(f"{target} is not undead.")
    must_see(table, hero, target, MISSILE)
    if _may_attack(table, hero, target, MISSILE) and (water := table.item(hero, "holy-water")):
        table.record(events.Attacked, hero.id, target.id, "holy-water")
        with ql.inventory.using(table, hero, water.name, target):
            table.take(hero, water)
        table.expire(hero, Lasts.ATTACK)
        life.kill(table, target, hero, "holy-water")
