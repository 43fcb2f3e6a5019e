"""Reading cards: those of the boxes, those known by name alone, and what a hero has in hand."""

from attrs import evolve

from questlog.engine.api import READY, Figure, Item, Objection, Statement, Table, stating, words
from questlog.rules.sword_sorcery import components
from questlog.rules.sword_sorcery.components import ACTION, ACTIVITIES, ATTACK_STATS, BOX, Card
from questlog.rules.sword_sorcery.terms import NAMED

CARRIED = (components.WEAPON, components.ITEM)
FACE_UP = "face-up"
COOLDOWN, HEAL = OWN_NUMBERS = ("cooldown", "heal")


def card_named(table: Table, name: str) -> Card:
    """What the table has stated of a card, or else its data. One with neither is a plain item."""
    said = stating.statement_of(table, name)
    if not said or said.sort not in components.KINDS:
        return components.stock(table).cards.get(name) or Card(tags=(NAMED,))
    card = Card(
        kind=said.sort,
        activity=next((tag for tag in said.tags if tag in ACTIVITIES), ACTION),
        cooldown=said.numbers.get(COOLDOWN, 0),
        use=HEAL if HEAL in said.numbers else "",
        heals=said.numbers.get(HEAL, 0),
        price=said.numbers.get(stating.PRICE, 0),
        tags=(NAMED, *(tag for tag in said.tags if tag not in ACTIVITIES)),
    )
    return components.restated(card, said.numbers)


def describe(table: Table, name: str, said: Card) -> None:
    """Note what the table says of a card that is known by name alone."""
    numbers = {COOLDOWN: said.cooldown} if said.cooldown else {}
    stating.state(table, Statement(name, said.kind, "", numbers, (), (said.activity, *said.tags)))


def interpret(table: Table, said: Statement) -> Statement:
    """On a card, red=2 is its own attack and red+2 a gift to its holder's.

    `gm give` names no kind of card, so the numbers tell a power from a weapon or a potion.
    """
    if said.sort not in components.KINDS:
        return said
    attack = [each for each in said.modifiers if each.op == "set" and each.stat in ATTACK_STATS]
    numbers = {**{each.stat: each.amount for each in attack}, **said.numbers}
    others = tuple(each for each in said.modifiers if each not in attack)
    said = evolve(said, numbers=numbers, modifiers=others)
    if said.tags:
        return said
    if COOLDOWN in numbers:
        return evolve(said, sort=components.POWER, tags=(components.COMBAT if attack else ACTION,))
    if HEAL in numbers:
        return evolve(said, tags=(components.FREE, "consumed"))
    return evolve(said, sort=components.WEAPON) if attack else said


def described(table: Table) -> list[str]:
    return [said.name for said in table.state.stated if said.sort in components.KINDS]


def playable_cards(table: Table) -> list[str]:
    """Those of which we know at least what activity they take."""
    of_classes = [name for line in components.stock(table).heroes.values() for name in line.cards]
    dealt = [name for name in described(table) if set(ACTIVITIES) & set(table.tags(name))]
    return [*components.stock(table).cards, *of_classes, *dealt]


def known_cards(table: Table) -> list[str]:
    return list(dict.fromkeys([*playable_cards(table), *described(table)]))


def priced_cards(table: Table) -> list[str]:
    names = dict.fromkeys([*components.stock(table).cards, *described(table)])
    return [name for name in names if card_named(table, name).price]


def hands(table: Table, hero: Figure) -> list[str]:
    """The equipped weapons, the main hand's first."""
    return [item.name for item in table.items(hero, components.WEAPON, READY)]


def no_free_hand(table: Table, hero: Figure, name: str) -> Objection | None:
    is_weapon = card_named(table, name).kind == components.WEAPON
    if is_weapon and len(hands(table, hero)) >= BOX(table).numbers.hands:
        return Objection(f"{hero}'s hands are full.", "ss.activity.actions")
    return None


def in_the_bag(table: Table, hero: Figure) -> list[Item]:
    """What takes up a slot of the Inventory."""
    carried = (item for item in table.items(hero) if item.kind in CARRIED)
    return [item for item in carried if item.kind == components.ITEM or item.state != READY]


def card_texts(table: Table) -> dict[str, str]:
    """What each card does, in words for a page to show."""
    names = [*components.stock(table).cards, *described(table)]
    return {name: _text(table, card_named(table, name)) for name in names}


def _text(table: Table, card: Card) -> str:
    if card.kind == components.POWER and card.rule in table.book.rules:
        return table.book.rules[card.rule].text
    numbers = {"heals": card.heals, "defence": card.defence, "cooldown": card.cooldown}
    parts = [*card.parts(), *(f"{what} {number}" for what, number in numbers.items() if number)]
    if card.grants:
        parts.append(f"grants {words(card.grants)}")
    return f"{card.kind.capitalize()}: {', '.join(parts)}." if parts else ""
