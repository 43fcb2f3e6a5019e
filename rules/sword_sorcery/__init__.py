"""Sword & Sorcery, with our own starter set."""

from questlog.rules import import_rules
from questlog.rules.sword_sorcery.pack import pack

__all__ = ["pack"]

import_rules(__name__)
