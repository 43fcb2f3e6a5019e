"""The Rewards of Khorne."""

from questlog import authoring as ql
from questlog.authoring import Figure, Table, life, turns
from questlog.rules.heroquest import api as hq
from questlog.rules.heroquest.api import MELEE
from questlog.rules.taint import combat, gifts
from questlog.rules.taint.pack import pack

BREATH = "breath"
RUN_UP = "_run-up"  # An effect, whose source is the square on which a move began.


@pack.on(ql.Wounded, "taint.khorne.bloodthirst")
def draw_blood(table: Table, _: Figure, hurt: ql.Wounded) -> None:
    if hurt.by and table.has(hurt.by, "bloodthirst") and {MELEE, hq.MISSILE, BREATH} & {*hurt.tags}:
        table.gain(hurt.by, "_sated", ql.Until.TURN_END)


@pack.on(ql.TurnEnded, "taint.khorne.bloodthirst", having="bloodthirst", order=gifts.BLOODTHIRST)
def bloodthirst(table: Table, hero: Figure, _: ql.TurnEnded) -> None:
    always = table.option("bloodthirst-when") == "every-turn"
    if not table.effect(hero, "_sated") and (always or table.enemies(hero)):
        life.wound(table, hero, 1, cause="bloodthirst")


@pack.on(ql.TurnStarted, "taint.khorne.rage", having="rage", order=gifts.FORCED_MOVE)
def rage(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    def in_sight() -> list[Figure]:
        return table.space.who(ql.SIGHT, hero, table.enemies(hero))

    text = f"{hero} must go for an enemy in sight, and attack it."
    with ql.until_refused(table, hero):
        target = hq.compel(table, hero, text, in_sight)
        able = table.allows(hq.TURN, "attack", hero)
        if target and able and not table.objection(hq.Aiming(hero, target, MELEE)):
            hq.attack_by_rule(table, hero, target)


@pack.on(hq.AttackMade, "taint.khorne.might", having="might")
def might(table: Table, hero: Figure, attack: hq.AttackMade) -> None:
    if combat.is_round(attack.tags) and attack.wounds:
        combat.saveable(table, attack.target, hero, "might", MELEE)


@pack.entering(hq.TURN, hq.Turn.MOVING, rule="taint.khorne.horns", having="horns")
def take_a_run_up(table: Table, hero: Figure) -> None:
    if table.mapped and not table.effect(hero, RUN_UP):
        with table.secretly(table.rule_audience):
            table.gain(hero, RUN_UP, ql.Until.TURN_END, source=table.place_of(hero))


def _charged(table: Table, hero: Figure, target: Figure) -> bool:
    """Whether a hero began the turn away from a target and has moved up to it."""
    if not table.mapped:
        return table.confirm(hero, "charge", f"Did {hero} charge {target} this turn?")
    start = table.effect(hero, RUN_UP)
    if not start or hq.board(table).reaches(ql.BESIDE, hero, table.place_of(target), start.source):
        return False
    return table.space.holds(ql.BESIDE, hero, target)


@pack.on(hq.Attacking, "taint.khorne.horns", having="horns")
def horns(table: Table, hero: Figure, attack: hq.Attacking) -> None:
    fresh = combat.is_round(attack.tags) and not table.effect(hero, "_used-horns")
    # A result that was entered has the charge in it.
    if fresh and hq.ENTERED not in attack.tags and _charged(table, hero, attack.target):
        gifts.once(table, hero, "horns", ql.Until.TURN_END)
        combat.extra_attack(table, hero, attack.target, "horns")


@pack.verb("bellow", "taint.khorne.bellow", having="bellow", step="act", order=4)
def bellow(table: Table, hero: Figure) -> None:
    """Once a quest: everyone in the room may miss a turn."""
    gifts.roar(table, hero, "bellow", "cowed")


@pack.verb(
    "breathe", "taint.khorne.breathe-fire", ql.ENEMY, having="breathe-fire", step="act", order=4
)
def breathe_fire(table: Table, hero: Figure, target: Figure) -> None:
    """Once a quest, as the whole turn: a Ball of Flame."""
    if table.phase(hq.TURN, hero) != hq.Turn.READY:
        table.refuse("Breathing fire takes the whole turn.")
    if not hq.may_cast(table, hero, "ball-of-flame", target):
        return
    gifts.once(table, hero, "breathe-fire", ql.Until.QUEST_END)
    hq.take_effect(table, hero, "ball-of-flame", target, BREATH)
    turns.cut_short(table, hero)
