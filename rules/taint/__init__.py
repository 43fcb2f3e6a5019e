"""Spirit Points and Chaos Taints: house rules for HeroQuest."""

from questlog.rules.taint import (
    bots,
    combat,
    curse,
    khorne,
    nurgle,
    obvious,
    party,
    settlements,
    slaanesh,
    spirit,
    subtle,
    tzeentch,
)
from questlog.rules.taint.pack import pack

__all__ = [
    "bots",
    "combat",
    "curse",
    "khorne",
    "nurgle",
    "obvious",
    "pack",
    "party",
    "settlements",
    "slaanesh",
    "spirit",
    "subtle",
    "tzeentch",
]
