"""The Curse."""

from questlog.authoring import FIGURE, GM, Change, Figure, Query, Recovering, Table
from questlog.rules.heroquest.api import Finding, skulls
from questlog.rules.taint.pack import pack


@pack.verb("curse", "taint.curse.duration", FIGURE, by=GM)
def curse(table: Table, hero: Figure) -> None:
    """Curse a hero, until `gm uncurse`."""
    if table.effect(hero, "cursed"):
        table.refuse(f"{hero} is Cursed already.")
    table.gain(hero, "cursed")


@pack.verb("uncurse", "taint.curse.duration", FIGURE, by=GM)
def uncurse(table: Table, hero: Figure) -> None:
    """Lift a Curse."""
    if not table.lose(hero, "cursed"):
        table.refuse(f"{hero} is not Cursed.")


@pack.veto(Recovering, "taint.curse.mind", having="cursed")
def no_mind(table: Table, hero: Figure, recovering: Recovering) -> str | None:
    return f"{hero} is Cursed, and recovers no Mind." if recovering.counter == "mind" else None


@pack.veto(Finding, "taint.curse.search", having="cursed")
def no_luck(table: Table, hero: Figure, _: Finding) -> str:
    return f"{hero} is Cursed, and finds nothing."


@pack.modifier("skulls", "taint.curse.attack", having="cursed")
def roll_again(table: Table, hero: Figure, query: Query) -> Change | None:
    return Change("set", skulls(table, hero, "curse", query.base)) if query.base else None
