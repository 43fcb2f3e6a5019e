"""Buying and selling between quests."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.notation import Text
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.table.triggers import Objection
from questlog.engine.tabletop import inventory
from questlog.engine.tabletop.moments import Trading
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import GM, OVERRIDE, Figure
from questlog.projections.narration import words


def priced(table: Table, *shops: str) -> list[str]:
    """The items that have a price: all of them, or those tagged with one of these shops.

    What the GM has given a price in play is sold everywhere.
    """
    traits = table.book.traits
    names = [name for name, trait in traits.items() if "price" in trait.numbers]
    if not shops:
        return names
    own = {statement.name for statement in table.state.stated}
    return [name for name in names if name in own or set(shops) & set(traits[name].tags)]


@frozen
class Shop:
    """`buy` and `sell` cite `rule`, and need the round's trigger "shop".

    `objection` says why a hero may not buy an item. `in_stock` is asked last, and may roll.
    `offer` is what a shop pays; unless a game says, our stand-in is half the price.

    A sale cites `sale_rule`, if that is another. `unsellable` says why no shop takes an item, and
    `appraise` may ask what one with no price is worth. Only the sale of `loot` is listed.
    """

    rule: str
    wares: Callable[[Table], Sequence[str]] = priced
    list_price: Callable[[Table, str], int] = lambda table, name: table.number(name, "price")
    objection: Callable[[Table, Figure, str], Objection | None] = lambda *_: None
    in_stock: Callable[[Table, Figure, str], bool] = lambda *_: True
    offer: Callable[[Table, str], int] | None = None
    sale_rule: str = ""
    unsellable: Callable[[Table, Figure, str], Objection | None] = lambda *_: None
    appraise: Callable[[Table, Figure, str], int | None] = lambda *_: None
    loot: Callable[[Table, Figure], Sequence[str]] = lambda *_: ()

    def install(self, pack: Pack) -> None:
        friend, stated = params.FIGURE.optional("for"), params.whole_number("PRICE", 0).optional()
        stated = evolve(stated, label="Price")
        pack.verb("buy", self.rule, _WARE, stated, friend, step="shop", offers=_wanted)(_buy)
        rule = self.sale_rule or self.rule
        pack.verb("sell", rule, _FOR_SALE, stated, step="shop", offers=_unwanted)(_sell)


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


def _unwanted(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return ([name] for name in dict.fromkeys(table.book.part(Shop).loot(table, hero)))


def offer(table: Table, name: str) -> int:
    shop = table.book.part(Shop)
    return shop.offer(table, name) if shop.offer else shop.list_price(table, name) // 2


def _in_money(table: Table, amount: int) -> str:
    return f"{amount} {table.book.part(inventory.Inventory).purse}"


def _price_tag(table: Table, hero: Figure, name: str) -> str:
    from questlog.engine.commands.catalogue import wording

    cost = _in_money(table, price(table, hero, name))
    about = wording(table, name).rpartition(f", {cost}: ")[2]  # A rule may open with the price.
    return f"{cost}. {about[:1].upper()}{about[1:]}".strip()


def _offer_tag(table: Table, hero: Figure, name: str) -> str:
    return f"Fetches {_in_money(table, amount)}." if (amount := offer(table, name)) else ""


_ON_SALE = params.one_of("item", lambda table, _: table.book.part(Shop).wares(table))


def _read_ware(table: Table, hero: Figure, word: str) -> str:
    """In quotes, anything at all can be bought, at a price that the GM states."""
    read = params.any_name("ITEM").read if type(word) is Text else _ON_SALE.read
    name: str = read(table, hero, word)
    return name


def _with_a_price(table: Table, _: object) -> list[str]:
    shop = table.book.part(Shop)
    return [name for name in shop.wares(table) if shop.list_price(table, name)]


_WARE = evolve(_ON_SALE, read=_read_ware, samples=_with_a_price, explain=_price_tag)
_FOR_SALE = evolve(inventory.BELONGING, explain=_offer_tag)


def _must_be_the_gm(table: Table) -> None:
    if table.action.sender != GM:
        raise Refused("seat", "Only the GM may state a price.", OVERRIDE)


def _no_price(table: Table, line: str, name: str) -> Refused:
    reason = f"No shop of ours has a price for {words(name)}. State one, as in `{line} 10`."
    return Refused("malformed", reason, table.rule)


def _buy(table: Table, buyer: Figure, name: str, stated: int | None, friend: Figure | None) -> None:
    """Buy an item, at its price or at one that the GM states. `for` another hero, that one pays."""
    shop, owner = table.book.part(Shop), friend or buyer
    table.action.must_control(owner)
    if stated is not None:
        _must_be_the_gm(table)
    elif name not in shop.wares(table):
        raise _no_price(table, f'{buyer.id} buy "{name}"', name)
    table.check(Trading(buyer))
    if objection := shop.objection(table, owner, name):
        table.refuse(*objection)
    cost = price(table, owner, name) if stated is None else stated
    inventory.must_afford(table, owner, cost)
    if stated is not None or shop.in_stock(table, buyer, name):
        purchase(table, owner, name, cost)


def _sell(table: Table, seller: Figure, name: str, stated: int | None) -> None:
    """Sell an item, for what a shop offers or for what the GM states."""
    bags, item = table.book.part(inventory.Inventory), inventory.held(table, seller, name)
    if stated is not None:
        _must_be_the_gm(table)
    if item.kind in bags.bound:
        table.refuse(f"A {item.kind} cannot be sold.")
    table.check(Trading(seller))
    shop = table.book.part(Shop)
    if objection := shop.unsellable(table, seller, name):
        table.refuse(*objection)
    paid = stated
    if paid is None:
        paid = offer(table, name) or shop.appraise(table, seller, name)
    if paid is None:
        raise _no_price(table, f"{seller.id} sell {name}", name)
    inventory.sell(table, seller, item, paid)
