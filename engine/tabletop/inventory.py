"""Carrying, equipping and handing over items and money."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.pack import Pack
from questlog.engine.rulebook.verbs import Param
from questlog.engine.sorts import Tag, TraitName
from questlog.engine.table import Table
from questlog.engine.table.holdings import ban_on
from questlog.engine.table.items import kind_of as kind_by_trait
from questlog.engine.table.space import BESIDE, Relation
from questlog.engine.table.triggers import Objection
from questlog.engine.tabletop.heroes import party
from questlog.engine.tabletop.moments import Handling, Received, Unequipped, Used
from questlog.engine.tabletop.turns import in_a_quest
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import GOLD, READY, STOWED, Figure, ItemState, Owner, id_of
from questlog.projections.state import Item


def _things(table: Table) -> list[str]:
    return [name for name, t in table.book.traits.items() if t.kind not in ("effect", "spell")]


@frozen
class Inventory:
    """What heroes carry. Its verbs cite `rule`, and need the machines' trigger "handle".

    `unfit` objects to an item that a figure may not use, beyond what its traits ban. `in_the_way`
    gives the ready items that must be stowed for one. Items of the kinds `worn` can be equipped
    and stowed, as can the table's own that change a stat. Those that are `bound` never change
    hands. During a quest, things are handed only to a friend within `reach`.
    `things` names the items that the game knows.
    """

    rule: str
    purse: str = GOLD
    unfit: Callable[[Table, Figure, str], Objection | None] = lambda table, figure, name: None
    in_the_way: Callable[[Table, Figure, str], Sequence[Item]] = lambda table, figure, name: ()
    worn: Collection[str] = ("item",)
    bound: Collection[str] = ("spell",)
    reach: Relation = BESIDE
    things: Callable[[Table], Collection[str]] = _things
    kind_of: Callable[[Table, str], str] = kind_by_trait

    def install(self, pack: Pack) -> None:
        rule, money = self.rule, params.whole_number(self.purse.upper(), 1)
        pack.verb("equip", rule, STOWED_GEAR, step="handle", order=8)(equip)
        pack.verb("stow", rule, READY_GEAR, step="handle", order=8)(stow)
        pack.verb("give", rule, BELONGING, FRIEND, step="handle", listed=False)(give)
        pack.verb("pay", rule, money, FRIEND, step="handle", listed=False)(pay)


def belongings(table: Table, figure: Figure, tag: Tag = "") -> list[Item]:
    """What a figure could hand over."""
    bound = table.book.part(Inventory).bound
    things = (item for item in table.items(figure) if item.kind not in bound)
    return [item for item in things if not tag or tag in table.tags(item.name)]


def held(table: Table, figure: Figure, name: TraitName, state: ItemState | None = None) -> Item:
    """An item that a figure must have: if there are several, one that is not in use."""
    if item := table.item(figure, name, state or STOWED) or table.item(figure, name, state):
        return item
    what = f"{state} {name}" if state else name
    raise Refused("rule", f"{figure} has no {what}.", table.rule)


def unfit(table: Table, figure: Figure, name: str) -> Objection | None:
    """Why a figure may not have an item ready."""
    if objection := table.book.part(Inventory).unfit(table, figure, name):
        return objection
    if ban := ban_on(table, figure, name, *table.tags(name)):
        return Objection(f"{figure} cannot use the {name} because of {ban.trait}.", ban.rule)
    return None


def state_on_arrival(table: Table, figure: Figure, name: str) -> ItemState:
    """An item is ready if it can be used alongside what is worn, and otherwise stowed."""
    if unfit(table, figure, name) or table.book.part(Inventory).in_the_way(table, figure, name):
        return STOWED
    return READY


def arriving(
    table: Table, figure: Figure, name: str, state: ItemState | None = None
) -> tuple[str, str, str, ItemState]:
    """The fields that every event of gaining an item starts with."""
    table.commit()
    kind = table.book.part(Inventory).kind_of(table, name)
    return figure.id, name, kind, state or state_on_arrival(table, figure, name)


def arrived(table: Table, figure: Figure, name: str, *, new: bool = True) -> None:
    table.action.touch(figure)
    table.announce(Received(figure, name, new))


def receive(
    table: Table,
    figure: Figure,
    name: TraitName,
    state: ItemState | None = None,
    *,
    new: bool = True,
) -> None:
    table.record(ev.ItemGained, *arriving(table, figure, name, state))
    arrived(table, figure, name, new=new)


def bring(table: Table, figure: Figure, name: TraitName, state: ItemState | None = None) -> None:
    """Have an item that a party file lists."""
    table.record(ev.ItemGained, *arriving(table, figure, name, state))
    table.action.touch(figure)
    table.announce(Received(figure, name, new=False, brought=True))


def find(table: Table, figure: Figure, name: TraitName) -> None:
    """Receive an item as treasure."""
    table.record(ev.ItemFound, *arriving(table, figure, name))
    arrived(table, figure, name)


@contextmanager
def using(
    table: Table, figure: Figure, name: TraitName, target: Figure | None = None
) -> Iterator[None]:
    """Use an item, on oneself unless there is a `target`. The block spends it, if that is due."""
    target = target or figure
    table.record(ev.ItemUsed, figure.id, name, "" if target.id == figure.id else target.id)
    yield
    table.announce(Used(figure, name, target))


def money(table: Table, owner: Owner) -> int:
    return table.counter(owner, table.book.part(Inventory).purse)


def find_money(table: Table, owner: Owner, amount: int) -> None:
    """Gain treasure, a bounty or a reward."""
    if amount:
        table.commit()
        purse = table.book.part(Inventory).purse
        table.record(ev.MoneyFound, id_of(owner), purse, amount, money(table, owner) + amount)


def sell(table: Table, figure: Figure, item: Item, price: int) -> None:
    table.announce(Unequipped(figure, item.name))
    purse, left = table.book.part(Inventory).purse, money(table, figure) + price
    table.record(ev.Sold, figure.id, item.name, item.state, purse, price, left)
    table.action.touch(figure)


def must_afford(table: Table, figure: Figure, amount: int) -> None:
    if (has := money(table, figure)) < amount:
        purse = table.book.part(Inventory).purse
        table.refuse(f"That takes {amount} {purse}, and {figure} has {has}.")


def spend_money(table: Table, figure: Figure, amount: int) -> None:
    """Refuse unless a figure has the amount, and take it."""
    must_afford(table, figure, amount)
    lose_money(table, figure, amount)


def lose_money(table: Table, figure: Figure, amount: int) -> int:
    """Take as much of an amount as a figure has, and return that."""
    lost = max(0, min(amount, money(table, figure)))
    table.add(figure, table.book.part(Inventory).purse, -lost)
    return lost


def _gear(state: ItemState) -> Param:
    def names(table: Table, figure: Figure) -> list[str]:
        worn = table.book.part(Inventory).worn
        own = {card.name for card in table.state.stated if card.modifiers}
        items = table.items(figure, state=state)
        return _names([item for item in items if item.kind in worn or item.name in own])

    def with_keepsakes(table: Table, figure: Figure) -> list[str]:
        things = table.book.part(Inventory).things(table)
        carried = (item for item in belongings(table, figure) if item.state == state)
        return [*names(table, figure), *(item.name for item in carried if item.name not in things)]

    return params.one_of(f"{state}-gear", names, valid=with_keepsakes)


def _names(items: Sequence[Item]) -> list[str]:
    return list(dict.fromkeys(item.name for item in items))


STOWED_GEAR, READY_GEAR = _gear(STOWED), _gear(READY)
BELONGING = params.one_of(
    "item",
    lambda table, figure: _names(belongings(table, figure)),
    valid=lambda table, figure: _names(table.items(figure)),
)
FRIEND = evolve(params.FIGURE, samples=lambda table, me: [f.id for f in party(table) if f != me])


def _handle(table: Table, figure: Figure, deed: str, name: str) -> None:
    handling = Handling(figure, deed, name)
    table.check(handling)
    table.announce(handling)


def equip(table: Table, figure: Figure, name: str) -> None:
    """Put on or take up stowed equipment, stowing whatever is in its way."""
    if objection := unfit(table, figure, name):
        table.refuse(*objection)
    _handle(table, figure, "equip", name)
    for item in table.book.part(Inventory).in_the_way(table, figure, name):
        _put_away(table, figure, item)
    table.turn(figure, held(table, figure, name, STOWED), READY)


def stow(table: Table, figure: Figure, name: str) -> None:
    """Take equipment off, and keep it."""
    _handle(table, figure, "stow", name)
    _put_away(table, figure, held(table, figure, name, READY))


def _put_away(table: Table, figure: Figure, item: Item) -> None:
    table.announce(Unequipped(figure, item.name))
    table.turn(figure, item, STOWED)


def must_be_within_reach(table: Table, figure: Figure, friend: Figure) -> None:
    if friend.side != figure.side:
        table.refuse(f"{friend} is not on {figure}'s side.")
    reach = table.book.part(Inventory).reach
    if (
        friend.id != figure.id
        and in_a_quest(table)
        and not table.space.allows(reach, figure, friend)
    ):
        table.refuse(f"{friend} is not {reach.phrase.format(figure)}.")


def _must_reach_another(table: Table, figure: Figure, friend: Figure) -> None:
    if friend.id == figure.id:
        raise Refused("rule", "Things are handed to another hero.", table.rule)
    must_be_within_reach(table, figure, friend)


def give(table: Table, figure: Figure, name: str, friend: Figure) -> None:
    """Hand an item to a hero within reach, or between quests to any hero."""
    _must_reach_another(table, figure, friend)
    item = held(table, figure, name)
    if item.kind in table.book.part(Inventory).bound:
        table.refuse(f"A {item.kind} cannot be handed over.")
    _handle(table, figure, "give", name)
    table.announce(Unequipped(figure, name))
    # An item that is spent, or the like, stays so.
    kept = None if item.state in (READY, STOWED) else item.state
    table.record(ev.ItemGiven, *arriving(table, friend, name, kept), figure.id, item.state)
    table.action.touch(figure)
    arrived(table, friend, name, new=False)


def pay(table: Table, figure: Figure, amount: int, friend: Figure) -> None:
    """Hand money to a hero within reach, or between quests to any hero."""
    _must_reach_another(table, figure, friend)
    must_afford(table, figure, amount)
    purse = table.book.part(Inventory).purse
    _handle(table, figure, "pay", purse)
    lose_money(table, figure, amount)
    table.add(friend, purse, amount)
