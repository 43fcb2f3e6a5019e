"""The Rewards of Nurgle."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, life
from questlog.rules.heroquest import api as hq
from questlog.rules.heroquest.api import Barrier
from questlog.rules.taint import combat, gifts
from questlog.rules.taint.pack import pack

LIMBS = ("left arm", "right arm", "leg", "other leg")
FELLED_BY = "_felled-by"  # An effect, whose source struck the blow that a hero is resisting.


def _broken(table: Table, hero: Figure) -> int:
    return table.effect_value(hero, "broken-limbs")


def broken_legs(table: Table, hero: Figure) -> int:
    return max(0, _broken(table, hero) - 2)


@pack.on(ql.Wounded, "taint.nurgle.wither", having="wither", order=gifts.WITHER)
def wither(table: Table, hero: Figure, hurt: ql.Wounded) -> None:
    before = _broken(table, hero)
    dice = hurt.amount if table.option("wither-roll") == "per-point" else 1
    faces = table.faces(hero, "wither", pool=dice, any_order=True) if LIMBS[before:] else ()
    if breaks := LIMBS[before : before + faces.count("1")]:
        table.say(hero, f"{hero} breaks: {', '.join(breaks)}.")
        table.gain(hero, "broken-limbs", value=before + len(breaks))


@pack.modifier("attack", "taint.nurgle.wither-arm", having="broken-limbs")
def broken_arm(table: Table, hero: Figure, _: Query) -> Change:
    halves = _broken(table, hero) == 1 or table.option("wither-halving") == "compound"
    return Change("halve") if halves else Change("at-most", 0)


@pack.modifier("attack", "taint.nurgle.wither-arm", having="broken-limbs")
def other_broken_arm(table: Table, hero: Figure, _: Query) -> Change | None:
    again = _broken(table, hero) > 1 and table.option("wither-halving") == "compound"
    return Change("halve") if again else None


@pack.modifier("move-dice", "taint.nurgle.wither-leg", having="broken-limbs")
def broken_leg(table: Table, hero: Figure, _: Query) -> Change | None:
    if not (legs := broken_legs(table, hero)):
        return None
    return Change("halve") if legs == 1 else Change("at-most", 0)


@pack.modifier("move", "taint.nurgle.wither-leg", having="broken-limbs", when="roll")
def half_a_die(table: Table, hero: Figure, query: Query) -> Change | None:
    modifiers = table.reckon(hero, "move-dice").modifiers
    whole = ql.apply_modifiers(0, (each for each in modifiers if each.op != "halve"))
    if broken_legs(table, hero) and whole.value == 1:
        return Change("add", -(query.base // 2))
    return None


@pack.on(ql.Wounded, "taint.nurgle.pustules", having="pustules", order=gifts.PUSTULES)
def pustules(table: Table, hero: Figure, hurt: ql.Wounded) -> None:
    if hurt.by and "pustules" not in hurt.tags:
        near = table.space.allows if hq.MELEE in hurt.tags else table.space.holds
        for _ in range(hurt.amount if near(ql.BESIDE, hero, hurt.by) else 0):
            combat.saveable(table, hurt.by, hero, "pustules", "pustules")


@pack.veto(ql.Dying, "taint.nurgle.resist-pain", having="resist-pain")
def fight_on(table: Table, hero: Figure, _: ql.Dying) -> str:
    return f"{hero} resists the pain, and fights on."


@pack.on(ql.Wounded, "taint.nurgle.resist-pain", having="resist-pain", order=gifts.WITHER)
def remember_the_blow(table: Table, hero: Figure, hurt: ql.Wounded) -> None:
    if life.left(table, hero) > 0:
        return
    if hurt.by:
        with table.secretly(table.rule_audience):
            table.gain(hero, FELLED_BY, ql.Until.QUEST_END, source=hurt.by.id)
    else:
        table.lose(hero, FELLED_BY)


@pack.on(ql.TurnEnded, "taint.nurgle.resist-pain", having="resist-pain", order=gifts.RESIST_PAIN)
def resist_pain(table: Table, hero: Figure, _: ql.TurnEnded) -> None:
    body = table.counter(hero, "body")
    if body <= 0 and table.in_play(hero) and table.total(hero, "resist-pain") + body <= 1:
        life.kill(table, hero, table.effect_source(hero, FELLED_BY), "pain")


@pack.on(ql.Lost, "taint.nurgle.resist-pain")
def feel_the_pain(table: Table, hero: Figure, lost: ql.Lost) -> None:
    if lost.effect == "resist-pain":
        life.check_death(table, hero, table.effect_source(hero, FELLED_BY), "pain")


@pack.on(hq.Planning, "taint.nurgle.fetid-breath")
def fetid_breath(table: Table, mover: Figure, planning: hq.Planning) -> None:
    if ql.HERO in mover.tags and not table.effect(mover, "mark-of-nurgle"):
        others = (hero for hero in gifts.bearers(table, "fetid-breath") if hero.id != mover.id)
        planning.barriers.extend(_stench(table, mover, hero) for hero in others)


def _stench(table: Table, mover: Figure, hero: Figure) -> Barrier:
    reach, place = hq.number(table, "fetid-breath", "squares"), table.place_of(hero)
    steps = ql.steps_from(hq.board(table).layout, place) if place else {}

    def too_near(here: str, there: str) -> bool:
        return steps.get(there, reach + 1) <= min(reach, steps.get(here, reach))

    return Barrier(table.rule, f"{mover} will not come within {reach} squares of {hero}.", too_near)


@pack.on(ql.Wounded, "taint.nurgle.maggot-sac", having="maggot-sac", order=gifts.MAGGOTS)
def maggot_sac(table: Table, hero: Figure, hurt: ql.Wounded) -> None:
    dice = hurt.amount
    while dice:
        nouns = ("black-shield", "black")
        more = table.count(hero, "maggots", hq.combat_die(table), dice, hq.BLACK, nouns)
        hurt.losses.append(life.lose_life(table, hero, more, hurt.by, "maggot-sac"))
        dice = hurt.losses[-1] if table.option("maggot-chain") == "yes" else 0


@pack.verb("rummage", "taint.nurgle.nurgling-search", having="nurgling-pets", step="act", order=4)
def rummage(table: Table, hero: Figure) -> None:
    """Search for traps and then for treasure, as one action."""
    hq.may_search(table, hero)
    table.say(hero, f"{hero}'s nurglings swarm over everything.")
    hq.search(table, hero, *reversed(hq.searches(table)))
