"""The moments that house rules can answer. Triggers may change the lists and drafts in them.

Those that every game has are the tabletop's, and can be imported from here as well.
"""

from attrs import field

from questlog.engine.api import Feature, Figure, Moment, moment
from questlog.engine.tabletop.moments import (  # noqa: F401
    Departing,
    Healing,
    QuestBegun,
    QuestOver,
    RoundEnded,
    TurnDue,
    TurnEnded,
    TurnStarted,
)
from questlog.events.classes import define
from questlog.rules.warhammer_quest.components import Card


@define
class Blow:
    """One attack in the making.

    A `sure` blow needs no roll to hit, one that is `stopped` does no damage, and one that
    `sweeps` can be a death-blow. `strength` and `dice` replace the attacker's own. One that was
    `entered` as its result has no dice, and no `Attacking` or `Aiming` is announced for it.
    """

    attacker: Figure
    target: Figure
    kind: str
    weapon: str = ""
    gang: int = 0
    sure: bool = False
    stopped: bool = False
    sweeps: bool = False
    strength: int | None = None
    dice: str = ""
    entered: bool = False


@define
class Draft:
    """Something about to happen, which a trigger may settle in its own way or change."""

    settled: bool = False
    number: int = 0
    rule: str = ""


@define
class Going:
    """What the ground costs a figure. It halts on each `eventful` square, for `Stepped`."""

    costs: dict[str, int] = field(factory=dict)
    eventful: set[str] = field(factory=set)
    wet: set[str] = field(factory=set)


@moment
class Abandoning(Moment):
    """No warrior is left on the board. A trigger may bring one back."""


@moment
class PowerRolled(Moment):
    """Comes before any Unexpected Event."""

    roll: int


@moment
class WarriorsDone(Moment):
    """The last warrior has had his turn."""


@moment
class Attacking(Moment):
    """An attack is declared. It can be vetoed."""

    target: Figure
    weapon: str
    kind: str


@moment
class Aiming(Moment):
    """The figure is about to roll to hit."""

    blow: Blow


@moment
class Struck(Moment):
    """The figure is hit, and damage is yet to be rolled."""

    blow: Blow


@moment
class Damaged(Moment):
    """The figure has taken a blow whose damage dice showed these faces."""

    faces: tuple[int, ...]


@moment
class Attacked(Moment):
    """The figure's blow is over, hit or miss."""

    blow: Blow


@moment
class Failed(Moment):
    """The figure has missed, or failed a test. Settling the draft has it rolled again."""

    draft: Draft


@moment
class Evaded(Moment):
    """The figure has dodged a blow or resisted a spell."""


@moment
class Falling(Moment):
    """The figure is at 0 Wounds."""


@moment
class Casting(Moment):
    """Can be vetoed. It is asked once for the caster and once for each target."""

    target: Figure


@moment
class Using(Moment):
    item: str
    patient: Figure
    draft: Draft


@moment
class Deploying(Moment):
    """The figure is in play and needs a place, as near to `target` as its kind likes."""

    target: Figure
    cornered: bool = False


@moment
class Ambushing(Moment):
    """Monsters are about to attack as they are placed, and there is time for a spell."""


@moment
class Queueing(Moment):
    """Monsters that play themselves go in this order. A trigger may change it, and no more."""

    monsters: list[Figure]


@moment
class Targeting(Moment):
    candidates: list[Figure]


@moment
class Closing(Moment):
    """The monster may move toward its target."""

    target: Figure


@moment
class Planning(Moment):
    going: Going


@moment
class Stepped(Moment):
    """The figure has walked from `origin` onto an eventful square. Settling ends its move."""

    origin: str
    draft: Draft


@moment
class Dealing(Moment):
    """The dungeon deck is about to be made up."""

    draft: Draft


@moment
class Revealing(Moment):
    """The odds, for and against, that a card from the lower deck is the objective."""

    odds: list[int]


@moment
class Laid(Moment):
    """A section is on the table, and the deck is yet to be divided among its exits."""

    section: Feature


@moment
class Divided(Moment):
    section: Feature


@moment
class Stacked(Moment):
    """Cards that had nowhere to go have been put behind a doorway."""

    pile: str


@moment
class Entering(Moment):
    """The figure has come into a section. The draft's number is how many events that brings."""

    section: Feature
    draft: Draft


@moment
class Unexpected(Moment):
    """An Unexpected Event is about to be drawn. It can be vetoed."""


@moment
class EventDrawn(Moment):
    name: str
    card: Card
    draft: Draft


@moment
class HazardMet(Moment):
    card: Card
    draft: Draft


@moment
class Arrived(Moment):
    """For each warrior, on reaching a settlement."""


@moment
class Locating(Moment):
    """A trigger adds the figure whose side and place this one shares, and records nothing."""

    hosts: list[Figure]
