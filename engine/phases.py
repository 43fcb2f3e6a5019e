"""Phase machines: flat `transitions` machines that every game shares."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import transitions

# For each trigger, the phase that it leads to from each phase (or phases) that allows it.
Steps = Mapping[str, Mapping[str | tuple[str, ...], str]]
STAY = "="


class Machine:
    """The first of `phases` is where it starts. A `per_figure` machine runs once per figure."""

    def __init__(
        self, name: str, rule: str, phases: Sequence[str], steps: Steps, *, per_figure: bool = False
    ) -> None:
        self.name, self.rule, self.per_figure = name, rule, per_figure
        self.phases, self.initial = tuple(phases), phases[0]
        self._machine = transitions.Machine(
            model=None, states=list(phases), initial=self.initial, auto_transitions=False
        )
        for trigger, moves in steps.items():
            for source, target in moves.items():
                sources: list[Any] = [source] if isinstance(source, str) else list(source)
                # transitions itself accepts misspelt phases.
                if strays := {*sources, target} - {*phases, STAY}:
                    raise ValueError(f"machine {name!r} has no phase {min(strays)!r}")
                self._machine.add_transition(trigger, sources, target)
        self.steps, self.triggers = steps, frozenset(steps)
        # With no guards or callbacks, each trigger need only be fired once from each phase.
        self.after = {phase: self._explore(phase) for phase in phases}

    def extended(self, more: Steps) -> "Machine":
        """The machine with more triggers. In a house rule's `machines`, it replaces this one."""
        steps = {**self.steps, **more}
        return Machine(self.name, self.rule, self.phases, steps, per_figure=self.per_figure)

    def _explore(self, phase: str) -> dict[str, str]:
        results = {}
        for trigger in self._machine.get_triggers(phase):
            token = SimpleNamespace(state=phase)
            self._machine.events[trigger].trigger(token)
            results[trigger] = token.state
        return results

    def diagram(self) -> str:
        """The machine as Mermaid text."""
        arrows: dict[tuple[str, str], list[str]] = {}
        for phase, moves in self.after.items():
            for trigger, target in moves.items():
                arrows.setdefault((phase, target), []).append(trigger)
        node = {phase: phase.replace("-", "_") for phase in self.phases}
        lines = [f"{node[a]} --> {node[b]}: {', '.join(on)}" for (a, b), on in arrows.items()]
        return "\n    ".join(["stateDiagram-v2", f"[*] --> {node[self.initial]}", *lines])
