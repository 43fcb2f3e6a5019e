"""The packs of one game, merged into tables that deciding can look things up in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from attrs import evolve

from questlog.engine.content.components import overlay
from questlog.engine.content.traits import ModifierRow, Trait
from questlog.engine.phases import Machine
from questlog.engine.rulebook.chapter import Bot, Chapter
from questlog.engine.rulebook.gates import gates_of
from questlog.engine.rulebook.hooks import Hook, PhaseMoment, Step
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE, Verb
from questlog.events.parts import CORE, OVERRIDE, Rule, Statement
from questlog.projections.state import Document, State

K = TypeVar("K")
T = TypeVar("T")
P = TypeVar("P", bound=str)
Library = Callable[[str], Chapter]  # Finds a pack by name, or raises Refused.


class Rulebook:
    """A later pack's verb, step, trait, machine or part replaces an earlier one of its name."""

    def __init__(
        self, packs: Sequence[Chapter], off: Sequence[str] = (), content: Sequence[Document] = ()
    ) -> None:
        self.packs, self.off = packs, frozenset(off)
        self.printed = self  # The book without what the GM has stated in play.
        self.options = {k: v for pack in packs for k, v in pack.data.options.items()}
        self.shipped_traits = {k: v for pack in packs for k, v in pack.data.traits.items()}
        self.boxes, self.traits = overlay(
            [b for pack in packs for b in pack.boxes], self.shipped_traits, content
        )
        self.rows = _by_stat(self.traits)
        self.roles = {k: v for pack in packs for k, v in pack.roles.items()}
        self.sheet = tuple(dict.fromkeys(stat for pack in packs for stat in pack.sheet))
        self.geometry = next((pack.geometry for pack in reversed(packs) if pack.geometry), None)
        self.bots: dict[str, list[Bot]] = {}
        for by, bot in (pair for pack in reversed(packs) for pair in pack.bots):
            self.bots.setdefault(by, []).append(bot)
        self._parts: dict[type, list[Any]] = {}
        for part in (part for pack in packs for part in pack.parts):
            self._parts.setdefault(type(part), []).append(part)

        steps = {s.name: s for pack in packs for s in sorted(pack.steps, key=_module)}
        self.steps = sorted(steps.values(), key=lambda step: step.order)
        self.agendas: dict[str | None, Any] = {}  # By phase, what could be due, once it is known.
        verbs: dict[tuple[str, str], Verb] = {}
        for verb in (verb for pack in packs for verb in sorted(pack.verbs, key=_module)):
            verbs[verb.by, verb.name] = evolve(verb, otherwise=verbs.get((verb.by, verb.name)))
        self.verbs: dict[str, dict[str, Verb]] = {}
        for verb in sorted(verbs.values(), key=lambda verb: verb.order):
            self.verbs.setdefault(verb.by, {})[verb.name] = verb

        names = (name for named in self.verbs.values() for name in named)
        beginnings = {name.partition("-")[0] for name in names if "-" in name}
        # The verbs that the next word of a line cannot turn into another.
        by_figure, by_table = self.verbs.get(BY_FIGURE, {}), self.verbs.get(TABLE, {})
        self.whole_verbs = {name: by_figure[name] for name in by_figure.keys() - beginnings}
        only_the_tables = by_table.keys() - by_figure.keys() - beginnings
        self.whole_table_verbs = {name: by_table[name] for name in only_the_tables}
        self.banned = {name for trait in self.traits.values() for name in trait.bans}

        self.machines = {machine.name: machine for pack in packs for machine in pack.machines}
        self.outermost = next((name for name, m in self.machines.items() if not m.per_figure), "")

        self.triggers = self._in_order([pack.triggers for pack in packs])
        recorders = {k: v for pack in packs for k, v in pack.recorders.items()}
        self.gates = gates_of(self.machines.values(), self.triggers, recorders)
        self.vetoes = self._in_order([pack.vetoes for pack in packs])
        self.modifiers = self._in_order([pack.modifiers for pack in packs])

    def _in_order(self, by_pack: Iterable[Iterable[tuple[K, Hook]]]) -> dict[K, list[Hook]]:
        """By `order`, then by pack, then by the module's name, and then as the module has them."""
        hooks = [pair for each in by_pack for pair in sorted(each, key=lambda p: _module(p[1]))]
        found: dict[K, list[Hook]] = {}
        for key, hook in sorted(hooks, key=lambda pair: pair[1].order):
            if hook.rule not in self.off or _moves_play_on(key, hook):
                found.setdefault(key, []).append(hook)
        return found

    def parts(self, kind: type[T]) -> Sequence[T]:
        """Each part of this kind that a pack uses, the base game's first."""
        return self._parts.get(kind, ())

    def part(self, kind: type[T]) -> T:
        if kind not in self._parts:
            raise LookupError(f"no pack of this game uses a {kind.__name__}")
        part: T = self._parts[kind][-1]
        return part

    def names_of(self, kind: str) -> list[str]:
        """The items, spells or effects of one kind."""
        return [name for name, trait in self.traits.items() if trait.kind == kind]

    def machine(self, machine: Machine[P]) -> Machine[P]:
        """The machine as this game has it, since a house rule may have extended it."""
        return self.machines.get(machine.name, machine)

    def knowing(self, stated: Sequence[Statement]) -> "Rulebook":
        """The book with the table's own items and effects among its traits."""
        book = copy(self)
        book.traits = {**self.traits, **{s.name: _trait(s) for s in stated if not s.is_figure}}
        book.printed, book.rows = self, _by_stat(book.traits)
        return book

    @cached_property
    def faces(self) -> frozenset[str]:
        """Every word for a face of one of the game's dice."""
        dice = [die for pack in self.packs for die in pack.dice]
        return frozenset(word for die in dice for word in (*die.faces, *die.aliases))

    @cached_property
    def nouns(self) -> frozenset[str]:
        """Every word that may follow a count, as in "2 skulls"."""
        named = (noun for pack in self.packs for die in pack.dice for noun in die.nouns)
        return frozenset({*named, *(face for face in self.faces if not face.isdecimal())})

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        return {id: rule for pack in self.packs for id, rule in pack.rules.items()}

    def samples(self, kind: str) -> Mapping[str, Callable[[], str]]:
        """The shipped documents of a kind. The first is the default."""
        found: dict[str, Any] = {}
        for pack in reversed(self.packs):
            found |= {k: v for k, v in pack.samples.get(kind, {}).items() if k not in found}
        return found


