"""Buying things between quests."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from questlog.engine.commands import params
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.tabletop import inventory
from questlog.engine.tabletop.moments import Trading
from questlog.events import vocabulary as ev
from questlog.events.parts import Figure


def number(table: Table, name: str, key: str, default: int = 0) -> int:
    """One of the numbers on an item's card."""
    trait = table.book.traits.get(name)
    return trait.numbers.get(key, default) if trait else default


def priced(table: Table, *shops: str) -> list[str]:
    """The items that have a price: all of them, or those tagged with one of these shops."""
    traits = table.book.traits.items()
    found = [(name, trait) for name, trait in traits if "price" in trait.numbers]
    return [name for name, trait in found if not shops or set(shops) & set(trait.tags)]


@frozen
class Shop:
    """`buy` cites `rule`, and needs the round's trigger "shop".

    `objection` says why a hero may not buy an item. `in_stock` is asked last, and may roll.
    """

    rule: str
    wares: Callable[[Table], Sequence[str]] = priced
    list_price: Callable[[Table, str], int] = lambda table, name: number(table, name, "price")
    objection: Callable[[Table, Figure, str], inventory.Objection | None] = lambda *_: None
    in_stock: Callable[[Table, Figure, str], bool] = lambda *_: True

    def install(self, pack: Pack) -> None:
        ware = params.one_of("item", lambda table, _: self.wares(table))
        friend = params.FIGURE.optional("for")
        pack.verb("buy", self.rule, ware, friend, step="shop", offers=_wanted)(_buy)


def price(table: Table, buyer: Figure, name: str) -> int:
    listed = table.book.part(Shop).list_price(table, name)
    return table.stat(buyer, "price", name, base=listed)


def purchase(table: Table, buyer: Figure, name: str, cost: int) -> None:
    """Pay for an item and receive it. A buyer whom the GM has let off pays what they have."""
    fields = inventory.arriving(table, buyer, name)
    purse, had = table.book.part(inventory.Inventory).purse, inventory.money(table, buyer)
    paid = max(0, min(cost, had))
    trait = table.book.traits.get(name)
    with table.citing(trait.rule if trait else table.rule):
        table.record(ev.Bought, *fields, purse, paid, had - paid)
    inventory.arrived(table, buyer, name)


def _wanted(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return ([name] for name in table.book.part(Shop).wares(table) if not table.item(hero, name))


def _buy(table: Table, buyer: Figure, name: str, friend: Figure | None) -> None:
    """Buy an item. Bought `for` another hero, it is paid with that hero's money."""
    shop, owner = table.book.part(Shop), friend or buyer
    table.action.must_control(owner)
    table.check(Trading(buyer))
    if objection := shop.objection(table, owner, name):
        table.refuse(objection[1], objection[0])
    cost = price(table, owner, name)
    inventory.must_afford(table, owner, cost)
    if shop.in_stock(table, buyer, name):
        purchase(table, owner, name, cost)
