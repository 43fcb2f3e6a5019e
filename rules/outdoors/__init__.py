"""Outdoors Adventures: house rules for Warhammer Quest."""

from questlog.authoring import import_rules
from questlog.rules.outdoors.pack import pack

__all__ = ["pack"]

import_rules(__name__)
