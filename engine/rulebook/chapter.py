"""One pack's share of the rulebook. `Pack` is what an author fills it in with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal

from attrs import field

from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Option, Trait
from questlog.engine.dice import Die
from questlog.engine.notation import Command
from questlog.engine.phases import Machine
from questlog.engine.rulebook.hooks import Hook, PhaseMoment, Step
from questlog.engine.rulebook.verbs import Verb
from questlog.events.classes import frozen
from questlog.events.parts import Rule
from questlog.events.store.codec import pack as packed
from questlog.events.vocabulary import PhaseEntered
from questlog.projections.state import State

# What reading a command must ask of the tabletop, which is built on top of it.
Role = Literal[
    "to_act",
    "round",
    "hand_over",
    "rounds_for",
    "follow_maxima",
    "newcomer",
    "hidden",
    "expected",
    "card_texts",
]
Bot = Callable[[Any, Any], Iterable[Command]]  # Of a table, and of the figure that it plays if any.


@frozen
class RuleRow:
    text: str
    origin: Literal["source", "unverified", "ours"] = "source"
    ruling: str = ""
    descriptive: bool = False
    switch: bool | None = None


@frozen
class PackData:
    """The part of a pack that its rules.toml holds."""

    name: str
    title: str
    version: str
    credit: str = ""
    base: tuple[str, ...] = ()
    rules: Mapping[str, RuleRow] = field(factory=dict)
    options: Mapping[str, Option] = field(factory=dict)
    traits: Mapping[str, Trait] = field(factory=dict)
    summary: Mapping[str, str] = field(factory=dict)  # Counters and markers to tell, with labels.
    names: Any = field(factory=dict)  # Read into `names.Names` only when something is checked.
    quests: tuple[str, ...] = ()  # The samples in the folder of that name, the default first.
    parties: tuple[str, ...] = ()
    unmapped_quest: str = ""  # The sample that is played with no positions, if not the first.


class Chapter:
    """`samples` gives the text of a shipped document by kind and name; the first is the default.

    `reserved` words mean something in the pack's commands, so no figure may be named after one.
    """

    def __init__(
        self,
        data: PackData,
        *,
        machines: Sequence[Machine[Any]] = (),
        dice: Sequence[Die] = (),
        boxes: Sequence[Box[Any]] = (),
        sheet: Sequence[str] = (),
        reserved: Sequence[str] = (),
        geometry: Callable[[Any], Any] | None = None,
        samples: Mapping[str, Mapping[str, Callable[[], str]]] | None = None,
    ) -> None:
        self.data, self.name = data, data.name
        self.machines, self.dice, self.sheet, self.geometry = list(machines), dice, sheet, geometry
        self.boxes, self.samples, self.reserved = boxes, samples or {}, reserved
        self.verbs: list[Verb] = []
        self.steps: list[Step] = []
        self.triggers: list[tuple[type | PhaseMoment, Hook]] = []
        self.vetoes: list[tuple[type, Hook]] = []
        self.modifiers: list[tuple[str, Hook]] = []
        self.bots: list[tuple[str, Bot]] = []
        self.upgrades: list[Callable[[Any, str], None]] = []
        self.parts: list[object] = []
        self.roles: dict[Role, Callable[..., Any]] = {}
        # By machine and trigger, the event of a transition that is more than a change of phase.
        self.recorders: dict[tuple[str, str], type[PhaseEntered]] = {}
        # Each is given the raw data of any file that is read in, but not of one already stored.
        self.file_checks: list[Callable[[Source, Mapping[str, Any]], None]] = []

    @property
    def hooks(self) -> list[Hook]:
        return [hook for _, hook in (*self.triggers, *self.vetoes, *self.modifiers)]

    @cached_property
    def rules(self) -> dict[str, Rule]:
        switchable = self._switchable()
        rules = {}
        for id, row in self.data.rules.items():
            switch = id in switchable if row.switch is None else row.switch
            rules[id] = Rule(id, row.text, row.origin, row.ruling, row.descriptive, switch)
        return rules

    def _switchable(self) -> set[str]:
        """Whatever a trigger, veto, modifier or ban enforces, but for what moves play on."""
        found = {hook.rule for hook in self.hooks}
        found |= {verb.rule for verb in self.verbs if verb.having}
        for trait in self.data.traits.values():
            found |= {row.rule or trait.rule for row in trait.modifiers}
            found |= {rule or trait.rule for rule in trait.bans.values()}
        if not self.data.base:
            found -= {hook.rule for key, hook in self.triggers if isinstance(key, PhaseMoment)}
        return found

    @cached_property
    def version(self) -> str:
        """Changes with the wording, so that a game records new texts before it cites them."""
        return f"{self.data.version}+{sha256(packed(list(self.rules.values()))).hexdigest()[:6]}"

    def version_in(self, state: State) -> str:
        """The version that a game last recorded, less the digest of its wording."""
        return state.packs[self.name].version.rpartition("+")[0]

    def decides_otherwise(self, state: State) -> bool:
        return self.version_in(state) != self.data.version
