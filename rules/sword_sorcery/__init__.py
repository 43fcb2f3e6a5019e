"""Sword & Sorcery, with our own starter set. Importing a module hooks its rules into the pack."""

from questlog.rules.sword_sorcery import actions, bots, campaign, party, powers, rounds
from questlog.rules.sword_sorcery.box import pack

__all__ = ["actions", "bots", "campaign", "pack", "party", "powers", "rounds"]
