"""The state of the table at one entry."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, ClassVar, Optional

import attrs
import orjson
from attrs import field

from questlog.events.classes import define, frozen, with_copy
from questlog.events.parts import EVERYONE, Feature, Figure, ItemState, Modifier, Statement
from questlog.events.vocabulary import Asked, Event

VERSION = 6  # Raise it when State or a reducer changes, so that old checkpoints are passed over.


@frozen
class Seat:
    player: str = "person"
    dice: str = "engine"
    cards: str = "engine"


@frozen
class PackInUse:
    """The entry `since` holds the pack's rule texts and dice."""

    version: str
    since: int


@frozen
class Effect:
    """`until` names the moment that ends it. `since` is the entry whose action brought it."""

    name: str
    rule: str
    until: str = ""
    value: int = 0
    source: str = ""
    audience: str = EVERYONE
    since: int = 0


@frozen
class Item:
    name: str
    kind: str
    state: ItemState
    since: int = 0


@frozen
class Stat:
    value: int
    shown: int
    modifiers: tuple[Modifier, ...]


@frozen
class Document:
    name: str
    text: str


@frozen
class PutOff:
    """A seat's line that waits for earlier turns to end, and is played by `last_round` or never."""

    seat: str
    line: str
    last_round: int


@frozen
class Paused:
    """An action that waits for an answer, and all that is needed to run it again.

    `before` has heard of the lines that were given `meanwhile`, such as settings, each with its
    seat. If there are any, `unchanged` is the state that the action really began from.
    """

    before: "State"
    seat: str
    line: str
    events: tuple[Event, ...]
    question: Asked
    meanwhile: tuple[tuple[str, str], ...] = ()
    unchanged: Optional["State"] = None


@with_copy
@define(weakref_slot=False)
class State:
    """Reducers replace these containers and never change them, so a shallow copy is a snapshot.

    `began` is the entry that started the latest action, and `depth` counts the actions on this
    line. Names that start with "_" among counters, effects and markers are bookkeeping.
    """

    entry: int = 0
    began: int = 0
    depth: int = 0

    packs: Mapping[str, PackInUse] = field(factory=dict)
    options: Mapping[str, str] = field(factory=dict)
    rules_off: tuple[str, ...] = ()
    seats: Mapping[str, Seat] = field(factory=dict)
    documents: Mapping[str, Document] = field(factory=dict)
    content: tuple[Document, ...] = ()
    stated: tuple[Statement, ...] = ()
    luck: int = 0
    rolls: Mapping[str, int] = field(factory=dict)
    changed: Mapping[str, Mapping[str, int]] = field(factory=dict)  # See `provenance`.

    quest: str = ""
    outcome: str = ""
    phases: Mapping[str, Mapping[str, str]] = field(factory=dict)  # by machine, then owner
    spent: Mapping[str, Mapping[str, int]] = field(factory=dict)  # in each figure's latest turn
    last_to_act: str = ""  # Whose turn ended last in this round.

    geometry: str = ""
    board: tuple[str, ...] = ()
    seen: frozenset[str] = frozenset()
    features: Mapping[str, Feature] = field(factory=dict)
    figures: Mapping[str, Figure] = field(factory=dict)
    places: Mapping[str, str] = field(factory=dict)
    located: Mapping[str, Mapping[str, bool]] = field(factory=dict)  # by "relation figure"

    counters: Mapping[str, Mapping[str, int]] = field(factory=dict)
    stats: Mapping[str, Mapping[str, Stat]] = field(factory=dict)
    effects: Mapping[str, tuple[Effect, ...]] = field(factory=dict)
    items: Mapping[str, tuple[Item, ...]] = field(factory=dict)
    markers: Mapping[str, Mapping[str, str]] = field(factory=dict)
    piles: Mapping[str, tuple[str, ...]] = field(factory=dict)
    pools: Mapping[str, tuple[str, ...]] = field(factory=dict)

    deferred: PutOff | None = None
    paused: Optional[Paused] = None  # noqa: UP045

    copy: ClassVar[Callable[["State"], "State"]]

    @property
    def phase(self) -> str:
        """The phase of the outermost machine, which is the first to have been entered."""
        return next((owners[""] for owners in self.phases.values() if "" in owners), "")

    @property
    def owners(self) -> list[str]:
        """The figures, and then whatever else has a sheet, such as the party."""
        others = {*self.counters, *self.markers, *self.effects, *self.items} - {*self.figures}
        return [*self.figures, *sorted(others)]

    def digest(self) -> str:
        """A hash of the table alone: equal positions have equal digests, however reached."""
        question = self.paused and self.paused.question
        table = {name: getattr(self, name) for name in _ON_THE_TABLE} | {
            "order": list(self.figures),
            "counters": {o: {k: n for k, n in c.items() if n} for o, c in self.counters.items()},
            "stats": {o: {k: s.value for k, s in c.items()} for o, c in self.stats.items()},
            "effects": {o: sorted(map(_facts, held)) for o, held in self.effects.items()},
            "items": {o: sorted(map(_facts, held)) for o, held in self.items.items()},
            "question": question and (question.figure, question.purpose),
        }
        if self.spent or self.last_to_act:
            table |= {"spent": self.spent, "last": self.last_to_act}
        if self.stated:
            table["stated"] = self.stated
        for name, part in table.items():
            if isinstance(part, dict):
                table[name] = {key: value for key, value in part.items() if value}
        return sha256(orjson.dumps(table, _facts, orjson.OPT_SORT_KEYS)).hexdigest()


_ON_THE_TABLE = (
    *("quest", "outcome", "phases", "board", "seen", "features", "figures", "places", "located"),
    *("markers", "piles", "pools"),
)


def _facts(value: Any) -> list[Any]:
    if isinstance(value, frozenset):
        return sorted(value)
    names = (field.name for field in attrs.fields(type(value)))
    return [getattr(value, name) for name in names if name not in ("since", "rule")]
