"""Warhammer Quest (1995). Importing a module hooks its rules into the pack."""

from questlog.rules.warhammer_quest import adventure, bots, gear, lantern, party, results, shopping
from questlog.rules.warhammer_quest.pack import pack

__all__ = ["adventure", "bots", "gear", "lantern", "pack", "party", "results", "shopping"]
