"""What happens by itself: the machines' automatic transitions, and the packs' own steps."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from questlog.engine.phases import Auto, Machine
from questlog.engine.rulebook.book import Rulebook
from questlog.engine.rulebook.hooks import Step
from questlog.engine.table import Table
from questlog.engine.table.machines import is_open
from questlog.events.classes import frozen
from questlog.events.parts import IN_PLAY, Figure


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

    def is_due(self, table: Table, figure: Figure | None) -> bool:
        if figure and not table.in_play(figure):
            return False
        return table.phase(self.machine, figure) in self.sources and is_open(table, self.to, figure)

    def figures_due(self, table: Table) -> list[Figure]:
        phases, initial = table.state.phases.get(self.machine.name, {}), self.machine.initial
        if initial not in self.sources and self.sources.isdisjoint(phases.values()):
            return []
        guard, sources, figures = self.to.when, self.sources, table.state.figures
        due = []
        for id in figures:
            if phases.get(id, initial) in sources:
                figure = figures[id]
                if figure.status == IN_PLAY and (not guard or guard(table, figure)):
                    due.append(figure)
        return due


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


class Agenda:
    """Finds the step that is due. It keeps what it can from one look to the next."""

    def __init__(self) -> None:
        self._state = self._phases = self._book = object()
        self._steps: Sequence[Step | _Automatic] = ()
        self._due: Due | None = None

    def due(self, table: Table) -> Due | None:
        state, book = table.state, table.book
        if state is self._state:
            return self._due
        if state.phases is not self._phases or book is not self._book:
            phases = state.phases
            now = [phases[name].get("") if name in phases else None for name in book.outer_machines]
            self._steps, self._phases, self._book = _possible(book.printed, *now), phases, book
        due = None
        for step in self._steps:
            if isinstance(step, Step):
                if subject := step.due(table):
                    due = Due(step, [subject] if isinstance(subject, Figure) else [])
                    break
            elif step.machine.per_figure:
                if figures := step.figures_due(table):
                    due = Due(step, figures)
                    break
            elif not step.to.when or step.to.when(table):
                due = Due(step)
                break
        self._state, self._due = state, due
        return due


def due_step(table: Table) -> Due | None:
    return Agenda().due(table)


@lru_cache(maxsize=512)
def _possible(book: Rulebook, *now: str | None) -> list[Step | _Automatic]:
    """The steps, less the transitions that the machines of the whole table rule out just now."""
    phases = dict(zip(book.outer_machines, now, strict=True))
    return [
        step
        for step in _in_order(book)
        if isinstance(step, Step)
        or step.machine.per_figure
        or (phases[step.machine.name] or step.machine.initial) in step.sources
    ]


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
