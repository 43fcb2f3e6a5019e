"""Rules that are just rows of data: options, and the traits that items and effects give."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, cast, get_args

from attrs import field

from questlog.engine.notation import is_number, slug
from questlog.events.classes import frozen
from questlog.events.errors import Refused, unknown
from questlog.events.parts import Name, Op

STAGES = {op: stage for stage, op in enumerate(get_args(Op))}


class Until(StrEnum):
    """How long an effect lasts. These mean the same in every game; a game may add its own."""

    TURN_START = "turn-start"  # The holder's next turn begins.
    TURN_END = "turn-end"  # The holder's turn ends.
    MISSED_TURN = "missed-turn"  # It has cost the holder a turn.
    ROUND_START = "round-start"
    ROUND_END = "round-end"
    NEXT_ROUND_END = "next-round-end"
    QUEST_END = "quest-end"
    WOUNDED = "wounded"


class Change(NamedTuple):
    """What a modifier does. `source` is the owner/name of the effect or item behind it."""

    op: Op
    amount: int = 0
    source: str = ""
    rule: str = ""


@frozen
class ModifierRow:
    """Changes `stat`, but only in reckonings that carry the tag `when`, if one is given."""

    stat: Name
    op: Name = field(default="add")
    amount: int = 0
    when: Name = ""
    rule: str = ""

    @op.validator
    def _known(self, _: object, op: str) -> None:
        if op not in STAGES:
            raise ValueError(f"op must be one of {', '.join(STAGES)}")

    @property
    def change(self) -> Change:
        return Change(cast(Op, self.op), self.amount)


@frozen
class Trait:
    """What an effect, or an item while it is ready, does to its holder.

    `bans` names verbs and tags of items, each with the rule that bans it if that is not `rule`.
    """

    rule: str
    kind: Name = "effect"
    tags: tuple[Name, ...] = ()
    modifiers: tuple[ModifierRow, ...] = ()
    bans: Mapping[Name, str] = field(factory=dict)
    until: Name = ""
    numbers: Mapping[Name, int] = field(factory=dict)


@frozen
class Option:
    """One of `values`, or with none listed, a number from `least` to `most`."""

    rule: str
    default: str
    values: tuple[str, ...] = ()
    least: int = 0
    most: int = 1000
    between_quests: bool = False

    def accept(self, name: str, value: str) -> str:
        if self.values:
            if slug(value) not in self.values:
                raise unknown(f"{name} setting", value, self.values, self.rule)
            return slug(value)
        if not is_number(value) or not self.least <= int(value) <= self.most:
            reason = f"{name} takes a whole number from {self.least} to {self.most}."
            raise Refused("unknown", reason, self.rule)
        return str(int(value))
