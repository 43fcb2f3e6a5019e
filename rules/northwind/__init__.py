"""Northwind Tales, for Sword & Sorcery."""

from questlog.authoring import import_rules
from questlog.rules.northwind.pack import pack

__all__ = ["pack"]

import_rules(__name__)
