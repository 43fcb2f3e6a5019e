"""Hand-to-hand and missile attacks: reach, the roll to hit, damage and the death-blow."""

from collections.abc import Iterator

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Refused, Table, events, life, turns
from questlog.engine.chance.expressions import expression
from questlog.rules.warhammer_quest import geometry, moments
from questlog.rules.warhammer_quest.characteristics import knowing, second_chance
from questlog.rules.warhammer_quest.components import BOX
from questlog.rules.warhammer_quest.figures import WOUNDS, able, foes, tagged
from questlog.rules.warhammer_quest.moments import Attacking, Blow
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.settings import indoors, monster_of

FREE = "_free"  # An effect: the figure has broken from pinning for this turn.
MELEE, MISSILE = "melee", "missile"  # The kinds of attack, which a turn's tally counts.
RESULT = "result"  # In the tally, an attack of either kind that was entered as its result.
DAMAGE = "damage"  # The stat for the number of damage dice.


def _reaches_in_ranks(table: Table, figure: Figure) -> bool:
    return "ranks" in figure.tags or bool(tagged(table, figure, "ranks"))


def in_reach(table: Table, figure: Figure, target: Figure) -> bool:
    allows = table.space.allows
    return allows(ql.TOUCHING, figure, target) or (
        _reaches_in_ranks(table, figure) and allows(geometry.RANKS, figure, target)
    )


def pinned(table: Table, figure: Figure) -> bool:
    """As far as we know: the real table is trusted."""
    if "fly" in figure.tags or table.effect(figure, FREE):
        return False
    return any(table.space.forbids(geometry.PINS, figure, foe) for foe in foes(table, figure))


def attacks_made(table: Table, figure: Figure) -> int:
    """In this turn, not counting one that is under way."""
    return sum(turns.spent(table, figure, kind) for kind in (MELEE, MISSILE, RESULT))


def attacks(table: Table, figure: Figure) -> int:
    """A figure has one Attack unless its profile says otherwise."""
    return table.stat(figure, "attacks", MELEE, base=figure.profile.get("attacks", 1))


def wielded(table: Table, figure: Figure, tag: str) -> str:
    """The weapon or bow in hand: the newest, if the GM has given a second."""
    ready = [item.name for item in table.items(figure, state=ql.READY)]
    return next((name for name in reversed(ready) if tag in table.tags(name)), "")


def _must_be_allowed(table: Table, attack: Attacking) -> None:
    figure, target = attack.figure, attack.target
    if target.side == figure.side:
        raise Refused("rule", f"{target} is on the same side as {figure}.", table.rule)
    if turns.spent(table, figure, MISSILE if attack.kind == MELEE else MELEE):
        table.refuse(f"{figure} cannot both shoot and fight in one turn.", "whq.missile")
    table.check(attack)


def may_strike(table: Table, figure: Figure, target: Figure) -> Attacking:
    """Refuse a hand-to-hand attack that the rules forbid."""
    if not in_reach(table, figure, target):
        rule = "whq.ranks" if _reaches_in_ranks(table, figure) else "whq.melee"
        table.refuse(f"{target} is out of {figure}'s reach.", rule)
    if attacks(table, figure) < 1:
        table.refuse(f"{figure} has no Attacks.", "whq.melee")
    declared = Attacking(figure, target, wielded(table, figure, "weapon"), MELEE)
    _must_be_allowed(table, declared)
    return declared


def may_shoot(table: Table, figure: Figure, target: Figure) -> Attacking:
    """Refuse a shot that the rules forbid."""
    if not can_shoot(table, figure):
        raise Refused("rule", f"{figure} has no missile weapon ready.", table.rule)
    for reason, rule in _bars_to_a_shot(table, figure, target):
        table.refuse(reason, rule)
    declared = Attacking(figure, target, wielded(table, figure, "bow"), MISSILE)
    _must_be_allowed(table, declared)
    return declared


def count_blow(table: Table, attack: Attacking, tally: str = "") -> None:
    """Use up one attack, and with the last of them the turn."""
    figure = attack.figure
    if not table.in_play(figure):
        return
    turns.spend(table, figure, tally or attack.kind)
    if "slow" in table.tags(attack.weapon):
        table.gain(figure, "reloading")
    shots = table.number(attack.weapon, "shots", 1)
    if attacks_made(table, figure) >= (attacks(table, figure) if attack.kind == MELEE else shots):
        turns.cut_short(table, figure)


@pack.verb("attack", "whq.melee", ql.ENEMY, step="attack", order=-2)
def attack(table: Table, figure: Figure, target: Figure) -> None:
    """Make one hand-to-hand attack."""
    table.announce(declared := may_strike(table, figure, target))
    if able(table, figure):
        strike(table, Blow(figure, target, MELEE, declared.weapon, sweeps=ql.HERO in figure.tags))
    count_blow(table, declared)


def can_shoot(table: Table, figure: Figure) -> bool:
    return table.stat(figure, "bow") > 0 or bool(tagged(table, figure, "bow"))


