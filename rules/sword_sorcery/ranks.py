"""Soul Points, Soulranks, ghosts and resurrection."""

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Refused, Table, life
from questlog.rules.sword_sorcery import combat, conditions, moments, souls
from questlog.rules.sword_sorcery.components import BOX, POWER, RANKS, TALENT, TOP_RANK
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import on_journey
from questlog.rules.sword_sorcery.terms import GHOST, PARTY, RANK, SOULS


@pack.on(ql.Died, "ss.soul.points", order=-1)
def reap_the_soul(table: Table, figure: Figure, death: ql.Died) -> None:
    """An enemy that the GM merely takes off the table is worth nothing."""
    if figure.side == ql.MONSTERS and (death.by or life.left(table, figure) <= 0):
        table.add(PARTY, SOULS, table.stat(figure, "souls"))


@pack.on(ql.Died, "ss.soul.death", order=-1)
def give_up_the_ghost(table: Table, hero: Figure, _: ql.Died) -> None:
    if ql.HERO not in hero.tags:
        return
    table.remove(hero, GHOST)
    life.start(table, hero)  # Ready for resurrection, and no healing.
    conditions.cure(table, hero)
    conditions.clear_passing(table, hero)
    if loses_rank(table, hero):
        set_rank(table, hero, table.counter(hero, RANK) - 1)


@pack.on(ql.Overruled, "ss.soul.death", order=1)
def rank_may_have_changed(table: Table, figure: Figure, _: ql.Overruled) -> None:
    if ql.HERO in figure.tags:
        table.announce(moments.RankChanged(figure))


def set_rank(table: Table, hero: Figure, rank: int, by: Figure | None = None) -> None:
    table.set_counter(hero, RANK, min(rank, TOP_RANK))
    table.action.touch(hero)
    table.announce(moments.RankChanged(hero))
    life.check_death(table, hero, by)


def loses_rank(table: Table, hero: Figure) -> bool:
    """Whether a hero is above the floor. If not, the record says what holds the rank."""
    floor = table.reckon(hero, "lowest-rank", base=1)
    if table.counter(hero, RANK) > floor.value:
        return True
    for modifier in floor.modifiers:
        table.say(hero, f"{hero} cannot fall below Soulrank {RANKS[floor.value]}.", modifier.rule)
    return False


@pack.modifier("hp", "ss.soul.rank")
def hardier_by_rank(table: Table, figure: Figure, _: Query) -> Change | None:
    above = table.counter(figure, RANK) - 1
    return Change("add", above) if above > 0 and ql.HERO in figure.tags else None


def must_afford_souls(table: Table, cost: int, rule: str = "") -> None:
    if (pool := table.counter(PARTY, SOULS)) < cost:
        table.refuse(f"That costs {cost} Soul Points, and the party has {pool}.", rule)


def pay_souls(table: Table, cost: int) -> None:
    table.add(PARTY, SOULS, -min(cost, table.counter(PARTY, SOULS)))


@pack.verb("rank-up", "ss.soul.rank-cost", step="spend-souls", order=-5)
def rank_up(table: Table, hero: Figure) -> None:
    """In the Time Phase, pay Soul Points for the next Soulrank."""
    if (cost := souls.rank_cost(table, hero)) is None:
        raise Refused("rule", f"{hero} can rise no higher.", "ss.soul.rank")
    if on_journey(table):
        table.refuse("Ranks are bought in the Time Phase.")
    must_afford_souls(table, cost)
    pay_souls(table, cost)
    rank = table.counter(hero, RANK) + 1
    table.say(hero, f"{hero} reaches Soulrank {RANKS[rank]}.")
    set_rank(table, hero, rank)
    numbers = BOX(table).numbers
    for kind, limits in ((POWER, numbers.gem_powers), (TALENT, numbers.gem_talents)):
        if limits[rank - 1] > limits[rank - 2]:
            table.remind(hero, f"{hero}'s Soul Gem has room for another {kind}, by `gm deal`.")


A_GHOST = evolve(ql.ANY_FIGURE, name="HERO", samples=lambda t, _: [g.id for g in souls.ghosts(t)])


@pack.verb("resurrect", "ss.soul.resurrect", A_GHOST, by=ql.TABLE, step="spend-souls")
def resurrect(table: Table, ghost: Figure) -> None:
    """In the Time Phase, raise a ghost at a Shrine for Soul Points equal to their rank."""
    if ghost.status != GHOST:
        raise Refused("rule", f"{ghost} is not a ghost.", table.rule)
    if not souls.has_shrine(table) and not on_journey(table):
        raise Refused("rule", "There is no Shrine. `gm lay shrine AREA` adds one.", table.rule)
    cost = table.reckon(ghost, "resurrection-cost", base=table.counter(ghost, RANK))
    must_afford_souls(table, cost.value)
    pay_souls(table, combat.explained(table, ghost, cost))
    shrines = [shrine.places[0] for shrine in table.features.of("shrine")]
    area = table.choose(ghost, "shrine", "At which Shrine?", shrines) if shrines else ""
    table.place(ghost, area)


@pack.verb("rank", "ss.soul.rank", ql.ANY_FIGURE, ql.whole_number("N", 1, TOP_RANK), by=ql.GM)
def gm_rank(table: Table, hero: Figure, rank: int) -> None:
    """Set a hero's Soulrank, with all that follows from it."""
    set_rank(table, hero, rank)


@pack.verb("souls", ql.OVERRIDE, ql.NUMBER, by=ql.GM)
def gm_souls(table: Table, amount: int) -> None:
    """Add Soul Points to the party's pool, or with a minus sign take them."""
    pay_souls(table, -amount)
