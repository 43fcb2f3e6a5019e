"""A settlement's shops, and rolling for stock."""

from questlog.engine.api import QUEST, Figure, Shop, Table, shop
from questlog.rules.warhammer_quest.components import BOX
from questlog.rules.warhammer_quest.figures import Lasts
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.travel import BOUND_FOR

SHOPS = ("general-store", "weaponsmith", "fletcher", "armourer")


def wares(table: Table) -> list[str]:
    return shop.priced(table, *SHOPS)


def roll_for_stock(table: Table, buyer: Figure, item: str, dice: int, sure: int = 1000) -> bool:
    """Roll against the item's `stock`. A roll of `sure` finds anything."""
    found = table.total(buyer, "stock", dice) >= min(shop.number(table, item, "stock"), sure)
    if not found:
        table.say(buyer, f"There is no {item.replace('-', ' ')} to be had.")
    return found


def _in_stock(table: Table, warrior: Figure, item: str) -> bool:
    """Each warrior asks after each item once in a visit."""
    if table.effect(warrior, f"_none-{item}"):
        table.refuse(f"{warrior} has already found that there is no {item} here.")
    settlement = table.markers(QUEST).get(BOUND_FOR)  # The GM may allow a purchase anywhere.
    if not settlement or table.effect(warrior, f"_some-{item}"):
        return True
    dice = BOX(table).settlements[settlement].stock_dice
    found = roll_for_stock(table, warrior, item, dice)
    table.gain(warrior, f"_some-{item}" if found else f"_none-{item}", Lasts.SETTLEMENT)
    return found


def _offer(table: Table, item: str) -> int:
    return shop.number(table, item, "resale", shop.number(table, item, "price") // 2)


pack.use(Shop("whq.stock", wares, in_stock=_in_stock, offer=_offer, sale_rule="whq.sale"))
