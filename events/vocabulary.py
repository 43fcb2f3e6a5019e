"""Everything that can happen at the table. Packs share these events and add none.

Stored rows hold an event's tag and then its fields in order, so both are part of the file format,
and hashed: a released event never gains or loses a field. Add another event instead.
Events have no slots, because a frozen class without them is built in half the time.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from attrs import frozen

from questlog.events.parts import Feature, Figure, ItemState, Modifier, Rule, Statement


@frozen(slots=False)
class Event:
    """`rule` caused it; `audience` may know of it, and `rule_audience` may know of the rule."""

    tag: ClassVar[str]
    reveals: ClassVar[bool]

    rule: str
    audience: str
    rule_audience: str


E = TypeVar("E", bound=Event)
VOCABULARY: dict[str, type[Event]] = {}


def event(tag: str, *, reveals: bool = False) -> Callable[[type[E]], type[E]]:
    """Add an event to the vocabulary. A player cannot undo one that `reveals` something."""

    def register(cls: type[E]) -> type[E]:
        cls.tag, cls.reveals = tag, reveals
        VOCABULARY[tag] = cls
        return cls

    return register


# Setting up


@event("game")
@frozen(slots=False)
class GameStarted(Event):
    nonce: str


@event("pack")
@frozen(slots=False)
class PackAdded(Event):
    pack: str
    version: str
    rules: tuple[Rule, ...]
    dice: Mapping[str, tuple[str, ...]]


@event("option")
@frozen(slots=False)
class OptionSet(Event):
    option: str
    value: str


@event("switch")
@frozen(slots=False)
class RuleSwitched(Event):
    switched: str
    on: bool


@event("seat")
@frozen(slots=False)
class SeatSet(Event):
    """`player` is "person" or "bot"; `dice` and `cards` are "engine" or "table"."""

    seat: str
    player: str
    dice: str
    cards: str


@event("document")
@frozen(slots=False)
class DocumentRead(Event):
    """A quest or party file, kept until it is set up. An empty `name` puts it away.

    One of the kind "content" holds a table's own figures and cards, and is kept for good.
    """

    kind: str
    name: str
    text: str


@event("quest", reveals=True)
@frozen(slots=False)
class QuestStarted(Event):
    title: str
    briefing: str


@event("outcome")
@frozen(slots=False)
class QuestEnded(Event):
    """An empty `outcome` reopens a finished game for another quest."""

    outcome: str


@event("phase")
@frozen(slots=False)
class PhaseEntered(Event):
    machine: str
    owner: str
    phase: str


# Turns


@event("turn")
@frozen(slots=False)
class TurnBegun(PhaseEntered):
    """The owner's tally of what it has spent starts afresh."""


@event("done")
@frozen(slots=False)
class TurnEnded(PhaseEntered):
    """Whatever movement the owner had left is lost."""


@event("spent")
@frozen(slots=False)
class Spent(Event):
    """A figure has used `amount` of something that each turn allows it, such as attacks."""

    figure: str
    what: str
    amount: int


@event("rested")
@frozen(slots=False)
class TurnsCleared(Event):
    """Every figure is back at the start of `machine`, with nothing spent."""

    machine: str


@event("round")
@frozen(slots=False)
class RoundBegun(TurnsCleared):
    """`owner` keeps the round's number. What was said of where figures stand no longer holds."""

    owner: str
    number: int


# The board


@event("board")
@frozen(slots=False)
class BoardLaid(Event):
    """An empty board. On squares, walls part unlike symbols; "." is corridor and " " is rock."""

    geometry: str
    rows: tuple[str, ...]


@event("area", reveals=True)
@frozen(slots=False)
class AreaLaid(Event):
    """The board grows: these squares get the one-character symbol `area`."""

    area: str
    places: tuple[str, ...]


@event("seen", reveals=True)
@frozen(slots=False)
class SquaresSeen(Event):
    places: tuple[str, ...]


@event("feature", reveals=True)
@frozen(slots=False)
class FeaturePlaced(Event):
    feature: Feature


@event("changed")
@frozen(slots=False)
class FeatureChanged(Event):
    feature: str
    state: str


@event("opened")
@frozen(slots=False)
class Opened(FeatureChanged):
    figure: str


@event("cleared")
@frozen(slots=False)
class FeatureRemoved(Event):
    feature: str


@event("placed", reveals=True)
@frozen(slots=False)
class FigurePlaced(Event):
    figure: Figure
    place: str


