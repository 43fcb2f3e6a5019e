"""Good, neutral and evil settlements, and whom they trade with and heal."""

from questlog import authoring as ql
from questlog.authoring import GM, Figure, Table, life
from questlog.rules.heroquest.api import ROUND, Round
from questlog.rules.taint.pack import pack
from questlog.rules.taint.tables import TABLES

RULE = "taint.spirit.fallen-settlements"
HEALED = ("body", "mind")


def settlement(table: Table) -> str:
    """The option is the usual kind; the GM's choice lasts until the next quest is over."""
    return table.markers(ql.QUEST).get("settlement") or table.option("settlement")


@pack.verb("settlement", RULE, ql.one_of("kind", ("good", "neutral", "evil")), by=GM, step="shop")
def visit(table: Table, kind: str) -> None:
    """Say what kind of settlement the party is in."""
    table.mark(ql.QUEST, "settlement", kind)


@pack.on(ql.Departing, RULE)
def heal_and_leave(table: Table, hero: Figure, _: ql.Departing) -> None:
    for counter in HEALED:
        life.recover(table, hero, counter)


@pack.verb("rest", RULE, step="shop")
def rest(table: Table, hero: Figure) -> None:
    """Be healed in this settlement. Leaving town does it too."""
    lacking = [name for name in HEALED if life.missing(table, hero, name)]
    if not lacking:
        table.refuse(f"{hero} has nothing to heal.")
    for counter in lacking[:1]:  # Whatever bars Body bars Mind too.
        table.check(ql.Recovering(hero, counter))
    heal_and_leave(table, hero, ql.Departing(hero))


@pack.veto(ql.Recovering, RULE, having="fallen")
def no_healing(table: Table, hero: Figure, recovering: ql.Recovering) -> str | None:
    if table.phase(ROUND) != Round.TOWN:
        return f"{hero} is fallen, and must find a settlement to restore {recovering.counter}."
    return f"A good settlement will not heal {hero}." if settlement(table) == "good" else None


@pack.veto(ql.Trading, RULE, having="fallen")
def no_trade(table: Table, hero: Figure, _: ql.Trading) -> str | None:
    return f"A good settlement will not trade with {hero}." if settlement(table) == "good" else None


@pack.veto(ql.Trading, "taint.obvious.forked-tongue", having="forked-tongue")
def forked_tongue(table: Table, hero: Figure, _: ql.Trading) -> str:
    return f"{hero} cannot trade, but a companion may `buy ITEM for {hero.id}`."


@pack.veto(ql.Trading, "taint.slaanesh.long-tongue", having="long-tongue")
def long_tongue(table: Table, hero: Figure, trading: ql.Trading) -> str | None:
    return forked_tongue(table, hero, trading) if table.option("long-tongue") != "none" else None


@pack.veto(ql.Trading, "taint.obvious.trade")
def revulsion(table: Table, hero: Figure, _: ql.Trading) -> str | None:
    rewards = TABLES(table).all_rewards if table.option("rewards-are-obvious") == "yes" else ()
    shown = [name for name in (*TABLES(table).obvious, *rewards) if table.effect(hero, name)]
    kind = settlement(table)
    is_strict = table.option("obvious-good-trade") == "barred"
    barred = kind == "neutral" or (kind == "good" and is_strict)
    reason = f"A {kind} settlement will not trade with {hero}, because of {ql.listed(shown)}."
    return reason if shown and barred else None
