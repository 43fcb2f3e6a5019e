"""The moments of HeroQuest that house rules can answer with a trigger or a veto.

Those that every game has are offered here too.
"""

from collections.abc import Callable, Container
from enum import StrEnum

from questlog.engine.api import Feature, Figure, Moment, frozen, moment
from questlog.engine.tabletop.moments import (  # noqa: F401
    Departing,
    Died,
    Dying,
    Felled,
    QuestBegun,
    QuestOver,
    Recovering,
    Trading,
    TurnDue,
    TurnEnded,
    TurnStarted,
    Wounded,
)

# Tags of an attack, and of the wounds and dice pools that come of it.
MELEE, MISSILE, SPELL = "melee", "missile", "spell"
MAIN = "main"  # The figure's own attack action, as opposed to one that a rule adds.
ENTERED = "entered"  # It was given as its result, so none of its dice are to be rolled.


class Lasts(StrEnum):
    """HeroQuest's own durations. Each is until the holder has done, or met with, this."""

    ATTACK = "attack"
    ATTACKED = "attacked"
    DEFENCE = "defence"
    MOVE = "move"
    MOVEMENT_ROLL = "movement-roll"
    STEP = "step"


@moment
class MonstersComing(Moment):
    """The monsters' phase begins. It is announced for each hero."""


@frozen
class Barrier:
    """Forbids steps from one square to the next. With no positions, `text` is the reminder."""

    rule: str
    text: str
    forbids: Callable[[str, str], bool]

    @classmethod
    def around(cls, rule: str, text: str, places: Container[str]) -> "Barrier":
        return cls(rule, text, lambda _, there: there in places)


@moment
class Planning(Moment):
    """A route is about to be found. Triggers add barriers, and record nothing."""

    barriers: list[Barrier]


@moment
class Stepped(Moment):
    """A hero has entered a square."""

    came_from: str


@moment
class MoveEnded(Moment):
    pass


@moment
class Noticing(Moment):
    """Vetoes keep a figure from revealing a feature in its view."""

    feature: Feature


@moment
class Discovering(Moment):
    """Vetoes keep a hero from placing or waking a monster in view, which has these tags."""

    place: str
    tags: tuple[str, ...]


@moment
class Aiming(Moment):
    """Vetoes refuse an attack or a spell on this target. `how` is MELEE, MISSILE or SPELL."""

    target: Figure
    how: str


@moment
class Declaring(Moment):
    """With no positions, vetoes may ask about the board, and refuse an attack or a spell."""

    target: Figure
    how: str
    needs_sight: bool


@moment
class Attacking(Moment):
    """A main attack is about to be rolled."""

    target: Figure
    tags: tuple[str, ...]


@moment
class AttackMade(Moment):
    target: Figure
    tags: tuple[str, ...]
    wounds: int


@moment
class Missed(Moment):
    """A main attack was entered as a miss, and no target was named."""


@moment
class WasAttacked(Moment):
    by: Figure
    tags: tuple[str, ...]


@moment
class Finding(Moment):
    """Vetoes make a search find nothing. The action is still spent."""

    sought: str


@moment
class Preparing(Moment):
    """Triggers add figures whose spell cards the caster may use, and record nothing."""

    holders: list[Figure]


@moment
class Cast(Moment):
    """A spell card has been used as an action."""

    spell: str
    holder: Figure
