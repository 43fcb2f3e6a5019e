"""Values that events carry and the state keeps."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, NewType

from attrs import evolve, field, frozen

# In a user's file, a name may be typed in any case and with spaces: "Cave Troll" is cave-troll.
Name = Annotated[str, "name"]

# An audience is one of these, or the name of the one seat that shares a secret with the GM.
EVERYONE, GM, NOBODY = "", "gm", "nobody"

# A figure's status is IN_PLAY or says why not. A figure that is GONE leaves the state.
IN_PLAY, DEAD, AWAY, GONE = "", "dead", "away", "gone"

# A side, or a state of items, that one game adds to those that all have: Own("dormant").
Own = NewType("Own", str)

# An item only has its effect while it is READY.
ItemState = Literal["ready", "stowed", "spent"] | Own
READY: Final = "ready"
STOWED: Final = "stowed"
SPENT: Final = "spent"

Side = Literal["heroes", "monsters"] | Own
HEROES: Final = "heroes"
MONSTERS: Final = "monsters"
HERO = "hero"  # The tag of a figure that belongs in the party file.

# Modifiers apply in this order. "halve" loses half, rounded down.
Op = Literal["base", "set", "add", "times", "halve", "at-least", "at-most", "exactly"]

# In every game's turn machine, the phases of a figure whose turn it is not. One that is standing
# by has begun its turn, and has let another go first.
WAITING, STANDING_BY, ENDED = RESTING = ("waiting", "standing-by", "ended")

CORE = "core"  # The pack of the engine's own rules, which every game has.
OVERRIDE = "core.override"  # The rule behind whatever the GM states.
QUEST = "quest"  # Owns the counters and markers of the quest as a whole.
GOLD = "gold"  # The counter of money, unless a game names another.
ROUND_NUMBER = "round"  # The counter of rounds.
DISTANCE = "distance"  # In the tally of a turn, how far the figure has moved.
MISSED = "missed"  # In the tally of a turn that the figure has had to miss.

INCHES = "inches"  # The geometry whose places are points.
AREAS = "areas"  # The geometry whose places each hold several figures.
MOVEMENT = "movement"  # The counter of what is left of a move.
PLAN = "plan"  # The hidden feature whose "rows" are the board, if that is not all as it shows.
FIXED = "fixed"  # A detail of features that are part of the board, and stay on it.
CONTENT = "content"  # The kind of document that changes what is in a game's box.


@frozen
class Figure:
    """A miniature and its printed stat line, which comes from the rule `rule`."""

    id: str
    name: str
    kind: str
    side: Side
    seat: str
    rule: str
    profile: Mapping[str, int] = field(factory=dict, hash=False)
    tags: tuple[str, ...] = ()
    status: str = IN_PLAY

    def __str__(self) -> str:
        return self.name


def other_side(side: Side) -> Side:
    return HEROES if side == MONSTERS else MONSTERS


Owner = Figure | str  # A figure, or a name such as "party" or "quest".


def id_of(owner: Owner) -> str:
    return owner if isinstance(owner, str) else owner.id


@frozen
class Feature:
    """Anything on the board that is not a figure: a door, a trap, a table, a hidden monster.

    A door's two places are the squares it joins. `blocks` is "", "move", or "sight" for both.
    """

    id: str
    kind: str
    label: str
    places: tuple[str, ...] = ()
    state: str = ""
    blocks: Literal["", "move", "sight"] = ""
    details: Mapping[str, str] = field(factory=dict, hash=False)
    audience: str = EVERYONE

    def __str__(self) -> str:
        ends = self.places[:: max(1, len(self.places) - 1)]
        return " at ".join(filter(None, (self.label.replace("-", " "), "-".join(ends))))


@frozen
class Modifier:
    """One step in reckoning a number. `source` is the owner/name of an effect or item."""

    stat: str
    op: Op
    amount: int
    rule: str
    source: str = ""
    audience: str = EVERYONE


@frozen
class Statement:
    """Something of the table's own, as the GM stated it.

    `sort` is "figure" for a kind of figure, whose `numbers` are its stats and which may be `like`
    one of the game's. Otherwise it is the kind of an item, or "effect".
    """

    name: str
    sort: str
    like: str = ""
    numbers: Mapping[str, int] = field(factory=dict, hash=False)
    modifiers: tuple[Modifier, ...] = ()
    tags: tuple[str, ...] = ()
    audience: str = EVERYONE

    @property
    def is_figure(self) -> bool:
        return self.sort == "figure"

    def replaces(self, old: "Statement") -> bool:
        """A secret that is told to a second seat, unchanged, stays known to the first."""
        if (old.name, old.is_figure) != (self.name, self.is_figure):
            return False
        is_retold = old != self and evolve(old, audience=self.audience) == self
        return not is_retold or self.audience == EVERYONE


@frozen
class Rule:
    """A rule's wording. `origin` is "source", "unverified" or "ours".

    `ruling` is our default where the source is silent. A `descriptive` rule has no mechanics,
    and one with `switch` can be switched off.
    """

    id: str
    text: str
    origin: str = "source"
    ruling: str = ""
    descriptive: bool = False
    switch: bool = False
