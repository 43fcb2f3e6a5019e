"""Each trigger of each machine, with what a game's packs have hooked to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from questlog.engine.phases import Machine
from questlog.engine.rulebook.hooks import Hook, PhaseMoment, Timing
from questlog.events.classes import frozen
from questlog.events.vocabulary import PhaseEntered

Recorders = Mapping[tuple[str, str], type[PhaseEntered]]  # By machine and trigger.


@frozen
class Gate:
    """`leaving` and `entering` are by phase. An `event` is recorded in place of PhaseEntered."""

    machine: Machine[Any]
    trigger: str
    before: Sequence[Hook]
    leaving: Mapping[str, Sequence[Hook]]
    entering: Mapping[str, Sequence[Hook]]
    after: Sequence[Hook]
    event: type[PhaseEntered] | None


def gates_of(
    machines: Iterable[Machine[Any]], hooks: Mapping[Any, list[Hook]], recorders: Recorders
) -> dict[str, dict[str, Gate]]:
    """By trigger, and then by the name of each machine that knows it."""
    gates: dict[str, dict[str, Gate]] = {}
    for machine in machines:
        before, after = _at(machine, "before", hooks), _at(machine, "after", hooks)
        leaving, entering = _at(machine, "leaving", hooks), _at(machine, "entering", hooks)
        for trigger in machine.triggers:
            gates.setdefault(trigger, {})[machine.name] = Gate(
                machine,
                trigger,
                before.get(trigger, ()),
                leaving,
                entering,
                after.get(trigger, ()),
                recorders.get((machine.name, trigger)),
            )
    return gates


def _at(
    machine: Machine[Any], timing: Timing, hooks: Mapping[Any, list[Hook]]
) -> dict[str, list[Hook]]:
    moments = (moment for moment in hooks if isinstance(moment, PhaseMoment))
    return {m.name: hooks[m] for m in moments if (m.machine, m.timing) == (machine.name, timing)}
