"""The mage's turn and four schools of magic. Importing a module hooks its rules into the pack."""

from questlog.rules.mage import battle, bots, cards, combat, dark, element, light, mages, spirit
from questlog.rules.mage.box import pack

__all__ = [
    "battle",
    "bots",
    "cards",
    "combat",
    "dark",
    "element",
    "light",
    "mages",
    "pack",
    "spirit",
]
