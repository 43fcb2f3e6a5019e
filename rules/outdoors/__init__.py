"""Outdoors Adventures: house rules for Warhammer Quest."""

from questlog.rules.outdoors import bots, cover, hazards, protection
from questlog.rules.outdoors.pack import pack

__all__ = ["bots", "cover", "hazards", "pack", "protection"]
