"""The moments of Sword & Sorcery that an expansion can answer with a trigger or a veto."""

from questlog.engine.api import Figure, Moment, moment
from questlog.engine.tabletop.moments import (  # noqa: F401
    Died,
    QuestBegun,
    QuestOver,
    Received,
    Recovering,
    Spawned,
    TurnEnded,
    TurnStarted,
    Unequipped,
    Used,
    Wounded,
)
from questlog.rules.sword_sorcery.components import Attack, Cards


@moment
class Shuffling(Moment):
    """A quest's decks are being made. Triggers add sets of cards. The figure is the first hero."""

    sets: list[Cards]


@moment
class Ticking(Moment):
    """Vetoes keep a Time Phase from touching a figure's Body Conditions."""


@moment
class Ticked(Moment):
    """Fire and Poison have done their work in a Time Phase."""


@moment
class TimePassed(Moment):
    """The timed effects of a Time Phase, after every Body Condition and before cooldowns."""


@moment
class Doing(Moment):
    """Vetoes forbid a kind of activity."""

    activity: str


@moment
class Leaving(Moment):
    """Vetoes keep a figure from leaving its area by choice."""


@moment
class Entered(Moment):
    """A figure has come into an area, by choice or not."""

    area: str


@moment
class Looking(Moment):
    """Vetoes cut a line of sight that leaves `area` by its edge with `toward`."""

    area: str
    toward: str


@moment
class Arming(Moment):
    """Triggers record nothing. They add what the attack becomes, each with the rule behind it."""

    weapon: str
    attacks: list[tuple[Attack, str]]

    @property
    def attack(self) -> Attack:
        return self.attacks[-1][0]


@moment
class Aiming(Moment):
    """Vetoes keep an attack off a target."""

    target: Figure
    attack: Attack


@moment
class Attacking(Moment):
    """The dice are about to be rolled. Triggers add tags; "cancelled" ends the attack."""

    target: Figure
    weapon: str
    tags: list[str]


@moment
class Afflicted(Moment):
    """The figure receives a trait of the kind "special", which is wholly up to the triggers."""

    name: str
    rank: int
    by: Figure | None


@moment
class RankChanged(Moment):
    pass


@moment
class CardMoment(Moment):
    card: str


@moment
class Receiving(CardMoment):
    """Vetoes refuse a card that the GM deals or a hero chooses."""


@moment
class Using(CardMoment):
    """Vetoes refuse the use of a card, a weapon included."""


@moment
class Cooling(CardMoment):
    """Vetoes keep a card out of the cooldown system."""
