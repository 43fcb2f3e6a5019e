"""What each card does, in words for a page to show."""

from questlog.engine.api import Table, words
from questlog.rules.sword_sorcery import cards, components
from questlog.rules.sword_sorcery.pack import pack


def card_texts(table: Table) -> dict[str, str]:
    names = [*components.stock(table).cards, *cards.described(table)]
    return {name: _text(table, cards.card_named(table, name)) for name in names}


def _text(table: Table, card: components.Card) -> str:
    if card.kind == components.POWER and card.rule in table.book.rules:
        return table.book.rules[card.rule].text
    numbers = {"heals": card.heals, "defence": card.defence, "cooldown": card.cooldown}
    parts = [*card.parts(), *(f"{what} {number}" for what, number in numbers.items() if number)]
    if card.grants:
        parts.append(f"grants {words(card.grants)}")
    return f"{card.kind.capitalize()}: {', '.join(parts)}." if parts else ""


pack.roles["card_texts"] = card_texts
