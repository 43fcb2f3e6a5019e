"""The moments of HeroQuest that house rules can answer with a trigger or a veto."""

from collections.abc import Callable, Container

from attrs import frozen

from questlog.engine.rulebook.hooks import Moment, moment
from questlog.events.parts import Feature, Figure

# Tags of an attack, and of the wounds and dice pools that come of it.
MELEE, MISSILE, SPELL = "melee", "missile", "spell"
MAIN = "main"  # The figure's own attack action, as opposed to one that a rule adds.


@moment
class QuestBegun(Moment):
    """A hero stands on the stairway."""


@moment
class QuestOver(Moment):
    """A hero has lived through a quest."""


@moment
class Recovering(Moment):
    """Vetoes keep a counter from being restored between quests."""

    counter: str


@moment
class Trading(Moment):
    """Vetoes refuse a purchase."""


@moment
class Departing(Moment):
    """A hero is about to leave town."""


@moment
class MonstersComing(Moment):
    """The monsters' phase begins. It is announced for each hero."""


@moment
class TurnDue(Moment):
    """A trigger may fire "skip" on the turn machine, and the turn is then missed."""


@moment
class TurnStarted(Moment):
    pass


@moment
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
class WasAttacked(Moment):
    by: Figure
    tags: tuple[str, ...]


@moment
class Wounded(Moment):
    """Body has been lost, and death has not yet been checked."""

    losses: list[int]  # A trigger that takes more Body adds it here, for the later ones to count.
    by: Figure | None
    tags: tuple[str, ...]

    @property
    def amount(self) -> int:
        return sum(self.losses)


@moment
class Dying(Moment):
    """Vetoes keep a figure with no Body left in play."""


@moment
class Felled(Moment):
    """A figure has no Body left, and dies unless a trigger heals it."""


@moment
class Died(Moment):
    pass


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
