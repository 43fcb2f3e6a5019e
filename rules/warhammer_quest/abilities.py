"""What sets fighters apart: fear, berserk rage, webs, deathleaps and protective spells."""

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Table, life
from questlog.rules.warhammer_quest import characteristics, combat, settings
from questlog.rules.warhammer_quest.figures import WOUNDS, Lasts, at_the_table, tagged, warriors
from questlog.rules.warhammer_quest.moments import Aiming, Attacked, Attacking, Struck
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, Round

WEBBED, KILLS = "webbed", "kills-this-combat"
DREADS = {"terror": 2, "fear": 1}  # The penalty for failing against each.
BERSERK_ON, DEATHLEAP_KILLS_ON = 6, 3


def face_dread(table: Table, warrior: Figure, monster: Figure, dread: ql.StatName) -> None:
    """Test against a kind of monster's fear or terror, unless that was done in this combat."""
    value, tested = table.stat(monster, dread), f"_faced-{monster.kind}"
    if value < 1 or table.effect(warrior, tested) or not table.in_force(f"whq.{dread}"):
        return
    with table.citing(f"whq.{dread}"):
        table.gain(warrior, tested, Lasts.COMBAT)
        if table.total(warrior, dread) + table.stat(warrior, "level") <= value:
            table.gain(warrior, f"afraid-of-{monster.kind}", Lasts.COMBAT, DREADS[dread])


@pack.on(ql.Spawned, "whq.terror")
def _terrify(table: Table, monster: Figure, _: ql.Spawned) -> None:
    if monster.side == ql.MONSTERS:
        for warrior in warriors(table):
            face_dread(table, warrior, monster, "terror")


@pack.on(Attacking, "whq.fear")
def _steel_himself(table: Table, figure: Figure, attack: Attacking) -> None:
    for dread in DREADS:
        face_dread(table, figure, attack.target, dread)


@pack.modifier("to-hit casting", "whq.fear")
def _afraid(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.other and (fear := table.effect(figure, f"afraid-of-{query.other.kind}")):
        amount = fear.value if query.stat == "casting" else -fear.value
        return Change("add", amount, f"{figure.id}/{fear.name}", fear.rule)
    return None


@pack.on(Attacking, "whq.berserk")
def _work_up_a_rage(table: Table, figure: Figure, attack: Attacking) -> None:
    tried = table.effect(figure, "berserk") or combat.attacks_made(table, figure)
    if "berserker" not in figure.tags or attack.kind != combat.MELEE or tried:
        return
    if (die := table.total(figure, "berserk")) == 1:
        for friend in table.space.who(ql.TOUCHING, figure, warriors(table)):
            life.wound(table, friend, 1, figure, cause="rage")
    elif die + table.counter(figure, KILLS) >= BERSERK_ON:
        table.gain(figure, "berserk")


@pack.on(ql.Died, "whq.berserk")
def _count_the_kill(table: Table, victim: Figure, death: ql.Died) -> None:
    if death.by and "berserker" in death.by.tags and victim.side != death.by.side:
        table.add(death.by, KILLS, 1)


@pack.modifier("to-hit", "whq.to-hit")
def _easy_target(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.other and (why := tagged(table, query.other, "exposed")):
        rule = table.book.traits[why].rule
        return Change("add", table.number(why, "exposed"), f"{query.other.id}/{why}", rule)
    return None


@pack.modifier("hit-on", "whq.spell.defence")
def _shielded(table: Table, figure: Figure, query: Query) -> Change | None:
    return Change("at-least", 6) if query.other and table.has(query.other, "shielded") else None


@pack.veto(Attacking, "whq.spell.defence")
def _out_of_reach(table: Table, figure: Figure, attack: Attacking) -> str | None:
    aloft = attack.kind == combat.MELEE and table.has(attack.target, "levitating")
    return f"{attack.target} is levitating, out of reach." if aloft else None


@pack.on(Aiming, "whq.web.dice")
def _bite_the_webbed(table: Table, figure: Figure, aiming: Aiming) -> None:
    blow = aiming.blow
    if table.effect(blow.target, WEBBED) and (dice := settings.monster_of(table, figure).web):
        blow.stopped = True
        bite = ql.roll(table, figure, "bite", dice)
        with table.citing("whq.damage.unmodified"):
            life.wound(table, blow.target, bite, figure, cause="bite")


@pack.on(Struck, "whq.web")
def _web(table: Table, target: Figure, struck: Struck) -> None:
    if ql.HERO in target.tags and settings.monster_of(table, struck.blow.attacker).web:
        struck.blow.stopped = True
        table.gain(target, WEBBED)


@pack.entering(ROUND, Round.WARRIORS, rule="whq.web")
def _struggle(table: Table) -> None:
    for warrior in warriors(table):
        if table.effect(warrior, WEBBED) and characteristics.passes(table, warrior, "strength"):
            table.lose(warrior, WEBBED)


@pack.on(Attacked, "whq.deathleap")
def _deathleap(table: Table, rat: Figure, attacked: Attacked) -> None:
    if "deathleap" not in rat.tags or not table.in_play(rat):
        return
    target, left = attacked.blow.target, table.counter(rat, WOUNDS)
    if attacked.blow.entered and at_the_table(table):
        line = f"gm wound {rat.id} {left} by {target.id}"
        table.remind(rat, f"If its leap has killed {rat}, say `{line}`.")
    elif table.total(rat, "deathleap") >= DEATHLEAP_KILLS_ON:
        life.wound(table, rat, left, target, cause="deathleap")
