"""Running the phase machines against a table: guards, hooks, and the event of each transition."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from questlog.engine.phases import STAY, Auto, Machine, To
from questlog.engine.rulebook.hooks import Hook
from questlog.engine.table.figures import in_play
from questlog.engine.table.recorder import Recorder
from questlog.engine.table.triggers import run_hook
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
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None = None
) -> bool:
    return open_exit(table, table.book.machine(machine), trigger, figure) is not None


def why_closed(
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None
) -> tuple[str, str] | None:
    """The rule and reason, if it is a guard that keeps a trigger closed and the guard gives one."""
    for to in machine.exits[phase(table, machine, figure)].get(trigger, ()):
        if to.refusal:
            return to.rule or machine.rule, to.refusal.format(figure)
    return None


def advance(
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None = None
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
    if trigger in machine.exits[now] and _Firing(table, machine, trigger, figure, now).fire():
        return
    reason = f"The {machine.name} phase is '{now}', which does not allow {trigger!r}."
    rule, reason = why_closed(table, machine, trigger, figure) or (machine.rule, reason)
    table.refuse(reason, rule, machine.exits[now], "phase")


def advance_if_allowed(
    table: Recorder, machine: Machine[P], trigger: str, figure: Figure | None = None
) -> None:
    if allows(table, machine, trigger, figure):
        advance(table, machine, trigger, figure)


def settle(table: Recorder, machine: Machine[P], figure: Figure) -> None:
    """Take now any transition that a figure's machine would take by itself."""
    machine = table.book.machine(machine)
    for trigger, targets in machine.exits[phase(table, machine, figure)].items():
        for to in targets:
            if isinstance(to, Auto) and is_open(table, to, figure):
                advance(table, machine, trigger, figure)
                return


def fire_at_first_effect(
    table: Recorder, trigger: str, figure: Figure | None, machines: Sequence[Machine[Any]]
) -> None:
    """Have a verb's trigger fired when it first records, rolls or announces, or else as it ends.

    Until then the verb can refuse, and ask how things stand, with nothing used up.
    """
    rule = table.rule if not table.rule_audience else ""
    table.action.pending = partial(_fire_for_verb, table, trigger, figure, machines, rule)


def _fire_for_verb(
    table: Recorder,
    trigger: str,
    figure: Figure | None,
    machines: Sequence[Machine[Any]],
    rule: str,
) -> None:
    for machine in machines:
        owner = figure if machine.per_figure else None
        now = phase(table, machine, owner)
        if trigger not in machine.exits[now]:
            raise Interrupted
        firing = _Firing(table, machine, trigger, owner, now)
        with table.citing(rule or machine.rule, audience=EVERYONE):
            firing.fire()
        table.action.fired_for_verb += ((machine.name, trigger, owner.id if owner else ""),)
        if firing.overtaken or (figure and not in_play(table, figure)):
            raise Interrupted


class _Firing:
    """One firing, as the model that the machine calls back."""

    def __init__(
        self, table: Recorder, machine: Machine[Any], trigger: str, figure: Figure | None, now: str
    ) -> None:
        self._table, self._machine = table, machine
        self._trigger, self._figure = trigger, figure
        self._hooks = table.book.in_transition[machine.name]
        self.state = self._source = str(now)
        self._entered = False
        self.overtaken = False  # A hook has moved the machine on, or taken the figure off.

    def fire(self, tried: Sequence[str] = ()) -> bool:
        """A hook may first move the machine on, to a phase from which the trigger is still open."""
        fired = self._machine.fire(self._trigger, self)
        table, figure = self._table, self._figure
        if self.overtaken and not self._entered and (figure is None or in_play(table, figure)):
            now, tried = str(phase(table, self._machine, figure)), [*tried, self._source]
            if open_exit(table, self._machine, self._trigger, figure) and now not in tried:
                self.state = self._source = now
                self.overtaken = False
                return self.fire(tried)
        return fired

    def is_open(self, to: To) -> bool:
        return is_open(self._table, to, self._figure)

    def before(self, to: To) -> None:
        if hooks := self._hooks["before"].get(self._trigger):
            self._run(hooks, staying_in=self._source)
        if to.phase != STAY and (hooks := self._hooks["leaving"].get(self._source)):
            self._run(hooks, staying_in=self._source)

    def after(self, to: To) -> None:
        if to.phase != STAY and not self.overtaken:
            self._entered = True
            self._record(to.rule)
            if hooks := self._hooks["entering"].get(self.state):
                self._run(hooks)
        if hooks := self._hooks["after"].get(self._trigger):
            self._run(hooks)

    def _record(self, rule: str) -> None:
        table, name = self._table, self._machine.name
        event = table.book.recorders.get((name, self._trigger))
        if event or self.state != self._source:
            owner = self._figure.id if self._figure else ""
            cited, table.rule = table.rule, rule or table.rule
            table.record(event or ev.PhaseEntered, name, owner, self.state)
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
            if moved and phase(table, self._machine, figure) != staying_in:
                self.overtaken = True
