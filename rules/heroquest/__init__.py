"""HeroQuest, in its UK and US editions."""

from questlog.rules import import_rules
from questlog.rules.heroquest import bots
from questlog.rules.heroquest.pack import pack

__all__ = ["bots", "pack"]

import_rules(__name__)
