"""A rule pack, and the decorators that hook its functions into play."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from typing import Any, Protocol, TypeVar

from attrs import evolve

from questlog.engine.commands.params import or_a_side
from questlog.engine.content.traits import Change
from questlog.engine.notation import Command
from questlog.engine.phases import Machine
from questlog.engine.rulebook.chapter import Chapter
from questlog.engine.rulebook.hooks import Hook, Moment, PhaseMoment, Step, Timing
from questlog.engine.rulebook.verbs import BY_FIGURE, Param, Verb
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.events.parts import GM, Figure

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=Moment)
P = TypeVar("P", bound=str)
Where = Callable[[Table], object]
Idea = tuple[str, ...]  # A verb and its arguments, for the figure that a bot plays or for the GM.


class Part(Protocol):
    """A piece of the tabletop, such as turns or wounds, with what one game says of it."""

    def install(self, pack: "Pack") -> None: ...


class Pack(Chapter):
    """Among hooks, lower `order` goes first; then base games; then by module, from the top."""

    def use(self, *parts: Part) -> None:
        """Take in parts of the tabletop, with their commands and hooks."""
        for part in parts:
            self.parts.append(part)
            part.install(self)

    def verb(
        self, name: str, rule: str, *params: Param, by: str = BY_FIGURE, **settings: Any
    ) -> Callable[[F], F]:
        """A command: `function(table, figure, *arguments)`, with no figure unless one gives it.

        If a GM's command starts with a figure, it takes a whole side too, unless `sides=False`.
        """
        if by == GM and params and params[0].kind == "figure" and settings.pop("sides", True):
            params = (or_a_side(params[0]), *params[1:])
        verb = evolve(Verb(name, by, rule, _not_yet_given, params, listed=by != GM), **settings)
        return _register(lambda run: self.verbs.append(evolve(verb, run=run)))

    def step(
        self, name: str, rule: str, due: Callable[[Table], Figure | bool | None], order: int = 0
    ) -> Callable[[F], F]:
        """An automatic action: `function(table, figure)`, with no figure if `due` gave none."""
        return _register(lambda run: self.steps.append(Step(name, rule, due, run, order)))

    def on(
        self,
        kind: type[M],
        rule: str,
        *,
        having: str = "",
        where: Where | None = None,
        order: int = 0,
    ) -> Callable[[Callable[[Table, Figure, M], None]], Callable[..., None]]:
        """A trigger. With `where`, it runs only at a table of which that is true."""
        _must_be_a_moment(kind)

        def add(run: Callable[..., None]) -> None:
            self.triggers.append((kind, Hook(rule, _only(where, run), having, order)))

        return _register(add)

    def veto(
        self, kind: type[M], rule: str, *, having: str = "", order: int = 0
    ) -> Callable[[Callable[[Table, Figure, M], str | None]], Callable[..., str | None]]:
        """A function that returns why the moment may not come to pass, or None."""
        _must_be_a_moment(kind)
        return _register(lambda run: self.vetoes.append((kind, Hook(rule, run, having, order))))

    def modifier(
        self, stats: str, rule: str, *, having: str = "", when: str = "", order: int = 0
    ) -> Callable[[Callable[[Table, Figure, Query], Change | None]], Callable[..., Any]]:
        """A function that changes any of the space-separated `stats`."""
        return _register(
            lambda run: self.modifiers.extend(
                (stat, Hook(rule, run, having, order, when)) for stat in stats.split()
            )
        )

    def bot(self, by: str = BY_FIGURE) -> Callable[[F], F]:
        """Yields ideas or commands, best first; the first legal one is played.

        Later packs go first.
        """
        return _register(lambda run: self.bots.append((by, partial(_commands, run))))

    def upgrade(self, run: Callable[[Table, str], None]) -> Callable[[Table, str], None]:
        """`function(table, version)` carries on a game that an earlier version last played."""
        self.upgrades.append(run)
        return run

    # A transition has four moments, in this order. Each calls `function(table)`, with the figure
    # as well in a machine that runs once per figure. One that stays in its phase has only two.

    def before(
        self, machine: Machine[P], *triggers: str, rule: str, having: str = "", order: int = 0
    ) -> Callable[[F], F]:
        return self._in_transition(machine, "before", triggers, rule, having, order)

    def leaving(
        self, machine: Machine[P], *phases: P, rule: str, having: str = "", order: int = 0
    ) -> Callable[[F], F]:
        return self._in_transition(machine, "leaving", phases, rule, having, order)

    def entering(
        self, machine: Machine[P], *phases: P, rule: str, having: str = "", order: int = 0
    ) -> Callable[[F], F]:
        return self._in_transition(machine, "entering", phases, rule, having, order)

    def after(
        self, machine: Machine[P], *triggers: str, rule: str, having: str = "", order: int = 0
    ) -> Callable[[F], F]:
        return self._in_transition(machine, "after", triggers, rule, having, order)

    def _in_transition(
        self,
        machine: Machine[P],
        timing: Timing,
        names: Iterable[str],
        rule: str,
        having: str,
        order: int,
    ) -> Callable[[F], F]:
        known = machine.triggers if timing in ("before", "after") else machine.phases
        if strays := set(names) - set(known):
            raise ValueError(f"machine {machine.name!r} has no {min(strays)!r}")
        moments = [PhaseMoment(machine.name, timing, str(name)) for name in names]

        def add(run: Callable[..., None]) -> None:
            self.triggers.extend((each, Hook(rule, run, having, order)) for each in moments)

        return _register(add)


def _not_yet_given(*_: object) -> None:
    """What a verb runs until its decorator has been given the function."""


def _only(where: Where | None, run: Callable[..., None]) -> Callable[..., None]:
    if where is None:
        return run

    @wraps(run)
    def run_there(table: Table, *arguments: object) -> None:
        if where(table):
            run(table, *arguments)

    return run_there


def _commands(
    bot: Callable[..., Iterable[Idea | Command]], table: Table, figure: Figure | None
) -> Iterator[Command]:
    for idea in bot(table, figure):
        if isinstance(idea, Command):
            yield idea
        else:
            yield Command(figure.id if figure else GM, idea[0], idea[1:])


def _register(add: Callable[[Any], object]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        add(function)
        return function

    return decorate


def _must_be_a_moment(kind: type) -> None:
    """Some events share a moment's name, and a hook on one would silently never run."""
    if not issubclass(kind, Moment):
        name = f"{kind.__module__}.{kind.__name__}"
        raise TypeError(f"Rules hook moments, such as questlog.authoring.Wounded, and not {name}.")
