"""HeroQuest, in its UK and US editions. Importing a module hooks its rules into the pack."""

from questlog.rules.heroquest import (
    body,
    book,
    bots,
    campaign,
    combat,
    gear,
    large,
    movement,
    party,
    passages,
    search,
    spells,
    traps,
    turns,
    us,
)
from questlog.rules.heroquest.pack import pack

__all__ = [
    "body",
    "book",
    "bots",
    "campaign",
    "combat",
    "gear",
    "large",
    "movement",
    "pack",
    "party",
    "passages",
    "search",
    "spells",
    "traps",
    "turns",
    "us",
]
