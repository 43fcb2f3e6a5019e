"""What sets fighters apart: fear, berserk rage, webs, deathleaps and protective spells."""

from questlog.engine.chance.expressions import roll
from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import TOUCHING
from questlog.engine.tabletop.markets import number
from questlog.events.parts import HERO, Figure
from questlog.rules.warhammer_quest.body import KILLS, passes, wound
from questlog.rules.warhammer_quest.box import MELEE, WOUNDS, bestiary, pack, tagged, warriors
from questlog.rules.warhammer_quest.moments import (
    Aiming,
    Attacked,
    Attacking,
    PowerRolled,
    Struck,
)

WEBBED = "webbed"
DREADS = {"terror": 2, "fear": 1}  # The penalty for failing against each.
BERSERK_ON, DEATHLEAP_KILLS_ON = 6, 3


def face(table: Table, warrior: Figure, monster: Figure, dread: str) -> None:
    """Test against a kind of monster's fear or terror, unless that was done in this combat."""
    value, tested = monster.profile.get(dread), f"_faced-{monster.kind}"
    if not value or table.effect(warrior, tested) or not table.in_force(f"whq.{dread}"):
        return
    with table.citing(f"whq.{dread}"):
        table.gain(warrior, tested, "combat")
        if table.total(warrior, dread) + table.stat(warrior, "level") <= value:
            table.gain(warrior, f"afraid-of-{monster.kind}", "combat", DREADS[dread])


@pack.on(Attacking, "whq.fear")
def _steel_himself(table: Table, figure: Figure, attack: Attacking) -> None:
    face(table, figure, attack.target, "fear")


@pack.modifier("to-hit casting", "whq.fear")
def _afraid(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.other and (fear := table.effect(figure, f"afraid-of-{query.other.kind}")):
        amount = fear.value if query.stat == "casting" else -fear.value
        return Change("add", amount, f"{figure.id}/{fear.name}", fear.rule)
    return None


@pack.on(Attacking, "whq.berserk")
def _work_up_a_rage(table: Table, figure: Figure, attack: Attacking) -> None:
    tried = table.effect(figure, "berserk") or table.effect(figure, "_raged")
    if "berserker" not in figure.tags or attack.kind != MELEE or tried:
        return
    table.gain(figure, "_raged", "turn-end")
    if (die := table.total(figure, "berserk")) == 1:
        for friend in table.space.who(TOUCHING, figure, warriors(table)):
            wound(table, friend, 1)
    elif die + table.counter(figure, KILLS) >= BERSERK_ON:
        table.gain(figure, "berserk")


@pack.modifier("to-hit", "whq.to-hit")
def _easy_target(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.other and (why := tagged(table, query.other, "exposed")):
        rule = table.book.traits[why].rule
        return Change("add", number(table, why, "exposed"), f"{query.other.id}/{why}", rule)
    return None


@pack.modifier("hit-on", "whq.spell.defence")
def _shielded(table: Table, figure: Figure, query: Query) -> Change | None:
    return Change("at-least", 6) if query.other and table.has(query.other, "shielded") else None


@pack.veto(Attacking, "whq.spell.defence")
def _out_of_reach(table: Table, figure: Figure, attack: Attacking) -> str | None:
    aloft = attack.kind == MELEE and table.has(attack.target, "levitating")
    return f"{attack.target} is levitating, out of reach." if aloft else None


def _bite(table: Table, figure: Figure) -> str:
    monster = bestiary(table).get(figure.kind)
    return monster.web if monster else ""


@pack.on(Aiming, "whq.web.dice")
def _bite_the_webbed(table: Table, figure: Figure, aiming: Aiming) -> None:
    blow = aiming.blow
    if table.effect(blow.target, WEBBED) and (dice := _bite(table, figure)):
        blow.stopped = True
        bite = roll(table, figure, "bite", dice)
        with table.citing("whq.damage.unmodified"):
            wound(table, blow.target, bite, figure)


@pack.on(Struck, "whq.web")
def _web(table: Table, target: Figure, struck: Struck) -> None:
    if HERO in target.tags and _bite(table, struck.blow.attacker):
        struck.blow.stopped = True
        table.gain(target, WEBBED)


@pack.on(PowerRolled, "whq.web", order=100)
def _struggle(table: Table, _: Figure, __: PowerRolled) -> None:
    """This comes last in the Power Phase, and so at the start of the Warriors' Phase."""
    for warrior in warriors(table):
        if table.effect(warrior, WEBBED) and passes(table, warrior, "strength"):
            table.lose(warrior, WEBBED)


@pack.on(Attacked, "whq.deathleap")
def _deathleap(table: Table, rat: Figure, attacked: Attacked) -> None:
    leapt = "deathleap" in rat.tags and table.in_play(rat)
    if leapt and table.total(rat, "deathleap") >= DEATHLEAP_KILLS_ON:
        wound(table, rat, table.counter(rat, WOUNDS), attacked.blow.target)
