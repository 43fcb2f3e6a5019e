"""The moments that a battle has besides those of every game."""

from questlog.engine.api import Moment, moment


@moment
class Moved(Moment):
    """A figure has ended a move. One that is `provoking` may draw an opportunity charge."""

    provoking: bool = True


@moment
class Fallen(Moment):
    """A figure has left the battle, for whatever reason: it died, fled, defected or vanished."""
