"""Running the phase machines against a table: guards, hooks, and the event of each transition."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeVar

from questlog.engine.phases import STAY, Machine, To
from questlog.engine.rulebook.gates import Gate
from questlog.engine.rulebook.hooks import Hook
from questlog.engine.sorts import Trigger
from questlog.engine.table.figures import in_play
from questlog.engine.table.recorder import Recorder
from questlog.engine.table.triggers import Objection, run_hook
from questlog.events import vocabulary as ev
from questlog.events.parts import EVERYONE, IN_PLAY, Figure

P = TypeVar("P", bound=str)
_NOBODY: Mapping[str, str] = {}


class Interrupted(Exception):
    """Firing a verb's trigger has taken its figure out of play or out of turn, so the verb ends."""


def phase(table: Recorder, machine: Machine[P], figure: Figure | None = None) -> P:
    name = table.state.phases.get(machine.name, _NOBODY).get(figure.id if figure else "")
    return machine.named[name] if name else machine.initial


def open_exit(
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None
) -> To | None:
    """The transition that a trigger would take now. The machine must be the rulebook's own."""
    now = table.state.phases.get(machine.name, _NOBODY).get(figure.id if figure else "")
    for to in machine.exits[now or machine.initial].get(trigger, ()):
        if to.when is None or is_open(table, to, figure):
            return to
    return None


def is_open(table: Recorder, to: To, figure: Figure | None) -> bool:
    if to.when is None:
        return True
    return bool(to.when(table, figure) if figure else to.when(table))


def allows(
    table: Recorder, machine: Machine[P], trigger: Trigger, figure: Figure | None = None
) -> bool:
    return open_exit(table, table.book.machine(machine), trigger, figure) is not None


def why_closed(
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None
) -> Objection | None:
    """The refusal of the guard that keeps a trigger closed, if it has one."""
    for to in machine.exits[phase(table, machine, figure)].get(trigger, ()):
        if to.refusal:
            return Objection(to.refusal.format(figure), to.rule or machine.rule)
    return None


def advance(
    table: Recorder, machine: Machine[P], trigger: Trigger, figure: Figure | None = None
) -> None:
    """Fire a trigger: the only way in which a phase changes. A verb's own fires just once."""
    action = table.action
    if action.pending:
        table.commit()
    fired = (machine.name, trigger, figure.id if figure else "")
    if fired in action.fired_for_verb and not action.depth:
        action.fired_for_verb = tuple(each for each in action.fired_for_verb if each != fired)
        return
    machine = table.book.machine(machine)
    now = phase(table, machine, figure)
    if trigger in machine.exits[now]:
        gate = table.book.gates[trigger][machine.name]
        if _Firing(table, gate, figure, now).fire():
            return
    reason = f"The {machine.name} phase is '{now}', which does not allow {trigger!r}."
    reason, rule = why_closed(table, machine, trigger, figure) or (reason, machine.rule)
    table.refuse(reason, rule, machine.exits[now], "phase")


def advance_if_allowed(
    table: Recorder, machine: Machine[P], trigger: Trigger, figure: Figure | None = None
) -> None:
    if allows(table, machine, trigger, figure):
        advance(table, machine, trigger, figure)


def settle(table: Recorder, machine: Machine[P], figure: Figure) -> None:
    """Take now any transition that a figure's machine would take by itself."""
    machine = table.book.machine(machine)
    for trigger, _, to in machine.automatic[phase(table, machine, figure)]:
        if is_open(table, to, figure):
            advance(table, machine, trigger, figure)
            return


def fire_at_first_effect(table: Recorder, figure: Figure | None, gates: Sequence[Gate]) -> None:
    """Have a verb's trigger fired when it first records, rolls or announces, or else as it ends.

    Until then the verb can refuse, and ask how things stand, with nothing used up.
    """
    rule = table.rule if not table.rule_audience else ""
    table.action.pending = partial(_fire_for_verb, table, figure, gates, rule)


def _fire_for_verb(
    table: Recorder, figure: Figure | None, gates: Sequence[Gate], rule: str
) -> None:
    for gate in gates:
        machine = gate.machine
        owner = figure if machine.per_figure else None
        now = phase(table, machine, owner)
        if gate.trigger not in machine.exits[now]:
            raise Interrupted
        firing = _Firing(table, gate, owner, now)
        with table.citing(rule or machine.rule, audience=EVERYONE):
            firing.fire()
        table.action.fired_for_verb += ((machine.name, gate.trigger, owner.id if owner else ""),)
        if firing.overtaken or (figure and not in_play(table, figure)):
            raise Interrupted


class _Firing:
    """One firing, as the model that the machine calls back."""

    def __init__(self, table: Recorder, gate: Gate, figure: Figure | None, now: str) -> None:
        self._table, self._gate, self._figure = table, gate, figure
        self.state = self._source = str(now)
        self._entered = False
        self.overtaken = False  # A hook has moved the machine on, or taken the figure off.

    def fire(self, tried: Sequence[str] = ()) -> bool:
        """A hook may first move the machine on, to a phase from which the trigger is still open."""
        machine, trigger = self._gate.machine, self._gate.trigger
        fired = machine.fire(trigger, self)
        if not self.overtaken or self._entered:
            return fired
        table, figure = self._table, self._figure
        if figure is None or in_play(table, figure):
            now, tried = str(phase(table, machine, figure)), [*tried, self._source]
            if open_exit(table, machine, trigger, figure) and now not in tried:
                self.state = self._source = now
                self.overtaken = False
                return self.fire(tried)
        return fired

    def is_open(self, to: To) -> bool:
        return is_open(self._table, to, self._figure)

    def before(self, to: To) -> None:
        gate = self._gate
        if gate.before:
            self._run(gate.before, staying_in=self._source)
        if self._source in gate.leaving and to.phase != STAY:
            self._run(gate.leaving[self._source], staying_in=self._source)

    def after(self, to: To) -> None:
        gate = self._gate
        if to.phase != STAY and not self.overtaken:
            self._entered = True
            if gate.event or self.state != self._source:
                self._record(to.rule)
            if self.state in gate.entering:
                self._run(gate.entering[self.state])
        if gate.after:
            self._run(gate.after)

    def _record(self, rule: str) -> None:
        table, gate = self._table, self._gate
        owner = self._figure.id if self._figure else ""
        cited, table.rule = table.rule, rule or table.rule
        table.record(gate.event or ev.PhaseEntered, gate.machine.name, owner, self.state)
        table.rule = cited

    def _run(self, hooks: Sequence[Hook], staying_in: str = "") -> None:
        table, figure = self._table, self._figure
        for hook in hooks:
            if self.overtaken:
                return
            figures, phases = table.state.figures, table.state.phases
            if figure is None:
                run_hook(table, hook)
            else:
                run_hook(table, hook, figure)
                if table.state.figures is not figures:
                    was_in_play = figure.id in figures and figures[figure.id].status == IN_PLAY
                    self.overtaken = was_in_play and not in_play(table, figure)
            moved = staying_in and table.state.phases is not phases
            if moved and phase(table, self._gate.machine, figure) != staying_in:
                self.overtaken = True
