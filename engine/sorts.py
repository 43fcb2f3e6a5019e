"""The sorts of name that rules spell out as text.

A type checker sees `str`. Where a parameter has one of these types, `questlog check` holds each
name that a pack's code passes for it to the names that the game has.
"""

from typing import Annotated, NamedTuple


class Sort(NamedTuple):
    """Unless a sort is `closed`, a pack may make up names of its own, so only slips are told."""

    label: str
    closed: bool = False


STAT = Sort("stat")
CIRCUMSTANCE = Sort("circumstance")
COUNTER = Sort("counter")
TRAIT = Sort("item or effect")
DURATION = Sort("duration")
TAG = Sort("tag")
SYMBOL = Sort("face or symbol")
RULE = Sort("rule")
COMMAND = Sort("command")
SIDE = Sort("side")
PHASE = Sort("phase", closed=True)
TRIGGER = Sort("trigger", closed=True)
OPTION = Sort("option", closed=True)

StatName = Annotated[str, STAT]
Circumstance = Annotated[str, CIRCUMSTANCE]
CounterName = Annotated[str, COUNTER]
TraitName = Annotated[str, TRAIT]
Duration = Annotated[str, DURATION]
Tag = Annotated[str, TAG]
Symbol = Annotated[str, SYMBOL]
RuleId = Annotated[str, RULE]
PhaseName = Annotated[str, PHASE]
Trigger = Annotated[str, TRIGGER]
OptionName = Annotated[str, OPTION]
