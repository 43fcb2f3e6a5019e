"""Items, and cards in the hand."""

from questlog.engine.sorts import TraitName
from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.parts import READY, ItemState, Owner, id_of
from questlog.projections.state import Item


def items(
    table: Recorder, owner: Owner, kind: str = "", state: ItemState | None = None
) -> list[Item]:
    held = table.state.items.get(id_of(owner), ())
    return [item for item in held if kind in ("", item.kind) and state in (None, item.state)]


def item(
    table: Recorder, owner: Owner, name: TraitName, state: ItemState | None = None
) -> Item | None:
    for held in table.state.items.get(id_of(owner), ()):
        if held.name == name and state in (None, held.state):
            return held
    return None


def kind_of(table: Recorder, name: str) -> str:
    trait = table.book.traits.get(name)
    return trait.kind if trait else "item"


def give(
    table: Recorder, owner: Owner, name: TraitName, state: ItemState = READY, kind: str = ""
) -> None:
    table.record(ev.ItemGained, id_of(owner), name, kind or kind_of(table, name), state)
    table.action.touch(owner)


def turn(table: Recorder, owner: Owner, item: Item, state: ItemState) -> None:
    if item.state != state:
        table.record(ev.ItemChanged, id_of(owner), item.name, item.state, state)
        table.action.touch(owner)


def take(table: Recorder, owner: Owner, item: Item) -> None:
    table.record(ev.ItemLost, id_of(owner), item.name, item.state)
    table.action.touch(owner)


def discard(table: Recorder, owner: Owner, name: TraitName, state: ItemState | None = None) -> None:
    """Take one item of a name, if the owner has any."""
    if held := item(table, owner, name, state):
        take(table, owner, held)
