"""HeroQuest, in its UK and US editions. Importing a module hooks its rules into the pack."""

from questlog.rules.heroquest import (
    book,
    bots,
    campaign,
    combat,
    gear,
    geometry,
    movement,
    party,
    search,
    spells,
    traps,
    turns,
    us,
)
from questlog.rules.heroquest.box import pack

__all__ = [
    "book",
    "bots",
    "campaign",
    "combat",
    "gear",
    "geometry",
    "movement",
    "pack",
    "party",
    "search",
    "spells",
    "traps",
    "turns",
    "us",
]