def _moves_play_on(key: object, hook: Hook) -> bool:
    """The tabletop's own part in a transition goes on, whichever rules are switched off."""
    return isinstance(key, PhaseMoment) and _module(hook).startswith("questlog.engine.")


def _module(declared: Hook | Step | Verb) -> str:
    """Sorting by this keeps the order of play free of the order of imports."""
    return getattr(declared.run, "__module__", "")


def _by_stat(traits: Mapping[str, Trait]) -> dict[str, dict[str, list[ModifierRow]]]:
    """For each stat, the traits that change it, with their rows and each row's rule."""
    found: dict[str, dict[str, list[ModifierRow]]] = {}
    for name, trait in traits.items():
        for row in trait.modifiers:
            cited = evolve(row, rule=row.rule or trait.rule)
            found.setdefault(row.stat, {}).setdefault(name, []).append(cited)
    return found


def _trait(statement: Statement) -> Trait:
    rows = tuple(ModifierRow(m.stat, m.op, m.amount) for m in statement.modifiers)
    return Trait(OVERRIDE, statement.sort, statement.tags, rows, numbers=statement.numbers)


_rulebook = lru_cache(maxsize=32)(Rulebook)
_knowing = lru_cache(maxsize=32)(Rulebook.knowing)


class Shelf:
    """Gives the rulebook for a state. It keeps the last one at hand, which seldom changes."""

    def __init__(self, library: Library, core: Chapter) -> None:
        self.library, self._core = library, core
        self._for = State()  # A state with the packs, switches and content of the book in hand.

    def book(self, state: State) -> Rulebook:
        last = self._for
        if (
            state.packs is not last.packs
            or state.rules_off is not last.rules_off
            or state.content is not last.content
            or state.stated is not last.stated
        ):
            packs = (self._core, *(self.library(name) for name in state.packs if name != CORE))
            self._book = _rulebook(packs, state.rules_off, state.content)
            if state.stated:
                self._book = _knowing(self._book, state.stated)
            self._for = state.copy()
            self._outdated = [
                pack
                for pack in packs
                if pack.name in state.packs and state.packs[pack.name].version != pack.version
            ]
        return self._book

    def outdated(self, state: State) -> Sequence[Chapter]:
        """The packs that have changed since the state's game last recorded them."""
        if state.packs is not self._for.packs:
            self.book(state)
        return self._outdated


def with_bases(library: Library, names: Iterable[str]) -> list[Chapter]:
    """The named packs, each after the packs that it builds on."""
    packs: dict[str, Chapter] = {}
    for pack in map(library, names):
        packs |= {base.name: base for base in with_bases(library, pack.data.base)}
        packs[pack.name] = pack
    return list(packs.values())
