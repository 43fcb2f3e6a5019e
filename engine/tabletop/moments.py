"""The moments that every game has. Each means the same in all of them."""

from questlog.engine.rulebook.hooks import Moment, moment
from questlog.events.parts import Figure

# Turns and rounds


@moment
class TurnDue(Moment):
    """A turn is about to begin, even one that is to be missed.

    It is missed if a veto objects, or if a trigger fires "skip" on the turn machine.
    """


@moment
class TurnStarted(Moment):
    """Comes after the effects that last until "turn-start" have ended."""


@moment
class TurnEnded(Moment):
    """Comes before the effects that last until "turn-end" end."""


@moment
class RoundEnded(Moment):
    """For each hero, before the effects that last until "round-end" end."""


# Wounds


@moment
class Wounded(Moment):
    """Life has been lost, and death has not yet been checked."""

    losses: list[int]  # A trigger that takes more life adds it here, for the later ones to count.
    by: Figure | None
    tags: tuple[str, ...]

    @property
    def amount(self) -> int:
        return sum(self.losses)


@moment
class Dying(Moment):
    """Vetoes keep a figure with no life left in play."""


@moment
class Felled(Moment):
    """A figure has no life left, and falls unless a trigger heals it."""


@moment
class Died(Moment):
    """The figure has left play, and `area` is where it stood."""

    area: str
    by: Figure | None


@moment
class Healing(Moment):
    """The figure is about to heal a patient. It can be vetoed."""

    patient: Figure


@moment
class Healed(Moment):
    """The figure has got some life back."""


# Figures


@moment
class Spawned(Moment):
    """A monster or a companion has entered play."""


@moment
class Joined(Moment):
    """A hero has entered the party, or come back to it."""


@moment
class Mustering(Moment):
    """A hero is about to join or leave the party. It is vetoed during a quest."""


@moment
class Overruled(Moment):
    """The GM has changed this figure, and rules such as death may now apply."""


# Belongings


@moment
class Handling(Moment):
    """The figure is about to equip, stow or give a card, or to pay. It can be vetoed."""

    deed: str
    card: str


@moment
class Received(Moment):
    """`new` is false for a card that was handed over, picked up, or `brought` in a party file."""

    card: str
    new: bool
    brought: bool = False


@moment
class Unequipped(Moment):
    """A card is about to be stowed, dropped, sold or handed over."""

    card: str


@moment
class Used(Moment):
    """An item has been used, and spent if it is to be. What the game has it do comes next."""

    card: str
    target: Figure


@moment
class Trading(Moment):
    """Vetoes keep a figure from buying or selling."""


# Quests


@moment
class QuestBegun(Moment):
    """For each hero, once the quest is set up."""


@moment
class QuestEnding(Moment):
    """For each survivor, before the board is cleared and anyone recovers."""

    outcome: str


@moment
class Recovering(Moment):
    """Vetoes keep a counter from being restored after a quest."""

    counter: str


@moment
class QuestOver(Moment):
    """For each survivor, once they have recovered."""

    outcome: str


@moment
class Departing(Moment):
    """For each hero, on setting out for the next quest."""
