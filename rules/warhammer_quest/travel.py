"""The journey to a settlement, its hazards, and the settlement's shops."""

from collections.abc import Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, inventory, shop
from questlog.rules.warhammer_quest import deck, event_cards, moments, settings
from questlog.rules.warhammer_quest.components import BOX, Card
from questlog.rules.warhammer_quest.figures import Lasts, leader, warriors
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import HALTED, ROUND, WEEKS, Round

BOUND_FOR = "settlement"
TOLL, RANSOM = "d6x20", "d6x50"

SETTLEMENT = ql.one_of("settlement", lambda table, _: BOX(table).settlements)
SHOPS = ("general-store", "weaponsmith", "fletcher", "armourer")


@pack.verb("travel", "whq.travel", SETTLEMENT, by=ql.TABLE, step="travel")
def travel(table: Table, settlement: str) -> None:
    """Set out for a village, a town or a city."""
    ql.must_have_a_party(table)
    table.mark(ql.QUEST, BOUND_FOR, settlement)
    table.set_counter(ql.QUEST, WEEKS, BOX(table).settlements[settlement].weeks)


@pack.after(ROUND, "week", rule="whq.travel")
def _week(table: Table) -> None:
    table.add(ql.QUEST, WEEKS, -1)
    if not (card := _from_the_book(table) if settings.from_the_book(table) else _rolled(table)):
        return
    table.announce(met := moments.HazardMet(leader(table), card, moments.Draft()))
    if not met.draft.settled:
        quick_roll(table, card, warriors(table))


def _rolled(table: Table) -> Card:
    with table.citing("whq.hazard.table"):
        card = ql.look_up(BOX(table).hazards, ql.d66(table, None, "hazard"))
        table.say(None, f"{ql.words(card.name).capitalize() or 'A hazard'}.")
    return card


def _from_the_book(table: Table) -> Card | None:
    """One of our hazards is played. For any other, the journey halts while the GM plays it."""
    ours = {card.name: card for card in BOX(table).hazards.values() if card.name}
    name = deck.ask_name(table, "hazard", "Which hazard does this week bring?", ["none", *ours])
    if name != "none":
        with table.citing("whq.book"):
            table.say(None, f"{ql.words(name).capitalize()}.")
            if name not in ours:
                table.mark(ql.QUEST, HALTED, "yes")
                table.remind(None, "Play it with `gm` commands, and then say `next`.")
    return ours.get(name)


@pack.after(ROUND, "next", rule="whq.travel")
def _travel_on(table: Table) -> None:
    if table.phase(ROUND) == Round.JOURNEY:
        table.unmark(ql.QUEST, HALTED)


def quick_roll(table: Table, card: Card, party: Sequence[Figure]) -> None:
    with table.citing(card.rule):
        if card.name == "brigands":
            _brigands(table, party)
        elif card.name != "prisoner" or table.confirm(party[0], "rescue", "Try to free him?"):
            event_cards.play_card(table, card, party)


def _brigands(table: Table, party: Sequence[Figure]) -> None:
    if table.confirm(party[0], "toll", "Does the party pay the toll?"):
        for warrior in party:
            inventory.lose_money(table, warrior, ql.roll(table, warrior, "toll", TOLL))
    else:
        fight_brigands(table, party)


def fight_brigands(table: Table, party: Sequence[Figure]) -> None:
    if table.total(None, "brigands", len(party)) > table.total(None, "kills", len(party)):
        for warrior in party:
            inventory.lose_money(table, warrior, ql.roll(table, warrior, "gold", RANSOM))
    else:
        table.say(None, "The brigands are beaten.")


@pack.entering(ROUND, Round.SETTLEMENT, rule="whq.travel")
def _arrive(table: Table) -> None:
    for warrior in warriors(table):
        table.announce(moments.Arrived(warrior))


@pack.leaving(ROUND, Round.SETTLEMENT, rule="whq.travel")
def _leave(table: Table) -> None:
    for warrior in warriors(table):
        table.expire(warrior, Lasts.SETTLEMENT)
    table.expire(ql.QUEST, Lasts.SETTLEMENT)
    table.unmark(ql.QUEST, BOUND_FOR)


def wares(table: Table) -> list[str]:
    return shop.priced(table, *SHOPS)


def roll_for_stock(
    table: Table, buyer: Figure, item: ql.TraitName, dice: int, sure: int = 1000
) -> bool:
    """Roll against the item's `stock`. A roll of `sure` finds anything."""
    found = table.total(buyer, "stock", dice) >= min(table.number(item, "stock"), sure)
    if not found:
        table.say(buyer, f"There is no {item.replace('-', ' ')} to be had.")
    return found


def _in_stock(table: Table, warrior: Figure, item: str) -> bool:
    """Each warrior asks after each item once in a visit."""
    if table.effect(warrior, f"_none-{item}"):
        table.refuse(f"{warrior} has already found that there is no {item} here.")
    settlement = table.markers(ql.QUEST).get(BOUND_FOR)  # The GM may allow a purchase anywhere.
    if not settlement or table.effect(warrior, f"_some-{item}"):
        return True
    dice = BOX(table).settlements[settlement].stock_dice
    found = roll_for_stock(table, warrior, item, dice)
    table.gain(warrior, f"_some-{item}" if found else f"_none-{item}", Lasts.SETTLEMENT)
    return found


def _offer(table: Table, item: str) -> int:
    return table.number(item, "resale", table.number(item, "price") // 2)


pack.use(ql.Shop("whq.stock", wares, in_stock=_in_stock, offer=_offer, sale_rule="whq.sale"))
