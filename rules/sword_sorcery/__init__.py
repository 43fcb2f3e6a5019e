"""Sword & Sorcery, with our own starter set. Importing a module hooks its rules into the pack."""

from questlog.rules.sword_sorcery import (
    actions,
    bots,
    campaign,
    card_texts,
    party,
    powers,
    ranks,
    rounds,
    script,
)
from questlog.rules.sword_sorcery.pack import pack

__all__ = [
    "actions",
    "bots",
    "campaign",
    "card_texts",
    "pack",
    "party",
    "powers",
    "ranks",
    "rounds",
    "script",
]
