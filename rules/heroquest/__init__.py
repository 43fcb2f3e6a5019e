"""HeroQuest, UK edition. Importing a module hooks its rules into the pack."""

from questlog.rules.heroquest import (
    book,
    bots,
    campaign,
    combat,
    gear,
    movement,
    party,
    search,
    spells,
    traps,
    turns,
)
from questlog.rules.heroquest.box import pack

__all__ = [
    "book",
    "bots",
    "campaign",
    "combat",
    "gear",
    "movement",
    "pack",
    "party",
    "search",
    "spells",
    "traps",
    "turns",
]
