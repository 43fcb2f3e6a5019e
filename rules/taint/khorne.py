"""The Rewards of Khorne."""

from questlog.engine.commands.params import ENEMY
from questlog.engine.table import Table
from questlog.engine.table.space import SIGHT
from questlog.events.parts import Figure
from questlog.rules.heroquest import combat, spells
from questlog.rules.heroquest.body import wound
from questlog.rules.heroquest.box import TURN
from questlog.rules.heroquest.moments import (
    MELEE,
    MISSILE,
    Aiming,
    Attacking,
    AttackMade,
    TurnEnded,
    TurnStarted,
    Wounded,
)
from questlog.rules.heroquest.movement import charged
from questlog.rules.heroquest.turns import spend
from questlog.rules.taint.common import (
    BLOODTHIRST,
    FORCED_MOVE,
    compel,
    extra_attack,
    is_round,
    once,
    pack,
    roar,
    saveable,
)

BREATH = "breath"


@pack.on(Wounded, "taint.khorne.bloodthirst")
def draw_blood(table: Table, _: Figure, hurt: Wounded) -> None:
    if hurt.by and table.has(hurt.by, "bloodthirst") and {MELEE, MISSILE, BREATH} & {*hurt.tags}:
        table.gain(hurt.by, "_sated", "turn-end")


@pack.on(TurnEnded, "taint.khorne.bloodthirst", having="bloodthirst", order=BLOODTHIRST)
def bloodthirst(table: Table, hero: Figure, _: TurnEnded) -> None:
    always = table.option("bloodthirst-when") == "every-turn"
    if not table.effect(hero, "_sated") and (always or table.enemies(hero)):
        wound(table, hero, 1)


@pack.on(TurnStarted, "taint.khorne.rage", having="rage", order=FORCED_MOVE)
def rage(table: Table, hero: Figure, _: TurnStarted) -> None:
    text = f"{hero} must go for an enemy in sight, and attack it."
    target = compel(table, hero, text, lambda: table.space.who(SIGHT, hero, table.enemies(hero)))
    able = "attack" in TURN.exits(table.phase(TURN, hero))
    if target and able and not table.objection(Aiming(hero, target, MELEE)):
        combat.attack(table, hero, target)


@pack.on(AttackMade, "taint.khorne.might", having="might")
def might(table: Table, hero: Figure, attack: AttackMade) -> None:
    if is_round(attack.tags) and attack.wounds:
        saveable(table, attack.target, hero, MELEE)


@pack.on(Attacking, "taint.khorne.horns", having="horns")
def horns(table: Table, hero: Figure, attack: Attacking) -> None:
    fresh = is_round(attack.tags) and not table.effect(hero, "_used-horns")
    if fresh and charged(table, hero, attack.target):
        once(table, hero, "horns", "turn")
        extra_attack(table, hero, attack.target, "horns")


@pack.verb("bellow", "taint.khorne.bellow", having="bellow", step="act", order=4)
def bellow(table: Table, hero: Figure) -> None:
    """Once a quest: everyone in the room may miss a turn."""
    roar(table, hero, "bellow", "cowed")


@pack.verb(
    "breathe", "taint.khorne.breathe-fire", ENEMY, having="breathe-fire", step="act", order=4
)
def breathe_fire(table: Table, hero: Figure, target: Figure) -> None:
    """Once a quest, as the whole turn: a Ball of Flame."""
    if table.phase(TURN, hero) != "ready":
        table.refuse("Breathing fire takes the whole turn.")
    spells.check_target(table, hero, "ball-of-flame", target)
    once(table, hero, "breathe-fire", "quest")
    spend(table, hero)
    table.advance(TURN, "finish", hero)
    spells.take_effect(table, hero, "ball-of-flame", target, BREATH)
