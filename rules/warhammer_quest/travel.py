"""The journey to a settlement, its hazards, and its shops."""

from collections.abc import Sequence

from questlog.engine.chance.expressions import d66, look_up, roll
from questlog.engine.commands import params
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.engine.tabletop import markets
from questlog.events.parts import QUEST, Figure
from questlog.rules.warhammer_quest.box import BOX, ROUND, leader, pack, warriors
from questlog.rules.warhammer_quest.campaign import must_have_a_party
from questlog.rules.warhammer_quest.components import Card
from questlog.rules.warhammer_quest.gear import receive
from questlog.rules.warhammer_quest.happenings import WEEKS, resolve
from questlog.rules.warhammer_quest.moments import Arrived, Departing, Draft, HazardMet

SHOPS = ("general-store", "weaponsmith", "fletcher", "armourer")
BOUND_FOR = "settlement"
TOLL, RANSOM = "d6x20", "d6x50"

SETTLEMENT = params.one_of("settlement", lambda table, _: BOX(table).settlements)


@pack.verb("travel", "whq.travel", SETTLEMENT, by=TABLE, step="travel")
def travel(table: Table, settlement: str) -> None:
    """Set out for a village, a town or a city."""
    must_have_a_party(table)
    table.advance(ROUND, "travel")
    table.mark(QUEST, BOUND_FOR, settlement)
    table.set_counter(QUEST, WEEKS, BOX(table).settlements[settlement].weeks)


@pack.step("week", "whq.travel", lambda table: table.phase(ROUND) == "journey", order=20)
def week(table: Table) -> None:
    if table.counter(QUEST, WEEKS) <= 0 or not warriors(table):
        table.advance(ROUND, "arrive")
        for warrior in warriors(table):
            table.announce(Arrived(warrior))
        return
    table.add(QUEST, WEEKS, -1)
    with table.citing("whq.hazard.table"):
        card = look_up(BOX(table).hazards, d66(table, None, "hazard"))
        table.say(None, f"{card.name.replace('-', ' ').capitalize() or 'A hazard'}.")
    table.announce(met := HazardMet(leader(table), card, Draft()))
    if not met.draft.settled:
        quick_roll(table, card, warriors(table))


def quick_roll(table: Table, card: Card, party: Sequence[Figure]) -> None:
    with table.citing(card.rule):
        if card.name == "brigands":
            _brigands(table, party)
        elif card.name != "prisoner" or table.confirm(party[0], "rescue", "Try to free him?"):
            resolve(table, card, party)


def _brigands(table: Table, party: Sequence[Figure]) -> None:
    if table.confirm(party[0], "toll", "Does the party pay the toll?"):
        for warrior in party:
            markets.pay(table, warrior, roll(table, warrior, "toll", TOLL))
    else:
        fight_brigands(table, party)


def fight_brigands(table: Table, party: Sequence[Figure]) -> None:
    if table.total(None, "brigands", len(party)) > table.total(None, "kills", len(party)):
        for warrior in party:
            markets.pay(table, warrior, roll(table, warrior, "gold", RANSOM))
    else:
        table.say(None, "The brigands are beaten.")


WARE = params.one_of("item", lambda table, _: markets.wares(table, *SHOPS))


@pack.verb("buy", "whq.stock", WARE, step="shop")
def buy(table: Table, warrior: Figure, item: str) -> None:
    """Buy an item if it is in stock. Each warrior asks after each item once in a visit."""
    if table.effect(warrior, f"_none-{item}"):
        table.refuse(f"{warrior} has already found that there is no {item} here.")
    markets.must_afford(table, warrior, item)
    dice = BOX(table).settlements[table.markers(QUEST)[BOUND_FOR]].stock_dice
    if not table.effect(warrior, f"_some-{item}"):
        found = markets.in_stock(table, warrior, item, dice)
        table.gain(warrior, f"_some-{item}" if found else f"_none-{item}", "settlement")
        if not found:
            return
    with table.citing(table.book.traits[item].rule):
        markets.pay(table, warrior, markets.price(table, warrior, item))
        receive(table, warrior, item)


@pack.verb("depart", "whq.travel", by=TABLE, step="depart")
def depart(table: Table) -> None:
    """Go on to the next quest."""
    must_have_a_party(table)
    if table.phase(ROUND) == "settlement":
        for warrior in warriors(table):
            table.announce(Departing(warrior))
            table.expire(warrior, "settlement")
        table.expire(QUEST, "settlement")
        table.unmark(QUEST, BOUND_FOR)
    table.advance(ROUND, "depart")
