"""Reckoning a number from a base and the modifiers in force, each of which keeps its source."""

import operator
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from questlog.engine.content.traits import STAGES
from questlog.engine.sorts import Circumstance, StatName
from questlog.engine.table.holdings import holdings, traits
from questlog.engine.table.recorder import Recorder
from questlog.engine.table.triggers import run_hook
from questlog.events import vocabulary as ev
from questlog.events.parts import EVERYONE, GM, OVERRIDE, Figure, Modifier

SHEET = "sheet"  # Tags the reckonings that are made for the hero sheet, outside any roll.

_OPS: dict[str, Callable[[int, int], int]] = {
    "base": lambda _, amount: amount,
    "set": lambda _, amount: amount,
    "add": operator.add,
    "times": operator.mul,
    "halve": lambda value, _: value - value // 2,
    "at-least": max,
    "at-most": min,
    "exactly": lambda _, amount: amount,
}


class Query(NamedTuple):
    """The circumstances of a reckoning: tags such as "melee", the opponent, the items used."""

    stat: str
    base: int
    tags: Collection[str] = ()
    other: Figure | None = None
    using: tuple[str, ...] = ()


class Reckoning(NamedTuple):
    value: int
    modifiers: tuple[Modifier, ...] = ()


_modifier = lru_cache(maxsize=2048)(Modifier)  # The same few are made again and again.


def _stage(modifier: Modifier) -> tuple[int, bool]:
    """What the GM sets a number to comes after what the rules set it to."""
    return STAGES[modifier.op], modifier.rule == OVERRIDE


def apply(value: int, modifiers: Iterable[Modifier]) -> Reckoning:
    """Apply modifiers stage by stage. A floor or cap that changes nothing is left out."""
    in_order, used = list(modifiers), []
    if len(in_order) > 1:
        in_order.sort(key=_stage)
    for modifier in in_order:
        before, value = value, _OPS[modifier.op](value, modifier.amount)
        if value != before or not modifier.op.startswith("at-"):
            used.append(modifier)
    return Reckoning(value, tuple(used))


def reckon(
    table: Recorder,
    figure: Figure,
    stat: StatName,
    *tags: Circumstance,
    base: int | None = None,
    other: Figure | None = None,
    using: tuple[str, ...] = (),
) -> Reckoning:
    """A stat as modified now. It starts from `base`, or else from the figure's profile."""
    found = _modifiers(table, figure, stat, base or 0, tags, other, using)
    return _with_base(figure, stat, found) if base is None else apply(base, found)


def _with_base(figure: Figure, stat: str, found: list[Modifier]) -> Reckoning:
    if stat in figure.profile:
        found.append(_modifier(stat, "base", figure.profile[stat], figure.rule))
    return apply(0, found)


def _modifiers(
    table: Recorder,
    figure: Figure,
    stat: str,
    base: int,
    tags: Collection[str],
    other: Figure | None = None,
    using: tuple[str, ...] = (),
) -> list[Modifier]:
    found, held = [], holdings(table, figure)
    if held and (rows := table.book.rows.get(stat)):
        for name in held:
            for row in rows.get(name, ()):
                if (not row.when or row.when in tags) and table.in_force(row.rule):
                    source = f"{figure.id}/{name}"
                    found.append(_modifier(stat, row.op, row.amount, row.rule, source, held[name]))
    query = None
    for hook in table.book.modifiers.get(stat, ()):
        if (hook.when and hook.when not in tags) or (hook.having and hook.having not in held):
            continue
        query = query or Query(stat, base, tags, other, using)
        if change := run_hook(table, hook, figure, query):
            source = change.source or (hook.having and f"{figure.id}/{hook.having}")
            rule, audience = change.rule or hook.rule, _who_knows(table, source)
            found.append(_modifier(stat, change.op, change.amount, rule, source, audience))
    return found


def stat(
    table: Recorder, figure: Figure, stat: StatName, *tags: Circumstance, base: int | None = None
) -> int:
    """The value alone, which is quicker than a reckoning when nothing changes it."""
    start = figure.profile.get(stat, 0) if base is None else base
    if stat not in table.book.rows and stat not in table.book.modifiers:
        return start
    found = _modifiers(table, figure, stat, base or 0, tags)
    return apply(start, found).value if found else start


def _who_knows(table: Recorder, source: str) -> str:
    owner, _, name = source.partition("/")
    for effect in table.state.effects.get(owner, ()):
        if effect.name == name:
            return effect.audience
    return EVERYONE


def _sheet_stats(table: Recorder, figure: Figure) -> Iterable[str]:
    """Those that the game shows, and any other that something of the table's own changes."""
    if not table.state.stated:
        return table.book.sheet
    own = (trait for _, trait, _ in traits(table, figure) if trait.rule == OVERRIDE)
    changed = [row.stat for trait in own for row in trait.modifiers]
    return dict.fromkeys([*table.book.sheet, *changed, *table.state.stats.get(figure.id, ())])


def update_sheet(table: Recorder, figure: Figure) -> None:
    """Record the stats that have changed, so that no projection need derive one."""
    figure = table.state.figures.get(figure.id, figure)
    for stat in _sheet_stats(table, figure):
        old = table.state.stats.get(figure.id, {}).get(stat)
        found = _modifiers(table, figure, stat, 0, (SHEET,))
        if not found and not old:
            continue
        value, modifiers = _with_base(figure, stat, found)
        if all(modifier.op == "base" for modifier in modifiers):
            modifiers = ()
        before = old.modifiers if old else ()
        if modifiers == before:
            continue
        changed = [m for m in (*modifiers, *before) if (m in modifiers) != (m in before)]
        audiences = {m.audience for m in changed if m.op != "base"} or {EVERYONE}
        audience = min(audiences) if len(audiences) == 1 or EVERYONE in audiences else GM
        shown = apply(0, [m for m in modifiers if m.audience == EVERYONE]).value
        with table.citing("core.sheet", audience=audience):
            table.record(ev.StatChanged, figure.id, stat, value, shown, modifiers)