@event("moved")
@frozen(slots=False)
class FigureMoved(Event):
    """`via` holds the places passed on the way, separated by spaces."""

    figure: str
    to: str
    via: str


@event("walked")
@frozen(slots=False)
class Walked(FigureMoved):
    """A move of the figure's own, which counts `distance` and has `left` to go on with."""

    distance: int
    left: int


@event("removed")
@frozen(slots=False)
class FigureRemoved(Event):
    figure: str
    status: str


@event("located")
@frozen(slots=False)
class Located(Event):
    """With no positions: of those `asked` about, the ones `found` so related to `figure`."""

    figure: str
    relation: str
    asked: tuple[str, ...]
    found: tuple[str, ...]


@event("unlocated")
@frozen(slots=False)
class LocationsForgotten(Event):
    """What was said of where `figure` stands no longer holds. Empty means everyone."""

    figure: str


# Sheets


@event("counter")
@frozen(slots=False)
class CounterChanged(Event):
    owner: str
    counter: str
    by: int
    value: int


@event("stat")
@frozen(slots=False)
class StatChanged(Event):
    """`shown` is the value without its secret modifiers."""

    figure: str
    stat: str
    value: int
    shown: int
    modifiers: tuple[Modifier, ...]


@event("effect")
@frozen(slots=False)
class EffectGained(Event):
    owner: str
    name: str
    until: str
    value: int
    source: str


@event("ended")
@frozen(slots=False)
class EffectLost(Event):
    owner: str
    name: str


@event("extended")
@frozen(slots=False)
class DurationChanged(Event):
    owner: str
    name: str
    until: str


@event("item")
@frozen(slots=False)
class ItemGained(Event):
    owner: str
    name: str
    kind: str
    state: ItemState


@event("turned")
@frozen(slots=False)
class ItemChanged(Event):
    owner: str
    name: str
    was: ItemState
    state: ItemState


@event("lost")
@frozen(slots=False)
class ItemLost(Event):
    owner: str
    name: str
    was: ItemState


@event("marker")
@frozen(slots=False)
class MarkerPlaced(Event):
    owner: str
    marker: str
    side: str


@event("flipped")
@frozen(slots=False)
class MarkerFlipped(Event):
    owner: str
    marker: str
    side: str


@event("unmarked")
@frozen(slots=False)
class MarkerRemoved(Event):
    owner: str
    marker: str


# The table's own


@event("stated")
@frozen(slots=False)
class Stated(Event):
    statement: Statement


@event("restated")
@frozen(slots=False)
class Restated(Event):
    """A number of the figure's own stat line is now `value`."""

    figure: str
    stat: str
    was: int
    value: int


@event("renamed")
@frozen(slots=False)
class Renamed(Event):
    figure: str
    was: str
    name: str


# Wounds


@frozen(slots=False)
class LifeChanged(Event):
    """The figure's `counter` went from `was` to `value`, up or down as the game counts it.

    `by` is the figure that did it, and `cause` the weapon, spell or the like. Either may be empty.
    """

    figure: str
    amount: int
    by: str
    cause: str
    counter: str
    was: int
    value: int


@event("wounded")
@frozen(slots=False)
class Wounded(LifeChanged):
    pass


@event("healed")
@frozen(slots=False)
class Healed(LifeChanged):
    pass


@event("killed")
@frozen(slots=False)
class Killed(FigureRemoved):
    by: str
    cause: str


# Treasure and trade


@event("found")
@frozen(slots=False)
class ItemFound(ItemGained):
    pass


@event("loot")
@frozen(slots=False)
class MoneyFound(CounterChanged):
    """Treasure, a bounty or a reward."""


@event("given")
@frozen(slots=False)
class ItemGiven(ItemGained):
    """The item leaves `giver`, with whom its state was `was`."""

    giver: str
    was: ItemState


@event("bought")
@frozen(slots=False)
class Bought(ItemGained):
    """The owner paid `price` from the counter `purse`, which now holds `left`."""

    purse: str
    price: int
    left: int


@event("sold")
@frozen(slots=False)
class Sold(ItemLost):
    purse: str
    price: int
    left: int


# Chance


@event("rolled", reveals=True)
@frozen(slots=False)
class DiceRolled(Event):
    """`counted` is the face that scores, "total" for a sum, or empty when each face matters.

    `key` is empty for dice entered from the table, and `faces` when only `natural` was entered.
    `result` is `natural` after its modifiers.
    """

    figure: str
    purpose: str
    die: str
    count: int
    faces: tuple[str, ...]
    counted: str
    natural: int
    result: int
    key: str
    modifiers: tuple[Modifier, ...]


