"""The Rewards of Nurgle."""

from questlog.engine.content.traits import Change
from questlog.engine.geometry.layout import Routes
from questlog.engine.table import Table
from questlog.engine.table.effects import Lost
from questlog.engine.table.modifiers import Query, apply
from questlog.engine.table.space import BESIDE
from questlog.events.parts import HERO, Figure
from questlog.rules.heroquest import search
from questlog.rules.heroquest.body import check_death, kill, lose_body
from questlog.rules.heroquest.box import BLACK, board
from questlog.rules.heroquest.dice import combat_die
from questlog.rules.heroquest.gear import number
from questlog.rules.heroquest.moments import MELEE, Barrier, Dying, Planning, TurnEnded, Wounded
from questlog.rules.taint.common import (
    MAGGOTS,
    PUSTULES,
    RESIST_PAIN,
    WITHER,
    bearers,
    pack,
    saveable,
)

LIMBS = ("left arm", "right arm", "leg", "other leg")


def _broken(table: Table, hero: Figure) -> int:
    limbs = table.effect(hero, "broken-limbs")
    return limbs.value if limbs else 0


def broken_legs(table: Table, hero: Figure) -> int:
    return max(0, _broken(table, hero) - 2)


@pack.on(Wounded, "taint.nurgle.wither", having="wither", order=WITHER)
def wither(table: Table, hero: Figure, hurt: Wounded) -> None:
    before = _broken(table, hero)
    dice = hurt.amount if table.option("wither-roll") == "per-point" else 1
    ones = table.faces(hero, "wither", pool=dice).count("1") if LIMBS[before:] else 0
    if breaks := LIMBS[before : before + ones]:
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
    return (None, Change("halve"), Change("at-most", 0))[broken_legs(table, hero)]


@pack.modifier("move", "taint.nurgle.wither-leg", having="broken-limbs", when="roll")
def half_a_die(table: Table, hero: Figure, query: Query) -> Change | None:
    whole = apply(0, (m for m in table.reckon(hero, "move-dice").modifiers if m.op != "halve"))
    return (
        Change("add", -(query.base // 2)) if broken_legs(table, hero) and whole.value == 1 else None
    )


@pack.on(Wounded, "taint.nurgle.pustules", having="pustules", order=PUSTULES)
def pustules(table: Table, hero: Figure, hurt: Wounded) -> None:
    if hurt.by and "pustules" not in hurt.tags:
        near = table.space.allows if MELEE in hurt.tags else table.space.holds
        for _ in range(hurt.amount if near(BESIDE, hero, hurt.by) else 0):
            saveable(table, hurt.by, hero, "pustules")


@pack.veto(Dying, "taint.nurgle.resist-pain", having="resist-pain")
def fight_on(table: Table, hero: Figure, _: Dying) -> str:
    return f"{hero} resists the pain, and fights on."


@pack.on(TurnEnded, "taint.nurgle.resist-pain", having="resist-pain", order=RESIST_PAIN)
def resist_pain(table: Table, hero: Figure, _: TurnEnded) -> None:
    body = table.counter(hero, "body")
    if body <= 0 and table.in_play(hero) and table.total(hero, "resist-pain") + body <= 1:
        kill(table, hero)


@pack.on(Lost, "taint.nurgle.resist-pain")
def feel_the_pain(table: Table, hero: Figure, lost: Lost) -> None:
    if lost.effect == "resist-pain":
        check_death(table, hero)


@pack.on(Planning, "taint.nurgle.fetid-breath")
def fetid_breath(table: Table, mover: Figure, planning: Planning) -> None:
    if HERO in mover.tags and not table.effect(mover, "mark-of-nurgle"):
        others = (hero for hero in bearers(table, "fetid-breath") if hero.id != mover.id)
        planning.barriers.extend(_stench(table, mover, hero) for hero in others)


def _stench(table: Table, mover: Figure, hero: Figure) -> Barrier:
    reach, place = number(table, "fetid-breath", "squares"), table.place_of(hero)
    steps = Routes(place, board(table).layout.steps, lambda *_: 1).costs if place else {}

    def too_near(here: str, there: str) -> bool:
        return steps.get(there, reach + 1) <= min(reach, steps.get(here, reach))

    return Barrier(table.rule, f"{mover} will not come within {reach} squares of {hero}.", too_near)


@pack.on(Wounded, "taint.nurgle.maggot-sac", having="maggot-sac", order=MAGGOTS)
def maggot_sac(table: Table, hero: Figure, hurt: Wounded) -> None:
    dice = hurt.amount
    while dice:
        more = table.count(
            hero, "maggots", combat_die(table), dice, BLACK, ("black-shield", "black")
        )
        hurt.losses.append(lose_body(table, hero, more))
        dice = hurt.losses[-1] if table.option("maggot-chain") == "yes" else 0


@pack.verb("rummage", "taint.nurgle.nurgling-search", having="nurgling-pets", step="act", order=4)
def rummage(table: Table, hero: Figure) -> None:
    """Search for traps and then for treasure, as one action."""
    search.may_search(table, hero)
    table.say(hero, f"{hero}'s nurglings swarm over everything.")
    search.search(table, hero, *search.searches(table)[::-1])
