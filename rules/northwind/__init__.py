"""Northwind Tales, for Sword & Sorcery. Importing a module hooks its rules into the pack."""

from questlog.rules.northwind import (
    bots,
    conditions,
    decks,
    enemies,
    fishing,
    journeys,
    legends,
    party,
    terrain,
    weapons,
)
from questlog.rules.northwind.pack import pack

__all__ = [
    "bots",
    "conditions",
    "decks",
    "enemies",
    "fishing",
    "journeys",
    "legends",
    "pack",
    "party",
    "terrain",
    "weapons",
]
