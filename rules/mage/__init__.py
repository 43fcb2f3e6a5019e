"""The mage's turn and four schools of magic."""

from questlog.rules import import_rules
from questlog.rules.mage.pack import pack

__all__ = ["pack"]

import_rules(__name__)