@pack.verb("shoot", "whq.missile", ql.ENEMY, step="attack", order=-2)
def shoot(table: Table, figure: Figure, target: Figure) -> None:
    """Shoot, in place of fighting hand to hand."""
    table.announce(declared := may_shoot(table, figure, target))
    bow = declared.weapon
    strength = table.number(bow, "strength", table.stat(figure, "bow"))
    with table.citing(table.book.traits[bow].rule if bow else figure.rule):
        table.say(figure, f"The shot has Strength {strength}.")
    strike(table, Blow(figure, target, MISSILE, bow, strength=strength, dice="d6"))
    count_blow(table, declared)


def has_a_shot(table: Table, figure: Figure, target: Figure) -> bool:
    """Whether the rules would let a figure `shoot` at a target."""
    return (
        can_shoot(table, figure)
        and able(table, figure)
        and not any(table.in_force(rule) for _, rule in _bars_to_a_shot(table, figure, target))
        and not table.objection(Attacking(figure, target, wielded(table, figure, "bow"), MISSILE))
    )


def _bars_to_a_shot(table: Table, figure: Figure, target: Figure) -> Iterator[tuple[str, str]]:
    """Each reason why a figure with a missile weapon cannot shoot, with its rule."""
    if pinned(table, figure):
        yield f"{figure} is pinned, and cannot shoot.", "whq.missile"
    if not table.space.allows(ql.CLEAR_SIGHT, figure, target):
        yield f"{figure} has no clear line to {target}.", "whq.missile"
    bow = wielded(table, figure, "bow")
    rule, reach = "whq.shop.fletcher", table.number(bow, "range")
    for ammunition in ("arrows", "quarrels"):
        if f"shoots-{ammunition}" in table.tags(bow) and not table.item(figure, ammunition):
            yield f"{figure} has no {ammunition}.", rule
    if table.effect(figure, "reloading") and not attacks_made(table, figure):
        yield f"{figure} is reloading this turn.", rule
    if reach and indoors(table) and not table.space.allows(ql.within(reach), figure, target):
        yield f"The {bow} reaches {reach} squares.", rule


def strike(table: Table, blow: Blow) -> None:
    """Resolve a blow, and each death-blow that follows from it."""
    while follower := _one_blow(table, blow):
        table.say(blow.attacker, f"A death-blow! It sweeps on into {follower}.", "whq.death-blow")
        blow = Blow(blow.attacker, follower, MELEE, blow.weapon, sweeps=True)


@ql.merging
def _one_blow(table: Table, blow: Blow) -> Figure | None:
    attacker, follower = blow.attacker, None
    table.record(events.Attacked, attacker.id, blow.target.id, blow.weapon)
    table.announce(moments.Aiming(attacker, blow))
    if not blow.stopped and (blow.sure or _hits(table, blow)) and not _dodges(table, blow.target):
        table.announce(moments.Struck(blow.target, blow))
        follower = None if blow.stopped else _damage(table, blow)
    table.announce(moments.Attacked(attacker, blow))
    return follower if follower and table.in_play(follower) and able(table, attacker) else None


def _score_needed(table: Table, blow: Blow) -> int:
    if blow.kind == MISSILE:
        return table.stat(knowing(table, blow.attacker, "bs"), "bs", MISSILE)
    attacker, target = knowing(table, blow.attacker, "ws"), knowing(table, blow.target, "ws")
    attack = table.reckon(attacker, "ws", "attack", other=target).value
    defence = table.reckon(target, "ws", "defence", other=attacker).value
    row, column = (max(1, min(10, ws)) - 1 for ws in (attack, defence))
    return int(BOX(table).to_hit[row][column])


def _hits(table: Table, blow: Blow) -> bool:
    """Modifiers to "to-hit" change the die; "hit-on" is the least natural roll that can hit."""
    attacker, target, needed = blow.attacker, blow.target, _score_needed(table, blow)
    tags = (blow.kind, blow.weapon)
    with table.citing("whq.to-hit" if blow.kind == MELEE else "whq.missile"):
        score = table.total(attacker, "to-hit", stat="to-hit", tags=tags, other=target) + blow.gang
        die = ql.last_roll(table, "to-hit").natural
        least = table.reckon(attacker, "hit-on", *tags, base=2, other=target)
        sure = table.stat(attacker, "sure-hit", *tags, base=6)
        hit = die >= least.value and (score >= needed or die >= sure)
        rule = table.rule if hit == (score >= needed) else "whq.to-hit.natural"
    if least.modifiers and die < least.value:
        rule, needed = least.modifiers[-1].rule, least.value
    table.say(attacker, f"{'A hit' if hit else 'A miss'}: {needed} was needed.", rule)
    return hit or (second_chance(table, attacker) and _hits(table, blow))


