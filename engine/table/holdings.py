"""What a figure holds that changes the rules for it: its effects and its ready items."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from questlog.engine.content.traits import Trait
from questlog.engine.sorts import TraitName
from questlog.engine.table.recorder import Recorder
from questlog.events.parts import EVERYONE, READY, Figure


class Ban(NamedTuple):
    rule: str
    trait: str


def holdings(table: Recorder, figure: Figure) -> Mapping[str, str]:
    """The names of a figure's effects and ready items, each with who may know of it."""
    held: dict[str, str] | None = table.memo.get(figure.id)
    if held is None:
        held = table.memo[figure.id] = {}
        for item in table.state.items.get(figure.id, ()):
            if item.state == READY:
                held[item.name] = EVERYONE
        for effect in table.state.effects.get(figure.id, ()):
            held[effect.name] = effect.audience
    return held


def has(table: Recorder, figure: Figure, name: TraitName) -> bool:
    return audience_of(table, figure, name) is not None


def audience_of(table: Recorder, figure: Figure, name: str) -> str | None:
    """Who may know that a figure holds this, or None if it does not."""
    for effect in table.state.effects.get(figure.id, ()):
        if effect.name == name:
            return effect.audience
    for item in table.state.items.get(figure.id, ()):
        if item.name == name and item.state == READY:
            return EVERYONE
    return None


def traits(table: Recorder, figure: Figure) -> Iterator[tuple[str, Trait, str]]:
    for name, audience in holdings(table, figure).items():
        if trait := table.book.traits.get(name):
            yield name, trait, audience


def tags(table: Recorder, name: TraitName) -> tuple[str, ...]:
    trait = table.book.traits.get(name)
    return trait.tags if trait else ()


def number(table: Recorder, name: TraitName, key: str, default: int = 0) -> int:
    """One of the numbers of an item, spell or effect."""
    trait = table.book.traits.get(name)
    return trait.numbers.get(key, default) if trait else default


def ban_on(table: Recorder, figure: Figure, *names: str) -> Ban | None:
    """What forbids a figure any of these verbs or tags of items."""
    for name, trait, _ in traits(table, figure):
        for banned in names:
            if banned in trait.bans and table.in_force(rule := trait.bans[banned] or trait.rule):
                return Ban(rule, name)
    return None


def must_not_be_banned(table: Recorder, figure: Figure, deed: str, *names: str) -> None:
    """Refuse a deed if a trait bans the verb of that name, or else any of `names`."""
    if ban := ban_on(table, figure, *(names or [deed])):
        table.refuse(f"{figure} cannot {deed} because of {ban.trait}.", ban.rule)
