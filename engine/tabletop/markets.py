"""LEGACY: delete once Warhammer Quest uses `shop` and `inventory`."""

from questlog.engine.table import Table
from questlog.events.parts import GOLD, Figure


def number(table: Table, name: str, key: str, default: int = 0) -> int:
    """One of the numbers on an item's card."""
    trait = table.book.traits.get(name)
    return trait.numbers.get(key, default) if trait else default


def wares(table: Table, *shops: str) -> list[str]:
    traits = table.book.traits.items()
    return [name for name, t in traits if "price" in t.numbers and set(shops) & set(t.tags)]


def price(table: Table, buyer: Figure, item: str) -> int:
    return table.stat(buyer, "price", item, base=number(table, item, "price"))


def must_afford(table: Table, buyer: Figure, item: str) -> None:
    cost, purse = price(table, buyer, item), table.counter(buyer, GOLD)
    if purse < cost:
        table.refuse(f"The price of {item} is {cost} gold, and {buyer} has {purse}.")


def in_stock(table: Table, buyer: Figure, item: str, dice: int, sure: int = 1000) -> bool:
    """Roll against the item's `stock`. A roll of `sure` finds anything."""
    found = table.total(buyer, "stock", dice) >= min(number(table, item, "stock"), sure)
    if not found:
        table.say(buyer, f"There is no {item.replace('-', ' ')} to be had.")
    return found


def pay(table: Table, payer: Figure, amount: int) -> int:
    """Take as much of an amount as the payer has, and return that."""
    paid = max(0, min(amount, table.counter(payer, GOLD)))
    table.add(payer, GOLD, -paid)
    return paid
