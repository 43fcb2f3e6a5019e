"""Sewer adventures: house rules for Warhammer Quest."""

from questlog.authoring import import_rules
from questlog.rules.sewer.pack import pack

__all__ = ["pack"]

import_rules(__name__)
