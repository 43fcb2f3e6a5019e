"""Enemies' Soulrank values, Airborne, and the tokens of enemy powers."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, bestiary
from questlog.rules.northwind.components import BOX
from questlog.rules.northwind.pack import flies, pack, special
from questlog.rules.sword_sorcery import api as ss

GROWTH, IMAGE, WILTING, GUNGNIR = "wild-growth", "illusory-image", "dark-wilting", "gungnir"


def _enemy_value(table: Table) -> int:
    return ss.top_rank(table, dead=table.option("dead-heroes-in-play") == "yes")


@pack.modifier("soulrank", "northwind.soulrank.enemy-value")
def read_the_icon(table: Table, enemy: Figure, _: Query) -> Change:
    return Change("set", _enemy_value(table))


@pack.on(ql.Spawned, "northwind.soulrank.enemy-fixed")
def fix_value(table: Table, enemy: Figure, _: ql.Spawned) -> None:
    table.set_counter(enemy, ss.RANK, _enemy_value(table))


@pack.modifier("hits", "northwind.soulrank.hero-value", when="soulrank")
def hits_by_rank(table: Table, figure: Figure, _: Query) -> Change:
    rule = "" if ql.HERO in figure.tags else "northwind.soulrank.enemy-fixed"
    return Change("add", table.counter(figure, ss.RANK), rule=rule)


@pack.veto(ss.Aiming, "northwind.airborne.ranged-only")
def out_of_reach(table: Table, figure: Figure, aim: ss.Aiming) -> str | None:
    if not table.has(aim.target, "airborne"):
        return None
    if ss.reach(table, figure, aim.attack) or "ranged" in aim.attack.tags:
        return None
    if flies(table, figure) and table.in_force("northwind.airborne.flying-hero"):
        return None
    return f"{aim.target} is Airborne, and only a ranged attack reaches it."


@pack.on(ss.Attacking, "northwind.airborne.flying-hero")
def on_the_wing(table: Table, figure: Figure, attack: ss.Attacking) -> None:
    if flies(table, figure) and table.has(attack.target, "airborne"):
        table.say(figure, f"{figure} flies up to {attack.target}.")


@special(GROWTH)
def grow(table: Table, dryad: Figure, _: ss.Afflicted) -> None:
    table.add(dryad, GROWTH, 1)


@pack.modifier("presence", "northwind.token.wild-growth")
def overgrown(table: Table, dryad: Figure, _: Query) -> Change | None:
    return Change("add", tokens) if (tokens := table.counter(dryad, GROWTH)) else None


@special(IMAGE)
def conjure_images(table: Table, figure: Figure, _: ss.Afflicted) -> None:
    table.add(figure, IMAGE, BOX(table).northwind.illusory_images)


@pack.on(ss.Attacking, "northwind.token.illusory-image", order=-1)
def strike_an_image(table: Table, figure: Figure, attack: ss.Attacking) -> None:
    if table.counter(attack.target, IMAGE) > 0:
        table.add(attack.target, IMAGE, -1)
        table.say(figure, f"{figure} strikes only an image.")
        attack.tags.append(ss.CANCELLED)


@special(WILTING)
def wilt(table: Table, hero: Figure, given: ss.Afflicted) -> None:
    if ql.HERO in hero.tags and ss.loses_rank(table, hero):
        table.add(hero, WILTING, 1)
        ss.set_rank(table, hero, table.counter(hero, ss.RANK) - 1, given.by)


def _bloom(table: Table, hero: Figure) -> None:
    if tokens := table.counter(hero, WILTING):
        table.set_counter(hero, WILTING, 0)
        ss.set_rank(table, hero, table.counter(hero, ss.RANK) + tokens)


@pack.on(ql.Died, "northwind.token.dark-wilting")
def the_wilting_ends(table: Table, figure: Figure, _: ql.Died) -> None:
    if "nidhoggr" in (figure.kind, bestiary.model_of(table, figure.kind)) or "wilts" in figure.tags:
        for hero in ql.heroes(table):
            _bloom(table, hero)


@pack.on(ql.QuestOver, "northwind.token.dark-wilting")
def tokens_go(table: Table, hero: Figure, _: ql.QuestOver) -> None:
    _bloom(table, hero)
    for name in (IMAGE, GROWTH):
        table.set_counter(hero, name, 0)


def _pass_gungnir(table: Table, to: Figure | str) -> None:
    for owner in table.state.markers:
        table.unmark(owner, GUNGNIR)
    table.mark(to, GUNGNIR, "held" if isinstance(to, Figure) else "lying")


@special(GUNGNIR)
def wield_gungnir(table: Table, figure: Figure, _: ss.Afflicted) -> None:
    if figure.side == ql.MONSTERS:
        _pass_gungnir(table, figure)
    else:
        table.say(figure, f"{figure} cannot lift Gungnir.")


@pack.verb("gungnir", "northwind.token.gungnir", ql.PLACE.optional(), by=ql.GM)
def throw_gungnir(table: Table, area: str | None) -> None:
    """Leave Gungnir lying in an area."""
    _pass_gungnir(table, area or ss.GROUND)


@pack.on(ql.Died, "northwind.token.gungnir")
def drop_gungnir(table: Table, figure: Figure, death: ql.Died) -> None:
    if GUNGNIR in table.markers(figure):
        _pass_gungnir(table, death.area or ss.GROUND)