@event("drawn", reveals=True)
@frozen(slots=False)
class CardDrawn(Event):
    """The top slot of `pile` turned out to be `card`. With no pile, it was a random pick."""

    figure: str
    purpose: str
    pile: str
    card: str
    key: str


@event("shuffled")
@frozen(slots=False)
class CardsAdded(Event):
    """The cards join `pool`, and as many face-down slots of that pool go under `pile`."""

    pile: str
    pool: str
    cards: tuple[str, ...]


@event("dealt")
@frozen(slots=False)
class PileArranged(Event):
    """The face-down slots of a pile from the top, each naming the pool that it will come from."""

    pile: str
    slots: tuple[str, ...]


@event("pool")
@frozen(slots=False)
class PoolFilled(Event):
    """The cards that a pool's slots may turn out to be. There may be more than it has slots."""

    pool: str
    cards: tuple[str, ...]


@event("boxed")
@frozen(slots=False)
class PileCleared(Event):
    pile: str


@event("luck")
@frozen(slots=False)
class LuckChanged(Event):
    luck: int


# Deeds and words


@event("attacked")
@frozen(slots=False)
class Attacked(Event):
    figure: str
    target: str
    weapon: str


@event("result")
@frozen(slots=False)
class ResultEntered(Attacked):
    """An attack that was settled at the real table, with no dice on record.

    `result` is "kill", "wound" or "miss". A miss may have no `target`.
    """

    result: str


@event("used")
@frozen(slots=False)
class ItemUsed(Event):
    figure: str
    item: str
    target: str


@event("searched", reveals=True)
@frozen(slots=False)
class Searched(Event):
    figure: str
    sought: str


@event("cast")
@frozen(slots=False)
class SpellCast(Event):
    figure: str
    spell: str
    target: str


@event("sprung", reveals=True)
@frozen(slots=False)
class TrapSprung(Event):
    figure: str
    trap: str
    place: str


@event("happened")
@frozen(slots=False)
class Narrated(Event):
    """An outcome that changes nothing, such as a spell resisted."""

    figure: str
    text: str


@event("told", reveals=True)
@frozen(slots=False)
class Told(Event):
    figure: str
    text: str


@event("reminder")
@frozen(slots=False)
class Reminded(Event):
    """A rule that only the people at the real board can apply."""

    figure: str
    text: str


@event("asked")
@frozen(slots=False)
class Asked(Event):
    """The action waits for `seat`. An answer is `verb` and then words such as the `options`.

    `spare` is what was typed ahead and not yet used. For a roll, `dice` have these `faces`.
    """

    figure: str
    purpose: str
    seat: str
    text: str
    verb: str
    options: tuple[str, ...]
    spare: str
    faces: tuple[str, ...] = ()
    dice: int = 0


@event("answered")
@frozen(slots=False)
class Answered(Event):
    figure: str
    purpose: str
    answer: tuple[str, ...]


@event("interposed")
@frozen(slots=False)
class Interposed(Event):
    """Begins an entry that is no part of the action that waits, and that leaves it waiting."""


@event("deferred")
@frozen(slots=False)
class Deferred(Event):
    """A line of `seat` is to be played once the turns before it are over. Empty gives it up."""

    seat: str
    line: str


@event("override")
@frozen(slots=False)
class Overridden(Event):
    reason: str


# The record


@event("rewound")
@frozen(slots=False)
class Rewound(Event):
    """Play left the entry `left`. `below` is the next undo, beneath this, to redo; or 0."""

    left: int
    below: int


@event("amended")
@frozen(slots=False)
class Amended(Event):
    """Closes an amended line. The original line ended at `left`."""

    target: int
    change: str
    left: int
    reason: str


@event("note")
@frozen(slots=False)
class Noted(Event):
    text: str


@event("dispute")
@frozen(slots=False)
class Disputed(Event):
    target: int
    claim: str


@event("ruling")
@frozen(slots=False)
class RulingGiven(Event):
    dispute: int
    verdict: str
    reason: str


@event("committed")
@frozen(slots=False)
class SecretCommitted(Event):
    number: int
    commitment: str


@event("secret")
@frozen(slots=False)
class SecretKept(Event):
    number: int
    secret: str
    salt: str


@event("revealed")
@frozen(slots=False)
class SecretRevealed(Event):
    number: int
    secret: str
    salt: str
