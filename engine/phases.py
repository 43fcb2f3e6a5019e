"""Phase machines: the order of play, declared once and run by `transitions`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Final, Generic, NamedTuple, Protocol, TypeVar

import transitions

from questlog.events.classes import frozen

P = TypeVar("P", bound=str)
STAY: Final = "="
# Is given the table and, in a machine that runs once per figure, the figure. It changes nothing.
Guard = Callable[..., object]


@frozen
class To:
    """A transition that is open only `when` a guard holds.

    `refusal` says why not, with {} for the figure. `rule` is cited in place of the machine's.
    """

    phase: str
    when: Guard | None = None
    refusal: str = ""
    rule: str = ""


@frozen
class Auto(To):
    """A transition that happens by itself. Of those that are due, the lowest `order` goes first.

    Its guard is tried after every entry. If that holds only for figures with a `tag`, say so.
    """

    order: int = 0
    tag: str = ""


# For each trigger, where it leads from each phase (or phases) that allows it. Of several targets,
# the first that is open is taken.
Steps = Mapping[str, Mapping[Any, str | To | tuple[str | To, ...]]]


class Arrow(NamedTuple):
    trigger: str
    source: str
    to: To


class Model(Protocol):
    """What a machine moves from phase to phase. Its methods are called in this order."""

    state: str

    def is_open(self, to: To) -> bool: ...
    def before(self, to: To) -> None: ...
    def after(self, to: To) -> None: ...


class _Transition(transitions.Transition):
    """Calls the model itself. The library's lists of callbacks, each logged, slowed all play."""

    def __init__(self, source: str, dest: str, *callbacks: Any, to: To) -> None:
        super().__init__(source, dest, *callbacks)
        self.to = to

    def execute(self, event_data: Any) -> bool:
        model: Model = event_data.model
        if self.to.when and not model.is_open(self.to):
            return False
        model.before(self.to)
        if self.dest:
            model.state = self.dest
        model.after(self.to)
        return True


class _Machine(transitions.Machine):
    transition_cls = _Transition


class Machine(Generic[P]):
    """The first of `phases` is where it starts. A `per_figure` machine runs once per figure.

    A machine holds no phase itself, so all games share it.
    """

    def __init__(
        self,
        name: str,
        rule: str,
        phases: Sequence[P],
        steps: Steps,
        *,
        per_figure: bool = False,
    ) -> None:
        self.name, self.rule, self.per_figure = name, rule, per_figure
        self.phases, self.initial = tuple(phases), phases[0]
        self.steps, self.triggers = steps, frozenset(steps)
        self.arrows = tuple(self._read(steps))
        self.named = {str(phase): phase for phase in phases}
        # By phase, the triggers that lead on from it, guards apart.
        self.exits: dict[str, dict[str, list[To]]] = {phase: {} for phase in self.named}
        self.automatic: dict[str, list[Arrow]] = {phase: [] for phase in self.named}
        self._machine = _Machine(
            model=None, states=list(self.named), initial=str(self.initial), auto_transitions=False
        )
        for arrow in self.arrows:
            self._add(arrow)

    def _read(self, steps: Steps) -> Iterator[Arrow]:
        for trigger, moves in steps.items():
            for sources, targets in moves.items():
                for source in sources if isinstance(sources, tuple) else [sources]:
                    for target in targets if isinstance(targets, tuple) else [targets]:
                        to = target if isinstance(target, To) else To(target)
                        yield Arrow(trigger, str(source), to)

    def _add(self, arrow: Arrow) -> None:
        trigger, source, to = arrow
        # transitions itself accepts misspelt phases.
        if strays := {source, str(to.phase)} - {*self.named, STAY}:
            raise ValueError(f"machine {self.name!r} has no phase {min(strays)!r}")
        self.exits[source].setdefault(trigger, []).append(to)
        if isinstance(to, Auto):
            self.automatic[source].append(arrow)
        destination = None if to.phase == STAY else str(to.phase)
        self._machine.add_transition(trigger, source, destination, to=to)

    def extended(self, more: Steps) -> "Machine[P]":
        """The machine with more transitions. In a house rule's `machines`, it replaces this one."""
        steps = dict(self.steps)
        for trigger, moves in more.items():
            steps[trigger] = {**steps.get(trigger, {}), **moves}
        return Machine(self.name, self.rule, self.phases, steps, per_figure=self.per_figure)

    def fire(self, trigger: str, model: Model) -> bool:
        """Take the first open transition of one of the `exits`. Returns whether there was one."""
        return bool(self._machine.events[trigger].trigger(model))

    def diagram(self) -> str:
        """The machine as Mermaid text. Guards are in brackets."""
        labels: dict[tuple[str, str], list[str]] = {}
        for trigger, source, to in self.arrows:
            target = source if to.phase == STAY else str(to.phase)
            labels.setdefault((source, target), []).append(_label(trigger, to))
        node = {phase: phase.replace("-", "_") for phase in self.named}
        lines = [f"{node[a]} --> {node[b]}: {', '.join(on)}" for (a, b), on in labels.items()]
        return "\n    ".join(["stateDiagram-v2", f"[*] --> {node[self.initial]}", *lines])


def _label(trigger: str, to: To) -> str:
    label = f"auto {trigger}" if isinstance(to, Auto) else trigger
    if to.when:
        label += f" [{to.when.__name__.strip('_').replace('_', ' ')}]"
    return label
