"""Sewer adventures: house rules for Warhammer Quest."""

from questlog.rules.sewer import afflictions, bots, building, floods, obstacles, rooms
from questlog.rules.sewer.pack import pack

__all__ = ["afflictions", "bots", "building", "floods", "obstacles", "pack", "rooms"]
