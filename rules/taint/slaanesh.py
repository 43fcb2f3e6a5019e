"""The Rewards of Slaanesh."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, life, turns
from questlog.rules.heroquest import api as hq
from questlog.rules.taint.gifts import FORCED_MOVE, RELISH_HARM, RELISH_HEAL, bearers
from questlog.rules.taint.pack import pack


@pack.on(ql.TurnStarted, "taint.slaanesh.crave-pain", having="crave-pain", order=FORCED_MOVE)
def crave_pain(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    def revealed() -> list[Figure]:
        engaged = table.space.any_enemy(ql.BESIDE, hero)
        return [foe for foe in table.enemies(hero) if not engaged and not table.has(foe, "dormant")]

    text = f"{hero} must move into combat if the roll reaches an enemy."
    with ql.until_refused(table, hero):
        hq.compel(table, hero, text, revealed, only_if_reached=True)


def _breathing_on(table: Table, figure: Figure) -> Figure | None:
    others = (hero for hero in bearers(table, "sweet-breath") if hero.id != figure.id)
    return next((hero for hero in others if table.space.holds(ql.ROOM, hero, figure)), None)


@pack.modifier("attack", "taint.slaanesh.sweet-breath", when=hq.MAIN)
def sweet_breath(table: Table, attacker: Figure, _: Query) -> Change | None:
    hero = attacker if table.has(attacker, "sweet-breath") else _breathing_on(table, attacker)
    return Change("add", -1, f"{hero.id}/sweet-breath") if hero else None


@pack.veto(hq.Finding, "taint.slaanesh.sweet-breath-search")
def too_drowsy(table: Table, searcher: Figure, _: hq.Finding) -> str | None:
    hero = _breathing_on(table, searcher)
    return f"{searcher} is lulled by {hero}'s breath, and finds nothing." if hero else None


@pack.on(hq.MonstersComing, "taint.slaanesh.allure", having="allure")
def mind_the_allure(table: Table, hero: Figure, _: hq.MonstersComing) -> None:
    """With no positions, the monsters that it draws may not have been named to us."""
    if not table.mapped:
        table.remind(hero, f"Monsters not in combat that see {hero} move up, and do not attack.")


@pack.veto(hq.Declaring, "taint.slaanesh.allure")
def too_enthralled(table: Table, monster: Figure, _: hq.Declaring) -> str | None:
    if monster.side != ql.MONSTERS or not (alluring := bearers(table, "allure")):
        return None
    names = " or ".join(map(str, alluring))
    text = f"Did {monster} begin its turn out of combat and in sight of {names}?"
    drawn = table.confirm(monster, "allure", text, usually=False)
    return f"{monster} is drawn closer, and cannot attack this turn." if drawn else None


@pack.on(ql.TurnStarted, "taint.slaanesh.allure", order=FORCED_MOVE)
def allure(table: Table, monster: Figure, _: ql.TurnStarted) -> None:
    alluring = bearers(table, "allure") if monster.side == ql.MONSTERS and table.mapped else []
    if alluring and not table.space.any_enemy(ql.BESIDE, monster):
        seen = table.space.who(ql.SIGHT, monster, alluring)
        with ql.until_refused(table, monster):
            if hq.compel(table, monster, f"{monster} is drawn closer.", lambda: seen, nearest=True):
                turns.cut_short(table, monster)


@pack.on(ql.TurnStarted, "taint.slaanesh.relish-pain-heal", having="relish-pain", order=RELISH_HEAL)
def relish(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    if life.missing(table, hero) and table.total(hero, "relish") == 6:
        life.heal(table, hero, 1, cause="relish-pain")


@pack.on(ql.TurnStarted, "taint.slaanesh.relish-pain", having="relish-pain", order=RELISH_HARM)
def pain(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    if table.option("relish-pain-count") == "per-opponent":
        for foe in table.space.who(ql.BESIDE, hero, table.enemies(hero)):
            life.wound(table, hero, 1, foe, hq.MELEE, cause="relish-pain")
    elif table.space.any_enemy(ql.BESIDE, hero):
        foes = [foe for foe in table.enemies(hero) if table.space.allows(ql.BESIDE, hero, foe)]
        # Who it was matters only to Pustules, so the GM is not asked otherwise.
        foes = foes if table.has(hero, "pustules") else foes[:1]
        by = table.choose(hero, "tormentor", f"Who hurts {hero}?", foes, ql.GM) if foes else None
        life.wound(table, hero, 1, by, hq.MELEE, cause="relish-pain")
