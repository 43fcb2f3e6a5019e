"""What happens by itself: the machines' automatic transitions, and the packs' own steps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from questlog.engine.phases import Auto, Guard, Machine
from questlog.engine.rulebook.book import Rulebook
from questlog.engine.rulebook.hooks import Step
from questlog.engine.table import Table
from questlog.engine.table.figures import those_in_play
from questlog.engine.table.machines import is_open
from questlog.events.classes import frozen
from questlog.events.parts import Figure
from questlog.projections.state import State

_NOBODY: Mapping[str, str] = {}


@frozen
class _Automatic:
    """One automatic transition, from each of the phases that have it."""

    machine: Machine[Any]
    name: str
    sources: frozenset[str]
    to: Auto

    @property
    def rule(self) -> str:
        return self.to.rule or self.machine.rule

    @property
    def order(self) -> int:
        return self.to.order

    def is_due(self, table: Table, figure: Figure | None = None) -> bool:
        if figure and not table.in_play(figure):
            return False
        return table.phase(self.machine, figure) in self.sources and is_open(table, self.to, figure)

    def figures_due(self, table: Table) -> list[Figure]:
        phases, initial = table.state.phases.get(self.machine.name, _NOBODY), self.machine.initial
        guard, sources = self.to.when, self.sources
        if initial not in sources and sources.isdisjoint(phases.values()):
            return []
        return [
            figure
            for figure in those_in_play(table.state.figures, None, self.to.tag)
            if phases.get(figure.id, initial) in sources and (not guard or guard(table, figure))
        ]


class Due(NamedTuple):
    """An automatic action. A transition that is due for several figures at once is one action."""

    step: Step | _Automatic
    figures: Sequence[Figure] = ()

    @property
    def words(self) -> list[str]:
        subject = [self.figures[0].id] if len(self.figures) == 1 else []
        return [self.step.name, *subject]

    def run(self, table: Table) -> None:
        step = self.step
        table.rule = step.rule
        if isinstance(step, Step):
            step.run(table, *self.figures)
        elif not self.figures:
            table.advance(step.machine, step.name)
        else:
            for figure in self.figures:
                if step.is_due(table, figure):
                    table.advance(step.machine, step.name, figure)


def due_step(table: Table) -> Due | None:
    """The automatic action that comes next."""
    if Due in table.memo:  # It is asked for again when the step is run.
        found: Due = table.memo[Due]
        return found
    book = table.book
    phase = table.state.phases.get(book.outermost, _NOBODY).get("")
    if phase not in book.agendas:
        book.agendas[phase] = _possible(book, phase)
    for step, test in book.agendas[phase]:
        if subject := test(table):
            due = table.memo[Due] = Due(step, _figures_in(step, subject))
            return due
    return None


def is_bot(state: State, seat: str) -> bool:
    return seat in state.seats and state.seats[seat].player == "bot"


def bots_to_act(table: Table) -> list[Figure]:
    return [figure for figure in table.to_act() if is_bot(table.state, figure.seat)]


def _figures_in(step: Step | _Automatic, subject: Any) -> Sequence[Figure]:
    if isinstance(step, Step):
        return [subject] if isinstance(subject, Figure) else []
    return subject if step.machine.per_figure else []


def _possible(book: Rulebook, phase: str | None) -> list[tuple[Step | _Automatic, Guard]]:
    """The steps that could be due in a phase of the outermost machine, each with its test."""
    found: list[tuple[Step | _Automatic, Guard]] = []
    for step in _in_order(book):
        if isinstance(step, Step):
            found.append((step, step.due))
        elif step.machine.per_figure:
            found.append((step, step.figures_due))
        elif step.machine.name != book.outermost:
            found.append((step, step.is_due))
        elif (phase or step.machine.initial) in step.sources:
            found.append((step, step.to.when or step.is_due))
    return found


def _in_order(book: Rulebook) -> list[Step | _Automatic]:
    """Among equals, transitions go first, as their machines list them."""
    steps: list[Step | _Automatic] = []
    for machine in book.machines.values():
        sources: dict[tuple[str, Auto], set[str]] = {}
        for trigger, source, to in machine.arrows:
            if isinstance(to, Auto):
                sources.setdefault((trigger, to), set()).add(source)
        for (trigger, to), phases in sources.items():
            steps.append(_Automatic(machine, trigger, frozenset(phases), to))
    return sorted([*steps, *book.steps], key=lambda step: step.order)
