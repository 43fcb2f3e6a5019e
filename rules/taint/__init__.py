"""Spirit Points and Chaos Taints: house rules for HeroQuest."""

from questlog.authoring import import_rules
from questlog.rules.taint.pack import pack

__all__ = ["pack"]

import_rules(__name__)
