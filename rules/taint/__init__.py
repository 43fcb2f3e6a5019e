"""Spirit Points and Chaos Taints: house rules for HeroQuest."""

from questlog.rules.taint import (
    bots,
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
from questlog.rules.taint.common import pack

__all__ = [
    "bots",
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
