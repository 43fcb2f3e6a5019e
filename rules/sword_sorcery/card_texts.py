"""What each card does, in words for a page to show."""

from questlog.engine.table import Table
from questlog.projections.narration import words
from questlog.rules.sword_sorcery.cards import card_named, described
from questlog.rules.sword_sorcery.components import POWER, Card, stock
from questlog.rules.sword_sorcery.pack import pack


def card_texts(table: Table) -> dict[str, str]:
    names = [*stock(table).cards, *described(table)]
    return {name: _text(table, card_named(table, name)) for name in names}


def _text(table: Table, card: Card) -> str:
    if card.kind == POWER and card.rule in table.book.rules:
        return table.book.rules[card.rule].text
    numbers = {"heals": card.heals, "defence": card.defence, "cooldown": card.cooldown}
    parts = [*card.parts(), *(f"{what} {number}" for what, number in numbers.items() if number)]
    if card.grants:
        parts.append(f"grants {words(card.grants)}")
    return f"{card.kind.capitalize()}: {', '.join(parts)}." if parts else ""


pack.roles["card_texts"] = card_texts
