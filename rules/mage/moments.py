"""The moments of a battle: the tabletop's, and two of this game's own."""

from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.tabletop.moments import (
    Died,
    Healed,
    QuestBegun,
    QuestOver,
    RoundEnded,
    Spawned,
    TurnDue,
    TurnEnded,
    TurnStarted,
    Wounded,
)

__all__ = [
    "Died",
    "Fallen",
    "Healed",
    "Moved",
    "QuestBegun",
    "QuestOver",
    "RoundEnded",
    "Spawned",
    "TurnDue",
    "TurnEnded",
    "TurnStarted",
    "Wounded",
]


@moment
class Moved(Moment):
    """A figure has ended a move. One that is `provoking` may draw an opportunity charge."""

    provoking: bool = True


@moment
class Fallen(Moment):
    """A figure has left the battle, for whatever reason: it died, fled, defected or vanished."""
