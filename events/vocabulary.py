"""Everything that can happen at the table. Packs share these events and add none.

Stored rows hold an event's tag and then its fields in order, so both are part of the file format,
and hashed: a released event never gains or loses a field. Add another event instead.
Events have no slots, because a frozen class without them is built in half the time.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, Literal, TypeVar

from attrs import frozen

from questlog.events.parts import Feature, Figure, ItemState, Modifier, Rule, Statement


@frozen(slots=False, eq=False, repr=False)
class Event:
    """`rule` caused it; `audience` may know of it, and `rule_audience` may know of the rule."""

    tag: ClassVar[str]
    reveals: ClassVar[bool]

    rule: str
    audience: str
    rule_audience: str

    # All events share these, since making them for each class would slow every start-up.

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.tag, *vars(self).values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"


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
@frozen(slots=False, eq=False, repr=False)
class GameStarted(Event):
    """The first event. No seat sees it, so that nobody can test guesses against a hash."""

    nonce: str


@event("pack")
@frozen(slots=False, eq=False, repr=False)
class PackAdded(Event):
    """A rule pack is in force from here on, with its wording and the faces of its dice."""

    pack: str
    version: str
    rules: tuple[Rule, ...]
    dice: Mapping[str, tuple[str, ...]]


@event("tracked")
@frozen(slots=False, eq=False, repr=False)
class Tracked(Event):
    """What a pack's counter or marker means, so that a summary needs no pack.

    Life falls to 0, unless it counts wounds up to the stat `limit`. `label` is what a pack calls
    one of its "own".
    """

    role: Literal["life", "money", "own"]
    name: str
    limit: str
    label: str


@event("option")
@frozen(slots=False, eq=False, repr=False)
class OptionSet(Event):
    """An option has this value from here on."""

    option: str
    value: str


@event("switch")
@frozen(slots=False, eq=False, repr=False)
class RuleSwitched(Event):
    """The GM has switched one rule on or off."""

    switched: str
    on: bool


@event("seat")
@frozen(slots=False, eq=False, repr=False)
class SeatSet(Event):
    """`player` is "person" or "bot"; `dice` and `cards` are "engine" or "table"."""

    seat: str
    player: str
    dice: str
    cards: str


@event("document")
@frozen(slots=False, eq=False, repr=False)
class DocumentRead(Event):
    """A quest or party file, kept until it is set up. An empty `name` puts it away.

    One of the kind "content" holds a table's own figures and cards, and is kept for good.
    """

    kind: str
    name: str
    text: str


@event("quest", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class QuestStarted(Event):
    """A quest is set up."""

    title: str
    briefing: str


@event("outcome")
@frozen(slots=False, eq=False, repr=False)
class QuestEnded(Event):
    """An empty `outcome` reopens a finished game for another quest."""

    outcome: str


@event("phase")
@frozen(slots=False, eq=False, repr=False)
class PhaseEntered(Event):
    """`owner` is a figure, or empty in a machine that the whole table shares."""

    machine: str
    owner: str
    phase: str


# Turns


@event("turn")
@frozen(slots=False, eq=False, repr=False)
class TurnBegun(PhaseEntered):
    """The owner's tally of what it has spent starts afresh."""


@event("done")
@frozen(slots=False, eq=False, repr=False)
class TurnEnded(PhaseEntered):
    """Whatever movement the owner had left is lost."""


@event("spent")
@frozen(slots=False, eq=False, repr=False)
class Spent(Event):
    """A figure has used `amount` of something that each turn allows it, such as attacks."""

    figure: str
    what: str
    amount: int


@event("rested")
@frozen(slots=False, eq=False, repr=False)
class TurnsCleared(Event):
    """Every figure is back at the start of `machine`, with nothing spent."""

    machine: str


@event("round")
@frozen(slots=False, eq=False, repr=False)
class RoundBegun(TurnsCleared):
    """`owner` keeps the round's number. What was said of where figures stand no longer holds."""

    owner: str
    number: int


# The board


@event("board")
@frozen(slots=False, eq=False, repr=False)
class BoardLaid(Event):
    """An empty board. On squares, walls part unlike symbols; "." is corridor and " " is rock."""

    geometry: str
    rows: tuple[str, ...]


