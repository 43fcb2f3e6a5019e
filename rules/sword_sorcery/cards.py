"""Reading cards: those of the boxes, those known by name alone, and what a hero has in hand."""

from questlog.engine.table import Table
from questlog.events.parts import READY, Figure
from questlog.projections.state import Item
from questlog.rules.sword_sorcery.components import ACTION, BOX, ITEM, WEAPON, Card, stock
from questlog.rules.sword_sorcery.terms import NAMED, PARTY

CARRIED = (WEAPON, ITEM)
FACE_UP = "face-up"


def card_named(table: Table, name: str) -> Card:
    """A card's data or, for one known by name alone, the little that was said of it."""
    if known := stock(table).cards.get(name):
        return known
    said = table.markers(PARTY).get(f"_{name}", f"{ITEM} {ACTION} 0")
    kind, activity, cooldown, *tags = said.split()
    return Card(kind=kind, activity=activity, cooldown=int(cooldown), tags=(NAMED, *tags))


def describe(table: Table, name: str, said: Card) -> None:
    """Note what the table says of a card that is known by name alone."""
    tags = [tag for tag in said.tags if tag != NAMED]
    table.mark(PARTY, f"_{name}", " ".join([said.kind, said.activity, str(said.cooldown), *tags]))


def described(table: Table) -> list[str]:
    """The party's notes on enemies, unlike those on cards, hold numbers such as hp=9."""
    noted = table.markers(PARTY)
    return [marker[1:] for marker in noted if marker[0] == "_" and "=" not in noted[marker]]


def known_cards(table: Table) -> list[str]:
    """Those with data, and those that have been described, or that someone holds."""
    held = [item.name for items in table.state.items.values() for item in items]
    of_classes = [name for line in stock(table).heroes.values() for name in line.cards]
    return list(dict.fromkeys([*stock(table).cards, *of_classes, *described(table), *held]))


def priced_cards(table: Table) -> list[str]:
    return [name for name, each in stock(table).cards.items() if each.price]


def hands(table: Table, hero: Figure) -> list[str]:
    """The equipped weapons, the main hand's first."""
    return [item.name for item in table.items(hero, WEAPON, READY)]


def no_free_hand(table: Table, hero: Figure, name: str) -> tuple[str, str] | None:
    if (
        card_named(table, name).kind == WEAPON
        and len(hands(table, hero)) >= BOX(table).numbers.hands
    ):
        return "ss.activity.actions", f"{hero}'s hands are full."
    return None


def in_the_bag(table: Table, hero: Figure) -> list[Item]:
    """What takes up a slot of the Inventory."""
    carried = (item for item in table.items(hero) if item.kind in CARRIED)
    return [item for item in carried if item.kind == ITEM or item.state != READY]
