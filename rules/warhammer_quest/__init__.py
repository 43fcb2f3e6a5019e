"""Warhammer Quest (1995)."""

from questlog.rules import import_rules
from questlog.rules.warhammer_quest.pack import pack

__all__ = ["pack"]

import_rules(__name__)
