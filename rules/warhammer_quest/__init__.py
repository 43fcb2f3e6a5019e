"""Warhammer Quest (1995). Importing a module hooks its rules into the pack."""

from questlog.rules.warhammer_quest import bots, campaign, lantern, travel
from questlog.rules.warhammer_quest.box import pack

__all__ = ["bots", "campaign", "lantern", "pack", "travel"]