@event("area", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class AreaLaid(Event):
    """The board grows: these squares get the one-character symbol `area`."""

    area: str
    places: tuple[str, ...]


@event("seen", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class SquaresSeen(Event):
    """These squares have come into view."""

    places: tuple[str, ...]


@event("feature", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class FeaturePlaced(Event):
    """A door, a trap or a piece of furniture is put down, or is found."""

    feature: Feature


@event("changed")
@frozen(slots=False, eq=False, repr=False)
class FeatureChanged(Event):
    """The feature with this ID is in another state."""

    feature: str
    state: str


@event("opened")
@frozen(slots=False, eq=False, repr=False)
class Opened(FeatureChanged):
    """`figure` has opened a door, a gate or a chest."""

    figure: str


@event("cleared")
@frozen(slots=False, eq=False, repr=False)
class FeatureRemoved(Event):
    """The feature with this ID leaves the board."""

    feature: str


@event("placed", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class FigurePlaced(Event):
    """A figure comes into play, or back into it. With no positions, `place` is empty."""

    figure: Figure
    place: str


@event("moved")
@frozen(slots=False, eq=False, repr=False)
class FigureMoved(Event):
    """`via` holds the places passed on the way, separated by spaces."""

    figure: str
    to: str
    via: str


@event("walked")
@frozen(slots=False, eq=False, repr=False)
class Walked(FigureMoved):
    """A move of the figure's own, which counts `distance` and has `left` to go on with."""

    distance: int
    left: int


@event("removed")
@frozen(slots=False, eq=False, repr=False)
class FigureRemoved(Event):
    """`status` says why: "dead", "away", a word of the game's, or "gone" if it is cleared away."""

    figure: str
    status: str


@event("located")
@frozen(slots=False, eq=False, repr=False)
class Located(Event):
    """With no positions: of those `asked` about, the ones `found` so related to `figure`."""

    figure: str
    relation: str
    asked: tuple[str, ...]
    found: tuple[str, ...]


@event("unlocated")
@frozen(slots=False, eq=False, repr=False)
class LocationsForgotten(Event):
    """What was said of where `figure` stands no longer holds. Empty means everyone."""

    figure: str


# Sheets


@event("counter")
@frozen(slots=False, eq=False, repr=False)
class CounterChanged(Event):
    """A number on a sheet has changed `by` so much, and is now `value`."""

    owner: str
    counter: str
    by: int
    value: int


@event("stat")
@frozen(slots=False, eq=False, repr=False)
class StatChanged(Event):
    """`shown` is the value without its secret modifiers."""

    figure: str
    stat: str
    value: int
    shown: int
    modifiers: tuple[Modifier, ...]


@event("effect")
@frozen(slots=False, eq=False, repr=False)
class EffectGained(Event):
    """`until` names the moment that ends it, and is empty if it lasts."""

    owner: str
    name: str
    until: str
    value: int
    source: str


@event("ended")
@frozen(slots=False, eq=False, repr=False)
class EffectLost(Event):
    """An effect has ended."""

    owner: str
    name: str


@event("extended")
@frozen(slots=False, eq=False, repr=False)
class DurationChanged(Event):
    """An effect will end at another moment."""

    owner: str
    name: str
    until: str


@event("item")
@frozen(slots=False, eq=False, repr=False)
class ItemGained(Event):
    """An item or a spell card is written on a sheet."""

    owner: str
    name: str
    kind: str
    state: ItemState


@event("turned")
@frozen(slots=False, eq=False, repr=False)
class ItemChanged(Event):
    """An item is readied, stowed or spent."""

    owner: str
    name: str
    was: ItemState
    state: ItemState


@event("lost")
@frozen(slots=False, eq=False, repr=False)
class ItemLost(Event):
    """An item is crossed off a sheet."""

    owner: str
    name: str
    was: ItemState


@event("marker")
@frozen(slots=False, eq=False, repr=False)
class MarkerPlaced(Event):
    """A marker is put down with this side up."""

    owner: str
    marker: str
    side: str


@event("flipped")
@frozen(slots=False, eq=False, repr=False)
class MarkerFlipped(Event):
    """A marker is turned to this side."""

    owner: str
    marker: str
    side: str


@event("unmarked")
@frozen(slots=False, eq=False, repr=False)
class MarkerRemoved(Event):
    """A marker is taken away."""

    owner: str
    marker: str


# The table's own


@event("stated")
@frozen(slots=False, eq=False, repr=False)
class Stated(Event):
    """The GM has stated a kind of figure, an item or an effect of the table's own."""

    statement: Statement


@event("restated")
@frozen(slots=False, eq=False, repr=False)
class Restated(Event):
    """A number of the figure's own stat line is now `value`."""

    figure: str
    stat: str
    was: int
    value: int


@event("renamed")
@frozen(slots=False, eq=False, repr=False)
class Renamed(Event):
    """A figure is shown by another name. Its ID stays."""

    figure: str
    was: str
    name: str


# Wounds


@frozen(slots=False, eq=False, repr=False)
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
@frozen(slots=False, eq=False, repr=False)
class Wounded(LifeChanged):
    """The figure has lost `amount` of its life."""


@event("healed")
@frozen(slots=False, eq=False, repr=False)
class Healed(LifeChanged):
    """The figure has got back `amount` of its life, or of another counter."""


@event("killed")
@frozen(slots=False, eq=False, repr=False)
class Killed(FigureRemoved):
    """The figure is dead. `by` and `cause` are as for a wound."""

    by: str
    cause: str


# Treasure and trade


@event("found")
@frozen(slots=False, eq=False, repr=False)
class ItemFound(ItemGained):
    """An item gained as treasure."""


@event("loot")
@frozen(slots=False, eq=False, repr=False)
class MoneyFound(CounterChanged):
    """Treasure, a bounty or a reward."""


@event("given")
@frozen(slots=False, eq=False, repr=False)
class ItemGiven(ItemGained):
    """The item leaves `giver`, with whom its state was `was`."""

    giver: str
    was: ItemState


@event("bought")
@frozen(slots=False, eq=False, repr=False)
class Bought(ItemGained):
    """The owner paid `price` from the counter `purse`, which now holds `left`."""

    purse: str
    price: int
    left: int


@event("sold")
@frozen(slots=False, eq=False, repr=False)
class Sold(ItemLost):
    """The owner got `price` in the counter `purse`, which now holds `left`."""

    purse: str
    price: int
    left: int


# Chance


@event("rolled", reveals=True)
@frozen(slots=False, eq=False, repr=False)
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


@event("symbols")
@frozen(slots=False, eq=False, repr=False)
class SymbolsRead(Event):
    """What the numbered dice that `figure` has just rolled stand for.

    `faces` has the symbols on each die, such as "hit bolt", and `counts` those that matter.
    """

    figure: str
    faces: tuple[str, ...]
    counts: Mapping[str, int]


@event("drawn", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class CardDrawn(Event):
    """The top slot of `pile` turned out to be `card`. With no pile, it was a random pick."""

    figure: str
    purpose: str
    pile: str
    card: str
    key: str


@event("shuffled")
@frozen(slots=False, eq=False, repr=False)
class CardsAdded(Event):
    """The cards join `pool`, and as many face-down slots of that pool go under `pile`."""

    pile: str
    pool: str
    cards: tuple[str, ...]


@event("dealt")
@frozen(slots=False, eq=False, repr=False)
class PileArranged(Event):
    """The face-down slots of a pile from the top, each naming the pool that it will come from."""

    pile: str
    slots: tuple[str, ...]


@event("pool")
@frozen(slots=False, eq=False, repr=False)
class PoolFilled(Event):
    """The cards that a pool's slots may turn out to be. There may be more than it has slots."""

    pool: str
    cards: tuple[str, ...]


@event("boxed")
@frozen(slots=False, eq=False, repr=False)
class PileCleared(Event):
    """A pile goes back in the box."""

    pile: str


@event("luck")
@frozen(slots=False, eq=False, repr=False)
class LuckChanged(Event):
    """The GM has called for fresh luck, so undone rolls will come out anew."""

    luck: int


# Deeds and words


@event("attacked")
@frozen(slots=False, eq=False, repr=False)
class Attacked(Event):
    """An attack begins. `weapon` may be empty."""

    figure: str
    target: str
    weapon: str


@event("result")
@frozen(slots=False, eq=False, repr=False)
class ResultEntered(Attacked):
    """An attack that was settled at the real table, with no dice on record.

    `result` is "kill", "wound" or "miss". A miss may have no `target`.
    """

    result: str


@event("used")
@frozen(slots=False, eq=False, repr=False)
class ItemUsed(Event):
    """An item is used, perhaps on a `target`."""

    figure: str
    item: str
    target: str


@event("searched", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class Searched(Event):
    """`sought` is what the figure looks for, such as treasure."""

    figure: str
    sought: str


@event("cast")
@frozen(slots=False, eq=False, repr=False)
class SpellCast(Event):
    """A spell is cast, perhaps on a `target`."""

    figure: str
    spell: str
    target: str


@event("sprung", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class TrapSprung(Event):
    """A trap goes off. Any harm follows as a wound."""

    figure: str
    trap: str
    place: str


@event("happened")
@frozen(slots=False, eq=False, repr=False)
class Narrated(Event):
    """An outcome that changes nothing, such as a spell resisted."""

    figure: str
    text: str


@event("told", reveals=True)
@frozen(slots=False, eq=False, repr=False)
class Told(Event):
    """Something that was hidden is given out."""

    figure: str
    text: str


@event("reminder")
@frozen(slots=False, eq=False, repr=False)
class Reminded(Event):
    """A rule that only the people at the real board can apply."""

    figure: str
    text: str


@event("asked")
@frozen(slots=False, eq=False, repr=False)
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
@frozen(slots=False, eq=False, repr=False)
class Answered(Event):
    """The answer to a question, in words."""

    figure: str
    purpose: str
    answer: tuple[str, ...]


@event("interposed")
@frozen(slots=False, eq=False, repr=False)
class Interposed(Event):
    """Begins an entry that is no part of the action that waits, and that leaves it waiting."""


# A paused action keeps its events in the state, so an entry with one of these takes no stand-ins.
PAUSING = (Asked, Interposed)


@event("deferred")
@frozen(slots=False, eq=False, repr=False)
class Deferred(Event):
    """A line waits for the turns before it, up to the end of `last_round`. Empty gives it up."""

    seat: str
    line: str
    last_round: int


@event("override")
@frozen(slots=False, eq=False, repr=False)
class Overridden(Event):
    """Begins a command of the GM's. `reason` may be empty."""

    reason: str


# The record


@event("rewound")
@frozen(slots=False, eq=False, repr=False)
class Rewound(Event):
    """Play left the entry `left`. `below` is the next undo, beneath this, to redo; or 0."""

    left: int
    below: int


@event("amended")
@frozen(slots=False, eq=False, repr=False)
class Amended(Event):
    """Closes an amended line. The original line ended at `left`."""

    target: int
    change: str
    left: int
    reason: str


@event("note")
@frozen(slots=False, eq=False, repr=False)
class Noted(Event):
    """A note for the record."""

    text: str


@event("dispute")
@frozen(slots=False, eq=False, repr=False)
class Disputed(Event):
    """The entry `target` is disputed."""

    target: int
    claim: str


@event("ruling")
@frozen(slots=False, eq=False, repr=False)
class RulingGiven(Event):
    """`dispute` is the entry of the dispute, and `verdict` is "uphold" or "correct"."""

    dispute: int
    verdict: str
    reason: str


@event("committed")
@frozen(slots=False, eq=False, repr=False)
class SecretCommitted(Event):
    """A salted hash of a dice secret, by which it can be checked when it is revealed."""

    number: int
    commitment: str


@event("secret")
@frozen(slots=False, eq=False, repr=False)
class SecretKept(Event):
    """A dice secret. No seat sees it."""

    number: int
    secret: str
    salt: str


@event("revealed")
@frozen(slots=False, eq=False, repr=False)
class SecretRevealed(Event):
    """A dice secret is published, and is no longer in use."""

    number: int
    secret: str
    salt: str
