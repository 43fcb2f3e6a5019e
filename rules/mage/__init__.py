"""The mage's turn and four schools of magic. Importing a module hooks its rules into the pack."""

from questlog.rules.mage import (
    battle,
    bots,
    cards,
    dark,
    element,
    light,
    mages,
    mishaps,
    spirit,
    stated,
)
from questlog.rules.mage.pack import pack

__all__ = [
    "battle",
    "bots",
    "cards",
    "dark",
    "element",
    "light",
    "mages",
    "mishaps",
    "pack",
    "spirit",
    "stated",
]