@pack.modifier("to-hit", ql.OVERRIDE)
def _own_bonus(table: Table, figure: Figure, query: Query) -> Change | None:
    """A roll starts from its die and not from the profile, so a bonus there is added."""
    bonus = figure.profile.get("to-hit") if query.base else 0
    return Change("add", bonus) if bonus else None


def saves(table: Table, figure: Figure, stat: str, rule: str) -> bool:
    """Roll a rating such as Dodge 4+, if the figure has one."""
    if not (rating := table.stat(figure, stat)):
        return False
    with table.citing(rule):
        if saved := table.total(figure, stat) >= rating:
            table.say(figure, f"{figure} is untouched.")
            table.announce(moments.Evaded(figure))
    return saved


def _dodges(table: Table, target: Figure) -> bool:
    return able(table, target) and saves(table, target, "dodge", "whq.dodge")


@pack.modifier(DAMAGE, "whq.damage")
def _usual_dice(table: Table, figure: Figure, _: Query) -> Change | None:
    if DAMAGE in figure.profile:
        return None
    return Change("base", expression(monster_of(table, figure).damage).dice)


def _damage_dice(table: Table, blow: Blow) -> tuple[int, tuple[int, ...]]:
    """The score, and the faces if any rule looks at them."""
    attacker = blow.attacker
    text = blow.dice or monster_of(table, attacker).damage
    pool = ql.Reckoning(expression(text).dice) if blow.dice else table.reckon(attacker, DAMAGE)
    if "best-of-two" in table.tags(blow.weapon) and not blow.dice:
        return _best_of_two(table, blow, pool._replace(value=pool.value + 1))
    if not tagged(table, blow.target, "fragile"):
        return ql.roll(table, attacker, DAMAGE, text, pool), ()
    shown = ql.faces(table, attacker, DAMAGE, pool, any_order=set(expression(text).sides) <= {6})
    return expression(text).value(shown), tuple(shown)


def _best_of_two(table: Table, blow: Blow, pool: ql.Reckoning) -> tuple[int, tuple[int, ...]]:
    """The first two dice stand for one, and any further dice are added."""
    with table.citing(table.book.traits[blow.weapon].rule):
        shown = ql.faces(table, blow.attacker, DAMAGE, pool, any_order=pool.value <= 2)
        pair, further = shown[:2], shown[2:]
        if pair == [1, 1] and "trips" in table.tags(blow.weapon):
            table.gain(blow.attacker, "tripped")
            return 0, ()
    best = max(pair) if len(set(pair)) > 1 else sum(pair)
    return best + sum(further), tuple(shown)


def _strength(table: Table, blow: Blow) -> int:
    if blow.strength is not None:
        return blow.strength
    if "flat-damage" in blow.attacker.tags:
        return 0
    attacker = knowing(table, blow.attacker, "strength")
    return table.stat(attacker, "strength", DAMAGE, blow.weapon) + blow.gang


def after_armour(table: Table, target: Figure, damage: int) -> int:
    target = knowing(table, target, "toughness")
    toughness, armour = table.stat(target, "toughness"), table.stat(target, "armour")
    lost = max(0, damage - toughness - armour)
    shell = f" and armour {armour}" if armour else ""
    table.say(target, f"{damage} damage, less Toughness {toughness}{shell}, makes {lost}.")
    return lost


def _damage(table: Table, blow: Blow) -> Figure | None:
    attacker, target = blow.attacker, blow.target
    with table.citing("whq.damage"):
        score, shown = _damage_dice(table, blow)
        if not able(table, attacker):
            return None
        damage = score + _strength(table, blow)
        if ward := table.effect(target, "rebounding"):
            with table.citing(ward.rule):
                if table.total(target, "rebound") == 6:
                    returned = after_armour(table, attacker, damage)
                    life.wound(table, attacker, returned, target, cause="rebound")
                    return None
        lost = after_armour(table, target, damage)
        outright = lost >= table.counter(target, WOUNDS) and not life.missing(table, target)
        follower = _next_in_arc(table, attacker, target) if blow.sweeps and outright else None
        life.wound(table, target, lost, attacker, blow.kind, cause=blow.weapon)
    table.announce(moments.Damaged(target, shown))
    return follower


def _next_in_arc(table: Table, warrior: Figure, victim: Figure) -> Figure | None:
    """The sweep cannot turn back, since the square behind it has just been emptied."""
    if not table.in_force("whq.death-blow"):
        return None
    arc = list(_arc(table, warrior, victim))
    options = arc if table.mapped and arc else [*arc, None]
    with table.citing("whq.death-blow"):
        text = f"Which monster next to {victim} does the death-blow sweep into?"
        return table.choose(warrior, "death-blow", text, options)


def _arc(table: Table, warrior: Figure, victim: Figure) -> Iterator[Figure]:
    allows = table.space.allows
    for foe in foes(table, warrior):
        is_next = foe.id != victim.id and allows(ql.BESIDE, victim, foe)
        if is_next and allows(ql.TOUCHING, warrior, foe):
            yield foe
