"""The moments of HeroQuest that house rules can answer with a trigger or a veto."""

from collections.abc import Callable, Container

from attrs import frozen

from questlog.engine.pack import Moment
from questlog.events.parts import Feature, Figure

# Tags of an attack, and of the wounds and dice pools that come of it.
MELEE, MISSILE, SPELL = "melee", "missile", "spell"
MAIN = "main"  # The figure's own attack action, as opposed to one that a rule adds.


@frozen
class QuestBegun(Moment):
    """A hero stands on the stairway."""


@frozen
class QuestOver(Moment):
    """A hero has lived through a quest."""


@frozen
class Recovering(Moment):
    """Vetoes keep a counter from being restored between quests."""

    counter: str


@frozen
class Trading(Moment):
    """Vetoes refuse a purchase."""


@frozen
class Departing(Moment):
    """A hero is about to leave town."""


@frozen
class MonstersComing(Moment):
    """The monsters' phase begins. It is announced for each hero."""


@frozen
class TurnDue(Moment):
    """A trigger may fire "skip" on the turn machine, and the turn is then missed."""


@frozen
class TurnStarted(Moment):
    pass


@frozen
class TurnEnded(Moment):
    pass


@frozen
class Barrier:
    """Forbids steps from one square to the next. With no positions, `text` is the reminder."""

    rule: str
    text: str
    forbids: Callable[[str, str], bool]

    @classmethod
    def around(cls, rule: str, text: str, places: Container[str]) -> "Barrier":
        return cls(rule, text, lambda _, there: there in places)


@frozen
class Planning(Moment):
    """A route is about to be found. Triggers add barriers, and record nothing."""

    barriers: list[Barrier]


@frozen
class Stepped(Moment):
    """A hero has entered a square."""

    came_from: str


@frozen
class MoveEnded(Moment):
    pass


@frozen
class Noticing(Moment):
    """Vetoes keep a figure from revealing a feature in its view."""

    feature: Feature


@frozen
class Aiming(Moment):
    """Vetoes refuse an attack or a spell on this target. `how` is MELEE, MISSILE or SPELL."""

    target: Figure
    how: str


@frozen
class Attacking(Moment):
    """A main attack is about to be rolled."""

    target: Figure
    tags: tuple[str, ...]


@frozen
class AttackMade(Moment):
    target: Figure
    tags: tuple[str, ...]
    wounds: int


@frozen
class WasAttacked(Moment):
    by: Figure
    tags: tuple[str, ...]


@frozen
class Wounded(Moment):
    """Body has been lost, and death has not yet been checked."""

    losses: list[int]  # A trigger that takes more Body adds it here, for the later ones to count.
    by: Figure | None
    tags: tuple[str, ...]

    @property
    def amount(self) -> int:
        return sum(self.losses)


@frozen
class Dying(Moment):
    """Vetoes keep a figure with no Body left in play."""


@frozen
class Felled(Moment):
    """A figure has no Body left, and dies unless a trigger heals it."""


@frozen
class Died(Moment):
    pass


@frozen
class Finding(Moment):
    """Vetoes make a search find nothing. The action is still spent."""

    sought: str


@frozen
class Preparing(Moment):
    """Triggers add figures whose spell cards the caster may use, and record nothing."""

    holders: list[Figure]


@frozen
class Cast(Moment):
    """A spell card has been used as an action."""

    spell: str
    holder: Figure
