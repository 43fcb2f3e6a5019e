"""The packs of one game, merged into tables that deciding can look things up in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from attrs import evolve

from questlog.engine.content.components import overlay
from questlog.engine.pack import Hook, Pack, Verb
from questlog.engine.phases import Machine
from questlog.events.parts import Rule
from questlog.projections.state import Document

K = TypeVar("K")
Library = Callable[[str], Pack]  # Finds a pack by name, or raises Refused.


class Rulebook:
    """A later pack's verb, step, trait or role replaces an earlier one of the same name."""

    def __init__(
        self, packs: Sequence[Pack], off: Sequence[str] = (), content: Sequence[Document] = ()
    ) -> None:
        self.packs, self.off = packs, frozenset(off)
        self.options = {k: v for pack in packs for k, v in pack.data.options.items()}
        traits = {k: v for pack in packs for k, v in pack.data.traits.items()}
        self.boxes, self.traits = overlay(
            [b for pack in packs for b in pack.boxes], traits, content
        )
        self.roles = {k: v for pack in packs for k, v in pack.roles.items()}
        self.sheet = tuple(dict.fromkeys(stat for pack in packs for stat in pack.sheet))
        self.geometry = next((pack.geometry for pack in reversed(packs) if pack.geometry), None)
        self.forms = [form for pack in packs for form in pack.forms]
        self.bots = [bot for pack in reversed(packs) for bot in pack.bots]

        steps = {step.name: step for pack in packs for step in pack.steps}
        self.steps = sorted(steps.values(), key=lambda step: step.order)
        verbs: dict[tuple[str, str], Verb] = {}
        for verb in (verb for pack in packs for verb in pack.verbs):
            verbs[verb.by, verb.name] = evolve(verb, otherwise=verbs.get((verb.by, verb.name)))
        self.verbs: dict[str, dict[str, Verb]] = {}
        for verb in sorted(verbs.values(), key=lambda verb: verb.order):
            self.verbs.setdefault(verb.by, {})[verb.name] = verb

        self.machines = list({m.name: m for pack in packs for m in pack.machines}.values())
        self.gates: dict[str, list[Machine]] = {}
        for machine in self.machines:
            for trigger in machine.triggers:
                self.gates.setdefault(trigger, []).append(machine)

        self.triggers = self._in_force(hook for pack in packs for hook in pack.triggers)
        self.vetoes = self._in_force(hook for pack in packs for hook in pack.vetoes)
        self.modifiers = self._in_force(hook for pack in packs for hook in pack.modifiers)

    def _in_force(self, hooks: Iterable[tuple[K, Hook]]) -> dict[K, list[Hook]]:
        found: dict[K, list[Hook]] = {}
        for key, hook in sorted(hooks, key=lambda pair: pair[1].order):
            if hook.rule not in self.off:
                found.setdefault(key, []).append(hook)
        return found

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        return {id: rule for pack in self.packs for id, rule in pack.rules.items()}

    def samples(self, kind: str) -> Mapping[str, Callable[[], str]]:
        """The shipped documents of a kind. The first is the default."""
        found: dict[str, Any] = {}
        for pack in reversed(self.packs):
            found |= {k: v for k, v in pack.samples.get(kind, {}).items() if k not in found}
        return found


rulebook = lru_cache(maxsize=32)(Rulebook)


def with_bases(library: Library, names: Iterable[str]) -> list[Pack]:
    """The named packs, each after the packs that it builds on."""
    packs: dict[str, Pack] = {}
    for pack in map(library, names):
        packs |= {base.name: base for base in with_bases(library, pack.data.base)}
        packs[pack.name] = pack
    return list(packs.values())
