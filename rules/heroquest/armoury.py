"""What is for sale, who may use it, and what can be worn with what."""

from questlog.engine.api import HERO, READY, Figure, Item, Objection, Table, shop
from questlog.rules.heroquest.edition import edition, number, trait

WORN_SINGLY = ("helmet", "shield", "body-armour")


def for_sale(table: Table) -> list[str]:
    return [name for name in shop.priced(table) if name not in edition(table).unsold]


def price(table: Table, name: str) -> int:
    return number(table, name, "price")


def hands(table: Table, hero: Figure) -> int:
    return table.stat(hero, "hands", base=2)


def unfit(table: Table, hero: Figure, name: str) -> Objection | None:
    """The wizard has equipment of his own, and can use little else."""
    item = trait(table, name)
    if item.kind != "gear" or "any-hero" in item.tags or HERO not in hero.tags:
        return None
    if ("wizard-only" in item.tags) != ("wizard" in hero.tags):
        return Objection(f"The {hero.kind} cannot use the {name}.", item.rule)
    return None


def in_the_way(table: Table, hero: Figure, name: str) -> list[Item]:
    worn = table.items(hero, "gear", READY)
    return [item for item in worn if _clashes(table, hero, name, item.name)]


def _clashes(table: Table, hero: Figure, name: str, other: str) -> bool:
    """Several weapons may be at hand at once, but a shield leaves only one hand to use them."""
    tags, others = table.tags(name), table.tags(other)
    if any(tag in tags and tag in others for tag in WORN_SINGLY):
        return True
    needed = number(table, name, "hands") + number(table, other, "hands")
    return ("shield" in tags or "shield" in others) and needed > hands(table, hero)
